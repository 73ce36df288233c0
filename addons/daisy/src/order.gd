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

const _OrderRecord := preload("internal/runtime/order_record.gd")

const _FARTHEST := _OrderRecord.Schema.FARTHEST
const _Kind := _OrderRecord.Kind

## The name of the function that made it, such as [code]&"move_to"[/code].
var kind: StringName:
	get:
		return _record.get_kind_name()
	set(_value):
		_refuse_write("kind")
## [constant PENDING] until it ends, and then how it ended.
var outcome: int:
	get:
		return _record.outcome
	set(_value):
		_refuse_write("outcome")
## Why it was stuck, cancelled or refused, such as [code]&"no_path"[/code].
var reason: StringName:
	get:
		return _record.reason
	set(_value):
		_refuse_write("reason")
## The node that it was made with, or null. A Commander's order heads for a stranger's last known
## position, which may not be where this node is.
var target: Node3D:
	get:
		return _record.get_target()
	set(_value):
		_refuse_write("target")
## The action of an [method interact] order.
var action: StringName:
	get:
		return _record.action
	set(_value):
		_refuse_write("action")
## Whether a behaviour or a Python script gave it, and not game code.
var is_from_commander: bool:
	get:
		return _record.command != 0
	set(_value):
		_refuse_write("is_from_commander")

## [constant PACE_WALK] or [constant PACE_RUN]. It can be changed on the way.
var pace: int = PACE_WALK:
	get:
		return _record.pace
	set(value):
		if value != PACE_WALK and value != PACE_RUN:
			push_error("Daisy: pace must be DaisyOrder.PACE_WALK or PACE_RUN, not %d." % value)
		elif value != pace:
			_set_option(&"pace", value)
## [constant STANCE_STAND] or [constant STANCE_CROUCH].
var stance: int = STANCE_STAND:
	get:
		return _record.stance
	set(value):
		if value != STANCE_STAND and value != STANCE_CROUCH:
			push_error(
				"Daisy: stance must be DaisyOrder.STANCE_STAND or STANCE_CROUCH, not %d." % value
			)
		elif value != stance:
			_set_option(&"stance", value)
## A [Vector3] or [Node3D] to face meanwhile, in place of the way. Null for none.
var facing: Variant:
	get:
		return _record.facing
	set(value):
		if typeof(value) != TYPE_NIL and _OrderRecord.fault_of_place(value):
			push_error(
				"Daisy: facing cannot be %s: %s." % [value, _OrderRecord.fault_of_place(value)]
			)
		else:
			_set_option(&"facing", value)
## A [Vector3] or [Node3D] to face and keep attacking during a move, a follow or a wait, whenever
## a weapon can. Null for none.
var fire_at: Variant:
	get:
		return _record.fire_at
	set(value):
		if typeof(value) != TYPE_NIL and _OrderRecord.fault_of_place(value):
			push_error(
				"Daisy: fire_at cannot be %s: %s." % [value, _OrderRecord.fault_of_place(value)]
			)
		else:
			_set_option(&"fire_at", value)
## The name or the type of the weapon to attack with. If empty: whichever is in range and ready.
var weapon := &"":
	get:
		return _record.weapon
	set(value):
		_record.weapon = value
## If false, its hits leave a victim that has a [DaisyHealth] alive.
var lethal := true:
	get:
		return _record.lethal
	set(value):
		_record.lethal = value
## A follower's place in the leader's own space: +X is to its right, +Z behind it.
var offset := Vector3.ZERO:
	get:
		return _record.offset
	set(value):
		if not value.is_finite():
			push_error("Daisy: offset must be finite, not %s." % value)
		elif value != offset:
			_set_option(&"offset", value)
## Metres from the goal that count as arrival, or that a follower keeps.
## With 0, the profile's setting applies.
var arrival_distance := 0.0:
	get:
		return _record.arrival_distance
	set(value):
		if not (value >= 0.0 and value < INF):
			push_error("Daisy: arrival_distance must be 0 or more metres, not %s." % value)
		elif value != arrival_distance:
			_set_option(&"arrival_distance", value)
## If there is no route to the goal, walk to the nearest point and complete there.
var accept_nearest := false:
	get:
		return _record.accept_nearest
	set(value):
		if value != accept_nearest:
			_set_option(&"accept_nearest", value)

var _record := _OrderRecord.new()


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
	order._record.action = what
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
	order._record.kind = order_kind
	order._record.place = Vector3(place) if typeof(place) == TYPE_VECTOR3I else place
	order._record.seconds = seconds
	return order


## Await this to continue when the order has ended, however it ends, and at once if it has.
## A refused order takes one physics frame, so that a loop of orders cannot freeze the game.
func wait_finished() -> void:
	if outcome == PENDING:
		await finished
	elif outcome == REFUSED:
		await (Engine.get_main_loop() as SceneTree).physics_frame


func _to_string() -> String:
	if _record.flags & _OrderRecord.Flag.HAS_NO_PLACE:
		return "%s(%s)" % [kind, _record.seconds]
	var node: Variant = _record.subject if is_instance_valid(_record.subject) else _record.place
	return (
		"%s(%s)" % [kind, node.name if is_instance_valid(node) and node is Node else _record.place]
	)


func _set_option(option: StringName, value: Variant) -> void:
	_record.set(option, value)
	_record.note_change()


func _refuse_write(property: String) -> void:
	push_error("Daisy: an order's %s is read-only. End it through its NPCEntity." % property)
