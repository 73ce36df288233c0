extends RefCounted
## Moves every NPC along the route that the server gave it, and no farther.

const Gliders := preload("gliders.gd")
const Mover := preload("mover.gd")
const Poses := preload("poses.gd")
const Turning := preload("turning.gd")
const Walkers := preload("walkers.gd")

## Seconds that an NPC may have walked on while its new route was being found.
const ROUTE_AGE := 0.25

var poses := Poses.new()

var _turning := Turning.new()
var _gliders := Gliders.new(_turning, poses)
var _walkers := Walkers.new(_turning, poses)


func advance(delta: float) -> void:
	if delta > 0.0:
		_gliders.advance(delta)
		_walkers.advance(delta)
		_turning.advance(delta)


func walk(mover: Mover, route: PackedVector3Array, route_id: int, speed: float) -> void:
	mover.route = route
	mover.forget_probe()
	mover.speed = speed
	mover.cursor = 1
	var feet := mover.anchor.global_position
	while mover.cursor < route.size() - 1 and mover.has_passed_waypoint(feet):
		var behind := route[mover.cursor] - feet
		if Vector2(behind.x, behind.z).length() > speed * ROUTE_AGE:
			break
		mover.cursor += 1
	poses.set_route(mover, route_id, mover.cursor)
	_sort(mover)


func set_speed(mover: Mover, speed: float) -> void:
	mover.speed = speed
	_sort(mover)


func halt(mover: Mover) -> void:
	if mover and not mover.route.is_empty():
		mover.route = PackedVector3Array()
		poses.set_route(mover, 0, 0)
		_sort(mover)


func set_active(mover: Mover, active: bool) -> void:
	mover.active = active
	mover.forget_probe()
	_sort(mover)


func _sort(mover: Mover) -> void:
	var walking := mover.active and mover.is_under_way()
	if mover.character:
		_walkers.set_member(mover, mover.active)  # gravity pulls on it at a halt too
	elif walking:
		_gliders.add(mover)
	else:
		_gliders.remove(mover)
	if not walking:
		_turning.stop(mover)
