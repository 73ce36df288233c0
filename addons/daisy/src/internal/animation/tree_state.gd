@tool
extends "tree_playable.gd"
## A state of a state machine in an AnimationTree.

## The parameter that holds the playback of the state's machine.
var playback_path := ""
var state := &""
## For a state in a grouped machine, its path from the nearest machine that is not grouped, and that
## machine's playback. Only such a playback may be told to travel.
var route := ""
var route_playback_path := ""

var _previous := &""


func start(restarts: bool, _fade: float) -> void:
	if outer and route == state:
		outer.start(false, 0.0)
	var playback: AnimationNodeStateMachinePlayback = tree.get(route_playback_path)
	if not is_shown():
		_previous = playback.get_current_node()
		playback.travel(route)
	elif restarts:
		playback.start(route)
	elif playback.get_travel_path():  # it was about to leave
		playback.start(route, false)


func cut_to() -> void:
	if outer and route == state:
		outer.cut_to()
	if not is_shown():
		tree.get(route_playback_path).start(route)


func stop() -> void:
	var playback: AnimationNodeStateMachinePlayback = tree.get(route_playback_path)
	var is_due := is_shown() or state in playback.get_travel_path()
	if outer and route == state and outer.was_entered():
		outer.stop()
	elif is_due and _previous not in [&"", &"Start", &"End", route.get_slice("/", 0)]:
		playback.travel(_previous)


## Whether [method start] last came from another state, which [method stop] can return to.
func was_entered() -> bool:
	return _previous not in [&"", &"Start"]


func is_shown() -> bool:
	var playback: AnimationNodeStateMachinePlayback = tree.get(playback_path)
	return playback.get_current_node() == state and (outer == null or outer.is_shown())
