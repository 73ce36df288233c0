extends "member.gd"
## What the addon keeps about one NPC beyond what it keeps about any member.

const Head := preload("../perception/head.gd")
const Loadout := preload("../combat/loadout.gd")
const Mover := preload("../motion/mover.gd")
const OrderRecord := preload("order_record.gd")
const State := Schema.State
const StrikeCues := preload("../combat/strike_cues.gd")

static var _normal := DaisyDifficulty.new()

var profile: DaisyProfile
## The NPC's weapons. Null until it has a weapon or is told to attack.
var loadout: Loadout
## The NPC's mover. Null while the NPC is out of the tree or has no body.
var mover: Mover
## The NPC's head. Null until it has looked aside.
var head: Head
## The cues of the NPC's attack animation. Null unless it has an animator.
var strike_cues: StrikeCues

var state := State.IDLE
var order: OrderRecord
## The public handle of [member order].
var order_handle: DaisyOrder
## The id of the first of an unbroken series of moving orders, or 0. Motion is addressed to it.
var trip := 0
var ordered_at := 0.0  # the own_time at which the wait or the interaction began
var wakes_at := INF  # the own_time at which a knock-out ends
var stance := 0  # the stance of the last order that has ended
## While a GDScript action runs its code, the number that marks its orders as the behaviour's own.
var leaf_command := 0
var is_manual := false
var is_crouching := false  # as the server was last told
var is_frozen := false  # stopped by Daisy.freeze_background()
var is_abstract := false  # in a battle that is being auto-resolved
var being_freed := false
## A body that can enter and leave the tree without the NPC's own node.
var watched_body: Node
## The roster's set of rows whose order has not been sent to the server yet.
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


## Begins to turn the NPC's head to [param angle] degrees to the left of its body's front.
func turn_head(angle: float, now: float) -> void:
	if head == null:
		head = Head.new()
	head.turn_to(angle, own_time(now), profile.head_turn_speed)


## Returns the degrees that the NPC's head is turned to the left.
func get_look_angle(now: float) -> float:
	return head.get_angle(own_time(now), profile.head_turn_speed) if head else 0.0


## Returns the middle of its vision cone, or zero if it has no body.
func get_look_direction(now: float) -> Vector3:
	if mover == null:
		return Vector3.ZERO
	var axes := mover.get_pose().basis
	return -axes.z.normalized().rotated(axes.y.normalized(), deg_to_rad(get_look_angle(now)))


## Returns the horizontal direction that it wants to face, or zero if it has no body.
func get_desired_facing() -> Vector3:
	if mover == null or mover.desired_facing != Vector3.ZERO:
		return mover.desired_facing if mover else Vector3.ZERO
	return (-mover.get_pose().basis.z * Vector3(1, 0, 1)).normalized()


## Returns the seconds that the current wait or interaction has lasted.
func time_spent(now: float) -> float:
	var is_timed := (
		order and (order.flags & OrderRecord.Flag.HAS_NO_PLACE != 0 or order.is_channelling)
	)
	return maxf(own_time(now) - ordered_at, 0.0) if is_timed else 0.0


## Whether game code controls the NPC, so that orders from scripts are refused.
func is_borrowed() -> bool:
	return (order and order.command == 0) or (script_state and script_state.is_suspended)


## Whether the server runs a script of this NPC's own.
func has_script() -> bool:
	return script_state and script_state.binding != 0 and script_state.has_sources()


## Whether the NPC is dead or unconscious.
func is_down() -> bool:
	return condition != Condition.AWAKE
