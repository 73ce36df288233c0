"""Plain data: what Godot and the core tell each other, and what the core remembers."""
