extends RefCounted
## Lays out a crowd's routes: along the paths below it, or else over the navmesh in its box.

const Loops := preload("loops.gd")
const Lots := preload("lots.gd")
const Tours := preload("../space/tours.gd")

const STOPS := 4
## Seconds that it waits for a navmesh.
const PATIENCE := 10.0

var _crowd: Node3D
var _loops: Loops
var _tours: Array[Tours.Tour] = []
var _waited := 0.0
var _has_begun := false


func _init(crowd: Node3D, loops: Loops) -> void:
	_crowd = crowd
	_loops = loops
	loops.clear()


## Returns whether it has finished. [param ground] is a mask of physics layers.
func advance(delta: float, tours: Tours, ground: int) -> bool:
	if not _has_begun:
		var paths := _crowd.find_children("*", "Path3D", false, false)
		for path: Path3D in paths:
			_follow(path)
		_waited += delta
		if paths.is_empty() and tours.has_navmesh(_crowd.get_world_3d()):
			_ask(tours)
		elif paths.is_empty() and _waited < PATIENCE:
			return false
		_has_begun = true
	while _tours and _tours[0].is_done:
		_take(_tours.pop_front(), ground)
	return _tours.is_empty()


func _follow(path: Path3D) -> void:
	if path.curve and path.curve.point_count > 1:
		var corners := path.global_transform * path.curve.tessellate()
		var back := corners.slice(1, -1)
		back.reverse()
		_loops.add(corners if path.curve.closed else corners + back)


## Each tour sets out from the crowd's origin, so that it keeps to what can be reached from there.
func _ask(tours: Tours) -> void:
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
		_tours.append(tours.ask(world, _crowd.navigation_layers, _crowd.global_transform * stops))


func _scatter(route: int, stop: int) -> Vector3:
	var x := Lots.draw(_crowd.crowd_seed, -1 - route, 2 * stop)
	var z := Lots.draw(_crowd.crowd_seed, -1 - route, 2 * stop + 1)
	return Vector3(2.0 * x - 1.0, 0.0, 2.0 * z - 1.0)


## A navmesh floats above the floor.
func _take(tour: Tours.Tour, ground: int) -> void:
	var space := _crowd.get_world_3d().direct_space_state
	var corners := PackedVector3Array()
	for leg: Tours.Tour.Path in tour.legs.slice(1):
		for point in leg.points.slice(0, -1):
			var ray := PhysicsRayQueryParameters3D.create(point, point + Vector3.DOWN, ground)
			corners.append(space.intersect_ray(ray).get("position", point))
	if tour.legs.size() == STOPS + 1:
		_loops.add(corners)
