extends RefCounted
## Physics queries for bodies of one size in one world. Safe only during the physics step.

## The share of its radius that is swept. The navmesh already keeps it from the walls that it knows,
## and a full-width sweep would snag on them wherever the bake's radius is smaller.
const SLIM := 0.5
## Metres by which ground may leave a plane and still count as even.
const EVEN := 0.03

## Probes that are in use, by what they were made from.
static var _shared: Dictionary[Array, WeakRef] = {}

var _key: Array
var _world: World3D  # keeps the space alive
var _space: PhysicsDirectSpaceState3D
var _ray := PhysicsRayQueryParameters3D.new()
var _sweep := PhysicsShapeQueryParameters3D.new()
var _middle: Vector3
var _chest: Vector3


## A probe that passes through [param own_colliders]. NPCs that are alike share one.
static func shared(world: World3D, profile: DaisyProfile, own_colliders: Array[RID]) -> RefCounted:
	var size := Vector3(profile.radius, profile.height, profile.step_height)
	var key := [world.space, size, profile.solid_mask, own_colliders]
	if _shared.has(key):
		return _shared[key].get_ref()
	var probe := new(key, world, profile, own_colliders)
	_shared[key] = weakref(probe)
	return probe


func _init(key: Array, world: World3D, profile: DaisyProfile, own_colliders: Array[RID]) -> void:
	_key = key
	_world = world
	_space = world.direct_space_state
	var tall := maxf(profile.height - profile.step_height, 0.1)
	var capsule := CapsuleShape3D.new()
	capsule.radius = minf(profile.radius * SLIM, tall / 2.0)
	capsule.height = tall
	_middle = Vector3.UP * (profile.step_height + tall / 2.0)
	_chest = Vector3.UP * maxf(profile.height * 0.75, profile.step_height + profile.radius)
	_sweep.shape = capsule
	_sweep.collision_mask = profile.solid_mask
	_sweep.exclude = own_colliders
	_ray.collision_mask = profile.solid_mask
	_ray.exclude = own_colliders


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_shared.erase(_key)


func ray(from: Vector3, to: Vector3) -> Dictionary:
	_ray.from = from
	_ray.to = to
	return _space.intersect_ray(_ray)


## Whether there is ground where [param stride] ends, and room for the body along [param reach].
## This is all that an NPC on open, even ground ever asks, so it calls nothing else.
func is_open(feet: Vector3, stride: Vector3, reach: Vector3) -> bool:
	var end := feet + stride
	_ray.set_from(end + _middle)
	_ray.set_to(end - Vector3(0.0, EVEN, 0.0))
	var ground: Vector3 = _space.intersect_ray(_ray).get("position", Vector3.INF)
	if ground.y > end.y + EVEN:
		return false
	_sweep.set_transform(Transform3D(Basis.IDENTITY, feet + _middle))
	_sweep.set_motion(reach)
	return _space.cast_motion(_sweep)[0] >= 1.0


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
