extends RefCounted
## Hides a change of gait from whoever watches: an NPC makes up for lost time at a brisk walk, and
## characters that stood inside each other part no faster than they can run.

## Its speed is back to normal.
signal changed(mover: Mover)

const Mover := preload("mover.gd")

## Times its speed, and never above its running speed.
const HASTE := 1.25
## Seconds of lag that are not worth making up.
const SLIGHT := 0.1
const PARTING := 1.0  # seconds
const REVIEW_TICKS := 6

var _clock := 0.0
var _tick := 0
var _hurried: Dictionary[Mover, Vector2] = {}  # with its own speed, and the seconds that are left
var _parting: Dictionary[Mover, float] = {}  # with when that ends
var _feet := PackedVector3Array()  # theirs, before they were moved
var _reviewed_at := 0.0


## Turns its lag into haste.
func hurry(mover: Mover) -> void:
	var lag := mover.lag
	mover.lag = 0.0
	var before: Vector2 = _hurried.get(mover, Vector2(mover.speed, 0.0))
	var brisk := minf(before.x * HASTE, mover.profile.run_speed)
	if lag > SLIGHT and brisk > before.x * 1.01 and not mover.profile.flies:
		_hurried[mover] = before + Vector2(0.0, lag * mover.speed / (brisk - before.x))
		mover.speed = brisk


## For when it has been given a speed or halted.
func calm(mover: Mover) -> void:
	if _hurried:
		_hurried.erase(mover)


func part(mover: Mover) -> void:
	_parting[mover] = _clock + PARTING


func before_moving() -> void:
	if _parting.is_empty():
		return
	_feet.clear()
	for mover: Mover in _parting.keys():
		if _parting[mover] < _clock or mover.is_far or mover.link or not mover.active:
			_parting.erase(mover)
		else:
			_feet.append(mover.anchor.global_position)


func after_moving(delta: float) -> void:
	_clock += delta
	_tick += 1
	var index := 0
	for mover in _parting:
		var moved := (mover.anchor.global_position - _feet[index]) * Vector3(1, 0, 1)
		var most := maxf(mover.profile.run_speed, mover.speed) * delta
		if moved.length() > most and mover.character.get_platform_velocity() == Vector3.ZERO:
			mover.shift(moved.limit_length(most) - moved)
		index += 1
	if _tick % REVIEW_TICKS == 0:
		_slow_down(_clock - _reviewed_at)
		_reviewed_at = _clock


func _slow_down(elapsed: float) -> void:
	for mover: Mover in _hurried.keys():
		var haste := _hurried[mover] - Vector2(0.0, elapsed)
		_hurried[mover] = haste
		if haste.y <= 0.0:
			_hurried.erase(mover)
			mover.speed = haste.x
			changed.emit(mover)
