extends RefCounted
## Wakes an NPC's avoidance agent while another agent is near its course. The others cost nothing.
##
## Each NPC files its position and velocity, and looks for meetings when it changes course and twice
## a second besides. So the one that causes a meeting also finds it.

const AvoidanceAgent := preload("../engine/avoidance_agent.gd")
const Mover := preload("mover.gd")

## Metres across one cell. A look covers at least half of that in each direction.
const CELL := 16.0
## Seconds for which a look holds, and for one that avoidance deflects or that is in a jam.
const LOOK_INTERVAL := 0.5
const JAM_INTERVAL := 0.2
## Metres per second by which a velocity may differ from the filed one.
const SAME_COURSE := 0.6
## Metres between two bodies from which they will miss each other, and the same in a jam.
const MISS := 0.4
const JAM_MISS := 1.5
## Metres between two bodies that they could close before the next look.
const CLOSE := 1.3
## Seconds between two checks of the game's own agents and obstacles.
const STRANGER_INTERVAL := 0.1
## Metres from one of those within which NPCs are woken. With more of them than MOST_STRANGERS,
## waking everyone is cheaper.
const STRANGER_REACH := 7.0
const MOST_STRANGERS := 32
const LEVEL := Vector3(1, 0, 1)

## The movers whose agents are awake, each with the time until which they stay so.
var awake: Dictionary[Mover, float] = {}

var _clock := 0.0
var _strangers_at := 0.0
var _cells: Dictionary[Vector2i, PackedInt32Array] = {}  # the rows in each
var _worlds: Dictionary[World3D, int] = {}  # how many movers are filed in each

# By row.
var _movers: Array[Mover] = []  # null unless it is filed
var _cell_of: Array[Vector2i] = []
var _places := PackedVector3Array()
var _velocities := PackedVector3Array()
var _radii := PackedFloat64Array()
var _filed_at := PackedFloat64Array()


## Call it whenever the mover is steered, and at least once in LOOK_INTERVAL. [param velocity] is
## what it means to keep up.
func update(mover: Mover, feet: Vector3, velocity: Vector3) -> void:
	var row := mover.row
	var is_jammed := mover.is_jammed()
	velocity *= LEVEL
	if row < _movers.size() and _movers[row]:
		var interval := JAM_INTERVAL if is_jammed or mover.is_deflected else LOOK_INTERVAL * 0.5
		var is_due := _clock >= _filed_at[row] + interval or (is_jammed and not awake.has(mover))
		if not is_due and velocity.distance_to(_velocities[row]) < SAME_COURSE:
			return
	else:
		_add(mover)
	var was_moving := _velocities[row] != Vector3.ZERO  # others may count on its going on
	_file(row, feet * LEVEL, velocity)
	mover.close_rows.clear()
	if is_jammed:
		_wake(mover, _clock + LOOK_INTERVAL)
	if velocity or was_moving or is_jammed or mover.is_manual or mover.rigid:
		_look(mover, JAM_MISS if is_jammed else MISS)


## The movers that were close to this one when it last looked.
func close_to(mover: Mover) -> Array[Mover]:
	var found: Array[Mover] = []
	for row in mover.close_rows:
		var other := _movers[row]
		if other and other.world == mover.world and not other.profile.flies:
			found.append(other)
	return found


func remove(mover: Mover) -> void:
	awake.erase(mover)
	var row := mover.row
	if row < _movers.size() and _movers[row] == mover:
		_movers[row] = null
		_leave_cell(row)
		_worlds[mover.world] -= 1
		if _worlds[mover.world] == 0:
			_worlds.erase(mover.world)


## Wakes the agents near strangers, and lets those sleep that are alone again.
func advance(delta: float) -> void:
	_clock += delta
	if _worlds and _clock >= _strangers_at:
		_strangers_at = _clock + STRANGER_INTERVAL - delta / 2.0
		for world in _worlds:
			_meet_strangers(AvoidanceAgent.list_strangers(world))
		for mover: Mover in awake.keys():
			if awake[mover] < _clock:
				awake.erase(mover)
				mover.avoider.sleep()


func _add(mover: Mover) -> void:
	var row := mover.row
	if row >= _movers.size():
		for column: Variant in [_movers, _cell_of, _places, _velocities, _radii, _filed_at]:
			column.resize(row + 1)
	_movers[row] = mover
	_radii[row] = mover.profile.radius
	_cell_of[row] = Vector2i.MAX
	_worlds[mover.world] = _worlds.get(mover.world, 0) + 1


func _file(row: int, place: Vector3, velocity: Vector3) -> void:
	_places[row] = place
	_velocities[row] = velocity
	_filed_at[row] = _clock
	var cell := Vector2i(floori(place.x / CELL), floori(place.z / CELL))
	if cell != _cell_of[row]:
		_leave_cell(row)
		_cell_of[row] = cell
		_cells.get_or_add(cell, PackedInt32Array()).append(row)


func _leave_cell(row: int) -> void:
	var cell := _cell_of[row]
	if _cells.has(cell):
		_cells[cell].erase(row)
		if _cells[cell].is_empty():
			_cells.erase(cell)


## Wakes the mover and each other that it would come within [param miss] metres of.
func _look(mover: Mover, miss: float) -> void:
	var row := mover.row
	var places := _places
	var here := places[row]
	var velocity := _velocities[row]
	var horizon := AvoidanceAgent.HORIZON + LOOK_INTERVAL
	var until := _clock + LOOK_INTERVAL + JAM_INTERVAL
	var reach := CELL / 2.0 + 2.0 * _radii[row]
	miss += _radii[row]
	for other in _rows_near(here, CELL / 2.0):
		if other == row or places[other].distance_to(here) > reach:
			continue
		var offset := places[other] + _velocities[other] * (_clock - _filed_at[other]) - here
		var closing := velocity - _velocities[other]
		var seconds := clampf(offset.dot(closing) / (closing.length_squared() + 1e-6), 0.0, horizon)
		if offset.distance_to(closing * seconds) < miss + _radii[other]:
			_wake(_movers[other], until)
			_wake(mover, until)
		if offset.length() < CLOSE + _radii[row] + _radii[other]:
			mover.close_rows.append(other)


func _rows_near(place: Vector3, reach: float) -> PackedInt32Array:
	var rows := PackedInt32Array()
	for x in range(floori((place.x - reach) / CELL), ceili((place.x + reach) / CELL)):
		for z in range(floori((place.z - reach) / CELL), ceili((place.z + reach) / CELL)):
			var cell := Vector2i(x, z)
			if _cells.has(cell):
				rows.append_array(_cells[cell])
	return rows


## Each stranger is a position and a radius.
func _meet_strangers(strangers: PackedVector4Array) -> void:
	var until := _clock + 2.0 * STRANGER_INTERVAL
	for stranger in strangers:
		var place := Vector3(stranger.x, 0.0, stranger.z)
		var reach := stranger.w + STRANGER_REACH
		if strangers.size() > MOST_STRANGERS or not reach < 4.0 * CELL:
			for mover: Mover in _movers.filter(is_instance_valid):
				_wake(mover, until)
			return
		for row in _rows_near(place, reach) if place.is_finite() else PackedInt32Array():
			if _places[row].distance_to(place) <= reach:
				_wake(_movers[row], until)


func _wake(mover: Mover, until: float) -> void:
	if awake.has(mover):
		awake[mover] = maxf(awake[mover], until)
	else:
		awake[mover] = until
		mover.avoider.wake(mover.get_feet())
