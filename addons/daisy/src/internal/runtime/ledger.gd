extends RefCounted
## The one place where orders are accepted and ended, and the queue of signals that say so.

## An order has got stuck. The mover still has its route at this point.
signal got_stuck(record: NpcRecord, order: OrderRecord)
## The NPC has an order that attacks.
signal took_aim(record: NpcRecord)
## Game code has given an order.
signal game_ordered

const Member := preload("member.gd")
const Motion := preload("../motion/motion.gd")
const NpcRecord := preload("npc_record.gd")
const OrderRecord := preload("order_record.gd")
const Roster := preload("roster.gd")
const Spatial := preload("../engine/spatial.gd")

## Seconds after which a move that replaces a move tries a refused link again.
const RETRY_LINKS_AFTER := 10.0
const TELL_TARGET := &"daisy_interacted"

## The ended orders that scripts have not been told of yet, each as an NPC's record and an order.
var outcomes: Array[Array] = []
var roster: Roster
var motion: Motion

var _last_id := 0
## The queued signals in order: a member for each of its unsent signals, or an order that is to emit
## `finished`.
var _queue := []


func _init(its_roster: Roster, its_motion: Motion) -> void:
	roster = its_roster
	motion = its_motion


func accept(record: NpcRecord, handle: DaisyOrder) -> void:
	var order := handle._record
	if order.command == 0:
		order.command = record.leaf_command
	_last_id += 1
	var trip := _last_id if order.flags & OrderRecord.Flag.MOVES else 0
	if record.order:
		if trip != 0 and record.trip != 0:
			trip = record.trip  # the NPC walks on until the new route takes over a few ticks later
		else:
			motion.halt(record.mover, order.command != 0)
		_close(record, DaisyOrder.CANCELLED, &"replaced")
	if record.mover and record.mover.refused_links:
		motion.crossings.forgive(record.mover, 0.0 if trip == _last_id else RETRY_LINKS_AFTER)
	if order.flags & OrderRecord.Flag.TOUCHES != 0 and order.is_tracking():
		order.stand_point = Spatial.as_placed(order.get_target().get_node_or_null(^"StandPoint"))
	order.id = _last_id
	order.is_2d = record.is_2d
	order.on_changed = _on_order_changed.bind(record)
	record.order_handle = handle
	record.order = order
	record.trip = trip
	record.state = NpcRecord.State.EXECUTING
	record.ordered_at = 0.0 if trip != 0 else record.own_time(roster.now)
	record.note_order()
	if order.command == 0:
		game_ordered.emit()
	if record.script_state and order.command == 0:
		roster.reassign(record)
	announce(record, &"order_started", handle)
	if order.is_attacking():
		took_aim.emit(record)


## Ends the current order, if there is one, and has the server forget it. If game code gave the
## order, the NPC stops at once.
func end(record: NpcRecord, outcome: int, reason: StringName) -> void:
	if record.order:
		motion.halt(record.mover, record.order.command != 0)
		settle(record, outcome, reason)
		record.note_order()


## Ends the current order without telling the server, as when the server has reported the end.
func settle(record: NpcRecord, outcome: int, reason: StringName) -> void:
	_close(record, outcome, reason)
	motion.halt(record.mover, true)


func announce(member: Member, signal_name: StringName, subject: Variant = null) -> void:
	var unsent := member.unsent
	unsent.append(signal_name)
	unsent.append(subject)
	_queue.append(member)


## Emits the queued signals. Those that the handlers cause wait for the next call.
func flush() -> void:
	if _queue.is_empty():
		return
	var entries := _queue
	_queue = []
	for entry: RefCounted in entries:
		if entry is DaisyOrder:
			entry.finished.emit()
		else:
			_emit_next(entry)


## Emits the queued signals of an NPC that is being freed, and so cannot emit them later.
func flush_one(record: NpcRecord) -> void:
	while not record.unsent.is_empty():
		_emit_next(record)


func _emit_next(record: Member) -> void:
	var unsent := record.unsent
	if unsent.is_empty():
		return
	var signal_name: StringName = unsent.pop_front()
	var subject: Variant = unsent.pop_front()
	if subject == null:
		record.node.emit_signal(signal_name)
	elif signal_name == &"order_stuck":
		record.node.emit_signal(signal_name, subject, subject.reason)
	elif signal_name == &"announced":
		record.node.emit_signal(
			signal_name,
			subject[0],
			(
				subject[1]
				if typeof(subject[1]) != TYPE_OBJECT or is_instance_valid(subject[1])
				else null
			)
		)
	elif signal_name == TELL_TARGET:
		var target: Node = subject._record.get_target()
		if target and target.has_method(TELL_TARGET):
			target.call(TELL_TARGET, record.node, subject.action)
	else:
		record.node.emit_signal(signal_name, subject)


func _close(record: NpcRecord, outcome: int, reason: StringName) -> void:
	var order := record.order
	var handle := record.order_handle
	record.order = null
	record.order_handle = null
	record.trip = 0
	order.on_changed = Callable()
	record.stance = order.get_stance()
	motion.set_gaze(record.mover, null)
	if record.mover:
		record.mover.stays_low = false
	order.outcome = outcome as OrderRecord.Outcome
	order.reason = reason
	if record.script_state:
		record.script_state.add_ending(order)
	if record.script_state and record.script_state.binding != 0:
		if order.command != 0 or record.has_script():
			outcomes.append([record, order])
		if order.command == 0:
			roster.reassign(record)
	match outcome:
		DaisyOrder.COMPLETED:
			record.state = NpcRecord.State.DONE
			if order.is_channelling:
				announce(record, TELL_TARGET, handle)
			announce(record, &"order_completed", handle)
		DaisyOrder.STUCK:
			record.state = NpcRecord.State.STUCK
			got_stuck.emit(record, order)
			announce(record, &"order_stuck", handle)
		DaisyOrder.CANCELLED:
			record.state = NpcRecord.State.IDLE
			announce(record, &"order_cancelled", handle)
	_queue.append(handle)


func _on_order_changed(record: NpcRecord) -> void:
	record.note_order()
	if record.order.is_attacking():
		took_aim.emit(record)
