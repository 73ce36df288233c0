extends RefCounted
## Where each NPC is on its route, in columns by row, and whose turn it is to tell the server.

const Mover := preload("mover.gd")

## Game seconds in which every NPC reports once.
const PERIOD := 0.2
## The server's cost is mostly per batch, so reports wait until this many are due, or all are.
const BATCH := 1000

var _anchors: Array[Node3D] = []  # null where there is nobody
var _routes := PackedInt64Array()
var _cursors := PackedInt64Array()
var _urgent: Dictionary[int, bool] = {}
var _next_row := 0
var _owed := 0.0


func set_anchor(row: int, anchor: Node3D) -> void:
	if row >= _anchors.size():
		_anchors.resize(row + 1)
		_routes.resize(row + 1)
		_cursors.resize(row + 1)
	_anchors[row] = anchor


func set_route(mover: Mover, route_id: int, cursor: int) -> void:
	mover.cursor = cursor
	_routes[mover.row] = route_id
	_cursors[mover.row] = cursor


## A new server numbers its routes afresh.
func forget_routes() -> void:
	_routes.fill(0)


## Returns whether there is another one.
func pass_waypoint(mover: Mover) -> bool:
	mover.cursor += 1
	_cursors[mover.row] = mover.cursor
	return mover.cursor < mover.route.size()


## Puts it in the next frame, out of turn.
func report(row: int) -> void:
	_urgent[row] = true


## The table for a frame that covers [param dt] seconds. It is empty if nobody is due.
func take_due(dt: float) -> Dictionary:
	var total := _anchors.size()
	_owed = minf(_owed + total * dt / PERIOD, total)
	var count := int(_owed + 0.001) if _owed + 0.001 >= mini(BATCH, total) else 0
	if count == 0 and _urgent.is_empty():
		return {}
	var first := _next_row
	count = mini(count, total - first)
	_owed -= count
	_next_row = (first + count) % total
	var rows := PackedInt64Array(range(first, first + count))
	var routes := _routes.slice(first, first + count)
	var cursors := _cursors.slice(first, first + count)
	for row in _urgent:
		if row < first or row >= first + count:
			rows.append(row)
			routes.append(_routes[row])
			cursors.append(_cursors[row])
	_urgent.clear()
	var anchors := _anchors
	var positions := PackedVector3Array()
	for row in rows:
		positions.append(anchors[row].get_global_position() if anchors[row] else Vector3.INF)
	return {"row": rows, "position": positions, "route": routes, "cursor": cursors}
