class_name DaisyOrder
extends RefCounted
## An order for one NPC, such as a move or an attack, and how that order ended.
##
## [codeblock]
## var order := npc.receive_order(DaisyOrder.move_to(Vector3(10, 0, 4)))
## await order.wait_finished()
## if order.outcome == DaisyOrder.STUCK:
##     print(order.reason)
## [/codeblock] In 2D, give an order a [Vector2] in pixels or a [Node2D] wherever it takes a
## [Vector3] or a [Node3D]. Distances stay in metres.

## Emitted once when an accepted order has ended, after the NPC's own signal.
signal finished

enum {
	PENDING,  ## The order has not ended.
	COMPLETED,  ## The order was carried out.
	STUCK,  ## The order could not be carried out. See [member reason].
	CANCELLED,  ## The order was cancelled or replaced. See [member reason].
	REFUSED,  ## The NPC did not accept the order. See [member reason].
}
enum {
	PACE_WALK,  ## The NPC moves at its [member DaisyProfile.walk_speed].
	PACE_RUN,  ## The NPC moves at its [member DaisyProfile.run_speed].
}
enum {
	## The NPC stands upright.
	STANCE_STAND,
	## The NPC crouches, and moves no faster than its [member DaisyProfile.crouch_speed].
	STANCE_CROUCH,
}

const _OrderRecord := preload("internal/runtime/order_record.gd")
const _Spatial := preload("internal/engine/spatial.gd")

const _Kind := _OrderRecord.Kind

## The kind of order, which is the name of the function that made it, such as
## [code]&"move_to"[/code]. Read-only.
var kind: StringName:
	get:
		return _record.get_kind_name()
	set(_value):
		_refuse_write("kind")
## How the order ended: [constant COMPLETED], [constant STUCK], [constant CANCELLED] or
## [constant REFUSED]. Until then the outcome is [constant PENDING]. Read-only.
var outcome: int:
	get:
		return _record.outcome
	set(_value):
		_refuse_write("outcome")
## Why the order got stuck, was cancelled or was refused, such as [code]&"no_path"[/code]. Otherwise
## empty. Read-only.
var reason: StringName:
	get:
		return _record.reason
	set(_value):
		_refuse_write("reason")
## The node that the order was made with, or null. An order from a [DaisyCommander] heads for the
## last known position of a character who is no ally, which may not be where this node is now.
## Read-only.
var target: Node3D:
	get = _get_target,
	set = _set_target
## [member target] as a [Node2D], or null in 3D. Read-only.
var target_2d: Node2D:
	get:
		return _record.get_target() as Node2D
	set(_value):
		_refuse_write("target_2d")
## The name of the action of an [method interact] order, such as [code]&"use"[/code]. Read-only.
var action: StringName:
	get:
		return _record.action
	set(_value):
		_refuse_write("action")
## Whether a behaviour or a Python script gave the order, and not game code. Read-only.
var is_from_commander: bool:
	get:
		return _record.command != 0
	set(_value):
		_refuse_write("is_from_commander")

## How fast the NPC moves on this order: [constant PACE_WALK] or [constant PACE_RUN]. The pace can
## be changed while the order runs.
var pace: int = PACE_WALK:
	get:
		return _record.pace
	set(value):
		if value != PACE_WALK and value != PACE_RUN:
			push_error("Daisy: pace must be DaisyOrder.PACE_WALK or PACE_RUN, not %d." % value)
		elif value != pace:
			_set_option(&"pace", value)
## The NPC's posture during this order: [constant STANCE_STAND] or [constant STANCE_CROUCH].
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
## A point or a node that the NPC faces during this order. If null, the NPC faces the way that
## it moves.
var facing: Variant:
	get:
		return _Spatial.to_game(_record.facing, _record.is_2d)
	set(value):
		if typeof(value) != TYPE_NIL and _OrderRecord.fault_of_place(value):
			push_error(
				"Daisy: facing cannot be %s: %s." % [value, _OrderRecord.fault_of_place(value)]
			)
		else:
			_set_option(&"facing", _take_place(value))
## A point or a node that the NPC faces and keeps attacking during a move, a follow or a wait,
## whenever a weapon is able to. If null, the NPC does not attack.
var fire_at: Variant:
	get:
		return _Spatial.to_game(_record.fire_at, _record.is_2d)
	set(value):
		if typeof(value) != TYPE_NIL and _OrderRecord.fault_of_place(value):
			push_error(
				"Daisy: fire_at cannot be %s: %s." % [value, _OrderRecord.fault_of_place(value)]
			)
		else:
			_set_option(&"fire_at", _take_place(value))
## The name or the type of the weapon to attack with. If empty, the NPC takes whichever weapon is in
## range and ready.
var weapon := &"":
	get:
		return _record.weapon
	set(value):
		_record.weapon = value
## Whether the order's attacks may kill. If false, they leave a victim that has a [DaisyHealth]
## alive.
var lethal := true:
	get:
		return _record.lethal
	set(value):
		_record.lethal = value
## For a [method follow] order, the follower's position in metres in the leader's own space: +X is
## to the leader's right, and +Z is behind it, since a character faces along its own -Z.
var offset := Vector3.ZERO:
	get:
		return _record.offset
	set(value):
		if not value.is_finite():
			push_error("Daisy: offset must be finite, not %s." % value)
		elif value != offset:
			_set_option(&"offset", value)
## [member offset] for a leader in 2D, in pixels: +X is ahead of the leader, which is the way that
## it faces, and +Y is to its right.
var offset_2d: Vector2:
	get:
		return _Spatial.Pixels.of(Vector3(-offset.z, 0.0, offset.x))
	set(value):
		offset = _Spatial.Pixels.to_metres(Vector2(value.y, -value.x))
## Metres from the goal within which the NPC has arrived, or that a follower keeps from its leader.
## With 0, [member DaisyProfile.arrival_distance] or [member DaisyProfile.follow_distance] applies.
var arrival_distance := 0.0:
	get:
		return _record.arrival_distance
	set(value):
		if not (value >= 0.0 and value < INF):
			push_error("Daisy: arrival_distance must be 0 or more metres, not %s." % value)
		elif value != arrival_distance:
			_set_option(&"arrival_distance", value)
## If true and there is no route to the goal, the NPC walks to the nearest reachable point and
## completes the order there.
var accept_nearest := false:
	get:
		return _record.accept_nearest
	set(value):
		if value != accept_nearest:
			_set_option(&"accept_nearest", value)

var _record := _OrderRecord.new()


## Returns an order to walk to [param place]: a [Vector3] in global space, or a [Node3D], which may
## move meanwhile.
static func move_to(place: Variant) -> DaisyOrder:
	return _make(_Kind.MOVE_TO, place)


## Returns an order to stay near [param node], matching its speed up to a run. The order does not
## complete by itself.
static func follow(node: Variant) -> DaisyOrder:
	return _make(_Kind.FOLLOW, node)


## Returns an order to walk into reach of [param node], or to its child named
## [code]StandPoint[/code], turn to it, and work for [param duration] seconds. With INF, the work
## lasts until [method NPCEntity.complete_order]. Then the node's [code]daisy_interacted(npc,
## action)[/code] method, if it has one, is called with [param what] as the action.
static func interact(node: Variant, what: StringName = &"use", duration := 0.0) -> DaisyOrder:
	var order := _make(_Kind.INTERACT, node, duration)
	order._record.action = what
	return order


## Returns an order to turn and face [param place]: a [Vector3] in global space, or a [Node3D].
static func look_at(place: Variant) -> DaisyOrder:
	return _make(_Kind.LOOK_AT, place)


## Returns an order to make one attack on [param place], a [Node3D] or a [Vector3], from where the
## NPC stands. [param with_weapon] is a weapon's name or type, or empty for any. The NPC reacts,
## turns, waits until the weapon is ready, winds up and strikes.
static func attack(place: Variant, with_weapon := &"") -> DaisyOrder:
	var order := _make(_Kind.ATTACK, place)
	order.weapon = with_weapon
	return order


## Returns an order to stand still for [param seconds] of game time. With [constant @GDScript.INF],
## the order does not complete by itself.
static func wait(seconds: float) -> DaisyOrder:
	return _make(_Kind.WAIT, null, seconds)


static func _make(order_kind: _Kind, place: Variant, seconds := 0.0) -> DaisyOrder:
	var order := DaisyOrder.new()
	order._record.kind = order_kind
	order._record.place = order._take_place(place)
	order._record.seconds = seconds
	return order


## Call this with [code]await[/code] to continue when the order has ended, however it ends. If it
## has already ended, this returns at once. A refused order takes one physics frame, so that a loop
## of orders cannot freeze the game.
func wait_finished() -> void:
	if outcome == PENDING:
		await finished
	elif outcome == REFUSED:
		await (Engine.get_main_loop() as SceneTree).physics_frame


func _to_string() -> String:
	if _record.flags & _OrderRecord.Flag.HAS_NO_PLACE:
		return "%s(%s)" % [kind, _record.seconds]
	var place: Variant = _Spatial.to_game(_record.place, _record.is_2d)
	var node: Variant = _record.subject if is_instance_valid(_record.subject) else _record.place
	return "%s(%s)" % [kind, node.name if is_instance_valid(node) and node is Node else place]


func _get_target() -> Variant:
	return _record.get_target()


func _set_target(_value: Node3D) -> void:
	_refuse_write("target")


## Returns a point in metres, and notes whether it was given in 2D.
func _take_place(place: Variant) -> Variant:
	var is_node_2d: bool = is_instance_valid(place) and place is Node2D
	if is_node_2d or typeof(place) in [TYPE_VECTOR2, TYPE_VECTOR2I]:
		_record.is_2d = true
	return _Spatial.from_game(place)


func _set_option(option: StringName, value: Variant) -> void:
	_record.set(option, value)
	_record.note_change()


func _refuse_write(property: String) -> void:
	push_error("Daisy: an order's %s is read-only. End it through its NPCEntity." % property)
