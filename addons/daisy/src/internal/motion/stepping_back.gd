extends RefCounted
## Takes an idle NPC that has made way for others back to where it stood.
##
## It adds up the NPC's own steps and keeps no position, so that it holds on a moving floor.

const Mover := preload("mover.gd")

## Seconds that the NPC waits after it last had to make way.
const PAUSE := 1.5
## Seconds after which it stays where it has got to, since somebody may have taken its place.
const PATIENCE := 5.0
const NEAR_ENOUGH := 0.08  # metres
## The share of its walking speed at which it steps back.
const PACE := 0.5


## Call it whenever an NPC without a route is told to stand aside.
static func begin(mover: Mover) -> void:
	if not mover.has_made_way:
		mover.displacement = Vector3.ZERO
	mover.has_made_way = true
	mover.aside_for = 0.0


## Returns the velocity for this tick of an NPC that has made way.
static func advance(mover: Mover, delta: float) -> Vector3:
	var axes := Vector3.ONE if mover.profile.flies else Vector3(1, 0, 1)
	mover.displacement += mover.actual_velocity() * axes * delta
	mover.aside_for += delta
	if mover.aside_for < PAUSE:
		return Vector3.ZERO
	if not mover.displacement.length() > NEAR_ENOUGH or mover.aside_for > PAUSE + PATIENCE:
		mover.has_made_way = false
		return Vector3.ZERO
	return (-mover.displacement * 5.0).limit_length(mover.profile.walk_speed * PACE)
