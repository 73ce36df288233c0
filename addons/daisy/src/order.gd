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

const _KINDS: Array[StringName] = [&"", &"move_to", &"wait"]  # numbered as in the server
const _FARTHEST := 1e7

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

## [constant PACE_WALK] or [constant PACE_RUN]. It can be changed on the way.
var pace: int = PACE_WALK:
	set(value):
		if value != PACE_WALK and value != PACE_RUN:
			push_error("Daisy: pace must be DaisyOrder.PACE_WALK or PACE_RUN, not %d." % value)
		elif value != pace:
			pace = value
			_note_change()
## Metres from the goal that count as arrival. 0 uses the profile's figure.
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

var _kind := 0
var _place: Variant
var _seconds := 0.0
var _outcome: int = PENDING
var _reason := &""
@warning_ignore("unused_private_class_variable")
var _id := 0  # given by the ledger when an NPC accepts it
var _record: RefCounted  # that NPC's, until the order ends


## Walk to [param place]: a [Vector3] in global space, or a [Node3D], which may move meanwhile.
static func move_to(place: Variant) -> DaisyOrder:
	var order := DaisyOrder.new()
	order._kind = 1
	order._place = Vector3(place) if typeof(place) == TYPE_VECTOR3I else place
	return order


## Stand for [param seconds] of game time. [constant @GDScript.INF] waits until told otherwise.
static func wait(seconds: float) -> DaisyOrder:
	var order := DaisyOrder.new()
	order._kind = 2
	order._seconds = seconds
	return order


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
	if _is_tracking() and is_instance_valid(_place) and _place is Node:
		return "%s(%s)" % [kind, _place.name]
	return "%s(%s)" % [kind, _place]


func _is_moving() -> bool:
	return _kind == 1


func _is_tracking() -> bool:
	return typeof(_place) == TYPE_OBJECT


## Where the order leads now. It is not finite once a tracked node is gone.
func _goal() -> Vector3:
	if not _is_tracking():
		return _place if _is_moving() else Vector3.ZERO
	if is_instance_valid(_place) and _place.is_inside_tree():
		return _place.global_position
	return Vector3.INF


## What makes the order impossible to take on, or "".
func _fault() -> String:
	if _kind == 0:
		return "it has no kind. Make orders with DaisyOrder.move_to() and its like, not new()"
	if not _is_moving():
		return "" if _seconds >= 0.0 else "the time must be 0 or more seconds"
	if typeof(_place) == TYPE_VECTOR3:
		return (
			"" if _place.length() < _FARTHEST else "the place must be finite and within 10,000 km"
		)
	if is_instance_valid(_place) and _place is Node3D:
		return ""
	return "the place must be a Vector3 or a Node3D that has not been freed"


## The same order, not yet given to anyone.
func _fresh_copy() -> DaisyOrder:
	var copy := DaisyOrder.new()
	copy._kind = _kind
	copy._place = _place
	copy._seconds = _seconds
	copy.pace = pace
	copy.arrival_distance = arrival_distance
	copy.accept_nearest = accept_nearest
	return copy


func _note_change() -> void:
	if _record:
		_record.note_order()


func _refuse_write(property: String) -> void:
	push_error("Daisy: an order's %s is read-only. End it through its NPCEntity." % property)
