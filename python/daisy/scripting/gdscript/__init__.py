"""Actions and conditions that a game writes in GDScript. Godot runs them, and reports results."""
