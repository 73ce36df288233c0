extends RefCounted
## Physics queries on behalf of one NPC at a time. Safe only during the physics step.

const Mover := preload("../motion/mover.gd")

## The share of its radius that is swept. The navmesh already keeps it from the walls that it knows,
## and a full-width sweep would snag on them wherever the bake's radius is smaller.
const SLIM := 0.5

var _space: PhysicsDirectSpaceState3D
var _ray := PhysicsRayQueryParameters3D.new()
var _sweep := PhysicsShapeQueryParameters3D.new()
var _excluding := false
var _capsules: Dictionary[Vector2, CapsuleShape3D] = {}  # by radius and height
var _size := Vector3.ZERO  # the radius, height and step height that the fields below are for
var _middle := Vector3.ZERO
var _chest := Vector3.ZERO


func use(mover: Mover) -> void:
	var profile := mover.profile
	_space = mover.world.direct_space_state
	_ray.collision_mask = profile.solid_mask
	_sweep.collision_mask = profile.solid_mask
	if _excluding or mover.own_colliders:
		_excluding = not mover.own_colliders.is_empty()
		_ray.exclude = mover.own_colliders
		_sweep.exclude = mover.own_colliders
	var size := Vector3(profile.radius, profile.height, profile.step_height)
	if size != _size:
		_resize(size)


func ray(from: Vector3, to: Vector3) -> Dictionary:
	_ray.from = from
	_ray.to = to
	return _space.intersect_ray(_ray)


## Whether the body, from step height up, can make [param stride] and have [param spare] metres
## left in front of its chest.
func is_clear(feet: Vector3, stride: Vector3, spare: float) -> bool:
	_sweep.transform = Transform3D(Basis.IDENTITY, feet + _middle)
	_sweep.motion = stride
	if _space.cast_motion(_sweep)[0] < 1.0:
		return false
	var chest := feet + stride + _chest
	var forward := Vector3(stride.x, 0.0, stride.z).normalized()
	return spare < 0.01 or ray(chest, chest + forward * spare).is_empty()


func _resize(size: Vector3) -> void:
	_size = size
	var tall := maxf(size.y - size.z, 0.1)
	var key := Vector2(minf(size.x * SLIM, tall / 2.0), tall)
	if not _capsules.has(key):
		if _capsules.size() >= 64:
			_capsules.clear()  # a size is being animated
		_capsules[key] = CapsuleShape3D.new()
		_capsules[key].radius = key.x
		_capsules[key].height = key.y
	_sweep.shape = _capsules[key]
	_middle = Vector3.UP * (size.z + tall / 2.0)
	_chest = Vector3.UP * maxf(size.y * 0.75, size.z + size.x)
