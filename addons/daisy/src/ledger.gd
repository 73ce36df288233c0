extends RefCounted
## The one place where orders are accepted and ended, and the queue of signals that say so.

const Motion := preload("motion/motion.gd")
const Record := preload("record.gd")
const Roster := preload("roster.gd")

var _roster: Roster
var _motion: Motion
var _last_id := 0
var _queue: Array[Array] = []  # of [record or null, signal, arguments]


func _init(roster: Roster, motion: Motion) -> void:
	_roster = roster
	_motion = motion


func accept(record: Record, order: DaisyOrder) -> void:
	# From one move to the next it walks on, until the new route takes over a few ticks later.
	var trip := record.trip if order._is_moving() else 0
	if record.order:
		_close(record, DaisyOrder.CANCELLED, &"replaced")
	if trip == 0:
		_motion.halt(record.mover)
	_last_id += 1
	order._id = _last_id
	order._adjusted.connect(_roster.note_order.bind(record))
	record.order = order
	record.trip = _last_id if trip == 0 and order._is_moving() else trip
	record.state = Record.State.EXECUTING
	record.ordered_at = record.own_time(_roster.now)
	_roster.note_order(record)
	announce(record, &"order_started", [order])


## Ends the current order, if there is one, and has the server forget it.
func end(record: Record, outcome: int, reason: StringName) -> void:
	if record.order:
		settle(record, outcome, reason)
		_roster.note_order(record)


## Ends the current order on the server's word.
func settle(record: Record, outcome: int, reason: StringName) -> void:
	_close(record, outcome, reason)
	_motion.halt(record.mover)


func announce(record: Record, signal_name: StringName, arguments: Array = []) -> void:
	var entry := [record, signal_name, arguments]
	record.unsent.append(entry)
	_queue.append(entry)


## Emits the queued signals. Those that the handlers cause wait for the next call.
func flush() -> void:
	if _queue.is_empty():
		return
	var entries := _queue
	_queue = []
	for entry in entries:
		var record: Record = entry[0]
		if record == null:
			(entry[2][0] as DaisyOrder).finished.emit()
		elif not record.unsent.is_empty():
			_emit_next(record)


## For an NPC that is being freed, and so cannot emit anything later.
func flush_one(record: Record) -> void:
	while not record.unsent.is_empty():
		_emit_next(record)


func _emit_next(record: Record) -> void:
	var entry: Array = record.unsent.pop_front()
	record.npc.emit_signal.callv([entry[1]] + entry[2])


func _close(record: Record, outcome: int, reason: StringName) -> void:
	var order := record.order
	record.order = null
	record.trip = 0
	order._adjusted.disconnect(_roster.note_order)
	order._outcome = outcome
	order._reason = reason
	match outcome:
		DaisyOrder.COMPLETED:
			record.state = Record.State.DONE
			announce(record, &"order_completed", [order])
		DaisyOrder.STUCK:
			record.state = Record.State.STUCK
			announce(record, &"order_stuck", [order, reason])
		DaisyOrder.CANCELLED:
			record.state = Record.State.IDLE
			announce(record, &"order_cancelled", [order])
	_queue.append([null, &"finished", [order]])
