@tool
extends RefCounted
## What is usual for one suspicious object, whether it differs from that, and how to restore it.

## As in DaisySuspiciousObject.
enum When { AUTOMATIC, LEFT_OPEN, MISSING, PUT_OUT, CHANGED, PRESENT, MANUAL }

const Colliders := preload("../engine/colliders.gd")
const NodeKinds := preload("../setup/node_kinds.gd")
const Spatial := preload("../engine/spatial.gd")

## Metres from its place beyond which an object is missing.
const MISPLACED := 0.5
const KINDS: Array[StringName] = [
	&"", &"open_door", &"missing", &"light_out", &"changed", &"trace", &"changed"
]

## It is never automatic.
var when: When
var object: Node
## The id of the node that held the object at the start.
var holder_id: int

var _door: Node
var _light: Node
var _energy := &"light_energy"  # the name of that property of the light
var _property: NodePath
var _value: Variant  # of the property, or the light's energy
var _place: Transform3D  # in the holder's space, so that it moves with a ship


func _init(its_object: Node, its_when: int, property: String) -> void:
	object = its_object
	when = resolve(object, its_when)
	holder_id = object.get_parent().get_instance_id()
	_place = (
		Spatial.local_frame_of(object)
		if not object.top_level
		else _find_frame().affine_inverse() * Spatial.local_frame_of(object)
	)
	if when == When.LEFT_OPEN:
		_door = find_door(object)
	elif when == When.PUT_OUT:
		_light = find_light(object)
		_energy = &"energy" if _light is Light2D else _energy
		_value = _light.get(_energy) if _light and _light.get(_energy) > 0.0 else 1.0
	elif when == When.CHANGED:
		_property = property
		_value = _copy_of(object.get_indexed(_property))


static func resolve(node: Node, chosen: int) -> When:
	if chosen != When.AUTOMATIC:
		return chosen as When
	return When.LEFT_OPEN if find_door(node) else When.PUT_OUT if _is_light(node) else When.MISSING


static func find_door(node: Node) -> Node:
	for each: Node in [node] + node.get_children():
		if NodeKinds.of(each) == &"DaisyDoor":
			return each
	return null


static func find_light(node: Node) -> Node:
	var type := "Light2D" if node is Node2D else "Light3D"
	return node if _is_light(node) else node.find_children("*", type, true, false).pop_front()


static func _is_light(node: Node) -> bool:
	return node is Light3D or node is Light2D


func is_disturbed() -> bool:
	if not (is_instance_valid(object) and object.is_inside_tree()):
		return when == When.MISSING
	match when:
		When.LEFT_OPEN:
			return is_instance_valid(_door) and _door.is_left_open
		When.MISSING:
			var metres := Spatial.position_of(object).distance_to(locate().origin)
			return metres > MISPLACED or not object.is_visible_in_tree()
		When.PUT_OUT when is_instance_valid(_light):
			var is_on: bool = _light.is_visible_in_tree() and (_light is Light3D or _light.enabled)
			return not (is_on and _light.get(_energy) > 0.0)
		When.CHANGED:
			var value: Variant = object.get_indexed(_property)
			return typeof(value) != typeof(_value) or value != _value
	return (
		when == When.PRESENT and object.is_visible_in_tree() and not object.is_queued_for_deletion()
	)


func restore(by: Node) -> void:
	match when:
		When.LEFT_OPEN:
			_door.close(by)
		When.PUT_OUT:
			object.show()
			_light.show()
			if _light is Light2D:
				_light.enabled = true
			_light.set(_energy, _light.get(_energy) if _light.get(_energy) > 0.0 else _value)
		When.CHANGED:
			object.set_indexed(_property, _copy_of(_value))
		When.PRESENT:
			object.queue_free()


## Where NPCs look for it. For a door that is the doorway, and for what can go missing its usual
## place.
func locate() -> Transform3D:
	if is_instance_valid(_door) and _door._workings.doorway:
		return Transform3D(
			Basis.looking_at(_door._workings.doorway.normal), _door._workings.doorway.sill
		)
	return _find_frame() * _place if when == When.MISSING else Spatial.frame_of(object)


## The box around its meshes and collision shapes, in the space of [method locate].
func measure() -> AABB:
	if is_instance_valid(_door) and _door._workings.doorway:
		var size := Vector3(_door._workings.doorway.width, _door._workings.doorway.height, 0.0)
		return AABB(Vector3(-size.x / 2.0, 0.0, 0.0), size)
	var inward := Spatial.frame_of(object).affine_inverse()
	var boxes: Array[AABB] = []
	for box in Colliders.boxes_in(object):
		boxes.append(inward * box * AABB(-Vector3.ONE / 2.0, Vector3.ONE))
	for each: Node in [object] + object.find_children("*", "MeshInstance3D", true, false):
		if each is MeshInstance3D:
			boxes.append(inward * each.global_transform * each.get_aabb())
	if boxes.is_empty() or not inward.is_finite():
		return AABB()
	return boxes.reduce(func(all: AABB, each: AABB) -> AABB: return all.merge(each))


func _find_frame() -> Transform3D:
	var holder := Spatial.as_placed(instance_from_id(holder_id))
	return Spatial.frame_of(holder) if holder and holder.is_inside_tree() else Transform3D.IDENTITY


func _copy_of(value: Variant) -> Variant:
	return value.duplicate(true) if value is Array or value is Dictionary else value
