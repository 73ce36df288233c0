extends RefCounted
## One tick of the addon: apply the reply, move, emit signals, answer queries, send the frame.

const Bridge := preload("bridge/bridge.gd")
const FrameBuilder := preload("frame_builder.gd")
const Ledger := preload("ledger.gd")
const Motion := preload("motion/motion.gd")
const Mover := preload("motion/mover.gd")
const PathFinder := preload("space/path_finder.gd")
const Record := preload("record.gd")
const Roster := preload("roster.gd")
const Settings := preload("settings.gd")
const Wire := preload("bridge/wire.gd")

const STUCK_REASONS := {
	Wire.Event.NO_PATH: &"no_path",
	Wire.Event.BLOCKED: &"blocked",
	Wire.Event.TARGET_LOST: &"target_lost",
	Wire.Event.INVALID_POSITION: &"invalid_position",
}

## The autoload's core. Nodes reach it here, because an autoload's name does not always resolve.
static var current: RefCounted

var roster := Roster.new()
var motion := Motion.new()
var ledger := Ledger.new(roster, motion)
var bridge: Bridge
var paths: PathFinder
## Microseconds that the server has worked, in all.
var python_usec := 0

var _frames := FrameBuilder.new(roster, motion.poses)
var _unsent_time := 0.0


func _init() -> void:
	var lockstep: bool = Settings.read(Settings.LOCKSTEP)
	bridge = Bridge.new(lockstep)
	paths = PathFinder.new(lockstep, ceili(Settings.read(Settings.PATHS_PER_TICK)))
	bridge.connected.connect(_start_over)


func stop() -> void:
	paths.stop()
	bridge.stop()


func tick(delta: float) -> void:
	var reply := bridge.receive()
	if reply:
		_apply(reply)
	roster.now += delta
	_unsent_time += delta
	motion.advance(delta)
	if bridge.state == Bridge.State.OFF:
		_fail_orders()
	ledger.flush()
	paths.update()
	if bridge.can_send():
		var frame := _frames.build(_unsent_time)
		paths.add_to(frame)
		bridge.send(frame)
		_unsent_time = 0.0


func leave(record: Record) -> void:
	ledger.end(record, DaisyOrder.CANCELLED, &"left_tree")
	if record.row >= 0:
		set_body(record, null)
		roster.remove(record)
		refresh(record)


func set_body(record: Record, body: Node3D) -> void:
	if record.mover:
		motion.halt(record.mover)
		motion.set_active(record.mover, false)
	record.mover = Mover.new(record.row, record.npc, body) if body else null
	motion.poses.set_anchor(record.row, record.mover.anchor if body else null)
	if record.order:
		record.note_order()
	refresh(record)


## After a change to its profile, its pausing or whether it lives.
func refresh(record: Record) -> void:
	record.set_running(record.row >= 0 and record.npc.can_process(), roster.now)
	roster.note_settings(record)
	if record.mover:
		record.mover.profile = record.profile
		motion.set_active(record.mover, record.running and not record.dead)


func _start_over() -> void:
	paths.forget()
	roster.start_over()
	motion.poses.forget_routes()


func _fail_orders() -> void:
	for record in roster.records:
		if record and record.order:
			ledger.settle(record, DaisyOrder.STUCK, &"no_server")


func _apply(reply: Dictionary) -> void:
	python_usec += reply.usec
	if reply.has("motions"):
		_apply_motions(reply.motions, reply.points.point if reply.has("points") else [])
	if reply.has("events"):
		_apply_events(reply.events)
	if reply.has("queries"):
		var queries: Dictionary = reply.queries
		for index: int in queries.row.size():
			var record := roster.at(queries.row[index])
			if record and record.mover and record.trip != 0:
				paths.ask(record.mover, queries.ticket[index], queries.goal[index])


func _apply_motions(motions: Dictionary, points: PackedVector3Array) -> void:
	var end := 0
	for index: int in motions.row.size():
		var count: int = motions.count[index]
		end += maxi(count, 0)
		var record := roster.at(motions.row[index])
		if record == null or record.mover == null or record.trip != motions.trip[index]:
			continue
		if count == 0:
			motion.halt(record.mover)
		elif count == Wire.KEEP_ROUTE:
			motion.set_speed(record.mover, motions.speed[index])
		else:
			var route := points.slice(end - count, end)
			motion.walk(record.mover, route, motions.route[index], motions.speed[index])


func _apply_events(events: Dictionary) -> void:
	for index: int in events.row.size():
		var record := roster.at(events.row[index])
		if record == null or record.order == null or record.order._id != events.order[index]:
			continue  # news of an order that has been superseded
		var event: int = events.event[index]
		if event == Wire.Event.REPATHED:
			ledger.announce(record, &"order_repathed", record.order)
		elif event == Wire.Event.DONE:
			ledger.settle(record, DaisyOrder.COMPLETED, &"")
		else:
			if event == Wire.Event.INVALID_POSITION:
				_explain_position(record)
			ledger.settle(record, DaisyOrder.STUCK, STUCK_REASONS[event])


func _explain_position(record: Record) -> void:
	var cause := "its position is not finite. Put it somewhere real first"
	if record.mover == null:
		cause = "its body is not in the tree. Add it, or set Body to another node"
	push_error("Daisy: %s cannot carry out %s: %s." % [record.npc.name, record.order, cause])
