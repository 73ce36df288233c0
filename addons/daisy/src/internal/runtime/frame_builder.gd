extends RefCounted
## Gathers the changes that the server has not been sent yet into the tables of a frame.

const Characters := preload("characters.gd")
const Colliders := preload("../engine/colliders.gd")
const FlightHeights := preload("../motion/flight_heights.gd")
const Motion := preload("../motion/motion.gd")
const OrderRecord := preload("order_record.gd")
const Roster := preload("roster.gd")
const Schema := preload("../protocol/schema.gd")
const Spatial := preload("../engine/spatial.gd")
const Tables := preload("../protocol/tables.gd")
const Traits := preload("../perception/traits.gd")

## Many orders at once are spread over frames, oldest first. Each frame takes an eighth of them, or
## at least this many.
const MIN_ORDERS := 128
const HIGHEST_JUMP := 8.0  # metres

var _roster: Roster
var _motion: Motion
var _traits: Traits
var _tracking: Dictionary[int, OrderRecord] = {}  # by row, orders whose goal is a node or a gaze


func _init(roster: Roster, motion: Motion, traits: Traits) -> void:
	_traits = traits
	_roster = roster
	_motion = motion


## Returns a frame with only the rows that have gone, new settings and clock corrections.
func begin(dt: float) -> Dictionary:
	var frame := {"dt": dt, "rows": _roster.records.size()}
	if _roster.gone:
		Tables.open(frame, "gone").row.append_array(_roster.gone.keys())
		_roster.gone.clear()
	if _roster.retuned:
		frame.settings = _settings()
	_roster.added.clear()
	if _roster.pause_changes:
		frame.clock_corrections = _clock_corrections()
	return frame


## Without [param takes_turns], only the poses that cannot wait for their turn are added.
func build(dt: float, takes_turns: bool) -> Dictionary:
	var frame := begin(dt)
	if _roster.reordered:
		frame.orders = _orders()
	_motion.rigid_movers.add_to(frame)
	if _roster.hurt:
		Tables.open(frame, "hurt").row.append_array(_roster.hurt.keys())
		_roster.hurt.clear()
	var poses := _motion.poses.take_due(dt, takes_turns)
	if poses:
		frame.poses = poses
		if _tracking:
			frame.goals = _goals(poses.row)
	return frame


func _settings() -> Dictionary:
	var table := Tables.blank("settings")
	var rows: PackedInt64Array = table.row
	rows.append_array(_roster.retuned.keys())
	_roster.retuned.clear()
	var paused: PackedByteArray = table.paused
	for row in rows:
		paused.append(int(_roster.records[row].is_down() or not _roster.records[row].running))
	for setting in Schema.MOVEMENT_SETTINGS:
		var values: PackedFloat64Array = table[setting]
		for row in rows:
			values.append(_roster.records[row].profile.get(setting))
	return table


## Corrects the clocks of rows that were paused or resumed. The server counts a frame's whole step
## as running or as paused, by what it was last told.
func _clock_corrections() -> Dictionary:
	var now := _roster.now
	var table := Tables.blank("clock_corrections")
	table.row.append_array(_roster.pause_changes.keys())
	for row: int in table.row:
		var change := _roster.pause_changes[row]
		var assumed: float = change.own_time + (now - change.time if change.was_running else 0.0)
		table.seconds.append(_roster.members[row].own_time(now) - assumed)
	_roster.pause_changes.clear()
	return table


func _orders() -> Dictionary:
	var rows := PackedInt64Array(_roster.reordered.keys())
	rows = rows.slice(0, maxi(MIN_ORDERS, rows.size() >> 3))
	var table := Tables.blank("orders")
	table.row = rows
	var ids: PackedInt64Array = table.order
	var trips: PackedInt64Array = table.trip
	var kinds: PackedInt64Array = table.kind
	var paces: PackedInt64Array = table.pace
	var stances: PackedInt64Array = table.stance
	var girths: PackedFloat64Array = table.girth
	var offsets: PackedFloat64Array = table.offset
	var nearest: PackedByteArray = table.nearest
	var goals: PackedVector3Array = table.goal
	var arrivals: PackedFloat64Array = table.arrival
	var seconds: PackedFloat64Array = table.seconds
	var spent: PackedFloat64Array = table.spent
	var tickets: PackedInt64Array = table.ticket
	var none := OrderRecord.new()
	for row in rows:
		_roster.reordered.erase(row)
		var record := _roster.records[row]
		var order := record.order if record.order else none
		if not order.is_turning:
			_motion.set_gaze(record.mover, order.get_gaze(), order.get_gaze_pin())
		var turns := order.flags & OrderRecord.Flag.TURNS != 0
		var is_tracked := turns or order.is_tracking() or order.is_carried()
		if is_tracked:
			_tracking[row] = order
		_motion.set_attentive(record.mover, is_tracked)
		if record.order and record.is_crouching != (order.get_stance() == DaisyOrder.STANCE_CROUCH):
			record.is_crouching = not record.is_crouching
			_traits.note(record)
		_motion.poses.report(row)
		ids.append(order.id)
		trips.append(record.trip)
		kinds.append(order.kind)
		paces.append(order.pace)
		stances.append(order.stance)
		offsets.append(order.get_goal_offset())
		girths.append(Characters.radius_of(order.get_target()) if offsets[-1] == 0.0 else 0.0)
		nearest.append(int(order.accept_nearest))
		if record.mover and record.profile.flies:
			record.mover.stays_low = order.flags & OrderRecord.Flag.TOUCHES != 0
			goals.append(_grounded_goal(record.mover, order))
		else:
			goals.append(order.get_goal())
		arrivals.append(order.arrival_distance)
		seconds.append(order.seconds)
		tickets.append(order.ticket)
		spent.append(record.time_spent(_roster.now))
	return table


func _goals(reporting: PackedInt64Array) -> Dictionary:
	var table := Tables.blank("goals")
	var rows: PackedInt64Array = table.row
	var positions: PackedVector3Array = table.position
	var clear: PackedByteArray = table.in_line
	var aims: PackedFloat64Array = table.aim
	for row in reporting:
		var order: OrderRecord = _tracking.get(row)
		if order and order.outcome == DaisyOrder.PENDING:
			rows.append(row)
			var mover := _roster.records[row].mover
			positions.append(_grounded_goal(mover, order))
			var is_real := mover != null and positions[-1].is_finite()
			clear.append(int(is_real and _has_clear_line(mover, order)))
			aims.append(_aim(mover, order) if is_real else 180.0)
		elif order:
			_tracking.erase(row)
			if _roster.records[row] and _roster.records[row].order == null:
				_motion.set_attentive(_roster.records[row].mover, false)
	return table


## Returns the order's goal. A leader or a chased character in mid-jump counts as standing on the
## ground under it, and a flier's goal is brought within its range of heights.
func _grounded_goal(mover: Motion.Mover, order: OrderRecord) -> Vector3:
	var goal := order.get_goal()
	var walks_to := order.flags & (OrderRecord.Flag.MOVES | OrderRecord.Flag.TOUCHES)
	if mover and walks_to == OrderRecord.Flag.MOVES and FlightHeights.applies_to(mover):
		return FlightHeights.fit_goal(mover, goal)
	var is_chase := (
		walks_to == OrderRecord.Flag.MOVES and Colliders.is_character(order.get_target())
	)
	if not (is_chase or order.flags & OrderRecord.Flag.KEEPS_UP != 0):
		return goal
	if mover == null or mover.profile.flies or not goal.is_finite():
		return goal
	return mover.probe().ray(goal + Vector3.UP * 0.1, goal + Vector3.DOWN * HIGHEST_JUMP).get(
		"position", goal
	)


func _has_clear_line(mover: Motion.Mover, order: OrderRecord) -> bool:
	var feet := mover.get_feet()
	if order.flags & OrderRecord.Flag.TOUCHES != 0 and not order.is_tracking():
		var is_person := order.has_subject  # the goal is a character's last known position
		return (
			not is_person
			or mover.can_reach(feet, order.get_goal() + Vector3.UP, order.get_target())
		)
	var target := order.get_line_target()
	return target == null or mover.can_touch(feet, target)


func _aim(mover: Motion.Mover, order: OrderRecord) -> float:
	var place: Vector3 = (
		Spatial.position_of(order.get_target()) if order.is_tracking() else order.get_goal()
	)
	var direction := (place - mover.get_feet()) * Vector3(1, 0, 1)
	return absf(rad_to_deg(mover.angle_to(direction))) if direction.length() > 0.01 else 0.0
