extends RefCounted
## Slides bodies along straight lines: on every tick, or in turns, each on one tick in four.

const TURNS := 4


class Lane:
	var rows := PackedInt32Array()
	var bodies: Array[Node3D] = []
	var steps := PackedVector3Array()  # in the space of the body's parent


## Metres from a viewer beyond which a far NPC that is on screen moves in turns.
var smooth_reach := INF

var _lanes: Array[Lane] = []  # one for each turn, and then the one for every tick
var _places := PackedInt32Array()  # by row: its slot times 8 plus its lane, or -1


func _init() -> void:
	for _lane in TURNS + 1:
		_lanes.append(Lane.new())


## Moves the body by [param step] on each tick whose number modulo [constant TURNS] is [param turn].
## If that is [constant TURNS] itself, the body moves on every tick.
func put(row: int, body: Node3D, step: Vector3, turn: int) -> void:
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
	lane.bodies.append(body)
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
	lane.steps[slot] = lane.steps[last]
	lane.rows.resize(last)
	lane.bodies.resize(last)
	lane.steps.resize(last)


func rows() -> PackedInt32Array:
	var all := PackedInt32Array()
	for lane in _lanes:
		all.append_array(lane.rows)
	return all


func advance(tick: int) -> void:
	for lane: Lane in [_lanes[TURNS], _lanes[tick % TURNS]]:
		var steps := lane.steps
		var slot := 0
		for body in lane.bodies:  # the accessors are much faster than the property
			body.set_position(body.get_position() + steps[slot])
			slot += 1
