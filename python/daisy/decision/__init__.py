"""Trees, state machines, utility and GOAP on one lifecycle. Nothing here knows of Godot."""
