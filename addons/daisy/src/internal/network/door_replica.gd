extends "synchronizer.gd"
## Carries the state of its parent, a DaisyDoor, from the authority to the other peers.

static var _config := make_config([], [^":state"])

## Whether the door is open, whether it is locked, and whether it was opened from its front.
var state: PackedByteArray:
	get = _get_state,
	set = _set_state

var _door: Node


func _init(door: Node = null) -> void:
	super()
	_door = door
	replication_config = _config


func _get_state() -> PackedByteArray:
	return (
		[int(_door.is_open), int(_door.is_locked), int(_door._workings.side > 0)] if _door else []
	)


func _set_state(value: PackedByteArray) -> void:
	if value.size() == 3:
		_door._workings.side = 1 if value[2] else -1
		_door.is_locked = value[1] != 0
		_door.is_open = value[0] != 0
