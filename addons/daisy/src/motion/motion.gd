extends RefCounted
## Moves every NPC along the route that the server gave it, and no farther.

const Avoider := preload("../space/avoider.gd")
const Crossings := preload("crossings.gd")
const Gliders := preload("gliders.gd")
const Mover := preload("mover.gd")
const Poses := preload("poses.gd")
const Riding := preload("riding.gd")
const Turning := preload("turning.gd")
const Walkers := preload("walkers.gd")

## Seconds that an NPC may have walked on while its new route was being found.
const ROUTE_AGE := 0.25
## Seconds for which a right of way holds.
const PRIORITY_LASTS := 0.5

var poses := Poses.new()
var crossings := Crossings.new(poses)

var _turning := Turning.new(poses)
var _riding := Riding.new(poses)
var _gliders := Gliders.new(_turning, poses, _riding)
var _walkers := Walkers.new(_turning, poses, _riding)


func _init() -> void:
	crossings.changed.connect(_sort)


func advance(delta: float) -> void:
	if delta > 0.0:
		_riding.advance()
		_gliders.advance(delta)
		_walkers.advance(delta)
		crossings.advance(delta)
		_turning.advance(delta)


func walk(mover: Mover, route: PackedVector3Array, route_id: int, speed: float) -> void:
	if mover.link or mover.found_ticket != route_id:
		return  # it was found before the link was reached; the server will see that and ask again
	mover.route = route
	mover.links = mover.found_links
	mover.speed = speed
	mover.cursor = 1
	mover.forget_probe()
	var feet := mover.anchor.global_position
	while mover.cursor < route.size() - 1 and mover.has_passed_waypoint(feet):
		var behind := route[mover.cursor] - feet
		if (
			Vector2(behind.x, behind.z).length() > speed * ROUTE_AGE
			or mover.links.has(route[mover.cursor])
		):
			break
		mover.cursor += 1
	poses.set_route(mover, route_id)
	_riding.set_deck(mover, mover.found_deck if is_instance_valid(mover.found_deck) else null)
	_sort(mover)


func set_speed(mover: Mover, speed: float) -> void:
	mover.speed = speed
	_sort(mover)


func set_priority(mover: Mover, priority: float) -> void:
	_walkers.interrupt(mover.row)
	mover.priority = priority
	mover.priority_left = PRIORITY_LASTS


## [param gaze] is a Vector3 or a Node3D to face, or null to face its way.
func set_gaze(mover: Mover, gaze: Variant) -> void:
	if mover and (typeof(gaze) != TYPE_NIL or typeof(mover.gaze) != TYPE_NIL):
		mover.gaze = gaze
		mover.desired_facing = Vector3.ZERO
		_sort(mover)


## A leap, or a link that the game is handling, is finished first.
func halt(mover: Mover) -> void:
	if mover and not mover.route.is_empty():
		poses.drop_route(mover)
		_riding.set_deck(mover, null)
		_sort(mover)


## For when it has appeared, paused, died, or had its profile changed.
func set_active(mover: Mover, active: bool) -> void:
	mover.active = active
	mover.forget_probe()
	var profile := mover.profile
	if not (active and profile.avoidance):
		mover.avoider = null
	elif mover.avoider == null or not mover.avoider.fits(profile):
		mover.avoider = Avoider.new(mover.world, profile, mover.anchor.global_position)
		mover.avoider.on_objection = _walkers.interrupt.bind(mover.row)
	if not active:
		_riding.forget(mover)
	_sort(mover)


func _sort(mover: Mover) -> void:
	_walkers.interrupt(mover.row)
	var is_plain := not (mover.character or mover.is_manual or mover.profile.flies)
	var glides := is_plain and mover.avoider == null
	var walking := mover.active and mover.is_under_way()
	if glides and walking:
		_gliders.add(mover)
	else:
		_gliders.remove(mover)
	_walkers.set_member(mover, mover.active and not glides)
	if is_plain and mover.active and not walking:
		_riding.look_down(mover)
	_turning.review(mover)
	if mover.active and mover.is_held:
		_turning.face(mover, mover.link.end - mover.link.start)
