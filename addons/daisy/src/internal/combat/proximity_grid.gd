extends RefCounted
## Finds the characters near a position. They are kept in a coarse grid, which is updated only when
## it is queried.

const Member := preload("../runtime/member.gd")
const Roster := preload("../runtime/roster.gd")

const CELL := 16.0  # metres
## Number of rows whose cell is updated for each tick, and metres that a character may have moved
## since its update.
const BATCH := 400
const MARGIN := 6.0

var _roster: Roster
var _cells: Dictionary[Vector2i, Dictionary] = {}  # sets of rows
var _filed: Dictionary[int, Vector2i] = {}
var _next := 0
var _tick := -(1 << 30)


func _init(roster: Roster) -> void:
	_roster = roster


## Returns the conscious characters that may be within [param reach] of the line between two points.
func near(from: Vector3, to: Vector3, reach := 0.0) -> Array[Member]:
	_refresh()
	var margin := Vector3.ONE * (reach + MARGIN)
	var low := _cell_of(from.min(to) - margin)
	var high := _cell_of(from.max(to) + margin)
	var found: Array[Member] = []
	for x in range(low.x, high.x + 1):
		for z in range(low.y, high.y + 1):
			for row: int in _cells.get(Vector2i(x, z), {}):
				var member := _roster.members[row]
				if member and member.body and member.condition == Member.Condition.AWAKE:
					found.append(member)
	return found


func _refresh() -> void:
	var members := _roster.members
	var count := mini((Engine.get_physics_frames() - _tick) * BATCH, members.size())
	_tick = Engine.get_physics_frames()
	for _each in count:
		_next = (_next + 1) % members.size()
		if members[_next] and members[_next].body:
			var cell := _cell_of(members[_next].node.global_position)
			var old: Vector2i = _filed.get(_next, Vector2i.MAX)
			if cell != old:
				if _cells.has(old) and _cells[old].erase(_next) and _cells[old].is_empty():
					_cells.erase(old)
				_cells.get_or_add(cell, {})[_next] = true
				_filed[_next] = cell


func _cell_of(point: Vector3) -> Vector2i:
	return Vector2i(floori(point.x / CELL), floori(point.z / CELL))
