extends RefCounted
## Slides bodies along straight lines: on every tick, or in turns, each on one tick in two or four.

const BodySteps := preload("body_steps.gd")

const LONGEST_PERIOD := 4


class Lane:
	var rows := PackedInt32Array()
	var bodies: Array[Node3D] = []
	var bodies_2d: Array[Node2D] = []
	var has_2d := false
	var steps := PackedVector3Array()  # in the space of the body's parent


## Metres from a viewer beyond which a far NPC that is on screen moves on one tick in four.
var smooth_reach := INF
## Whether the game is so far over its frame budget that NPCs beyond half of [member smooth_reach]
## move on one tick in two.
var is_strained := false

## Lane number [code]period + tick % period[/code] holds the bodies of that period that move on that
## tick.
var _lanes: Array[Lane] = []
var _places := PackedInt32Array()  # by row: its slot times 8 plus its lane, or -1


func _init() -> void:
	for _lane in 2 * LONGEST_PERIOD:
		_lanes.append(Lane.new())


## The ticks between two steps of an NPC that is so many [param metres] from the nearest viewer.
func choose_period(metres: float) -> int:
	if metres > smooth_reach:
		return LONGEST_PERIOD
	return 2 if is_strained and metres > smooth_reach / 2.0 else 1


## Moves the body by [param step] on that [param tick], and then once in each [param period].
func put(row: int, body: Node, step: Vector3, period: int, tick: int) -> void:
	var turn := period + tick % period
	while row >= _places.size():
		_places.append(-1)
	var lane := _lanes[turn]
	var place := _places[row]
	if place >= 0 and place & 7 == turn:
		lane.steps[place >> 3] = step
		return
	remove(row)
	_places[row] = lane.rows.size() << 3 | turn
	lane.rows.append(row)
	lane.bodies.append(body as Node3D)
	lane.bodies_2d.append(body as Node2D)
	lane.has_2d = lane.has_2d or body is Node2D
	lane.steps.append(step)


func has(row: int) -> bool:
	return row < _places.size() and _places[row] >= 0


func remove(row: int) -> void:
	var place := _places[row] if row < _places.size() else -1
	if place < 0:
		return
	var lane := _lanes[place & 7]
	var slot := place >> 3
	var last := lane.rows.size() - 1
	_places[lane.rows[last]] = place
	_places[row] = -1
	lane.rows[slot] = lane.rows[last]
	lane.bodies[slot] = lane.bodies[last]
	lane.bodies_2d[slot] = lane.bodies_2d[last]
	lane.steps[slot] = lane.steps[last]
	lane.rows.resize(last)
	lane.bodies.resize(last)
	lane.bodies_2d.resize(last)
	lane.steps.resize(last)


func rows() -> PackedInt32Array:
	var all := PackedInt32Array()
	for lane in _lanes:
		all.append_array(lane.rows)
	return all


func advance(tick: int) -> void:
	for period: int in [1, 2, LONGEST_PERIOD]:
		var lane := _lanes[period + tick % period]
		if lane.rows:
			BodySteps.add(lane.steps, lane.bodies, lane.bodies_2d, lane.has_2d)
