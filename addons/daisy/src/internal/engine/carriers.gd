extends RefCounted
## Carriers are the colliders above a character in the scene tree, such as a car, a horse or a
## camera's housing. A carrier does not hide its rider, nor blind an eye that is inside it. To
## anyone else it is a solid.

const PlanarRay := preload("2d/planar_ray.gd")

## Metres of length up to which a carrier counts as one box, whatever its shapes. A larger one, such
## as a ship, has walls of its own, and only the inside of its convex shapes counts.
const LARGEST_VEHICLE := 8.0
const LARGEST_HOUSING := 2.0
## Metres above a vehicle at which a point still belongs to its rider.
const RIDER_HEIGHT := 2.0

var _point := PhysicsPointQueryParameters3D.new()
var _bounds: Dictionary[int, AABB] = {}  # by the collider's id, in its own space


static func can_move(collider: Object) -> bool:
	if collider is Node2D:
		return (
			collider is RigidBody2D or collider is CharacterBody2D or collider is AnimatableBody2D
		)
	return collider is RigidBody3D or collider is CharacterBody3D or collider is AnimatableBody3D


## Drops the cached bounds. Call it when a carrier's shapes may have changed.
func forget() -> void:
	_bounds.clear()


func encloses(world: World3D, carrier: Node, point: Vector3) -> bool:
	if carrier is Node2D:
		return is_inside(world, carrier, point)
	var id := carrier.get_instance_id()
	if not _bounds.has(id):
		_bounds[id] = _measure(carrier)
	var box := _bounds[id]
	var metres: Vector3 = (box.size * carrier.global_basis.get_scale()).abs()
	var is_vehicle := can_move(carrier)
	if metres[metres.max_axis_index()] > (LARGEST_VEHICLE if is_vehicle else LARGEST_HOUSING):
		return is_inside(world, carrier, point)
	box.size.y += RIDER_HEIGHT * float(is_vehicle)
	return box.has_point(carrier.to_local(point))


## Whether the point is in one of the collider's convex shapes.
func is_inside(world: World3D, collider: Object, point: Vector3) -> bool:
	if collider is Node2D:
		return PlanarRay.new(world).is_inside(point, collider)
	_point.position = point
	return world.direct_space_state.intersect_point(_point).any(
		func(hit: Dictionary) -> bool: return hit.collider == collider
	)


func _measure(carrier: Node3D) -> AABB:
	if carrier is not CollisionObject3D:  # CSG, or a GridMap
		return (
			carrier.get_aabb() if carrier is CSGShape3D else AABB(Vector3.ZERO, Vector3.ONE * 1e6)
		)
	var boxes: Array[AABB] = []
	for owner_id: int in carrier.get_shape_owners():
		for index: int in carrier.shape_owner_get_shape_count(owner_id):
			var shape: Shape3D = carrier.shape_owner_get_shape(owner_id, index)
			boxes.append(
				carrier.shape_owner_get_transform(owner_id) * shape.get_debug_mesh().get_aabb()
			)
	return (
		boxes.reduce(func(all: AABB, box: AABB) -> AABB: return all.merge(box)) if boxes else AABB()
	)
