@tool
extends "tree_playable.gd"
## One input of a Transition node in an AnimationTree.

## The prefix of the node's parameters.
var prefix := ""
var input := ""

var _previous := ""


func start(restarts: bool, _fade: float) -> void:
	if outer:
		outer.start(false, 0.0)
	if not is_shown():
		_previous = tree.get(prefix + "current_state")
	if restarts or not is_shown() or tree.get(prefix + "transition_request"):
		tree.set(prefix + "transition_request", input)


func stop() -> void:
	if is_shown() and _previous:
		tree.set(prefix + "transition_request", _previous)


func is_shown() -> bool:
	return tree.get(prefix + "current_state") == input
