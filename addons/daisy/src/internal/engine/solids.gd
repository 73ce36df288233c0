extends RefCounted
## Finds the solids on a line, for sight, shots and touch. Safe only during the physics step.
## Godot's rays miss a shape that they start in, and the back of a triangle. Here both block, so a
## line that looks clear is also cast backward. Characters never block.

const Bodies := preload("../perception/bodies.gd")
const Carriers := preload("carriers.gd")
const Colliders := preload("colliders.gd")
const PlanarRay := preload("2d/planar_ray.gd")
const PlanarWorld := preload("2d/planar_world.gd")

## Colliders that one ray passes before it counts as blocked.
const MOST_PASSES := 64
## Metres short of a surface or a target at which the backward ray begins.
const GAP := 0.01
## Metres from what is to be touched within which a solid counts as part of it.
const SKIN := 0.1

## Takes a World3D, and gives the physics layers whose colliders went into its navmeshes.
var baked_layers_in: Callable

var _bodies: Bodies
var _carriers := Carriers.new()
var _ray := PhysicsRayQueryParameters3D.new()
var _planar_ray := PlanarRay.new()


func _init(bodies: Bodies) -> void:
	_bodies = bodies


## Drops what is cached about colliders. Call it when any may have changed its owner or its shape.
func forget() -> void:
	_bodies.forget_colliders()
	_carriers.forget()


## Whether something on those layers hides [param point] from [param eye].
func hides(world: World3D, mask: int, eye: Vector3, point: Vector3) -> bool:
	var passes := func(hit: Dictionary) -> bool:
		return _is_enclosing_carrier(world, hit, eye) or _carries(world, hit, point)
	return not (
		_cast(world, mask, eye, point, true, passes).is_empty()
		and _cast(world, mask, point.move_toward(eye, GAP), eye, false, passes).is_empty()
	)


## Whether something shades [param point] from a lamp, which may hang inside its own fitting.
func shades(world: World3D, mask: int, lamp: Vector3, point: Vector3) -> bool:
	var passes := func(hit: Dictionary) -> bool: return _carries(world, hit, point)
	return not _cast(world, mask, lamp, point, false, passes).is_empty()


## Whether something else than [param object], which may be null, lies on a [param line] to it from
## an eye or a lamp. A light's own fitting does not count.
func hides_object(
	world: World3D, mask: int, line: PackedVector3Array, object: Node, from_lamp: bool
) -> bool:
	var is_light := object is Light3D or object is Light2D
	var passes := func(hit: Dictionary) -> bool:
		var solid := hit.collider as Node
		if (
			object
			and solid
			and (_is_part(solid, object) or (is_light and solid == object.get_parent()))
		):
			return true
		return _is_enclosing_carrier(world, hit, line[0])
	return not (
		_cast(world, mask, line[0], line[1], not from_lamp, passes).is_empty()
		and (
			from_lamp
			or (
				_cast(world, mask, line[1].move_toward(line[0], GAP), line[0], false, passes)
				. is_empty()
			)
		)
	)


## The first solid that a shot meets, as a hit in the form that space.gd describes.
func first_hit(world: World3D, mask: int, from: Vector3, to: Vector3) -> Dictionary:
	var passes := func(hit: Dictionary) -> bool: return _is_enclosing_carrier(world, hit, from)
	var first := _cast(world, mask, from, to, true, passes)
	for _pass in MOST_PASSES:
		var end: Vector3 = first.get("position", to).move_toward(from, GAP)
		var nearer := _cast(world, mask, end, from, false, passes) if end != from else {}
		if nearer.is_empty():
			break
		first = nearer
	return first


## Whether a solid keeps a hand at [param from] from [param point] on [param target], which may be
## null. A collider is solid if its layer stops the NPC's body (x of [param masks]), went into the
## navmesh (y), or stops the target's body. It need not block sight.
func bars(world: World3D, masks: Vector2i, from: Vector3, point: Vector3, target: Node) -> bool:
	var member := _bodies.member_of(target)
	var has_body := member != null and Colliders.is_body(member.body)
	var stopping: int = masks.x | (member.body.collision_mask if has_body else 0)
	var passes := func(hit: Dictionary) -> bool:
		var solid := hit.collider as Node
		if solid and target and _is_part(solid, target):
			return true
		if _is_enclosing_carrier(world, hit, from) or _carries(world, hit, point):
			return true
		# On a layer that only the bake knows, there may be debris, or the target's click area.
		var is_only_baked: bool = Colliders.is_body(solid) and solid.collision_layer & stopping == 0
		return (
			is_only_baked
			and (Colliders.is_rigid(solid) or _carriers.is_inside(world, solid, point))
		)
	var end := point.move_toward(from, SKIN)
	return not (
		_cast(world, stopping | masks.y, from, end, true, passes).is_empty()
		and _cast(world, stopping | masks.y, end, from, false, passes).is_empty()
	)


func _cast(
	world: World3D, mask: int, from: Vector3, to: Vector3, hits_from_inside: bool, passes: Callable
) -> Dictionary:
	var passed: Array[RID] = []
	var hit := {}
	var space: PhysicsDirectSpaceState3D = (
		null if world is PlanarWorld else world.direct_space_state
	)
	if space:
		_ray.collision_mask = mask
		_ray.hit_from_inside = hits_from_inside
		_ray.from = from
		_ray.to = to
	else:
		_planar_ray.set_world(world)
		_planar_ray.mask = mask
		_planar_ray.hits_from_inside = hits_from_inside
	for _pass in MOST_PASSES if from != to else 0:
		if space:
			_ray.exclude = passed
			hit = space.intersect_ray(_ray)
		else:
			_planar_ray.set_excluded(passed)
			hit = _planar_ray.cast(from, to)
		if hit.is_empty() or not (_bodies.is_character(hit) or passes.call(hit)):
			break
		passed.append(hit.rid)
	return hit


## Whether the ray has hit a vehicle or a housing that [param at] lies in.
func _is_enclosing_carrier(world: World3D, hit: Dictionary, at: Vector3) -> bool:
	return _bodies.is_carrier(hit.collider_id) and _carriers.encloses(world, hit.collider, at)


func _carries(world: World3D, hit: Dictionary, point: Vector3) -> bool:
	return Carriers.can_move(hit.collider) and _is_enclosing_carrier(world, hit, point)


func _is_part(solid: Node, target: Node) -> bool:
	var is_its_body := Colliders.is_character(solid) and solid.is_ancestor_of(target)
	return solid == target or target.is_ancestor_of(solid) or is_its_body
