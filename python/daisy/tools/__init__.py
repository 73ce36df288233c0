"""Tools that no exported game gets: runs and sweeps, installing Godot, and export."""
