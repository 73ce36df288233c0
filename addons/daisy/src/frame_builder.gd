extends RefCounted
## Gathers what the server has yet to hear into the tables of a frame.

const Poses := preload("motion/poses.gd")
const Roster := preload("roster.gd")

## A flood of orders is spread over frames, oldest first: a quarter each, or at least this many.
const MIN_ORDERS := 256
const FIGURES: Array[StringName] = [
	&"walk_speed",
	&"run_speed",
	&"arrival_distance",
	&"arrival_height",
	&"stuck_distance",
	&"stuck_time",
]

var _roster: Roster
var _poses: Poses
var _tracking: Dictionary[int, DaisyOrder] = {}  # by row, orders whose goal is a node


func _init(roster: Roster, poses: Poses) -> void:
	_roster = roster
	_poses = poses


func build(dt: float) -> Dictionary:
	var frame := {"dt": dt, "rows": _roster.records.size()}
	if _roster.gone:
		frame.gone = {"row": PackedInt64Array(_roster.gone.keys())}
		_roster.gone.clear()
	if _roster.retuned:
		frame.settings = _settings()
	if _roster.reordered:
		frame.orders = _orders()
	var poses := _poses.take_due(dt)
	if poses:
		frame.poses = poses
		if _tracking:
			frame.goals = _goals(poses.row)
	return frame


func _settings() -> Dictionary:
	var rows := PackedInt64Array(_roster.retuned.keys())
	_roster.retuned.clear()
	var paused := PackedByteArray()
	for row in rows:
		paused.append(int(not _roster.records[row].running))
	var table := {"row": rows, "paused": paused}
	for figure in FIGURES:
		var values := PackedFloat64Array()
		for row in rows:
			values.append(_roster.records[row].profile.get(figure))
		table[String(figure)] = values
	return table


func _orders() -> Dictionary:
	var rows := PackedInt64Array(_roster.reordered.keys())
	rows = rows.slice(0, maxi(MIN_ORDERS, rows.size() >> 2))
	var ids := PackedInt64Array()
	var trips := PackedInt64Array()
	var kinds := PackedInt64Array()
	var paces := PackedInt64Array()
	var nearest := PackedByteArray()
	var goals := PackedVector3Array()
	var arrivals := PackedFloat64Array()
	var seconds := PackedFloat64Array()
	var none := DaisyOrder.new()
	for row in rows:
		_roster.reordered.erase(row)
		var record := _roster.records[row]
		var order := record.order if record.order else none
		if order._is_tracking():
			_tracking[row] = order
		_poses.report(row)
		ids.append(order._id)
		trips.append(record.trip)
		kinds.append(order._kind)
		paces.append(order.pace)
		nearest.append(int(order.accept_nearest))
		goals.append(order._goal())
		arrivals.append(order.arrival_distance)
		seconds.append(order._seconds - (record.own_time(_roster.now) - record.ordered_at))
	return {
		"row": rows,
		"order": ids,
		"trip": trips,
		"kind": kinds,
		"pace": paces,
		"nearest": nearest,
		"goal": goals,
		"arrival": arrivals,
		"seconds": seconds,
	}


func _goals(reporting: PackedInt64Array) -> Dictionary:
	var rows := PackedInt64Array()
	var positions := PackedVector3Array()
	for row in reporting:
		var order: DaisyOrder = _tracking.get(row)
		if order and order._outcome == DaisyOrder.PENDING:
			rows.append(row)
			positions.append(order._goal())
		elif order:
			_tracking.erase(row)
	return {"row": rows, "position": positions}
