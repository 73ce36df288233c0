extends RefCounted
## Steers NPCs anew on every tick: characters, fliers, those that avoid others, and those that the
## game moves by itself. A character on a straight, clear stretch is left to CruisingBodies.

## A mover without a route has used up its momentum.
signal came_to_rest(mover: Mover)

const BodyDriver := preload("body_driver.gd")
const CruisingBodies := preload("../engine/cruising_bodies.gd")
const FlightHeights := preload("flight_heights.gd")
const Inertia := preload("inertia.gd")
const Mover := preload("mover.gd")
const Poses := preload("poses.gd")
const PlatformRiding := preload("platform_riding.gd")
const Separation := preload("separation.gd")
const Steering := preload("steering.gd")
const SteppingBack := preload("stepping_back.gd")
const Turning := preload("turning.gd")

## Metres in one tick, beyond what an NPC's speed explains, that mean that the game has moved it.
const TELEPORT := 1.0
## Seconds over which the body's facing averages the deflections of avoidance.
const FACING_LAG := 0.15

var separation := Separation.new()

var _movers: Dictionary[int, Mover] = {}  # by row
var _turning: Turning
var _poses: Poses
var _riding: PlatformRiding
var _cruising := CruisingBodies.new()
# These two are the arrays of _cruising, not copies.
var _cruise_left := _cruising.seconds_left
var _feet := _cruising.last_feet


func _init(turning: Turning, poses: Poses, riding: PlatformRiding) -> void:
	_riding = riding
	_turning = turning
	_poses = poses


func set_member(mover: Mover, member: bool) -> void:
	if member:
		_movers[mover.row] = mover
		_cruising.make_room(mover.row)
	elif _movers.erase(mover.row):
		mover.velocity = Vector3.ZERO
		mover.desired_velocity = Vector3.ZERO
		mover.has_last_feet = false


## Makes the NPC in that row steer afresh on the next tick.
func interrupt(row: int) -> void:
	if row < _cruise_left.size():
		_cruise_left[row] = 0.0


func advance(delta: float) -> void:
	separation.advance(delta)
	for mover in separation.pairs:
		interrupt(mover.row)
	for row in _cruising.advance(_movers, delta):
		var mover := _movers[row]
		var was_moving := mover.momentum != Vector3.ZERO
		_steer(mover, delta)
		if was_moving and mover.momentum == Vector3.ZERO and mover.avoider == null:
			came_to_rest.emit(mover)


func _steer(mover: Mover, delta: float) -> void:
	var feet := mover.anchor.get_global_position()
	var moved := feet - _feet[mover.row] if mover.has_last_feet else Vector3.ZERO
	_feet[mover.row] = feet
	_cruise_left[mover.row] = 0.0
	mover.has_last_feet = true
	if mover.is_knocked:
		mover.desired_velocity = Vector3.ZERO
		return
	var wanted := Vector3.ZERO
	if mover.is_under_way():
		if moved.length() > TELEPORT + 2.0 * mover.speed * delta and moved.is_finite():
			_poses.drop_route(mover)
			mover.momentum = Vector3.ZERO
		else:
			wanted = Steering.follow_route(mover, feet, delta, _poses)
			if mover.rigid and mover.is_under_way():
				wanted = wanted.limit_length(Steering.braking_limit(mover, feet))
	elif mover.momentum != Vector3.ZERO:
		wanted = Inertia.fence(mover, feet, Inertia.coast(mover, delta), delta)
	elif mover.has_made_way:
		wanted = SteppingBack.advance(mover, delta)
	var velocity := wanted
	if mover.avoider and feet.is_finite():
		velocity = Steering.avoid(mover, feet, wanted, delta)
		if mover.is_under_way() and Inertia.applies_to(mover):  # as after standing aside
			var most := mover.steered_speed + mover.get_acceleration() * delta
			velocity = velocity.limit_length(most + 0.001)
		mover.steered_speed = velocity.length()
		if separation.pairs.has(mover):
			velocity = separation.limit(mover, feet, velocity, delta)
		if velocity == Vector3.ZERO and _was_shoved(mover, moved):
			velocity = mover.map.fence(feet, velocity, mover.layers) / delta
	if mover.is_held:
		return
	if mover.profile.flies:
		if FlightHeights.applies_to(mover):
			velocity = FlightHeights.hold(mover, feet, velocity, wanted)
	elif mover.is_manual:
		velocity = _pace(mover, feet, velocity, moved, delta)
	if wanted != Vector3.ZERO and not (mover.is_manual and mover.pacing.is_forward_only):
		_face_way(mover, wanted, velocity, delta)
	mover.desired_velocity = velocity
	if mover.root_velocity.is_finite() and not mover.is_manual:
		velocity = Steering.by_root_motion(mover, feet, velocity, delta)
		wanted = Vector3.INF  # the speed changes with each tick, so it cannot cruise
	if mover.is_manual:
		mover.velocity = moved / delta if moved.is_finite() else Vector3.ZERO
	elif mover.character:
		var is_free := BodyDriver.drive_character(mover, feet, velocity, delta)
		if is_free and velocity == wanted and velocity != Vector3.ZERO and not mover.rigid:
			_begin_cruise(mover, feet, wanted, delta)
	elif velocity == Vector3.ZERO:
		mover.velocity = velocity
	else:
		BodyDriver.drive_plain(mover, feet, velocity, delta)
		_riding.note_platform(mover)


func _face_way(mover: Mover, wanted: Vector3, velocity: Vector3, delta: float) -> void:
	if not mover.is_under_way():
		return
	var way := velocity if velocity.dot(wanted) > 0.3 * wanted.length_squared() else wanted
	way = way.normalized()
	if way.dot(mover.desired_facing) < 0.9995:
		if mover.is_deflected and mover.desired_facing.dot(wanted) > 0.0:
			way = mover.desired_facing.lerp(way, minf(delta / FACING_LAG, 1.0))
		_turning.face(mover, way)


func _pace(mover: Mover, feet: Vector3, velocity: Vector3, moved: Vector3, delta: float) -> Vector3:
	var ahead := mover.route[mover.cursor] - feet if mover.is_under_way() else Vector3.ONE
	if mover.character:
		moved -= mover.character.carried_velocity() * delta
	var paced := mover.pacing.pace(
		mover, velocity, moved, Vector2(ahead.x, ahead.z).length(), delta
	)
	if mover.pacing.is_forward_only and velocity != Vector3.ZERO:
		_turning.face(mover, velocity)
	_poses.set_excused(mover, mover.pacing.is_turning)
	return paced


func _begin_cruise(mover: Mover, feet: Vector3, velocity: Vector3, delta: float) -> void:
	if mover.character.is_grounded() and mover.step_left <= 0.0 and not mover.profile.flies:
		var seconds := Steering.time_to_cruise(mover, feet, velocity) - delta  # less this tick
		if seconds > 0.0:
			var agent := mover.avoider.rid if mover.avoider else RID()
			_cruising.begin(mover.row, mover.character, mover.anchor, agent, velocity, seconds)


## Whether a standing character was pushed. Characters that touch push each other apart, and could
## do so over a ledge.
func _was_shoved(mover: Mover, moved: Vector3) -> bool:
	var is_walker := mover.character and not (mover.is_manual or mover.profile.flies or mover.rigid)
	return is_walker and mover.map and absf(moved.x) + absf(moved.z) > 0.002 and moved.is_finite()
