extends RefCounted
## One tick of the addon: apply the reply, move, emit signals, answer queries, send the frame.

const Bridge := preload("bridge/bridge.gd")
const Briefing := preload("command/briefing.gd")
const Dispatch := preload("command/dispatch.gd")
const FrameBuilder := preload("frame_builder.gd")
const Ledger := preload("ledger.gd")
const Maps := preload("space/maps.gd")
const Member := preload("member.gd")
const Motion := preload("motion/motion.gd")
const Mover := preload("motion/mover.gd")
const PathFinder := preload("space/path_finder.gd")
const Record := preload("record.gd")
const ReplyReader := preload("reply_reader.gd")
const Roster := preload("roster.gd")
const Senses := preload("senses/senses.gd")
const Settings := preload("settings.gd")

## Entries of a frame that are not tables.
const SCALARS := 5

## The autoload's core. Nodes reach it here, because an autoload's name does not always resolve.
static var current: RefCounted

var roster := Roster.new()
var motion := Motion.new()
var ledger := Ledger.new(roster, motion)
var lockstep: bool = Settings.read(Settings.LOCKSTEP)
var bridge := Bridge.new(lockstep)
var maps := Maps.new(lockstep)
var paths := PathFinder.new(lockstep, ceili(Settings.read(Settings.PATHS_PER_TICK)), maps)
var senses := Senses.new(roster, ledger, paths)
var briefing := Briefing.new(roster, ledger, senses)
## Microseconds that the server has worked, in all.
var python_usec := 0

var _frames := FrameBuilder.new(roster, motion, senses.traits)
var _replies := ReplyReader.new(roster, ledger, motion, paths)
var _dispatch := Dispatch.new(roster, ledger, paths, briefing)
var _unsent_time := 0.0
var _unbuilt_time := 0.0
var _rest := 0.0  # seconds after a frame for which the server wants none without tables
var _sleepers: Dictionary[Record, float] = {}  # with the own time at which each comes round


func _init() -> void:
	motion.crossings.reached.connect(_on_link_reached)
	bridge.connected.connect(_start_over)


func stop() -> void:
	paths.stop()
	senses.caster.forget()
	bridge.stop()


func tick(delta: float) -> void:
	var reply := bridge.receive()
	if reply:
		python_usec += reply.usec
		_rest = reply.rest_usec / 1e6
		_replies.apply(reply)
		senses.apply(reply)
		_dispatch.apply(reply)
	roster.now += delta
	_unsent_time += delta
	_unbuilt_time += delta
	motion.advance(delta)
	if bridge.state == Bridge.State.OFF:
		_fail_orders()
	if _sleepers:
		_wake_sleepers()
	ledger.flush()
	_dispatch.flush()
	paths.update()
	senses.cast_rays()
	if bridge.can_send():
		_exchange(delta)


func leave(record: Record) -> void:
	ledger.end(record, DaisyOrder.CANCELLED, &"left_tree")
	if record.row >= 0:
		set_body(record, null)
		briefing.forget(record)
		senses.leave(record)
		refresh(record)


func set_body(record: Record, body: Node3D) -> void:
	if record.mover:
		motion.halt(record.mover)
		motion.crossings.forget(record.mover)
		motion.set_active(record.mover, false)
		record.mover.is_retired = true
	record.mover = Mover.new(record.row, record.node, body, record.is_manual) if body else null
	motion.poses.set_anchor(record.row, record.mover.anchor if body else null)
	senses.set_body(record, body, record.mover.anchor if body else null)
	if record.order:
		record.note_order()
	refresh(record)


## [param seconds] is how long it stays unconscious.
func set_condition(record: Record, condition: Member.Condition, seconds := INF) -> void:
	_sleepers.erase(record)
	if seconds < INF:
		_sleepers[record] = record.own_time(roster.now) + seconds
	if record.condition == Member.Condition.UNCONSCIOUS and condition == Member.Condition.AWAKE:
		ledger.announce(record, &"woke")
	senses.set_condition(record, condition)
	refresh(record)


## After a change to its profile, its pausing or whether it lives.
func refresh(record: Record) -> void:
	record.set_running(record.row >= 0 and record.node.can_process(), roster.now)
	roster.note_settings(record)
	senses.traits.note(record)
	if record.mover:
		record.mover.profile = record.profile
		if record.is_down():
			motion.crossings.forget(record.mover)
		elif record.profile.avoidance:  # it may be pushed aside before it has ever searched
			maps.assign(record.mover)
		motion.set_active(record.mover, record.running and not record.is_down())


func _exchange(delta: float) -> void:
	var frame := _frames.build(_unbuilt_time)
	_unbuilt_time = 0.0
	paths.add_to(frame)
	senses.add_to(frame, delta)
	briefing.add_to(frame)
	if frame.size() > SCALARS or _unsent_time >= _rest - 0.0001:
		frame.dt = _unsent_time
		_unsent_time = 0.0
		bridge.send(frame)


func _start_over() -> void:
	paths.forget()
	roster.start_over()
	motion.poses.forget_routes()
	senses.start_over()
	briefing.start_over()
	_dispatch.calls.start_over()


func _wake_sleepers() -> void:
	for record: Record in _sleepers.keys():
		if record.own_time(roster.now) >= _sleepers[record]:
			set_condition(record, Member.Condition.AWAKE)


func _fail_orders() -> void:
	for record in roster.records:
		if record and record.order:
			ledger.settle(record, DaisyOrder.STUCK, &"no_server")
	ledger.outcomes.clear()
	roster.reassigned.clear()


func _on_link_reached(mover: Mover) -> void:
	var record := roster.records[mover.row]
	if record.node.has_connections(&"link_reached"):
		ledger.announce(record, &"link_reached", mover.link)
	else:
		motion.crossings.finish(mover, true)
