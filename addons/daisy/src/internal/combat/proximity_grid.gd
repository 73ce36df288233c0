extends RefCounted
## Who stands near a place. Characters are filed on a coarse grid, and only while somebody asks.

const Member := preload("../runtime/member.gd")
const Roster := preload("../runtime/roster.gd")

const CELL := 16.0  # metres
## Rows that are filed anew for each tick, and metres that one may have moved since its turn.
const BATCH := 400
const MARGIN := 6.0

var _roster: Roster
var _cells: Dictionary[Vector2i, Dictionary] = {}  # sets of rows
var _filed: Dictionary[int, Vector2i] = {}
var _next := 0
var _tick := -(1 << 30)


func _init(roster: Roster) -> void:
	_roster = roster


## Those on their feet who may be within [param reach] of the line between two points.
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
