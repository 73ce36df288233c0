extends RefCounted
## Lays out a crowd's routes: along the paths below it, or else over the navmesh in its box.

const HashedRandom := preload("hashed_random.gd")
const Loops := preload("loops.gd")
const PrecomputedRoutes := preload("../engine/precomputed_routes.gd")
const Space := preload("../engine/space.gd")

const STOPS := 4
## Seconds without a navmesh after which an error is printed.
const PATIENCE := 10.0
## Ticks for which a navmesh must have been there. One that is seen sooner may be the last level's.
const STEADY := PrecomputedRoutes.Maps.POLL_TICKS + 1

## Why there are no routes, or none yet, and what to do about it.
var problem := ""

var _crowd: Node3D
var _loops: Loops
var _pending_routes: Array[PrecomputedRoutes.PrecomputedRoute] = []
var _waited := 0.0
var _steady := 0
var _has_begun := false
var _iteration := 0  # the map's iteration when the routes were requested


func _init(crowd: Node3D, loops: Loops) -> void:
	_crowd = crowd
	_loops = loops
	loops.clear()


## Returns whether all routes are laid out. [param ground] is a mask of physics layers.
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
	while _pending_routes and _pending_routes[0].is_done:
		var found: PrecomputedRoutes.PrecomputedRoute = _pending_routes.pop_front()
		if found.legs.size() == STOPS + 1:
			_take(found, ground)
		elif found.map.is_busy or found.map.iteration != _iteration:
			# The map was changing, so the failure proves nothing and all routes are requested
			# again.
			_pending_routes.clear()
			_loops.clear()
			_has_begun = false
			_steady = 0
			return false
	if _pending_routes.is_empty():
		problem = "" if _loops.routes else _diagnose()
	return _pending_routes.is_empty()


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


## Requests the routes. Each starts from the crowd's origin, so that it keeps to what can be reached
## from there.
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
		_pending_routes.append(
			precomputed_routes.ask(world, _crowd.navigation_layers, _crowd.global_transform * stops)
		)
	_iteration = _pending_routes[0].map.iteration


func _scatter(route: int, stop: int) -> Vector3:
	var x := HashedRandom.draw(_crowd.crowd_seed, -1 - route, 2 * stop)
	var z := HashedRandom.draw(_crowd.crowd_seed, -1 - route, 2 * stop + 1)
	return Vector3(2.0 * x - 1.0, 0.0, 2.0 * z - 1.0)


## Adds a found route as a loop. Its points are lowered to the floor, because a navmesh floats above
## that.
func _take(found: PrecomputedRoutes.PrecomputedRoute, ground: int) -> void:
	var start := _crowd.to_local(found.legs[0].points[0]).abs()
	if start.x > _crowd.size.x / 2.0 or start.z > _crowd.size.z / 2.0:
		return  # the nearest navmesh is elsewhere
	var world := _crowd.get_world_3d()
	var corners := PackedVector3Array()
	for leg: PrecomputedRoutes.PrecomputedRoute.Path in found.legs.slice(1):
		for point in leg.points.slice(0, -1):
			corners.append(Space.floor_under(world, point, ground))
	_loops.add(corners)
