extends RefCounted
## Keeps NPCs from stepping into each other where avoidance has no answer. In a jam the server says
## which have to keep apart, since one that is wedged may squeeze past.

const Mover := preload("mover.gd")

## Seconds for which two NPCs stay paired.
const LASTS := 0.5
## The share of their two radii that two NPCs keep between their middles.
const CLEARANCE := 0.97
## The priority above which an NPC is the first of its queue.
const FRONT_OF_QUEUE := 0.94

## By mover, the others near it, each with the time until which that holds.
var pairs: Dictionary[Mover, Dictionary] = {}

var _clock := 0.0


func add_pair(one: Mover, other: Mover) -> void:
	pairs.get_or_add(one, {})[other] = _clock + LASTS
	pairs.get_or_add(other, {})[one] = _clock + LASTS


func advance(delta: float) -> void:
	_clock += delta
	for mover: Mover in pairs.keys():
		var others := pairs[mover]
		for other: Mover in others.keys():
			if others[other] < _clock or not (other.active and other.avoider):
				others.erase(other)
		if others.is_empty():
			pairs.erase(mover)


## Returns [param velocity] less what would take the mover into one of the [param others]. It slides
## along one, and stops between two.
static func limit(
	mover: Mover, others: Array[Mover], feet: Vector3, velocity: Vector3, delta: float
) -> Vector3:
	var step := velocity * delta
	for attempt in 3:
		var before := step
		for other in others:
			var offset := other.anchor.get_global_position() - feet
			if absf(offset.y) > mover.profile.height:
				continue
			offset.y = 0.0
			var room := offset.length() - CLEARANCE * (mover.profile.radius + other.profile.radius)
			# The other may take its half of the room in the same time.
			var excess := step.dot(offset.normalized()) - maxf(room / 2.0, 0.0)
			if excess > 1e-5:
				step -= offset.normalized() * excess
		if step == before:
			return step / delta if attempt > 0 else velocity
		step = mover.map.fence(feet, step, mover.layers) if mover.map else step
	return Vector3.ZERO
