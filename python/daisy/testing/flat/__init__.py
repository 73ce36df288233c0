"""A stand-in for Godot: it sends the same frames as the addon, from a flat world of boxes."""
