extends RefCounted
## The velocity that takes one NPC along its route and past the others, for one tick.

const AvoidanceAgent := preload("../engine/avoidance_agent.gd")
const Inertia := preload("inertia.gd")
const Mover := preload("mover.gd")
const Poses := preload("poses.gd")

const AT_WAYPOINT := 0.02  # metres
## The distance in metres for a body that the game moves. The game's controller has momentum, and
## would circle a point that it had to hit.
const AT_WAYPOINT_MANUAL := 0.2
## Metres from which a waypoint can be rounded by an NPC that is wide, or was pushed aside.
const ROUNDING := 0.5
## Seconds of walking from its waypoint beyond which an NPC neither brakes nor turns for it, unless
## its profile has an acceleration.
const FAR_AHEAD := 0.5
## The share of its speed by which an NPC's velocity may change at once.
const SLIGHT := 0.08
## Metres by which a rigid body may swing wide at a right-angled corner.
const OVERSHOOT := 0.2
const ON_LINE := 0.1  # metres
## The cosine of the angle within which an NPC heads straight for its waypoint.
const STRAIGHT := 0.99999
## An obstructed NPC veers to the side that avoidance pushes it to. If that push is under this share
## of the whole it takes the right, which parts two that meet head-on.
const TIE := 0.1
## The share of its speed under which the navmesh's border counts as barring an NPC's way.
const CUT_OFF := 0.25
## The share of avoidance's velocity under which the border counts as having stopped an NPC dead.
const PINNED := 0.05
const MAX_VEER := 0.7  # radians
const VEER_RATE := 3.0  # radians per second
## The share of its speed at which an NPC with the right of way goes, so that others can make room.
const JAM_PACE := 0.6


static func follow_route(mover: Mover, feet: Vector3, delta: float, poses: Poses) -> Vector3:
	while true:
		var ahead := mover.route[mover.cursor] - feet
		if not mover.profile.flies:
			ahead.y = 0.0
		var distance := ahead.length()
		var speed := mover.speed
		if distance > ROUNDING * 3.0 and distance > speed * FAR_AHEAD:  # the usual case, made cheap
			var onward := ahead * (speed / distance)
			var is_steady := mover.momentum.distance_to(onward) <= speed * SLIGHT
			if is_steady and mover.profile.acceleration == 0.0:
				mover.momentum = onward
				return onward
		if distance > ROUNDING * 3.0 or not _is_done_with_waypoint(mover, feet, distance, delta):
			if distance < ROUNDING and mover.character and mover.character.is_against_wall():
				ahead = _along_leg(mover) * distance  # too wide to stand on the corner's waypoint
			if not Inertia.applies_to(mover):
				return ahead * minf(mover.speed / distance, 1.0 / delta)
			var velocity := Inertia.toward(mover, ahead, delta)
			if velocity.normalized().dot(ahead) < distance * STRAIGHT:
				velocity = Inertia.fence(mover, feet, velocity, delta)
			return velocity
		if not poses.pass_waypoint(mover):
			mover.momentum = Vector3.ZERO
			poses.report(mover.row)
			break
	return Vector3.ZERO


static func avoid(mover: Mover, feet: Vector3, wanted: Vector3, delta: float) -> Vector3:
	var avoider := mover.avoider
	var is_moving := wanted != Vector3.ZERO
	if mover.priority_left > 0.0:
		mover.priority_left -= delta
		var stands_aside := mover.priority == 0.0
		wanted = Vector3.ZERO if stands_aside else wanted.limit_length(mover.speed * JAM_PACE)
		avoider.set_avoidance_priority(
			mover.priority, mover.profile.walk_speed if stands_aside else mover.speed
		)
	elif is_moving and mover.has_made_way:
		avoider.set_avoidance_priority(AvoidanceAgent.STEPPING_BACK, mover.profile.walk_speed)
	elif is_moving:
		avoider.set_avoidance_priority(AvoidanceAgent.MOVING, mover.speed)
	else:
		avoider.set_avoidance_priority(AvoidanceAgent.STANDING, 0.0)
		avoider.exchange(feet, wanted)
		return wanted
	var safe := avoider.safe
	var asked := (
		wanted.rotated(Vector3.UP, -mover.veer) * cos(mover.veer) if mover.veer != 0.0 else wanted
	)
	var correction := avoider.exchange(feet, asked)
	if correction == Vector3.ZERO:
		mover.veer = move_toward(mover.veer, 0.0, VEER_RATE * delta)
		safe = asked
	else:
		var is_slowed := correction.dot(asked) < -0.1 * asked.length_squared()
		var side := signf(mover.veer)
		if side == 0.0:
			var leftward := correction.dot(Vector3.UP.cross(asked))
			side = -1.0 if leftward > TIE * correction.length() * asked.length() else 1.0
		mover.veer = move_toward(
			mover.veer, MAX_VEER * side if is_slowed else 0.0, VEER_RATE * delta
		)
	mover.is_deflected = safe != wanted
	mover.has_strayed = mover.has_strayed or mover.is_deflected
	if mover.has_strayed and mover.map and mover.link == null and not mover.profile.flies:
		safe.y = 0.0
		return mover.map.fence(feet, safe * delta, mover.layers) / delta
	return safe


## Whether others have pushed the NPC so far off its line that the navmesh's border now bars the way
## to its waypoint. It has then been given [param safe] for [param wanted].
static func is_cut_off(mover: Mover, feet: Vector3, wanted: Vector3, safe: Vector3) -> bool:
	if not mover.is_under_way() or safe.length() >= CUT_OFF * wanted.length():
		return false
	if mover.is_deflected and not _is_steered_into_border(mover, feet, wanted, safe):
		return false
	var start := mover.route[mover.cursor - 1]
	var off := (
		Geometry3D.get_closest_point_to_segment(feet, start, mover.route[mover.cursor]) - feet
	)
	return Vector2(off.x, off.z).length() > 2.0 * ON_LINE


## The speed from which a rigid body can still stop at its route's end, or take the next corner.
static func braking_limit(mover: Mover, feet: Vector3) -> float:
	var corner := mover.route[mover.cursor]
	var axes := Vector3.ONE if mover.profile.flies else Vector3(1, 0, 1)
	var ahead := (corner - feet) * axes
	var room := ahead.length()
	if mover.cursor + 1 < mover.route.size() and not mover.links.has(corner):
		var onward := ((mover.route[mover.cursor + 1] - corner) * axes).normalized()
		room += OVERSHOOT / maxf(1.0 - onward.dot(ahead.normalized()), 0.01)
	return sqrt(mover.get_acceleration() * room)  # it brakes at half of what it could


## The velocity of a body that root motion moves: the animation's speed, in the direction of
## [param steered].
static func by_root_motion(mover: Mover, feet: Vector3, steered: Vector3, delta: float) -> Vector3:
	var own := mover.root_velocity * Vector3(1, 0, 1)
	if steered == Vector3.ZERO:
		var step := own * delta * float(mover.is_root_free)
		return (mover.map.fence(feet, step, mover.layers) if mover.map and step else step) / delta
	if not mover.is_under_way():  # it makes way for another
		return steered
	var left := ((mover.route[mover.cursor] - feet) * Vector3(1, 0, 1)).length()
	return steered.normalized() * minf(own.length(), left / delta)


## For how many seconds [param velocity] can be kept without steering again: 0 near a waypoint or
## another NPC.
static func time_to_cruise(mover: Mover, feet: Vector3, velocity: Vector3) -> float:
	if mover.veer != 0.0 or mover.priority_left > 0.0 or not mover.is_under_way():
		return 0.0
	var ahead := mover.route[mover.cursor] - feet
	var metres := Vector2(ahead.x, ahead.z).length() - AT_WAYPOINT
	if velocity.normalized().dot(Vector3(ahead.x, 0.0, ahead.z).normalized()) < STRAIGHT:
		return 0.0
	if absf(velocity.length() - mover.speed) > 0.001:
		return 0.0
	metres -= Inertia.approach_distance(mover) + mover.speed / Engine.physics_ticks_per_second
	return maxf(metres, 0.0) / mover.speed


## Whether avoidance, to pass someone, sends the NPC square into a border that is also between it
## and its waypoint. Nothing would change while that one stands still.
static func _is_steered_into_border(
	mover: Mover, feet: Vector3, wanted: Vector3, safe: Vector3
) -> bool:
	if mover.map == null or safe.length() >= PINNED * mover.avoider.safe.length():
		return false
	var step := wanted.limit_length(ON_LINE)
	return mover.map.fence(feet, step, mover.layers).distance_to(step) > CUT_OFF * ON_LINE


static func _is_done_with_waypoint(
	mover: Mover, feet: Vector3, distance: float, delta: float
) -> bool:
	if not distance > AT_WAYPOINT:  # also if the game has made its position NaN
		mover.has_strayed = false
		return true
	var is_last := mover.cursor == mover.route.size() - 1
	if not is_last and distance < _passing_distance(mover, delta):
		return true
	if distance < ROUNDING and mover.has_passed_waypoint(feet):
		mover.has_strayed = distance > ON_LINE
		return true
	if is_last or not mover.is_deflected or mover.links.has(mover.route[mover.cursor]):
		return false
	# Someone may be standing on it. It will do if the next leg can be joined from here.
	var next := mover.route[mover.cursor].move_toward(mover.route[mover.cursor + 1], 1.0) - feet
	if mover.profile.flies or mover.map == null:
		return distance < ROUNDING
	next.y = 0.0
	for part in 4:
		var step := next / 4.0
		if mover.map.fence(feet + step * part, step, mover.layers).distance_to(step) > 0.02:
			return false
	return true


## Metres from a waypoint before the last at which the NPC heads for the next one.
static func _passing_distance(mover: Mover, delta: float) -> float:
	if not Inertia.applies_to(mover):
		return AT_WAYPOINT_MANUAL if mover.is_manual else 0.0
	if mover.profile.flies or mover.link or mover.links.has(mover.route[mover.cursor]):
		return 0.0
	return maxf(Inertia.turning_distance(mover), minf(mover.speed * delta, ON_LINE))


static func _along_leg(mover: Mover) -> Vector3:
	var leg := mover.route[mover.cursor] - mover.route[mover.cursor - 1]
	return (leg if mover.profile.flies else leg * Vector3(1, 0, 1)).normalized()
