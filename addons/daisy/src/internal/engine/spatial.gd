@tool
extends RefCounted
## Reads and places nodes of either dimension, in metres and in 3D. Code that may meet a Node2D asks
## here in place of the node.

const Pixels := preload("2d/pixels.gd")
const PlanarWorld := preload("2d/planar_world.gd")

## The height in metres of a box whose size is given in 2D.
const TALL := 200.0


## Whether [param value] is a Node3D or a Node2D that has not been freed.
static func is_placed(value: Variant) -> bool:
	return is_instance_valid(value) and (value is Node3D or value is Node2D)


## Returns [param value] if it [method is_placed], and otherwise null.
static func as_placed(value: Variant) -> Node:
	return value if is_placed(value) else null


static func position_of(node: Node) -> Vector3:
	var place: Variant = node.get_global_position()
	return place if typeof(place) == TYPE_VECTOR3 else Pixels.to_metres(place)


static func set_position(node: Node, place: Vector3) -> void:
	node.set_global_position(to_game(place, node is Node2D))


## The node's global transform, for its geometry. In 2D, its Y axis becomes Z.
static func frame_of(node: Node) -> Transform3D:
	return _to_frame(node.get_global_transform())


## Like [method frame_of], within the node's parent.
static func local_frame_of(node: Node) -> Transform3D:
	return _to_frame(node.get_transform())


## The frame that the node's own transform lies within.
static func parent_frame_of(node: Node) -> Transform3D:
	if node is Node3D:
		var parent: Node3D = node.get_parent_node_3d()
		return parent.global_transform if parent else Transform3D.IDENTITY
	var holder := null if node.top_level else node.get_parent() as CanvasItem
	return frame_of(holder) if holder else Transform3D.IDENTITY


static func set_frame(node: Node, frame: Transform3D) -> void:
	if node is Node2D:
		node.global_transform = Pixels.from_frame(frame)
	else:
		node.global_transform = frame


## The node's global transform, for which way it faces. That is along -Z, which in 2D is its own +X.
static func pose_of(node: Node) -> Transform3D:
	var own: Variant = node.get_global_transform()
	return own if typeof(own) == TYPE_TRANSFORM3D else Pixels.to_pose(own.origin, own.x)


static func world_of(node: Node) -> World3D:
	if node is Node3D:
		return node.get_world_3d()
	Pixels.refresh()
	return PlanarWorld.of(node.get_world_2d())


static func is_2d(world: World3D) -> bool:
	return world is PlanarWorld


## Returns a point that the game has given in metres. Any other value is returned as it is.
static func from_game(value: Variant) -> Variant:
	match typeof(value):
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return Pixels.to_metres(value)
		TYPE_VECTOR3I:
			return Vector3(value)
	return value


## Returns [param value] as the game is to get it. [param in_pixels] turns its Vector3s into
## Vector2s.
static func to_game(value: Variant, in_pixels: bool) -> Variant:
	return Pixels.of_value(value) if in_pixels else value


## The size in metres of a box whose size is a Vector3, or a Vector2 in pixels.
static func size_of(size: Variant) -> Vector3:
	return size if typeof(size) == TYPE_VECTOR3 else Pixels.to_metres(size) + Vector3.UP * TALL


static func is_marker(node: Node) -> bool:
	return node is Marker3D or node is Marker2D


static func is_path(node: Node) -> bool:
	return node is Path3D or node is Path2D


static func _to_frame(transform: Variant) -> Transform3D:
	return transform if typeof(transform) == TYPE_TRANSFORM3D else Pixels.to_frame(transform)
