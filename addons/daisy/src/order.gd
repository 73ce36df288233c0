class_name DaisyOrder
extends RefCounted
## Something for one NPC to do, and how that ended.
##
## [codeblock]
## var order := npc.receive_order(DaisyOrder.move_to(Vector3(10, 0, 4)))
## await order.wait_finished()
## if order.outcome == DaisyOrder.STUCK:
##     print(order.reason)
## [/codeblock]

## Emitted once when an accepted order has ended, after the NPC's own signal.
signal finished

enum {
	PENDING,  ## It has not ended.
	COMPLETED,  ## It was carried out.
	STUCK,  ## It could not be carried out. See [member reason].
	CANCELLED,  ## It was called off. See [member reason].
	REFUSED,  ## The NPC never took it on. See [member reason].
}
enum {
	PACE_WALK,  ## At the profile's [member DaisyProfile.walk_speed].
	PACE_RUN,  ## At the profile's [member DaisyProfile.run_speed].
}
enum {
	STANCE_STAND,  ## Upright.
	STANCE_CROUCH,  ## No faster than the profile's [member DaisyProfile.crouch_speed].
}

const _Schema := preload("internal/protocol/schema.gd")

const _Kind := _Schema.OrderKind
const _KINDS := _Schema.ORDER_KIND_NAMES
const _FARTHEST := _Schema.FARTHEST

## The name of the function that made it, such as [code]&"move_to"[/code].
var kind: StringName:
	get:
		return _KINDS[_kind]
	set(_value):
		_refuse_write("kind")
## [constant PENDING] until it ends, and then how it ended.
var outcome: int:
	get:
		return _outcome
	set(_value):
		_refuse_write("outcome")
## Why it was stuck, cancelled or refused, such as [code]&"no_path"[/code].
var reason: StringName:
	get:
		return _reason
	set(_value):
		_refuse_write("reason")
## The node that it was made with, or null. A Commander's order heads for a stranger's last known
## position, which may not be where this node is.
var target: Node3D:
	get:
		if _is_tracking():
			return _place if is_instance_valid(_place) else null
		return _subject if is_instance_valid(_subject) else null
	set(_value):
		_refuse_write("target")
## The action of an [method interact] order.
var action: StringName:
	get:
		return _action
	set(_value):
		_refuse_write("action")
## Whether a behaviour or a Python script gave it, and not game code.
var is_from_commander: bool:
	get:
		return _command != 0
	set(_value):
		_refuse_write("is_from_commander")

## [constant PACE_WALK] or [constant PACE_RUN]. It can be changed on the way.
var pace: int = PACE_WALK:
	set(value):
		if value != PACE_WALK and value != PACE_RUN:
			push_error("Daisy: pace must be DaisyOrder.PACE_WALK or PACE_RUN, not %d." % value)
		elif value != pace:
			pace = value
			_note_change()
## [constant STANCE_STAND] or [constant STANCE_CROUCH].
var stance: int = STANCE_STAND:
	set(value):
		if value != STANCE_STAND and value != STANCE_CROUCH:
			push_error(
				"Daisy: stance must be DaisyOrder.STANCE_STAND or STANCE_CROUCH, not %d." % value
			)
		elif value != stance:
			stance = value
			_note_change()
## A [Vector3] or [Node3D] to face meanwhile, in place of the way. Null for none.
var facing: Variant:
	set(value):
		if typeof(value) != TYPE_NIL and _fault_of_place(value):
			push_error("Daisy: facing cannot be %s: %s." % [value, _fault_of_place(value)])
		else:
			facing = value
			_note_change()
## A [Vector3] or [Node3D] to face and keep attacking during a move, a follow or a wait, whenever
## a weapon can. Null for none.
var fire_at: Variant:
	set(value):
		if typeof(value) != TYPE_NIL and _fault_of_place(value):
			push_error("Daisy: fire_at cannot be %s: %s." % [value, _fault_of_place(value)])
		else:
			fire_at = value
			_note_change()
			if _record and _is_attacking():
				_took_aim.call(_record)
## The name or the type of the weapon to attack with. If empty: whichever is in range and ready.
var weapon := &""
## If false, its hits leave a victim that has a [DaisyHealth] alive.
var lethal := true
## A follower's place in the leader's own space: +X is to its right, +Z behind it.
var offset := Vector3.ZERO:
	set(value):
		if not value.is_finite():
			push_error("Daisy: offset must be finite, not %s." % value)
		elif value != offset:
			offset = value
			_note_change()
## Metres from the goal that count as arrival, or that a follower keeps.
## 0 uses the profile's figure.
var arrival_distance := 0.0:
	set(value):
		if not (value >= 0.0 and value < INF):
			push_error("Daisy: arrival_distance must be 0 or more metres, not %s." % value)
		elif value != arrival_distance:
			arrival_distance = value
			_note_change()
## If there is no route to the goal, walk to the nearest point and complete there.
var accept_nearest := false:
	set(value):
		if value != accept_nearest:
			accept_nearest = value
			_note_change()

var _kind := _Kind.NONE
var _place: Variant
var _seconds := 0.0
var _action := &""
var _stand_point: Node3D
var _pin: RefCounted  # keeps a script's fixed place on the deck that it lies on
var _facing_pin: RefCounted  # the same for the point that it faces, on the deck under the NPC
var _command := 0  # the server's number for it, if a script gave it
var _subject: Node3D  # whose last known position its place is
@warning_ignore("unused_private_class_variable")
var _has_subject := false  # even if that has been freed
@warning_ignore("unused_private_class_variable")
var _fire_subject: Node3D  # the same for fire_at
var _took_aim: Callable  # the ledger's, once it is accepted
var _amended_stance := -1  # by the NPC's own script
@warning_ignore("unused_private_class_variable")
var _is_channelling := false
@warning_ignore("unused_private_class_variable")
var _is_turning := false  # toward what it will interact with
var _outcome: int = PENDING
var _reason := &""
@warning_ignore("unused_private_class_variable")
var _id := 0  # given by the ledger when an NPC accepts it
@warning_ignore("unused_private_class_variable")
var _saved_id := 0  # the id that it had in the save that it came from
var _record: RefCounted  # that NPC's, until the order ends


## Walk to [param place]: a [Vector3] in global space, or a [Node3D], which may move meanwhile.
static func move_to(place: Variant) -> DaisyOrder:
	return _make(_Kind.MOVE_TO, place)


## Stay near [param node] until told otherwise, matching its speed up to a run.
static func follow(node: Variant) -> DaisyOrder:
	return _make(_Kind.FOLLOW, node)


## Walk into reach of [param node], or to its child named [code]StandPoint[/code], turn to it, and
## work for [param duration] seconds, or with INF until [method NPCEntity.complete_order].
## Then the node's [code]daisy_interacted(npc, action)[/code] is called, if it has one.
static func interact(node: Variant, what: StringName = &"use", duration := 0.0) -> DaisyOrder:
	var order := _make(_Kind.INTERACT, node, duration)
	order._action = what
	return order


## Turn to face [param place]: a [Vector3] in global space, or a [Node3D].
static func look_at(place: Variant) -> DaisyOrder:
	return _make(_Kind.LOOK_AT, place)


## Make one attack from where it stands on [param place], a [Node3D] or a [Vector3], with the weapon
## of that name or type. It reacts, turns, waits for the weapon, winds up and strikes.
static func attack(place: Variant, with_weapon := &"") -> DaisyOrder:
	var order := _make(_Kind.ATTACK, place)
	order.weapon = with_weapon
	return order


## Stand for [param seconds] of game time. [constant @GDScript.INF] waits until told otherwise.
static func wait(seconds: float) -> DaisyOrder:
	return _make(_Kind.WAIT, null, seconds)


static func _make(order_kind: _Kind, place: Variant, seconds := 0.0) -> DaisyOrder:
	var order := DaisyOrder.new()
	order._kind = order_kind
	order._place = Vector3(place) if typeof(place) == TYPE_VECTOR3I else place
	order._seconds = seconds
	return order


static func _fault_of_place(place: Variant) -> String:
	if typeof(place) == TYPE_VECTOR3:
		return "" if place.length() < _FARTHEST else "the place must be finite and within 10,000 km"
	if is_instance_valid(place) and place is Node3D:
		return ""
	return "the place must be a Vector3 or a Node3D that has not been freed"


## Await this to continue when the order has ended, however it ends, and at once if it has.
## A refused order takes one physics frame, so that a loop of orders cannot freeze the game.
func wait_finished() -> void:
	if _outcome == PENDING:
		await finished
	elif _outcome == REFUSED:
		await (Engine.get_main_loop() as SceneTree).physics_frame


func _to_string() -> String:
	if kind == &"wait":
		return "wait(%s)" % _seconds
	if (
		is_instance_valid(_subject)
		or (_is_tracking() and is_instance_valid(_place) and _place is Node)
	):
		return "%s(%s)" % [kind, (_subject if is_instance_valid(_subject) else _place).name]
	return "%s(%s)" % [kind, _place]


func _stance() -> int:
	return stance if _amended_stance < 0 else _amended_stance


func _is_moving() -> bool:
	return _kind == _Kind.MOVE_TO or _kind == _Kind.FOLLOW or _kind == _Kind.INTERACT


func _is_attacking() -> bool:
	return _kind == _Kind.ATTACK or (typeof(fire_at) != TYPE_NIL and _kind < _Kind.INTERACT)


func _is_tracking() -> bool:
	return typeof(_place) == TYPE_OBJECT


## Whether its place is moving with a deck.
func _is_carried() -> bool:
	return _pin != null and _pin.is_moving()


## Ties a script's fixed points to their decks. [param pin] takes a point and gives its pin.
func _pin_points(pin: Callable, feet: Vector3) -> void:
	var is_fixed: bool = typeof(_place) == TYPE_VECTOR3 and _place.is_finite()
	_pin = pin.call(_place) if is_fixed and _kind != _Kind.ATTACK else null
	_facing_pin = pin.call(feet) if typeof(facing) == TYPE_VECTOR3 else null


## Where the order leads now. It is not finite once a tracked node is gone.
func _goal() -> Vector3:
	if not _is_tracking():
		var place: Vector3 = _place if _place else Vector3.ZERO
		return _pin.get_change() * place if _pin else place
	if not (is_instance_valid(_place) and _place.is_inside_tree()):
		return Vector3.INF
	if is_instance_valid(_stand_point) and _stand_point.is_inside_tree():
		return _stand_point.global_position
	if _kind == _Kind.FOLLOW:
		return _place.global_position + offset.rotated(Vector3.UP, _place.global_rotation.y)
	return _place.global_position


## Metres from the target to the goal. For a stand point it is only known to be above 0.
func _goal_offset() -> float:
	return offset.length() if _kind == _Kind.FOLLOW else float(is_instance_valid(_stand_point))


## What it faces, in place of its way.
func _gaze() -> Variant:
	if _kind >= _Kind.LOOK_AT:
		return _place
	return fire_at if _is_attacking() else facing


## The pin that moves [method _gaze], or null.
func _gaze_pin() -> RefCounted:
	return _pin if _kind >= _Kind.LOOK_AT else null if _is_attacking() else _facing_pin


## The node that it needs a clear line to, or null.
func _line_target() -> Node3D:
	var is_needed := _kind == _Kind.INTERACT and not is_instance_valid(_stand_point)
	return target if is_needed and _is_tracking() else null


## What makes the order impossible to take on, or "".
func _fault() -> String:
	if _kind == _Kind.NONE:
		return "it has no kind. Make orders with DaisyOrder.move_to() and its like, not new()"
	if not _seconds >= 0.0:
		return "the time must be 0 or more seconds"
	if _kind == _Kind.FOLLOW or _kind == _Kind.INTERACT:
		var is_node: bool = is_instance_valid(_place) and _place is Node3D
		return "" if is_node else "the target must be a Node3D that has not been freed"
	return "" if _kind == _Kind.WAIT else _fault_of_place(_place)


func _note_change() -> void:
	if _record:
		_record.note_order()


func _refuse_write(property: String) -> void:
	push_error("Daisy: an order's %s is read-only. End it through its NPCEntity." % property)
