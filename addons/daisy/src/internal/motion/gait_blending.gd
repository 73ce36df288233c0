extends RefCounted
## Smooths an NPC's change from far to full movement: it makes up for lost time at a brisk walk, and
## characters that stood inside each other part no faster than they can run.

## The mover's speed is back to normal.
signal changed(mover: Mover)

const Mover := preload("mover.gd")

## The factor by which a hurrying NPC is faster. It never exceeds its running speed.
const HASTE := 1.25
## Seconds of lag that are not worth making up.
const SLIGHT := 0.1
const PARTING := 1.0  # seconds
const SLOTS := 60.0  # time slots per second, by which the ends of hurries are filed

var _clock := 0.0
var _slot := 0
var _endings: Dictionary[int, Array] = {}  # of movers, by slot
var _parting: Dictionary[Mover, float] = {}  # with the time at which the parting ends
var _feet := PackedVector3Array()  # of the parting movers, before they were moved


## Raises the mover's speed for as long as it takes to make up its lag.
func hurry(mover: Mover) -> void:
	var lag := mover.lag
	mover.lag = 0.0
	var usual := mover.usual_speed if mover.usual_speed > 0.0 else mover.speed
	var brisk := minf(usual * HASTE, mover.profile.run_speed)
	if lag > SLIGHT and brisk > usual * 1.01:
		var from := mover.haste_until if mover.usual_speed > 0.0 else _slot
		mover.haste_until = from + ceili(lag * mover.speed / (brisk - usual) * SLOTS)
		_endings.get_or_add(mover.haste_until, []).append(mover)
		mover.usual_speed = usual
		mover.speed = brisk


## Forgets the mover's hurry. Call it when the mover has been given a speed or halted.
func calm(mover: Mover) -> void:
	mover.usual_speed = 0.0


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
			_feet.append(mover.get_feet())


func after_moving(delta: float) -> void:
	_clock += delta
	var index := 0
	for mover in _parting:
		var moved := (mover.get_feet() - _feet[index]) * Vector3(1, 0, 1)
		var most := maxf(mover.profile.run_speed, mover.speed) * delta
		if moved.length() > most and mover.character.carried_velocity() == Vector3.ZERO:
			mover.shift(moved.limit_length(most) - moved)
		index += 1
	while _slot < _clock * SLOTS:
		_slot += 1
		for mover: Mover in _endings.get(_slot, []):
			if mover.usual_speed > 0.0 and mover.haste_until == _slot and not mover.is_retired:
				mover.speed = mover.usual_speed
				calm(mover)
				changed.emit(mover)
		_endings.erase(_slot)
