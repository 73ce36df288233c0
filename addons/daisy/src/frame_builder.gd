extends RefCounted
## Gathers what the server has yet to hear into the tables of a frame.

const Ledger := preload("ledger.gd")
const Motion := preload("motion/motion.gd")
const Record := preload("record.gd")
const Roster := preload("roster.gd")

## Game seconds in which every NPC with an order reports its position once.
const REPORT_PERIOD := 0.2
const FIGURES: Array[StringName] = [
	&"walk_speed",
	&"run_speed",
	&"arrival_distance",
	&"arrival_height",
	&"stuck_distance",
	&"stuck_time",
]

var _roster: Roster
var _ledger: Ledger
var _motion: Motion
var _next_row := 0
var _rows_owed := 0.0
var _known_rows := 0  # how many rows the server has been told of


func _init(roster: Roster, ledger: Ledger, motion: Motion) -> void:
	_roster = roster
	_ledger = ledger
	_motion = motion


func start_over() -> void:
	_known_rows = 0
	_roster.start_over()


func build(dt: float) -> Dictionary:
	var frame := {"dt": dt}
	if _roster.retuned:
		frame.settings = _settings()
	if _roster.gone:
		# One that came and went between two frames may have had a row that the server lacks.
		var rows := _roster.gone.keys().filter(func(row: int) -> bool: return row < _known_rows)
		frame.gone = {"row": PackedInt64Array(rows)}
		_roster.gone.clear()
	_add_poses(frame, _rows_due(dt))
	if _roster.reordered:
		frame.orders = _orders()
	return frame


func _settings() -> Dictionary:
	var rows := PackedInt64Array(_roster.retuned.keys())
	_roster.retuned.clear()
	var paused := PackedByteArray()
	for row in rows:
		paused.append(int(not _roster.records[row].running))
		_known_rows = maxi(_known_rows, row + 1)
	var table := {"row": rows, "paused": paused}
	for figure in FIGURES:
		var values := PackedFloat64Array()
		for row in rows:
			values.append(_roster.records[row].profile.get(figure))
		table[String(figure)] = values
	return table


func _orders() -> Dictionary:
	var rows := PackedInt64Array(_roster.reordered.keys())
	_roster.reordered.clear()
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
		var record := _roster.records[row]
		var order := record.order if record.order else none
		var goal := order._goal()
		ids.append(order._id)
		trips.append(record.trip)
		kinds.append(order._kind)
		paces.append(order.pace)
		nearest.append(int(order.accept_nearest))
		goals.append(goal if goal.is_finite() else Vector3.ZERO)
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


## The next share of all rows in turn, and those with news.
func _rows_due(dt: float) -> PackedInt64Array:
	var total := _roster.records.size()
	_rows_owed = minf(_rows_owed + total * dt / REPORT_PERIOD, total)
	var count := int(_rows_owed)
	_rows_owed -= count
	var first := _next_row
	var rows := PackedInt64Array(range(first, mini(first + count, total)))
	if count > 0:
		rows.append_array(range(first + count - total))
		_next_row = (first + count) % total
	_motion.finished.merge(_roster.reordered)
	for row in _motion.finished:
		if posmod(row - first, total) >= count:
			rows.append(row)
	_motion.finished.clear()
	return rows


func _add_poses(frame: Dictionary, due: PackedInt64Array) -> void:
	var records := _roster.records
	var rows := PackedInt64Array()
	var positions := PackedVector3Array()
	var routes := PackedInt64Array()
	var cursors := PackedInt64Array()
	for row in due:
		var record := records[row]
		if record == null or record.trip == 0:
			continue
		var mover := record.mover
		var position := mover.anchor.global_position if mover else Vector3.INF
		if not position.is_finite():
			_reject_position(record)
			continue
		rows.append(row)
		positions.append(position)
		routes.append(mover.route_id)
		cursors.append(mover.cursor)
		if record.order._is_tracking():
			_add_goal(frame, row, record.order._goal())
	if rows:
		frame.poses = {"row": rows, "position": positions, "route": routes, "cursor": cursors}


func _add_goal(frame: Dictionary, row: int, goal: Vector3) -> void:
	if not frame.has("goals"):
		frame.goals = {
			"row": PackedInt64Array(), "position": PackedVector3Array(), "lost": PackedByteArray()
		}
	frame.goals.row.append(row)
	frame.goals.position.append(goal if goal.is_finite() else Vector3.ZERO)
	frame.goals.lost.append(int(not goal.is_finite()))


func _reject_position(record: Record) -> void:
	push_error(
		(
			"Daisy: %s cannot carry out %s: %s."
			% [
				record.npc.name,
				record.order,
				(
					"its position is not finite. Put it somewhere real first"
					if record.mover
					else "its body is not in the tree. Add it, or set Body to another node"
				)
			]
		)
	)
	_ledger.end(record, DaisyOrder.STUCK, &"invalid_position")
