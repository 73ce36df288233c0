extends RefCounted
## Where each NPC is on its route, in columns by row, and whose turn it is to tell the server.

const Mover := preload("mover.gd")
const Tables := preload("../protocol/tables.gd")

## Game seconds in which every NPC reports once, unless it is far.
const PERIOD := 0.2
## The server's cost is mostly per batch, so reports wait until this many are due, or all are.
const BATCH := 1000
const NOWHERE := Transform3D(Basis.IDENTITY, Vector3.INF)

## The movers that have come to a link since LinkCrossings last ran.
var at_links: Array[Mover] = []
## How many reports are due.
var owed := 0.0

var _anchors: Array[Node3D] = []  # null where there is nobody, and in 2D
var _movers: Array[Mover] = []
var _routes := PackedInt64Array()
var _cursors := PackedInt64Array()
var _aheads := PackedVector3Array()
var _held := PackedByteArray()
var _far := PackedByteArray()
var _close := PackedInt64Array()  # the rows that report in turn
var _places := PackedInt64Array()  # by row, its place in that list counted from 1, or 0
var _urgent: Dictionary[int, bool] = {}
var _next := 0  # a place in that list


## [param mover] is null for a row that has none.
func set_mover(row: int, mover: Mover) -> void:
	if row >= _anchors.size():
		for column: Variant in [
			_anchors, _movers, _routes, _cursors, _aheads, _held, _far, _places
		]:
			column.resize(row + 1)
	_anchors[row] = mover.anchor as Node3D if mover else null
	_movers[row] = mover
	_held[row] = 0
	_set_listed(row, true)


## Sets whether the row is a far mover, which reports only when [method report] is called.
func set_far(row: int, is_far: bool) -> void:
	_far[row] = int(is_far)
	_set_listed(row, not is_far)


func set_route(mover: Mover, route_id: int) -> void:
	_routes[mover.row] = route_id
	note_progress(mover)


## Leaves the mover without a route. If the server did not ask for that, the server finds another.
func drop_route(mover: Mover) -> void:
	mover.route = PackedVector3Array()
	mover.cursor = 0
	if not mover.is_held:
		mover.link = null
	set_route(mover, 0)
	report(mover.row)


func note_progress(mover: Mover) -> void:
	_cursors[mover.row] = mover.cursor
	if mover.cursor < mover.route.size():
		_aheads[mover.row] = mover.route[mover.cursor]


func set_held(mover: Mover, held: bool) -> void:
	mover.is_held = held
	_held[mover.row] = int(held)


## Sets whether the NPC is turning toward its way, so that the server does not take it for stalled.
func set_excused(mover: Mover, is_excused: bool) -> void:
	_held[mover.row] = int(mover.is_held or is_excused)


## Clears the route ids, because a new server numbers its routes afresh.
func forget_routes() -> void:
	_routes.fill(0)


## Advances to the next waypoint. Returns whether the NPC walks on, which it does not at the end of
## the route or at a link.
func pass_waypoint(mover: Mover) -> bool:
	mover.cursor += 1
	note_progress(mover)
	mover.link = null
	if mover.links and mover.cursor < mover.route.size():
		var link: DaisyLink = mover.links.get(mover.route[mover.cursor - 1])
		if link and link._end == mover.route[mover.cursor]:
			mover.link = link
			set_held(mover, true)
			at_links.append(mover)
	return mover.is_under_way()


## Puts the row's pose in the next frame, out of turn.
func report(row: int) -> void:
	_urgent[row] = true


## The table for a frame that covers [param dt] seconds. It is empty if nobody is due.
func take_due(dt: float, takes_turns: bool) -> Dictionary:
	var total := _close.size()
	owed = minf(owed + total * dt / PERIOD, total)
	if takes_turns and total > 0 and owed + 0.001 >= mini(BATCH, total):
		var first := _next if _next < total else 0
		_next = mini(first + int(owed + 0.001), total)
		owed -= _next - first
		for row in _close.slice(first, _next):
			_urgent[row] = true
	if _urgent.is_empty():
		return {}
	var rows := PackedInt64Array(_urgent.keys())
	_urgent.clear()
	return _tabulate(rows)


func _set_listed(row: int, is_listed: bool) -> void:
	if is_listed and _places[row] == 0:
		_close.append(row)
		_places[row] = _close.size()
	elif _places[row] > 0 and not is_listed:
		_close[_places[row] - 1] = _close[-1]
		_places[_close[-1]] = _places[row]
		_close.resize(_close.size() - 1)
		_places[row] = 0


func _tabulate(rows: PackedInt64Array) -> Dictionary:
	var table := Tables.blank("poses")
	table.row = rows
	var positions: PackedVector3Array = table.position
	var backs: PackedVector3Array = table.back
	var routes: PackedInt64Array = table.route
	var cursors: PackedInt64Array = table.cursor
	var aheads: PackedVector3Array = table.ahead
	var held: PackedByteArray = table.held
	var far: PackedByteArray = table.far
	for row in rows:
		var anchor := _anchors[row]
		var pose := anchor.get_global_transform() if anchor else _find_pose(row)
		positions.append(pose.origin)
		backs.append(pose.basis.z)
		routes.append(_routes[row])
		cursors.append(_cursors[row])
		aheads.append(_aheads[row])
		held.append(_held[row])
		far.append(_far[row])
	return table


func _find_pose(row: int) -> Transform3D:
	if _movers[row]:
		return _movers[row].get_pose()
	_set_listed(row, false)  # this report tells the server that nobody is there
	return NOWHERE
