extends RefCounted
## The space adapter: single queries about a world's physics and navigation maps.
##
## Rays are safe only during the physics step. A hit is a dictionary with the keys position, normal,
## collider, collider_id and rid, and a miss is an empty one. The queries that run many times in a
## tick reuse their parameters, and are in probe.gd, solids.gd and ray_caster.gd.

const PlanarRay := preload("2d/planar_ray.gd")
const PlanarWorld := preload("2d/planar_world.gd")


## The first collider on the physics layers [param mask] between two points.
static func ray(world: World3D, from: Vector3, to: Vector3, mask: int) -> Dictionary:
	if world is PlanarWorld:
		var planar := PlanarRay.new(world)
		planar.mask = mask
		return planar.cast(from, to)
	var query := PhysicsRayQueryParameters3D.create(from, to, mask)
	return world.direct_space_state.intersect_ray(query)


## Like [method ray], but it passes through character bodies and rigid bodies.
static func ray_to_level(world: World3D, from: Vector3, to: Vector3, mask: int) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(from, to, mask)
	var hit := world.direct_space_state.intersect_ray(query)
	while hit and (hit.collider is CharacterBody3D or hit.collider is RigidBody3D):
		query.exclude = query.exclude + ([hit.rid] as Array[RID])
		hit = world.direct_space_state.intersect_ray(query)
	return hit


## The floor under a point on a navmesh, which floats above it. Returns [param point] itself if
## there is no floor within a metre.
static func floor_under(world: World3D, point: Vector3, mask: int) -> Vector3:
	return ray(world, point, point + Vector3.DOWN, mask).get("position", point)


## The navigation map that [param world] has by default.
static func default_map(world: World3D) -> RID:
	return world.navigation_map


## The nearest point on any navmesh of [param map], or INF if the map has not been built yet.
## Godot scans every polygon for this, so do not call it for each NPC on each tick.
static func nearest_on_navmesh(map: RID, point: Vector3) -> Vector3:
	if NavigationServer3D.map_get_iteration_id(map) == 0:
		return Vector3.INF
	return NavigationServer3D.map_get_closest_point(map, point)


## Sets whether Godot rebuilds [param map] on another thread.
static func set_map_async(map: RID, is_async: bool) -> void:
	NavigationServer3D.map_set_use_async_iterations(map, is_async)
