extends RefCounted
## Steers characters, fliers, those that avoid others, and those that the game moves by itself.
##
## Steering is the most expensive way to move, so a velocity is kept for as long as it can be. On a
## straight stretch, or standing, an NPC is left to NavmeshWalkers. A character that needs physics
## there is left to CruisingBodies. In a curve, a velocity is kept until the NPC's next Beat.

## A mover without a route has used up its momentum.
signal came_to_rest(mover: Mover)

const Beat := preload("beat.gd")
const BodyDriver := preload("body_driver.gd")
const CruisingBodies := preload("../engine/cruising_bodies.gd")
const FlightHeights := preload("flight_heights.gd")
const Inertia := preload("inertia.gd")
const Mover := preload("mover.gd")
const NavmeshWalkers := preload("../engine/navmesh_walkers.gd")
const NeighbourGrid := preload("neighbour_grid.gd")
const Poses := preload("poses.gd")
const PlatformRiding := preload("platform_riding.gd")
const Separation := preload("separation.gd")
const Steering := preload("steering.gd")
const SteppingBack := preload("stepping_back.gd")
const Turning := preload("turning.gd")
const Viewers := preload("../lod/viewers.gd")

## Metres in one tick, beyond what an NPC's speed explains, that mean that the game has moved it.
const TELEPORT := 1.0
## Seconds over which the body's facing averages the deflections of avoidance.
const FACING_LAG := 0.15
## Seconds of straight walking from which a stride is probed.
const WORTH_A_STRIDE := 0.15
## The share by which a character's velocity may differ from that of its last real move. The body's
## own getter of its real velocity, which games animate by, changes only with a real move.
const STALE := 0.3
## Seconds after a stride was found not to be open before the next is probed.
const PROBE_PAUSE := 0.2

var viewers: Viewers
## Whether the frame budget is so far exceeded that even NPCs in a crush wait for their Beat.
var is_strained := false
var separation := Separation.new()
var neighbours := NeighbourGrid.new()
var walkers := NavmeshWalkers.new()

var _movers: Dictionary[int, Mover] = {}  # by row, those that are not with the walkers
var _clock := 0.0
var _delta := 1.0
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
	var is_walker := walkers.has(mover.row)
	if member and not is_walker:
		_movers[mover.row] = mover
		_cruising.make_room(mover.row)
	elif not member and (_movers.erase(mover.row) or is_walker):
		walkers.remove(mover.row)
		mover.velocity = Vector3.ZERO
		mover.desired_velocity = Vector3.ZERO
		mover.has_last_feet = false


## Call it when the mover has appeared, gone, or had its profile changed.
func review_body(mover: Mover) -> void:
	var is_driven := mover.character and not (mover.is_manual or mover.rigid or mover.is_retired)
	if is_driven and mover.profile.avoidance and not mover.profile.flies:
		walkers.probe.avoiding_bodies[mover.body_id] = true
	else:
		walkers.probe.avoiding_bodies.erase(mover.body_id)


## Makes the NPC in that row steer afresh on the next tick.
func interrupt(row: int) -> void:
	if row < _cruise_left.size():
		_cruise_left[row] = 0.0
		walkers.interrupt(row)


## Like [method interrupt], but an NPC that is with the walkers keeps its velocity until its beat.
func interrupt_soon(row: int) -> void:
	if row < _cruise_left.size():
		_cruise_left[row] = 0.0
		walkers.interrupt_soon(row)


func advance(delta: float) -> void:
	separation.advance(delta)
	_clock += delta
	_delta = delta
	neighbours.advance(delta)
	var due := walkers.advance(delta, _on_stride)
	for mover in due:
		_feet[mover.row] = walkers.get_expected_feet(mover)
	for row in _cruising.advance(_movers, delta):
		due.append(_movers[row])
	for mover in due:
		var was_moving := mover.momentum != Vector3.ZERO
		if _steer(mover, delta):
			_movers.erase(mover.row)
		elif not _movers.has(mover.row):
			walkers.remove(mover.row)
			_movers[mover.row] = mover
		if was_moving and mover.momentum == Vector3.ZERO and mover.avoider == null:
			came_to_rest.emit(mover)


## Moves the mover for one tick. Returns whether it has been left to the walkers.
func _steer(mover: Mover, delta: float) -> bool:
	var feet := mover.get_feet()
	var moved := feet - _feet[mover.row] if mover.has_last_feet else Vector3.ZERO
	_feet[mover.row] = feet
	_cruise_left[mover.row] = 0.0
	mover.has_last_feet = true
	mover.is_coarse = mover.is_medium or viewers.all_miss(feet, mover.profile.height + mover.speed)
	var is_moving := mover.is_under_way() or (mover.is_coarse and mover.momentum != Vector3.ZERO)
	var may_glide := (
		(is_moving or mover.is_jammed()) and not mover.is_hindered and _is_self_driven(mover)
	)
	var ticks := _count_held_ticks(mover, feet) if may_glide else 1
	var seconds := ticks * delta
	var wanted := Vector3.ZERO if mover.is_knocked else _want(mover, feet, moved, seconds)
	var velocity := wanted
	if mover.avoider and feet.is_finite():
		neighbours.update(mover, feet, wanted.normalized() * mover.speed)
		velocity = wanted if mover.is_knocked else _avoid(mover, feet, wanted, moved, seconds)
	if mover.is_knocked:
		mover.desired_velocity = Vector3.ZERO
	if mover.is_held or mover.is_knocked:
		return false
	if mover.profile.flies:
		if FlightHeights.applies_to(mover):
			velocity = FlightHeights.hold(mover, feet, velocity, wanted)
	elif mover.is_turned_by_game:
		velocity = _pace(mover, feet, velocity, moved, delta)
	if wanted != Vector3.ZERO and not (mover.is_manual and mover.pacing.is_forward_only):
		_face_way(mover, wanted, velocity, seconds)
	mover.desired_velocity = velocity
	if mover.is_manual:
		mover.velocity = moved / delta if moved.is_finite() else Vector3.ZERO
		return false
	if mover.root_velocity.is_finite():
		velocity = Steering.by_root_motion(mover, feet, velocity, delta)
	if velocity == Vector3.ZERO:
		return _stand(mover, feet, ticks)
	var straight := 0  # the ticks after this one for which the velocity could be kept
	if may_glide:
		if velocity == wanted and not separation.pairs.has(mover):
			straight = int(Steering.time_to_cruise(mover, feet, velocity) / delta) - 1
		if _glide(mover, feet, velocity, ticks, straight):
			return true
	if mover.character:
		return _drive_character(mover, feet, velocity, ticks, straight)
	BodyDriver.drive_plain(mover, feet, velocity, delta)
	_riding.note_platform(mover)
	mover.is_hindered = (mover.velocity * Inertia.LEVEL).distance_to(velocity) > 0.01
	return false


## The ticks for which the velocity that is about to be chosen will be kept.
func _count_held_ticks(mover: Mover, feet: Vector3) -> int:
	if not feet.is_finite():
		return 1
	var is_crowded := mover.close_rows.size() > 1
	var is_crushed := is_crowded and mover.priority_left > 0.0 and not is_strained
	if not mover.is_under_way():  # it coasts, or makes way
		return 1 if is_crushed else walkers.ticks_to_beat(mover.row, false)
	var is_held_up := mover.priority_left > 0.0 or separation.pairs.has(mover)
	var ahead := mover.route[mover.cursor] - feet
	var metres := Vector2(ahead.x, ahead.z).length()
	var to_waypoint := metres / mover.speed / _delta
	if mover.is_coarse:
		return clampi(int(to_waypoint), 1, walkers.ticks_to_beat(mover.row, true))
	if is_crushed:
		return 1
	var ticks := Beat.short_period(_delta)  # equal spans make an even curve
	if is_held_up or mover.is_deflected:
		var is_passing := mover.steered_speed > mover.speed * 0.7 and not (is_held_up or is_crowded)
		ticks = walkers.ticks_to_beat(mover.row, is_passing)
	if metres < mover.speed * Steering.FAR_AHEAD:
		var to_turn := (metres - Inertia.turning_distance(mover)) / mover.speed / _delta
		return clampi(ceili(to_turn), 1, ticks) if to_turn > 0.0 else ticks
	return ticks


## Whether the mover is on foot, and nothing but steering has a say in how it moves.
func _is_self_driven(mover: Mover) -> bool:
	return not (
		mover.is_manual
		or mover.rigid
		or mover.link
		or mover.platform
		or mover.step_left > 0.0
		or mover.profile.flies
		or mover.root_velocity.is_finite()
		or _riding.carries(mover)
	)


## The velocity that the mover would take if it were alone.
func _want(mover: Mover, feet: Vector3, moved: Vector3, seconds: float) -> Vector3:
	if mover.is_under_way():
		if moved.length() > TELEPORT + 2.0 * mover.speed * seconds and moved.is_finite():
			_poses.drop_route(mover)
			mover.momentum = Vector3.ZERO
			return Vector3.ZERO
		var wanted := Steering.follow_route(mover, feet, seconds, _poses)
		var brakes := mover.rigid and mover.is_under_way()
		return wanted.limit_length(Steering.braking_limit(mover, feet)) if brakes else wanted
	if mover.momentum != Vector3.ZERO:
		return Inertia.fence(mover, feet, Inertia.coast(mover, seconds), seconds)
	return SteppingBack.advance(mover, seconds) if mover.has_made_way else Vector3.ZERO


func _avoid(
	mover: Mover, feet: Vector3, wanted: Vector3, moved: Vector3, seconds: float
) -> Vector3:
	var stands_aside := mover.priority_left > 0.0 and mover.priority == 0.0
	var velocity := Steering.avoid(mover, feet, wanted, seconds)
	if not stands_aside and Steering.is_cut_off(mover, feet, wanted, velocity):
		_poses.drop_route(mover)  # the server finds another
	if mover.is_under_way() and Inertia.applies_to(mover):  # as after standing aside
		var most := mover.steered_speed + mover.get_acceleration() * seconds
		velocity = velocity.limit_length(most + 0.001)
	mover.steered_speed = velocity.length()
	if velocity and not mover.profile.flies and (mover.close_rows or separation.pairs.has(mover)):
		velocity = separation.limit(mover, neighbours.close_to(mover), feet, velocity, seconds)
	if velocity == Vector3.ZERO and _was_shoved(mover, moved):
		velocity = mover.map.fence(feet, velocity, mover.layers) / seconds
	return velocity


## Takes this tick's step without physics, and leaves the mover to the walkers for that many
## [param ticks], or for as long as its way is straight. Returns false if the way is not open.
func _glide(mover: Mover, feet: Vector3, velocity: Vector3, ticks: int, straight: int) -> bool:
	var stride := velocity * (ticks * _delta)
	if mover.character == null:
		stride = BodyDriver.feel_ahead(mover, feet, stride)
		_riding.note_platform(mover)
	elif _clock < mover.probe_at or walkers.probe.is_pushable(mover, feet):
		return false
	elif (
		velocity.distance_to(mover.real_velocity) > (0.01 if straight > 0 else STALE) * mover.speed
	):
		return false
	else:
		stride = walkers.probe.clear(mover, feet, stride, 0.0)
		mover.character.set_velocity(velocity)
		if stride == Vector3.ZERO:
			mover.probe_at = _clock + PROBE_PAUSE
	if stride == Vector3.ZERO or mover.platform:
		return false
	mover.shift(stride / ticks)
	mover.is_gliding = true
	mover.velocity = stride / (ticks * _delta)
	if not _walk(mover, velocity, straight):
		walkers.slide(mover, stride / ticks, ticks - 1)
	return true


## Makes a real move. Returns whether the character has then been left to the walkers.
func _drive_character(
	mover: Mover, feet: Vector3, velocity: Vector3, ticks: int, straight: int
) -> bool:
	var is_free := BodyDriver.drive_character(mover, feet, velocity, _delta)
	mover.real_velocity = velocity
	mover.is_gliding = false
	mover.is_hindered = not (is_free and mover.character.is_grounded())
	if mover.is_hindered or mover.step_left > 0.0 or (ticks == 1 and straight < 1):
		return false
	if _walk(mover, velocity, straight):
		return true
	var here := mover.get_feet()
	var seconds := minf(straight * _delta, NeighbourGrid.LOOK_INTERVAL)
	if straight < ticks or not mover.may_take(here, velocity * seconds):
		seconds = (ticks - 0.5) * _delta
		if ticks > 1 and _clock >= mover.probe_at and not walkers.probe.is_pushable(mover, here):
			var stride := walkers.probe.clear(mover, here, velocity * ((ticks - 1) * _delta), 0.0)
			if stride:
				walkers.slide(mover, stride / (ticks - 1), ticks - 1)
				return true
			mover.probe_at = _clock + PROBE_PAUSE
	_cruising.begin(mover, velocity, seconds)
	return false


## Returns whether the mover has been left to the walkers. One that is held up is left to them for
## that many [param ticks].
func _stand(mover: Mover, feet: Vector3, ticks: int) -> bool:
	mover.velocity = Vector3.ZERO
	mover.is_hindered = false
	if mover.character:
		BodyDriver.drive_character(mover, feet, Vector3.ZERO, _delta)
		mover.real_velocity = Vector3.ZERO
		mover.is_gliding = false
		var is_still := feet.distance_to(mover.get_feet()) < 1e-4
		if not (is_still and mover.character.is_grounded()):
			return false
	var is_idle := mover.momentum == Vector3.ZERO and not mover.is_under_way()
	if mover.is_jammed() or not is_idle:
		if ticks == 1 or walkers.probe.is_pushable(mover, feet):
			return false
		walkers.slide(mover, Vector3.ZERO, ticks - 1)
		return true
	if not (_clock >= mover.probe_at and _is_self_driven(mover)):
		return false
	if not walkers.stand(mover):
		mover.probe_at = _clock + PROBE_PAUSE
	return _clock >= mover.probe_at


## Leaves the mover to the walkers for that many ticks, if that is worth a probe and the way is
## open.
func _walk(mover: Mover, velocity: Vector3, ticks: int) -> bool:
	if ticks * _delta < WORTH_A_STRIDE or _clock < mover.probe_at:
		return false
	if not walkers.walk(mover, velocity, ticks):
		mover.probe_at = _clock + PROBE_PAUSE
	return _clock >= mover.probe_at


func _on_stride(mover: Mover) -> void:
	if mover.avoider:
		var feet := mover.get_feet()
		mover.avoider.place(feet)
		neighbours.update(mover, feet, mover.desired_velocity)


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


## Whether a standing character was pushed. Characters that touch push each other apart, and could
## do so over a ledge.
func _was_shoved(mover: Mover, moved: Vector3) -> bool:
	var is_walker := mover.character and not (mover.is_manual or mover.profile.flies or mover.rigid)
	return is_walker and mover.map and absf(moved.x) + absf(moved.z) > 0.002 and moved.is_finite()
