extends RefCounted
## What the addon keeps about one NPC, in the tree or out of it.

enum State { IDLE, EXECUTING, DONE, STUCK }

const Mover := preload("motion/mover.gd")

var npc: Node3D
var profile: DaisyProfile
## Its row in the server's columns, or -1 out of the tree.
var row := -1
## Null out of the tree, and while it has no body.
var mover: Mover

var state := State.IDLE
var order: DaisyOrder
## The id of the first of an unbroken series of moving orders, or 0. Motion is addressed to it.
var trip := 0
var ordered_at := 0.0  # in own_time; kept for waits only
var stance := 0  # of its last order that has ended
var is_manual := false
var dead := false
var being_freed := false
var running := false  # in the tree and not paused
## Its queued signals: a name, then an order, a link or null, and so on.
var unsent := []
## The roster's set of rows whose order the server has yet to hear of.
var reordered: Dictionary[int, bool]

var _lived := 0.0
var _since := 0.0


func note_order() -> void:
	if row >= 0:
		reordered[row] = true


## Seconds of game time that it has spent running.
func own_time(now: float) -> float:
	return _lived + (now - _since if running else 0.0)


func set_running(value: bool, now: float) -> void:
	_lived = own_time(now)
	_since = now
	running = value
