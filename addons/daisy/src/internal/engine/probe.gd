extends RefCounted
## Physics queries for bodies of one size in one world. Safe only during the physics step.

const Colliders := preload("colliders.gd")
const PhysicsThread := preload("physics_thread.gd")

## The share of the body's radius that is swept. The navmesh already keeps the body from the walls
## that it knows, and a full-width sweep would snag on them wherever the bake's radius is smaller.
const SLIM := 0.5
## Metres by which ground may leave a plane and still count as even.
const EVEN := 0.03

## Metres by which a step may exceed the profile's. A bake measures steps in whole cells.
const STEP_TOLERANCE := 0.2

## The most characters that one query passes through.
const MOST_PASSES := 8

## The probes that are in use, by the arguments that they were made from.
static var _shared: Dictionary[Array, WeakRef] = {}

var _key: Array
var _world: World3D  # keeps the space alive
var _space: PhysicsDirectSpaceState3D
var _ray := PhysicsRayQueryParameters3D.new()
var _sweep := PhysicsShapeQueryParameters3D.new()
var _middle: Vector3
var _waist: Vector3
var _chest: Vector3
var _half_width: float  # from the middle of the body to the middle of a sweep along its side


## A probe that passes through [param own_colliders]. NPCs that are alike share one. [param kind] is
## this script, or the one that extends it for 2D.
static func shared(
	kind: Script, world: World3D, profile: DaisyProfile, mask: int, own_colliders: Array[RID]
) -> RefCounted:
	var size := Vector3(profile.radius, profile.height, profile.step_height)
	var key := [world.get_instance_id(), size, profile.flies, mask, own_colliders]
	if _shared.has(key):
		return _shared[key].get_ref()
	var probe: RefCounted = kind.new(key, world, profile, mask, own_colliders)
	_shared[key] = weakref(probe)
	return probe


func _init(
	key: Array, world: World3D, profile: DaisyProfile, mask: int, own_colliders: Array[RID]
) -> void:
	_key = key
	_world = world
	var bottom := _bottom_of(profile)
	var tall := maxf(profile.height - bottom, 0.1)
	_middle = Vector3.UP * (bottom + tall / 2.0)
	_waist = Vector3.UP * profile.height * 0.5
	_half_width = profile.radius * (0.9 - SLIM)
	_chest = Vector3.UP * maxf(profile.height * 0.75, bottom + minf(profile.radius, 0.4))
	_set_up(world, profile, mask, own_colliders)
	PhysicsThread.catch_up(world)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_shared.erase(_key)


func ray(from: Vector3, to: Vector3) -> Dictionary:
	_ray.set_from(from)
	_ray.set_to(to)
	return _space.intersect_ray(_ray)


## The first hit between two points that is not on a character body, or INF.
func ground(from: Vector3, to: Vector3) -> Vector3:
	var hit := ray(from, to)
	for _character in MOST_PASSES:
		if hit.is_empty() or not _is_character(hit):
			break
		hit = ray(hit.position.move_toward(to, EVEN), to)
	return hit.get("position", Vector3.INF)


## Whether there is ground where [param stride] ends, and room for the body along [param reach].
## This is all that an NPC on open, even ground ever asks, so it calls nothing else.
func is_open(feet: Vector3, stride: Vector3, reach: Vector3) -> bool:
	var end := feet + stride
	_ray.set_from(end + _middle)
	_ray.set_to(end - Vector3(0.0, EVEN, 0.0))
	var hit := _space.intersect_ray(_ray)
	if (
		hit.is_empty()
		or (hit["position"] as Vector3).y > end.y + EVEN
		or hit["collider"] is AnimatableBody3D
	):
		return false
	_sweep.set_transform(Transform3D(Basis.IDENTITY, feet + _middle))
	_sweep.set_motion(reach)
	return _space.cast_motion(_sweep)[0] >= 1.0


## Whether a ray from the waist meets the ground at the offset [param ahead] from the feet, and
## nothing before it.
func meets_only_ground(feet: Vector3, ahead: Vector3) -> bool:
	var hit := ray(feet + _waist, feet + ahead + (ahead - _waist) * 0.2)
	return hit and absf((hit["position"] as Vector3).y - feet.y - ahead.y) <= EVEN * 1.5


## Whether the body, from step height up, can make [param stride] and have [param spare] metres
## left in front of its chest.
func is_clear(feet: Vector3, stride: Vector3, spare: float) -> bool:
	if share_clear(feet, stride) < 1.0:
		return false
	var chest := feet + stride + _chest
	var forward := Vector3(stride.x, 0.0, stride.z).normalized()
	return spare < 0.01 or ray(chest, chest + forward * spare).is_empty()


## The share of [param motion] that the body can make, from 0 to 1.
func share_clear(feet: Vector3, motion: Vector3) -> float:
	_sweep.transform = Transform3D(Basis.IDENTITY, feet + _middle)
	_sweep.motion = motion
	return _space.cast_motion(_sweep)[0]


## Like [method share_clear], but it passes through the first few characters in the way.
func share_past_characters(feet: Vector3, motion: Vector3) -> float:
	_sweep.set_transform(Transform3D(Basis.IDENTITY, feet + _middle))
	_sweep.set_motion(motion)
	var shares := _space.cast_motion(_sweep)
	return 1.0 if shares[0] >= 1.0 else _pass_characters(_sweep, feet, motion, shares)


## Whether the body's full width can go straight from one place to another. It may slide along what
## it touches at the start.
func is_passable(from: Vector3, to: Vector3) -> bool:
	var side := (to - from).cross(Vector3.UP).normalized() * _half_width
	for offset: Vector3 in [Vector3.ZERO, side, -side]:
		if share_clear(from + offset, to - from) < 1.0:
			return false
	return solid_between(from, to) == null


## The first solid at waist height between two places on the floor, or null.
func solid_between(from: Vector3, to: Vector3) -> Object:
	return ray(from + _middle, to + _middle).get("collider")


func _set_up(world: World3D, profile: DaisyProfile, mask: int, own_colliders: Array[RID]) -> void:
	var tall := maxf(profile.height - _bottom_of(profile), 0.1)
	var capsule := CapsuleShape3D.new()
	capsule.radius = minf(profile.radius * (1.0 if profile.flies else SLIM), tall / 2.0)
	capsule.height = tall
	_space = world.direct_space_state
	_sweep.shape = capsule
	_sweep.collision_mask = mask
	_sweep.exclude = own_colliders
	_ray.collision_mask = mask
	_ray.exclude = own_colliders


## A walker's probe starts above the steps that it can climb. A flier's is its whole body.
func _bottom_of(profile: DaisyProfile) -> float:
	return profile.height * 0.05 if profile.flies else profile.step_height + STEP_TOLERANCE


## Repeats a [param sweep] that has given [param shares], without the characters that it meets.
func _pass_characters(
	sweep: RefCounted, feet: Vector3, motion: Vector3, shares: PackedFloat32Array
) -> float:
	if shares[0] >= 1.0:
		return 1.0
	var own: Array[RID] = sweep.exclude
	for _character in MOST_PASSES:
		var met := _list_touched(feet + motion * shares[1]).filter(_is_character)
		if met.is_empty():
			break
		var passed: Array[RID] = sweep.exclude
		for each: Dictionary in met:
			passed.append(each.rid)
		sweep.exclude = passed
		shares = _cast_shape(feet, motion)
		if shares[0] >= 1.0:
			break
	sweep.exclude = own
	return shares[0]


func _cast_shape(feet: Vector3, motion: Vector3) -> PackedFloat32Array:
	_sweep.transform = Transform3D(Basis.IDENTITY, feet + _middle)
	_sweep.motion = motion
	return _space.cast_motion(_sweep)


func _list_touched(feet: Vector3) -> Array[Dictionary]:
	_sweep.transform = Transform3D(Basis.IDENTITY, feet + _middle)
	_sweep.motion = Vector3.ZERO
	_sweep.margin = EVEN
	var met := _space.intersect_shape(_sweep, MOST_PASSES)
	_sweep.margin = 0.0
	return met


func _is_character(hit: Dictionary) -> bool:
	return Colliders.is_character(hit.collider)
