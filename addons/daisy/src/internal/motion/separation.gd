extends RefCounted
## Keeps NPCs from stepping into each other where avoidance has no answer. In a jam the server says
## which have to keep apart, since one that is wedged may squeeze past.

const Mover := preload("mover.gd")

## Seconds for which two NPCs stay paired.
const LASTS := 0.5
## Seconds between two searches for pairs that have lapsed.
const PRUNE_INTERVAL := 0.1
## The share of their two radii that two NPCs keep between their middles.
const CLEARANCE := 0.97
## The same in a jam, for two that the server has not paired because one is wedged.
const SQUEEZED := 0.4

## By mover, the others near it, each with the time until which that holds.
var pairs: Dictionary[Mover, Dictionary] = {}

var _clock := 0.0
var _pruned_at := 0.0


func add_pair(one: Mover, other: Mover) -> void:
	pairs.get_or_add(one, {})[other] = _clock + LASTS
	pairs.get_or_add(other, {})[one] = _clock + LASTS


func advance(delta: float) -> void:
	_clock += delta
	if _clock < _pruned_at + PRUNE_INTERVAL - delta / 2.0:
		return
	_pruned_at = _clock
	for mover: Mover in pairs.keys():
		var others := pairs[mover]
		for other: Mover in others.keys():
			if others[other] < _clock or not (other.active and other.avoider):
				others.erase(other)
		if others.is_empty():
			pairs.erase(mover)


## Returns [param velocity] less what would take the mover, within that many [param seconds], into
## one that it is paired with or that is [param close]. It slides along one, and stops between two.
func limit(
	mover: Mover, close: Array[Mover], feet: Vector3, velocity: Vector3, seconds: float
) -> Vector3:
	var paired: Dictionary = pairs.get(mover, {})
	for other: Mover in paired:
		if other.active and other.avoider and other not in close:
			close.append(other)
	var limits := PackedVector4Array()  # a direction, and the metres that may be gone that way
	var reach := velocity.length() * seconds
	for other in close:
		var offset := other.get_feet() - feet
		var share := SQUEEZED if mover.priority_left > 0.0 and other not in paired else CLEARANCE
		var metres := Vector2(offset.x, offset.z).length()
		# The other may take its half of the room in the same time.
		var room := maxf(metres - share * (mover.profile.radius + other.profile.radius), 0.0) / 2.0
		if room < reach and metres > 0.0 and absf(offset.y) < mover.profile.height:
			limits.append(Vector4(offset.x / metres, 0.0, offset.z / metres, room))
	var step := velocity * seconds
	for attempt in 3:
		var before := step
		for each in limits:
			var way := Vector3(each.x, 0.0, each.z)
			step -= way * maxf(step.dot(way) - each.w, 0.0)
		if step.distance_to(before) <= 1e-5:
			return step / seconds if attempt > 0 else velocity
		step = mover.map.fence(feet, step, mover.layers) if mover.map else step
	return Vector3.ZERO
