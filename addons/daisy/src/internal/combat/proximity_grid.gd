extends RefCounted
## Finds the characters near a position or a line. Their positions are kept in arrays and a coarse
## grid, which are updated only when they are queried.

const Member := preload("../runtime/member.gd")
const Roster := preload("../runtime/roster.gd")
const Spatial := preload("../engine/spatial.gd")

const CELL := 16.0  # metres
## Number of rows that are updated for each tick.
const BATCH := 400
## Metres that a character may have moved since its update. In a game of up to one batch, it is the
## second.
const MARGIN := 6.0
const FRESH_MARGIN := 0.5

var _roster: Roster
var _cells: Dictionary[Vector2i, PackedInt32Array] = {}  # the rows in each
var _next := 0
var _tick := -(1 << 30)
var _widest := 0.0  # the greatest radius that a character has had

# By row.
var _filed: Array[Vector2i] = []
var _places := PackedVector2Array()
var _lives := PackedInt64Array()


func _init(roster: Roster) -> void:
	_roster = roster


## Returns the conscious characters that may be within [param reach] of the line between two points.
func near(from: Vector3, to: Vector3, reach := 0.0) -> Array[Member]:
	_refresh()
	reach += _widest + (MARGIN if _filed.size() > BATCH else FRESH_MARGIN)
	var start := Vector2(from.x, from.z)
	var end := Vector2(to.x, to.z)
	var low := Vector2i(((start.min(end) - Vector2(reach, reach)) / CELL).floor())
	var high := Vector2i(((start.max(end) + Vector2(reach, reach)) / CELL).floor())
	var across := (end - start).orthogonal().normalized()
	var offset := across.dot(start)
	var places := _places
	var found: Array[Member] = []
	for x in range(low.x, high.x + 1):
		for z in range(low.y, high.y + 1):
			var cell := Vector2i(x, z)
			if (
				_cells.has(cell)
				and (
					absf(across.dot(Vector2(x + 0.5, z + 0.5) * CELL) - offset)
					< reach + CELL * 0.71
				)
			):
				for row in _cells[cell]:
					if absf(across.dot(places[row]) - offset) <= reach:
						var member := _roster.members[row]
						if member and member.body and member.condition == Member.Condition.AWAKE:
							found.append(member)
	return found


func _refresh() -> void:
	var members := _roster.members
	var count := mini((Engine.get_physics_frames() - _tick) * BATCH, members.size())
	_tick = Engine.get_physics_frames()
	while _filed.size() < members.size():
		_filed.append(Vector2i.MAX)
		_places.append(Vector2.ZERO)
		_lives.append(0)
	for _each in count:
		_next = (_next + 1) % members.size()
		var member := members[_next]
		if member and member.body:
			var feet := Spatial.position_of(member.node)
			var place := Vector2(feet.x, feet.z)
			if place != _places[_next] or _lives[_next] != member.life:
				_file(member, place)


func _file(member: Member, place: Vector2) -> void:
	var row := member.row
	_places[row] = place
	_lives[row] = member.life
	_widest = maxf(
		_widest, member.profile.radius if member.role == Member.Role.NPC else member.node.radius
	)
	var cell := Vector2i((place / CELL).floor())
	var old := _filed[row]
	if cell != old:
		if _cells.has(old) and _cells[old].erase(row) and _cells[old].is_empty():
			_cells.erase(old)
		_cells.get_or_add(cell, PackedInt32Array()).append(row)
		_filed[row] = cell
