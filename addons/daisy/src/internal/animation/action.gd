extends RefCounted
## One showing of an animation that ends, such as an attack, a flinch or a wave.

enum Kind { HIT, RELOAD, ATTACK, REQUESTED }

const Playable := preload("playable.gd")

## Seconds within which a tree has to come to the animation.
const LONGEST_TRAVEL := 5.0
## An animation that has lasted this many times its length has stalled, and counts as ended.
const STALLED := 10.0

var kind: Kind
var playable: Playable
## The name by which it was requested.
var title := ""
## Seconds for which it is shown, or 0 for one cycle.
var duration := 0.0
## The ticket of the behaviour that waits for it, or 0, and the binding of that behaviour.
var ticket := 0
var binding := 0
## The times of the cues that have yet to come.
var cues := PackedFloat64Array()
## Why it did not play to its end, or "".
var failure := ""

var _has_begun := false
var _waited := 0.0
var _shown_for := 0.0
var _position := 0.0


func _init(its_kind: Kind, its_playable: Playable) -> void:
	kind = its_kind
	playable = its_playable


## Returns whether it goes on. Call this after each step of the mixer.
func advance(delta: float) -> bool:
	if not _has_begun:  # a tree gives a state's position only from the step after it was entered
		_has_begun = playable.is_shown()
		_waited += delta
		if _waited > LONGEST_TRAVEL:
			failure = "the AnimationTree never came to it"
		return failure.is_empty()
	_shown_for += delta
	if not playable.is_shown():
		return _shown_for < duration
	var position := playable.get_position()
	var length := playable.get_length()
	var has_looped := position < _position - length / 2.0
	_position = length if has_looped else position
	if duration > 0.0:
		return _shown_for < duration
	return _position < length - 0.001 and _shown_for < length * STALLED


## Returns how many cues have come since the last call.
func take_cues() -> int:
	var count := cues.bsearch(_position + 0.001) if _shown_for > 0.0 else 0
	cues = cues.slice(count)
	return count
