extends RefCounted
## Finds the solids on a line, for sight, shots and touch. Safe only during the physics step.
## Godot's rays miss a shape that they start in, and the back of a triangle. Here both block, so a
## line that looks clear is also cast backward. Characters never block.

const Bodies := preload("../perception/bodies.gd")
const Carriers := preload("carriers.gd")
const Colliders := preload("colliders.gd")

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


func _init(bodies: Bodies) -> void:
	_bodies = bodies


## Drops what is cached about colliders. Call it when any may have changed its owner or its shape.
func forget() -> void:
	_bodies.forget_colliders()
	_carriers.forget()


## Whether something on those layers hides [param point] from [param eye].
func hides(space: PhysicsDirectSpaceState3D, mask: int, eye: Vector3, point: Vector3) -> bool:
	var passes := func(hit: Dictionary) -> bool:
		return _is_enclosing_carrier(space, hit, eye) or _carries(space, hit, point)
	return not (
		_cast(space, mask, eye, point, true, passes).is_empty()
		and _cast(space, mask, point.move_toward(eye, GAP), eye, false, passes).is_empty()
	)


## Whether something shades [param point] from a lamp, which may hang inside its own fitting.
func shades(space: PhysicsDirectSpaceState3D, mask: int, lamp: Vector3, point: Vector3) -> bool:
	var passes := func(hit: Dictionary) -> bool: return _carries(space, hit, point)
	return not _cast(space, mask, lamp, point, false, passes).is_empty()


## Whether something else than [param object], which may be null, lies on a [param line] to it from
## an eye or a lamp. A light's own fitting does not count.
func hides_object(
	world: World3D, mask: int, line: PackedVector3Array, object: Node3D, from_lamp: bool
) -> bool:
	var space := world.direct_space_state
	var passes := func(hit: Dictionary) -> bool:
		var solid := hit.collider as Node
		if (
			object
			and solid
			and (_is_part(solid, object) or (object is Light3D and solid == object.get_parent()))
		):
			return true
		return _is_enclosing_carrier(space, hit, line[0])
	return not (
		_cast(space, mask, line[0], line[1], not from_lamp, passes).is_empty()
		and (
			from_lamp
			or (
				_cast(space, mask, line[1].move_toward(line[0], GAP), line[0], false, passes)
				. is_empty()
			)
		)
	)


## The first solid that a shot meets, as a hit in the form that space.gd describes.
func first_hit(world: World3D, mask: int, from: Vector3, to: Vector3) -> Dictionary:
	var space := world.direct_space_state
	var passes := func(hit: Dictionary) -> bool: return _is_enclosing_carrier(space, hit, from)
	var first := _cast(space, mask, from, to, true, passes)
	for _pass in MOST_PASSES:
		var end: Vector3 = first.get("position", to).move_toward(from, GAP)
		var nearer := _cast(space, mask, end, from, false, passes) if end != from else {}
		if nearer.is_empty():
			break
		first = nearer
	return first


## Whether a solid keeps a hand at [param from] from [param point] on [param target], which may be
## null. A collider is solid if its layer stops the NPC's body (x of [param masks]), went into the
## navmesh (y), or stops the target's body. It need not block sight.
func bars(world: World3D, masks: Vector2i, from: Vector3, point: Vector3, target: Node3D) -> bool:
	var space := world.direct_space_state
	var member := _bodies.member_of(target)
	var body := (member.body if member else target) as PhysicsBody3D
	var stopping := masks.x | (body.collision_mask if member and body else 0)
	var passes := func(hit: Dictionary) -> bool:
		var solid := hit.collider as Node
		if solid and target and _is_part(solid, target):
			return true
		if _is_enclosing_carrier(space, hit, from) or _carries(space, hit, point):
			return true
		# On a layer that only the bake knows, there may be debris, or the target's click area.
		var is_only_baked: bool = solid is PhysicsBody3D and solid.collision_layer & stopping == 0
		return is_only_baked and (solid is RigidBody3D or _carriers.is_inside(space, solid, point))
	var end := point.move_toward(from, SKIN)
	return not (
		_cast(space, stopping | masks.y, from, end, true, passes).is_empty()
		and _cast(space, stopping | masks.y, end, from, false, passes).is_empty()
	)


func _cast(
	space: PhysicsDirectSpaceState3D,
	mask: int,
	from: Vector3,
	to: Vector3,
	hits_from_inside: bool,
	passes: Callable
) -> Dictionary:
	var passed: Array[RID] = []
	var hit := {}
	_ray.collision_mask = mask
	_ray.hit_from_inside = hits_from_inside
	_ray.from = from
	_ray.to = to
	for _pass in MOST_PASSES if from != to else 0:
		_ray.exclude = passed
		hit = space.intersect_ray(_ray)
		if hit.is_empty() or not (_bodies.is_character(hit) or passes.call(hit)):
			break
		passed.append(hit.rid)
	return hit


## Whether the ray has hit a vehicle or a housing that [param at] lies in.
func _is_enclosing_carrier(space: PhysicsDirectSpaceState3D, hit: Dictionary, at: Vector3) -> bool:
	return _bodies.is_carrier(hit.collider_id) and _carriers.encloses(space, hit.collider, at)


func _carries(space: PhysicsDirectSpaceState3D, hit: Dictionary, point: Vector3) -> bool:
	return Carriers.can_move(hit.collider) and _is_enclosing_carrier(space, hit, point)


func _is_part(solid: Node, target: Node3D) -> bool:
	var is_its_body := Colliders.is_character(solid) and solid.is_ancestor_of(target)
	return solid == target or target.is_ancestor_of(solid) or is_its_body
