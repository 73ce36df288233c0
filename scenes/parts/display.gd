@tool
extends RefCounted
## Tells decoration whether anybody can see it, so that a headless run does without it.

## A test of the decoration sets this before it loads its scene.
static var is_drawn := DisplayServer.get_name() != "headless"
