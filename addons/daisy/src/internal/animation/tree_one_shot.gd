@tool
extends "tree_playable.gd"
## A OneShot node in an AnimationTree.

## The prefix of the node's parameters.
var prefix := ""


func _init() -> void:
	is_layered = true


func start(restarts: bool, _fade: float) -> void:
	if outer:
		outer.start(false, 0.0)
	if restarts or not is_shown():
		tree.set(prefix + "request", AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE)


func stop() -> void:
	if is_shown():
		tree.set(prefix + "request", AnimationNodeOneShot.ONE_SHOT_REQUEST_FADE_OUT)


func is_shown() -> bool:
	return tree.get(prefix + "active")
