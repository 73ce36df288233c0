extends RefCounted
## Lays out a crowd's routes: along the paths below it, or else over the navmesh in its box.

const Loops := preload("loops.gd")
const HashedRandom := preload("hashed_random.gd")
const PrecomputedRoutes := preload("../engine/precomputed_routes.gd")
const Space := preload("../engine/space.gd")

const STOPS := 4
## Seconds that it waits for a navmesh before it says so.
const PATIENCE := 10.0
## Ticks for which a navmesh must have been there. One that is seen sooner may be the last level's.
const STEADY := PrecomputedRoutes.Maps.POLL_TICKS + 1

## Why there are no routes, or none yet, and what to do about it.
var problem := ""

var _crowd: Node3D
var _loops: Loops
var _precomputed_routes: Array[PrecomputedRoutes.PrecomputedRoute] = []
var _waited := 0.0
var _steady := 0
var _has_begun := false
var _iteration := 0  # of the map, when the tours were asked for


func _init(crowd: Node3D, loops: Loops) -> void:
	_crowd = crowd
	_loops = loops
	loops.clear()


## Returns whether it has finished. [param ground] is a mask of physics layers.
func advance(delta: float, precomputed_routes: PrecomputedRoutes, ground: int) -> bool:
	if not _has_begun:
		var paths := _crowd.find_children("*", "Path3D", false, false)
		for path: Path3D in paths:
			_follow(path)
		if paths.is_empty() and not _has_navmesh(delta, precomputed_routes):
			return false
		if paths.is_empty():
			_ask(precomputed_routes)
		_has_begun = true
	while _precomputed_routes and _precomputed_routes[0].is_done:
		var itinerary: PrecomputedRoutes.PrecomputedRoute = _precomputed_routes.pop_front()
		if itinerary.legs.size() == STOPS + 1:
			_take(itinerary, ground)
		elif itinerary.map.is_busy or itinerary.map.iteration != _iteration:  # it proves nothing
			_precomputed_routes.clear()
			_loops.clear()
			_has_begun = false
			_steady = 0
			return false
	if _precomputed_routes.is_empty():
		problem = "" if _loops.routes else _diagnose()
	return _precomputed_routes.is_empty()


func _has_navmesh(delta: float, precomputed_routes: PrecomputedRoutes) -> bool:
	_waited += delta
	_steady = _steady + 1 if precomputed_routes.has_navmesh(_crowd.get_world_3d()) else 0
	if _steady == 0 and _waited >= PATIENCE:
		problem = "There is no navmesh. Add a DaisyNavRegion, or Path3Ds below the crowd."
	return _steady >= STEADY


func _diagnose() -> String:
	if _crowd.find_children("*", "Path3D", false, false):
		return "Make the Path3Ds below it 4 m long or more."
	return "Put its origin on a navmesh of its Navigation Layers, with room to walk within its Size."


func _follow(path: Path3D) -> void:
	if path.curve and path.curve.point_count > 1:
		var corners := path.global_transform * path.curve.tessellate()
		var back := corners.slice(1, -1)
		back.reverse()
		_loops.add(corners if path.curve.closed else corners + back)


## Each tour sets out from the crowd's origin, so that it keeps to what can be reached from there.
func _ask(precomputed_routes: PrecomputedRoutes) -> void:
	var half: Vector3 = _crowd.size / 2.0
	for route: int in _crowd.route_count:
		var home := _scatter(route, 0) * half
		var stops := PackedVector3Array([Vector3.ZERO, home])
		for stop in range(1, STOPS):
			stops.append(
				(home + _scatter(route, stop) * _crowd.route_size / 2.0).clamp(-half, half)
			)
		stops.append(home)
		var world := _crowd.get_world_3d()
		_precomputed_routes.append(
			precomputed_routes.ask(world, _crowd.navigation_layers, _crowd.global_transform * stops)
		)
	_iteration = _precomputed_routes[0].map.iteration


func _scatter(route: int, stop: int) -> Vector3:
	var x := HashedRandom.draw(_crowd.crowd_seed, -1 - route, 2 * stop)
	var z := HashedRandom.draw(_crowd.crowd_seed, -1 - route, 2 * stop + 1)
	return Vector3(2.0 * x - 1.0, 0.0, 2.0 * z - 1.0)


## A navmesh floats above the floor.
func _take(itinerary: PrecomputedRoutes.PrecomputedRoute, ground: int) -> void:
	var start := _crowd.to_local(itinerary.legs[0].points[0]).abs()
	if start.x > _crowd.size.x / 2.0 or start.z > _crowd.size.z / 2.0:
		return  # the nearest navmesh is elsewhere
	var world := _crowd.get_world_3d()
	var corners := PackedVector3Array()
	for leg: PrecomputedRoutes.PrecomputedRoute.Path in itinerary.legs.slice(1):
		for point in leg.points.slice(0, -1):
			corners.append(Space.floor_under(world, point, ground))
	_loops.add(corners)
