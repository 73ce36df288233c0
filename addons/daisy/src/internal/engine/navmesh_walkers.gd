extends RefCounted
## Moves NPCs over open ground without physics, and holds those that stand. The work has three
## rates: every tick, each body adds its step to its position; whenever it has walked its own
## radius, one ray checks that the way is still as it was; every stride, StrideProbe clears the
## next. The first two touch only arrays, since reaching into an object per NPC costs far more.

const Beat := preload("../motion/beat.gd")
const Mover := preload("../motion/mover.gd")
const Probe := preload("probe.gd")
const StrideProbe := preload("stride_probe.gd")

## Seconds that one stride lasts at most, and its greatest length in metres.
const STRIDE_TIME := 0.5
const STRIDE := 2.0
const DISPLACED := 0.05  # metres off its line that show that something has moved it
## The number of walkers from which their beats are staggered.
const MANY := 128

var probe := StrideProbe.new()

var _tick := 0
var _delta := 1.0
var _has_2d := false
var _short := 1  # ticks in a short beat
var _beat := Beat.new(0)
var _slots := PackedInt32Array()  # by row, or -1

# By slot.
var _movers: Array[Mover] = []
var _bodies: Array[Node3D] = []  # null in 2D
var _bodies_2d: Array[Node2D] = []  # null in 3D
var _probes: Array[Probe] = []  # null while it only slides
var _standing: Array[CharacterBody3D] = []  # null unless it is a character that stands
var _standing_2d: Array[CharacterBody2D] = []
var _places := PackedVector3Array()  # where the last step left the body, in its parent's space
var _steps := PackedVector3Array()  # per tick, in its parent's space
var _global_steps := PackedVector3Array()
var _stride_ends := PackedVector3Array()  # where the feet are when the stride is over
var _stride_until := PackedInt64Array()  # the first tick after the stride
var _line_until := PackedInt64Array()  # the first tick in which it has to be steered again
var _check_ticks := PackedInt64Array()  # between two checks
var _due := PackedInt64Array()


func has(row: int) -> bool:
	return row < _slots.size() and _slots[row] >= 0


## Walks the mover at [param velocity] for that many ticks after this one, as far as its way is
## open. Returns false if the first stride is not.
func walk(mover: Mover, velocity: Vector3, ticks: int) -> bool:
	var per_tick := velocity.length() * _delta
	var count := mini(ticks, int(minf(STRIDE_TIME / _delta, STRIDE / per_tick)))
	if count < 1:
		return false
	count = _beat.fit(_tick + 1, mover.row, 2 * _short, count)
	var feet := mover.get_feet()
	var spare := minf((ticks - count) * per_tick, mover.profile.radius)
	var stride := probe.clear(mover, feet, velocity * (count * _delta), spare)
	if stride == Vector3.ZERO or not mover.may_take(feet, stride) or probe.is_pushable(mover, feet):
		return false
	var slot := _put(mover, feet, stride / count, count)
	_line_until[slot] = _tick + 1 + _beat.fit(_tick + 1, mover.row, _short, ticks)
	_probes[slot] = mover.probe()
	_check_ticks[slot] = maxi(int(mover.profile.radius / per_tick), 1)
	_book_check(slot, _tick + 1)
	return true


## Adds [param step] to the mover's position in that many ticks after this one. The caller has
## probed the way.
func slide(mover: Mover, step: Vector3, ticks: int) -> void:
	_put(mover, mover.get_feet(), step, ticks)


## Leaves the mover where it stands for the time of a stride, unless something could push it.
## Returns whether it does.
func stand(mover: Mover) -> bool:
	var feet := mover.get_feet()
	if mover.character and (not probe.has_floor(mover, feet) or probe.is_pushable(mover, feet)):
		return false
	var ticks := _beat.fit(_tick + 1, mover.row, 2 * _short, ceili(STRIDE_TIME / _delta) + 1)
	var slot := _put(mover, feet, Vector3.ZERO, ticks)
	_line_until[slot] += ticks
	if mover.character:
		_standing[slot] = mover.body as CharacterBody3D
		_standing_2d[slot] = mover.body as CharacterBody2D
		_probes[slot] = mover.probe()
		_check_ticks[slot] = (4 if mover.is_coarse else 2) * _short
		_book_check(slot, _tick + 1)
	return true


## Has the NPC in that row handed back on the next tick.
func interrupt(row: int) -> void:
	if has(row):
		_end_line(_slots[row])


## Has the NPC in that row handed back on its next short beat.
func interrupt_soon(row: int) -> void:
	if has(row):
		var slot := _slots[row]
		_line_until[slot] = mini(_line_until[slot], _tick + _beat.ticks_to(_tick, row, _short))
		_due[slot] = clampi(_line_until[slot], _tick + 1, _due[slot])


## The ticks from this one to the row's next short or long beat.
func ticks_to_beat(row: int, is_long: bool) -> int:
	return _beat.ticks_to(_tick, row, 2 * _short if is_long else _short)


func remove(row: int) -> void:
	if not has(row):
		return
	var slot := _slots[row]
	var last := _movers.size() - 1
	_slots[_movers[last].row] = slot
	_slots[row] = -1
	for column: Variant in _columns():
		column[slot] = column[last]
		column.resize(last)


## Where the mover's feet are, unless something else has moved it.
func get_expected_feet(mover: Mover) -> Vector3:
	var slot := _slots[mover.row]
	return _stride_ends[slot] - _global_steps[slot] * (_stride_until[slot] - _tick)


## Moves everyone for one tick. Returns the movers whose line has ended or is in doubt. They have
## not moved, and the caller has to remove each or give it a new line.
## [param on_stride] is called with each mover that begins a further stride.
func advance(delta: float, on_stride: Callable) -> Array[Mover]:
	if delta != _delta:
		_delta = delta
		_short = Beat.short_period(delta)
		for slot in _movers.size():
			_end_line(slot)
	_beat.is_staggered = _movers.size() > MANY
	var ended: Array[Mover] = []
	var slot := _due.find(_tick + 1)
	while slot >= 0:
		if not _goes_on(slot, on_stride):
			ended.append(_stop(slot))
		slot = _due.find(_tick + 1, slot + 1)
	_tick += 1
	if _has_2d:
		_step_in_any_dimension(ended)
	else:
		_step_in_3d(ended)
	return ended


## Adds each body's step to its position. Those that the game has moved or launched are added to
## [param ended] instead.
func _step_in_3d(ended: Array[Mover]) -> void:
	var steps := _steps
	var places := _places
	var slot := 0
	for body in _bodies:  # the accessors are much faster than the property
		var step := steps[slot]
		var place := body.get_position()
		if place != places[slot]:
			if _due[slot] != _tick:
				ended.append(_stop(slot))
		elif step:
			places[slot] = place + step
			body.set_position(place + step)
		elif _standing[slot] and _standing[slot].get_velocity():  # the game has launched it
			ended.append(_stop(slot))
		slot += 1


## Like [method _step_in_3d]. It is quick for 2D bodies, and slower for any 3D ones among them.
func _step_in_any_dimension(ended: Array[Mover]) -> void:
	var steps := _steps
	var places := _places
	var slot := 0
	for body in _bodies_2d:
		var step := steps[slot]
		var last := places[slot]
		if body.get_position() != Vector2(last.x, last.z) if body else _is_displaced(slot):
			if _due[slot] != _tick:
				ended.append(_stop(slot))
		elif step:
			last += step
			places[slot] = last
			if body:
				body.set_position(Vector2(last.x, last.z))
			else:
				_bodies[slot].set_position(last)
		elif (
			_standing_2d[slot].get_velocity() != Vector2.ZERO
			if _standing_2d[slot]
			else _is_launched(slot)
		):
			ended.append(_stop(slot))
		slot += 1


func _is_displaced(slot: int) -> bool:
	return _movers[slot].get_local_position() != _places[slot]


func _is_launched(slot: int) -> bool:
	return _standing[slot] and _standing[slot].get_velocity()


## Runs before the tick is counted, so that a new stride begins with that tick.
func _goes_on(slot: int, on_stride: Callable) -> bool:
	var now := _tick + 1
	if now >= _line_until[slot]:
		return false
	var feet := _movers[slot].get_feet()
	var step := _global_steps[slot]
	var left := _stride_until[slot] - now
	if not (feet + step * left).distance_to(_stride_ends[slot]) < DISPLACED:
		return false
	if left == 0:
		return _movers[slot].get_local_position() == _places[slot] and _renew(slot, on_stride)
	var gap := _check_ticks[slot]
	# It looks past the stride's end, since the next sweep would miss a solid that it begins in.
	if not _probes[slot].meets_only_ground(feet, step * (mini(left, gap) + gap)):
		return false
	_book_check(slot, now)
	return true


func _renew(slot: int, on_stride: Callable) -> bool:
	var mover := _movers[slot]
	var step := _global_steps[slot]
	on_stride.call(mover)
	if step == Vector3.ZERO:
		return (mover.character == null or not probe.is_touched(mover)) and stand(mover)
	return walk(mover, Vector3(step.x, 0.0, step.z) / _delta, _line_until[slot] - _tick - 1)


func _book_check(slot: int, now: int) -> void:
	var gap := _check_ticks[slot]
	if not _beat.is_staggered:  # among many, each tick has checks to make anyway
		gap = _beat.fit(now, 0, _short if gap < 2 * _short else 2 * _short, gap)
	_due[slot] = mini(now + gap, mini(_stride_until[slot], _line_until[slot]))


func _put(mover: Mover, feet: Vector3, step: Vector3, ticks: int) -> int:
	while mover.row >= _slots.size():
		_slots.append(-1)
	var slot := _slots[mover.row]
	if slot < 0:
		slot = _movers.size()
		_slots[mover.row] = slot
		for column: Variant in _columns():
			column.resize(slot + 1)
		_movers[slot] = mover
		_bodies[slot] = mover.body as Node3D
		_bodies_2d[slot] = mover.body as Node2D
		_has_2d = _has_2d or mover.is_2d
	_standing[slot] = null
	_standing_2d[slot] = null
	_probes[slot] = null
	_places[slot] = mover.get_local_position()
	_steps[slot] = mover.to_parent_space(step) if step else step
	_global_steps[slot] = step
	_stride_ends[slot] = feet + step * ticks
	_stride_until[slot] = _tick + 1 + ticks
	_line_until[slot] = _tick + 1 + ticks
	_due[slot] = _tick + 1 + ticks
	return slot


func _end_line(slot: int) -> void:
	_line_until[slot] = 0
	_due[slot] = _tick + 1


func _stop(slot: int) -> Mover:
	_steps[slot] = Vector3.ZERO
	_standing[slot] = null
	_standing_2d[slot] = null
	return _movers[slot]


func _columns() -> Array:
	return [
		_movers,
		_bodies,
		_bodies_2d,
		_probes,
		_standing,
		_standing_2d,
		_places,
		_steps,
		_global_steps,
		_stride_ends,
		_stride_until,
		_line_until,
		_check_ticks,
		_due
	]
