extends RefCounted
## Gives momentum to the bodies that have none of their own: they speed up, brake and round corners.
##
## Speed and direction are limited separately. A limit on the whole velocity would make an NPC slow
## down for each corner, and arrive later than its speed says.

const Mover := preload("mover.gd")

## The factor by which an NPC brakes harder when it is stopped or sent back without warning.
const HALTING := 2.0
## Radians of turn from which an NPC brakes and sets off anew, in place of making a curve.
const REVERSAL := 2.0
## Metres by which an NPC may cut a corner. A body is only a little narrower than its navmesh
## allows.
const MOST_CUT := 0.06
## Metres per second under which braking for a goal does not take an NPC.
const CREEP := 0.5
## Metres within which an NPC may circle a corner, since that near it counts as passed.
const NEAR_CORNER := 0.45
const LEVEL := Vector3(1, 0, 1)


## Whether Daisy alone decides the body's velocity.
static func applies_to(mover: Mover) -> bool:
	var is_simulated := mover.rigid != null and mover.character != null
	return not (mover.is_manual or is_simulated or mover.root_velocity.is_finite())


## Returns the velocity for the next [param seconds], toward the waypoint at the offset
## [param ahead].
static func toward(mover: Mover, ahead: Vector3, seconds: float) -> Vector3:
	var distance := ahead.length()
	var acceleration := mover.get_acceleration()
	var speed := mover.momentum.length()
	var error := mover.momentum.angle_to(ahead) if speed > 0.0 else 0.0
	if error > REVERSAL and speed > acceleration * HALTING * seconds:
		return coast(mover, seconds)
	var way := ahead / distance
	var radius := _corner_radius(mover) * pow(speed / mover.speed, 2.0)
	radius = minf(radius, _widest_curve(mover, distance, error))
	if error <= REVERSAL and error * radius > speed * seconds:
		var axis := mover.momentum.cross(ahead).normalized()
		way = (mover.momentum / speed).rotated(axis, speed * seconds / radius)
	speed = move_toward(speed * float(error <= REVERSAL), mover.speed, acceleration * seconds)
	var stoppable := sqrt(2.0 * acceleration * (distance + _beyond(mover)))
	mover.momentum = way * minf(speed, maxf(stoppable, CREEP))
	return mover.momentum.limit_length(distance / seconds)


## Returns the velocity for the next [param seconds] of an NPC that has been told to stop.
static func coast(mover: Mover, seconds: float) -> Vector3:
	var loss := mover.get_acceleration() * HALTING * seconds
	mover.momentum = mover.momentum.move_toward(Vector3.ZERO, loss)
	return mover.momentum


## Puts an NPC that is already on the move at its full speed, as after a leap or a change of tier.
static func resume(mover: Mover) -> void:
	if mover.is_under_way() and applies_to(mover):
		var ahead := mover.route[mover.cursor] - mover.get_feet()
		mover.momentum = (
			(ahead if mover.profile.flies else ahead * LEVEL).normalized() * mover.speed
		)
		mover.steered_speed = mover.speed


## Metres before its waypoint at which the NPC begins to turn into the next leg.
static func turning_distance(mover: Mover) -> float:
	var corner := mover.route[mover.cursor]
	if _must_be_reached(mover):
		return 0.0
	var onward := (mover.route[mover.cursor + 1] - corner) * LEVEL
	var half := ((corner - mover.route[mover.cursor - 1]) * LEVEL).angle_to(onward) / 2.0
	var by_radius := _corner_radius(mover) * tan(minf(half, 1.5))
	var by_cut := MOST_CUT / maxf(tan(half / 2.0), 0.001)
	return minf(minf(by_radius, by_cut), onward.length() / 2.0)


## Metres before its waypoint from which the NPC may have to turn or brake.
static func approach_distance(mover: Mover) -> float:
	var braking := mover.speed * mover.speed / (2.0 * mover.get_acceleration())
	return maxf(turning_distance(mover), braking - _beyond(mover))


## Shortens and turns a velocity with which momentum would carry the NPC off the navmesh.
static func fence(mover: Mover, feet: Vector3, velocity: Vector3, seconds: float) -> Vector3:
	if mover.map == null or mover.link or mover.profile.flies or _is_cutting(mover, feet):
		return velocity
	return mover.map.fence(feet, velocity * seconds, mover.layers) / seconds


## The radius in metres of a curve that still leads to the waypoint, or near enough to a corner.
static func _widest_curve(mover: Mover, distance: float, error: float) -> float:
	var radius := 0.45 * distance / maxf(sin(minf(error, PI / 2.0)), 0.01)
	return radius if _must_be_reached(mover) else maxf(radius, NEAR_CORNER)


## Whether its waypoint ends the route, or begins or ends a link.
static func _must_be_reached(mover: Mover) -> bool:
	var is_last := mover.cursor + 1 == mover.route.size()
	return is_last or mover.link != null or mover.links.has(mover.route[mover.cursor])


## Whether the NPC has turned into its leg early, and has yet to pass the corner.
static func _is_cutting(mover: Mover, feet: Vector3) -> bool:
	if mover.cursor < 2 or not mover.is_under_way():
		return false
	var corner := mover.route[mover.cursor - 1]
	return ((feet - corner) * LEVEL).dot(corner - mover.route[mover.cursor - 2]) < 0.0


## Metres of route after the waypoint. It counts no farther than braking can matter.
static func _beyond(mover: Mover) -> float:
	var enough := mover.speed * mover.speed / mover.get_acceleration()
	var metres := 0.0
	var index := mover.cursor + 1
	while index < mover.route.size() and metres < enough:
		metres += mover.route[index].distance_to(mover.route[index - 1])
		index += 1
	return metres


## A flier has no navmesh to tell it where there is room for a curve.
static func _corner_radius(mover: Mover) -> float:
	return 0.0 if mover.profile.flies else mover.profile.corner_radius
