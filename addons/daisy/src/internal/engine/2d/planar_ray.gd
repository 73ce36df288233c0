extends RefCounted
## Casts rays in metres through a 2D world, and answers as a 3D one would. There is a floor
## everywhere at the height 0, low cover has its height, and any other collider has no top.

const Pixels := preload("pixels.gd")
const PlanarWorld := preload("planar_world.gd")

## The most bodies of low cover that one ray passes over.
const MOST_PASSES := 16
## Pixels before a hit at which a ray is checked for being in a solid already.
const SEAM := 0.2

var mask := 1
var hits_from_inside := false
## Whether low cover stops only what is under its top, whatever [member mask] says. Otherwise it is
## a collider like any other, as it is to a body that walks.
var heeds_low_cover := true

var _world: PlanarWorld
var _space: PhysicsDirectSpaceState2D
var _query := PhysicsRayQueryParameters2D.new()
var _point := PhysicsPointQueryParameters2D.new()


func _init(world: PlanarWorld = null) -> void:
	set_world(world)


func set_world(world: PlanarWorld) -> void:
	_world = world
	_space = world.world_2d.direct_space_state if world else null


func set_excluded(colliders: Array[RID]) -> void:
	_query.exclude = colliders


## Returns a hit in the form that space.gd describes. The floor's collider is null.
func cast(from: Vector3, to: Vector3) -> Dictionary:
	var meets_floor := to.y < 0.0 and from.y >= 0.0
	if meets_floor:
		to = from.lerp(to, from.y / (from.y - to.y)) * Vector3(1, 0, 1)
	var start := Vector2(from.x, from.z) * Pixels.per_metre
	var end := Vector2(to.x, to.z) * Pixels.per_metre
	var hit := {}
	if heeds_low_cover and _world.low_cover_mask != 0:
		hit = _cast_with_cover(start, end, Vector2(from.y, to.y))
	else:
		hit = _cast(start, end, mask, hits_from_inside)
	if hit:
		var normal: Vector2 = hit["normal"]
		hit["position"] = from.lerp(to, start.distance_to(hit["position"]) / start.distance_to(end))
		hit["normal"] = Vector3(normal.x, 0.0, normal.y)
	elif meets_floor:
		return {
			"position": to, "normal": Vector3.UP, "collider": null, "collider_id": 0, "rid": RID()
		}
	return hit


## Like [method cast], but it passes the seams within a wall that is made of several shapes, as one
## of tiles is.
func cast_past_seams(from: Vector3, to: Vector3) -> Dictionary:
	var hit := cast(from, to)
	var step := from.direction_to(to) * SEAM / Pixels.per_metre
	while hit and hit.collider_id != 0 and is_inside(hit.position - step, hit.collider):
		hit = cast(hit.position + step, to) if step.dot(to - hit.position - step) > 0.0 else {}
	return hit


## Whether [param point] is in one of the collider's convex shapes.
func is_inside(point: Vector3, collider: Object) -> bool:
	_point.position = Pixels.of(point)
	return _space.intersect_point(_point).any(
		func(hit: Dictionary) -> bool: return hit.collider == collider
	)


func _cast(start: Vector2, end: Vector2, layers: int, from_inside: bool) -> Dictionary:
	if start == end or not (start + end).is_finite():
		return {}
	_query.set_from(start)
	_query.set_to(end)
	_query.set_collision_mask(layers)
	_query.set_hit_from_inside(from_inside)
	return _space.intersect_ray(_query)


## [param heights] are those of the ray's two ends.
func _cast_with_cover(start: Vector2, end: Vector2, heights: Vector2) -> Dictionary:
	var hit := _cast_over_cover(start, end)
	var top := _world.low_cover_height
	if heights.x >= top and heights.y >= top:
		return hit
	var at_top := start.lerp(end, (top - heights.x) / (heights.y - heights.x))
	var low := _cast(
		start if heights.x < top else at_top,
		end if heights.y < top else at_top,
		_world.low_cover_mask,
		hits_from_inside or heights.x >= top
	)
	if low and not (hit and start.distance_to(hit.position) < start.distance_to(low.position)):
		return low
	return hit


## A body that is on a layer of low cover is low, whichever other layers it is on.
func _cast_over_cover(start: Vector2, end: Vector2) -> Dictionary:
	var hit := _cast(start, end, mask & ~_world.low_cover_mask, hits_from_inside)
	if not _is_low(hit):
		return hit
	var own := _query.exclude
	var passed: Array[RID] = own.duplicate()
	while _is_low(hit) and passed.size() < own.size() + MOST_PASSES:
		passed.append(hit.rid)
		_query.exclude = passed
		hit = _space.intersect_ray(_query)
	_query.exclude = own
	return hit


func _is_low(hit: Dictionary) -> bool:
	return hit and PhysicsServer2D.body_get_collision_layer(hit.rid) & _world.low_cover_mask
