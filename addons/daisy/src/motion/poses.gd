extends RefCounted
## Where each NPC is on its route, in columns by row, and whose turn it is to tell the server.

const Mover := preload("mover.gd")

## Game seconds in which every NPC reports once.
const PERIOD := 0.2
## The server's cost is mostly per batch, so reports wait until this many are due, or all are.
const BATCH := 1000

## Those that have come to a link since Crossings last looked.
var at_links: Array[Mover] = []
## How many reports are due.
var owed := 0.0

var _anchors: Array[Node3D] = []  # null where there is nobody
var _routes := PackedInt64Array()
var _cursors := PackedInt64Array()
var _aheads := PackedVector3Array()
var _held := PackedByteArray()
var _urgent: Dictionary[int, bool] = {}
var _next_row := 0


func set_anchor(row: int, anchor: Node3D) -> void:
	if row >= _anchors.size():
		for column: Variant in [_anchors, _routes, _cursors, _aheads, _held]:
			column.resize(row + 1)
	_anchors[row] = anchor


func set_route(mover: Mover, route_id: int) -> void:
	_routes[mover.row] = route_id
	note_progress(mover)


## Leaves it without a route. If the server did not ask for that, it finds another.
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


## A new server numbers its routes afresh.
func forget_routes() -> void:
	_routes.fill(0)


## Returns whether it walks on: not at the end of the route, nor at a link.
func pass_waypoint(mover: Mover) -> bool:
	mover.cursor += 1
	note_progress(mover)
	mover.link = null
	if mover.links and mover.cursor < mover.route.size():
		var link: DaisyLink = mover.links.get(mover.route[mover.cursor - 1])
		if link and link.end == mover.route[mover.cursor]:
			mover.link = link
			set_held(mover, true)
			at_links.append(mover)
	return mover.is_under_way()


## Puts it in the next frame, out of turn.
func report(row: int) -> void:
	_urgent[row] = true


## The table for a frame that covers [param dt] seconds. It is empty if nobody is due.
func take_due(dt: float) -> Dictionary:
	var total := _anchors.size()
	owed = minf(owed + total * dt / PERIOD, total)
	var count := int(owed + 0.001) if owed + 0.001 >= mini(BATCH, total) else 0
	if count == 0 and _urgent.is_empty():
		return {}
	var first := _next_row
	count = mini(count, total - first)
	owed -= count
	_next_row = (first + count) % total
	var rows := PackedInt64Array(range(first, first + count))
	var routes := _routes.slice(first, first + count)
	var cursors := _cursors.slice(first, first + count)
	var aheads := _aheads.slice(first, first + count)
	var held := _held.slice(first, first + count)
	for row in _urgent:
		if row < first or row >= first + count:
			rows.append(row)
			routes.append(_routes[row])
			cursors.append(_cursors[row])
			aheads.append(_aheads[row])
			held.append(_held[row])
	_urgent.clear()
	var anchors := _anchors
	var positions := PackedVector3Array()
	for row in rows:
		positions.append(anchors[row].get_global_position() if anchors[row] else Vector3.INF)
	return {
		"row": rows,
		"position": positions,
		"route": routes,
		"cursor": cursors,
		"ahead": aheads,
		"held": held
	}
