"""Tools that no exported game gets: the generator, installing Godot, and export."""
