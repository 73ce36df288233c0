extends RefCounted
## The data of one order, and how far it has got. Games see it through a [DaisyOrder].

const Facing := preload("../perception/facing.gd")
const Schema := preload("../protocol/schema.gd")
const Spatial := preload("../engine/spatial.gd")

const Flag := Schema.OrderFlag
const Kind := Schema.OrderKind
const Outcome := Schema.Outcome

var kind := Kind.NONE:
	set(value):
		kind = value
		flags = Schema.ORDER_FLAGS[value]
## What the addon does for this kind of order, as a sum of [constant Flag].
var flags := 0
## The order's goal: a Vector3, a node that is tracked, or null.
var place: Variant
## Whether the game gets its points in pixels.
var is_2d := false
var seconds := 0.0
var action := &""

# The options. DaisyOrder describes them.
var pace := 0
var stance := 0
var facing: Variant
var fire_at: Variant
var weapon := &""
var lethal := true
var offset := Vector3.ZERO
var arrival_distance := 0.0
var accept_nearest := false

## The ledger's id for the order, which is never used twice. It is 0 until an NPC accepts the order.
var id := 0
## The id that the order had in the save that it was loaded from.
var saved_id := 0
## The server's number for the order if a script gave it, and otherwise 0.
var command := 0
## The ticket of the path search that was sent with the script's command, or 0.
var ticket := 0
var outcome := Outcome.PENDING
var reason := &""
## Called when an option is changed while an NPC carries the order out.
var on_changed: Callable

## The character whose last known position [member place] is.
var subject: Node
## Whether [member subject] was set, even if that node has been freed since.
var has_subject := false
## The character whose last known position [member fire_at] is.
var fire_subject: Node
var stand_point: Node
## Keeps a script's fixed goal on the deck (a navigation region that may move) that it lies on.
var pin: RefCounted
## Keeps a script's fixed facing on the deck under the NPC.
var facing_pin: RefCounted
## The stance that the NPC's own script has chosen in place of the order's, or -1.
var amended_stance := -1
var is_turning := false  # the NPC is turning toward what it will interact with
var is_channelling := false


## Why [param value] cannot be an order's place, or "".
static func fault_of_place(value: Variant) -> String:
	value = Spatial.from_game(value)
	if typeof(value) == TYPE_VECTOR3:
		var is_near: bool = value.length() < Schema.FARTHEST
		return "" if is_near else "the place must be finite and within 10,000 km"
	if Spatial.is_placed(value):
		return ""
	return "the place must be a Vector3 or a Node3D that has not been freed, or the same in 2D"


## Why no NPC can take the order on, or "".
func fault() -> String:
	if kind == Kind.NONE:
		return "it has no kind. Make orders with DaisyOrder.move_to() and its like, not new()"
	if not seconds >= 0.0:
		return "the time must be 0 or more seconds"
	if flags & Flag.NEEDS_NODE:
		var is_node: bool = Spatial.is_placed(place)
		return (
			""
			if is_node
			else "the target must be a Node3D that has not been freed, or the same in 2D"
		)
	return "" if flags & Flag.HAS_NO_PLACE else fault_of_place(place)


## Returns the fields that OrderCodec.FIELDS lists, in its order, and then the id. This is several
## times as fast as reading them by name.
func list_fields() -> Array:
	return [
		kind,
		place,
		seconds,
		action,
		pace,
		stance,
		arrival_distance,
		accept_nearest,
		offset,
		facing,
		fire_at,
		weapon,
		lethal,
		command,
		subject,
		has_subject,
		fire_subject,
		amended_stance,
		is_channelling,
		id
	]


func note_change() -> void:
	if on_changed:
		on_changed.call()


func get_kind_name() -> StringName:
	return Schema.ORDER_KIND_NAMES[kind]


## Returns the node that the order was made with, or null.
func get_target() -> Node:
	if is_tracking():
		return place if is_instance_valid(place) else null
	return subject if is_instance_valid(subject) else null


func get_stance() -> int:
	return stance if amended_stance < 0 else amended_stance


func is_attacking() -> bool:
	return flags & Flag.ATTACKS or (flags & Flag.MAY_FIRE and typeof(fire_at) != TYPE_NIL)


func is_tracking() -> bool:
	return typeof(place) == TYPE_OBJECT


## Whether the order's goal is moving with a deck.
func is_carried() -> bool:
	return pin != null and pin.is_moving()


## Ties a script's fixed points to their decks. [param pin_at] takes a point and gives its pin.
func pin_points(pin_at: Callable, feet: Vector3) -> void:
	var is_fixed: bool = typeof(place) == TYPE_VECTOR3 and place.is_finite()
	pin = pin_at.call(place) if is_fixed and not flags & Flag.ATTACKS else null
	facing_pin = pin_at.call(feet) if typeof(facing) == TYPE_VECTOR3 else null


## Where the order leads now. It is not finite once a tracked node is gone.
func get_goal() -> Vector3:
	if not is_tracking():
		var point: Vector3 = place if place else Vector3.ZERO
		return pin.get_change() * point if pin else point
	if not (is_instance_valid(place) and place.is_inside_tree()):
		return Vector3.INF
	if is_instance_valid(stand_point) and stand_point.is_inside_tree():
		return Spatial.position_of(stand_point)
	if flags & Flag.KEEPS_UP:
		return Spatial.position_of(place) + offset.rotated(Vector3.UP, Facing.yaw_of(place))
	return Spatial.position_of(place)


## Metres from the target to the goal. For a stand point it is only known to be above 0.
func get_goal_offset() -> float:
	return offset.length() if flags & Flag.KEEPS_UP else float(is_instance_valid(stand_point))


## Returns what the NPC faces instead of its direction of travel, or null.
func get_gaze() -> Variant:
	if flags & Flag.FACES:
		return place
	return fire_at if is_attacking() else facing


## The pin that moves [method get_gaze], or null.
func get_gaze_pin() -> RefCounted:
	return pin if flags & Flag.FACES else null if is_attacking() else facing_pin


## The node that the NPC needs a clear line to, or null.
func get_line_target() -> Node:
	var is_needed := flags & Flag.TOUCHES and not is_instance_valid(stand_point)
	return get_target() if is_needed and is_tracking() else null
