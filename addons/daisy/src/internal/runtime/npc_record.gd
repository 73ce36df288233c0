extends "member.gd"
## What the addon keeps about one NPC beyond what it keeps about any member.

const Loadout := preload("../combat/loadout.gd")
const Mover := preload("../motion/mover.gd")
const OrderRecord := preload("order_record.gd")
const State := Schema.State

static var _normal := DaisyDifficulty.new()

var profile: DaisyProfile
## Null until it has a weapon or is told to attack.
var loadout: Loadout
## Null out of the tree, and while it has no body.
var mover: Mover

var state := State.IDLE
var order: OrderRecord
## What the game sees of that order.
var order_handle: DaisyOrder
## The id of the first of an unbroken series of moving orders, or 0. Motion is addressed to it.
var trip := 0
var ordered_at := 0.0  # in own_time: when its wait or its channel began
var wakes_at := INF  # in own_time
var stance := 0  # of its last order that has ended
var is_manual := false
var is_crouching := false  # as the server was last told
var is_frozen := false  # as part of the background
var is_abstract := false  # in a battle that statistics have taken over
var being_freed := false
## The roster's set of rows whose order the server has yet to hear of.
var reordered: Dictionary[int, bool]


func note_order() -> void:
	if row >= 0:
		reordered[row] = true


func get_loadout() -> Loadout:
	if loadout == null:
		loadout = Loadout.new()
	return loadout


func get_difficulty() -> DaisyDifficulty:
	return difficulty if difficulty else _normal


## Seconds of its wait or its channel that have passed.
func time_spent(now: float) -> float:
	var is_timed := (
		order and (order.flags & OrderRecord.Flag.HAS_NO_PLACE != 0 or order.is_channelling)
	)
	return maxf(own_time(now) - ordered_at, 0.0) if is_timed else 0.0


## Game code has charge of it, and no script's order is taken.
func is_borrowed() -> bool:
	return (order and order.command == 0) or (script_state and script_state.is_suspended)


## The server runs a script of this NPC's own.
func has_script() -> bool:
	return script_state and script_state.binding != 0 and script_state.has_sources()


## Dead or unconscious.
func is_down() -> bool:
	return condition != Condition.AWAKE
