extends RefCounted
## Moves every NPC along the route that the server gave it, and no farther.

const Gliders := preload("gliders.gd")
const Mover := preload("mover.gd")
const Turning := preload("turning.gd")
const Walkers := preload("walkers.gd")

## Seconds that an NPC may have walked on while its new route was being found.
const ROUTE_AGE := 0.25

## The rows of NPCs that have reached the end of their route since the last frame.
var finished: Dictionary[int, bool] = {}

var _turning := Turning.new()
var _gliders := Gliders.new(_turning, finished)
var _walkers := Walkers.new(_turning, finished)


func advance(delta: float) -> void:
	if delta > 0.0:
		_gliders.advance(delta)
		_walkers.advance(delta)
		_turning.advance(delta)


func walk(mover: Mover, route: PackedVector3Array, route_id: int, speed: float) -> void:
	mover.route = route
	mover.route_id = route_id
	mover.speed = speed
	mover.cursor = 1
	var feet := mover.anchor.global_position
	while mover.cursor < route.size() - 1 and mover.has_passed_waypoint(feet):
		var behind := route[mover.cursor] - feet
		if Vector2(behind.x, behind.z).length() > speed * ROUTE_AGE:
			break
		mover.cursor += 1
	_sort(mover)


func set_speed(mover: Mover, speed: float) -> void:
	mover.speed = speed
	_sort(mover)


func halt(mover: Mover) -> void:
	if mover and not mover.route.is_empty():
		mover.route = PackedVector3Array()
		mover.route_id = 0
		mover.cursor = 0
		_sort(mover)


func set_active(mover: Mover, active: bool) -> void:
	mover.active = active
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
