extends RefCounted
## The game's end of the debugger tab. [code]editor/debugger/plugin.gd[/code] is the other.

const Core := preload("../runtime/core.gd")
const DebugQuestion := preload("../protocol/messages.gd").DebugQuestion

const CAPTURE := &"daisy"
const SLOW := 0.25

var _runtime: Node
var _core: Core
var _chosen: Core.NpcRecord
var _is_looking := false  # a view has been requested and has not come yet
var _is_slow := false
var _floor_revision := -1


func _init(runtime: Node, core: Core) -> void:
	_runtime = runtime
	_core = core


func open() -> void:
	EngineDebugger.register_message_capture(CAPTURE, _on_message)
	_core.debug_service.breakpoint_reached.connect(_on_breakpoint_reached)


func close() -> void:
	EngineDebugger.unregister_message_capture(CAPTURE)
	_core.debug_service.breakpoint_reached.disconnect(_on_breakpoint_reached)


## Godot polls the debugger between any two lines of a script, so this may run in the middle of a
## tick, while a system walks through its tables.
func _on_message(message: String, data: Array) -> bool:
	_obey.call_deferred(message, data)
	return true


func _obey(message: String, data: Array) -> void:
	if not _runtime.is_inside_tree():
		return
	match message:
		"look" when not _is_looking:
			_look(data[0], data[1].to_int(), data[2], data[3], data[4])
		"write" when _is(_chosen, data[0].to_int()):
			_write(data[1], data[2], data[3])
		"leave":
			_choose(0)
		"pause":
			_runtime.get_tree().paused = data[0]
		"step":
			_step()
		"slow" when data[0] != _is_slow:
			_is_slow = data[0]
			Engine.time_scale *= SLOW if _is_slow else 1.0 / SLOW
		"overlay":
			_runtime.show_overlay = data[0]
		"rewind":
			_rewind()


func _look(
	words: String, chosen: int, lacks_floor: bool, chart: String, breakpoints: Array
) -> void:
	_choose(chosen)
	_is_looking = true
	_core.debug_service.wants_floor = true
	var plan := _core.debug_service.floor_plan
	var with_floor := lacks_floor or plan.revision != _floor_revision
	_floor_revision = plan.revision
	var question := DebugQuestion.make_view(words, chosen, with_floor, chart, breakpoints)
	var view: Variant = await _core.debug_service.ask(question).answered
	_is_looking = false
	if view == null:
		view = {"problem": "This game has no Daisy server. A multiplayer client never has one."}
	if _runtime.is_inside_tree():
		view.switches = [_runtime.get_tree().paused, _is_slow, _runtime.show_overlay]
		EngineDebugger.send_message("daisy:view", [view])


## Sets a key of the chosen NPC's blackboard, or of its squad's, as the game's own code would.
func _write(is_squads: bool, key: String, value: Variant) -> void:
	var holder: Core.Member = _chosen.commander if is_squads else _chosen
	if holder:
		holder.get_script_state().board.set_value(key, value)


func _on_breakpoint_reached() -> void:
	if _runtime.is_inside_tree():
		_runtime.get_tree().paused = true


func _choose(subject: int) -> void:
	var record: Core.NpcRecord = _chosen if _is(_chosen, subject) else null
	for each in _core.roster.records if record == null and subject != 0 else []:
		record = each if _is(each, subject) else record
	for each: Core.NpcRecord in [_chosen, record] if record != _chosen else []:
		if each:
			each.is_chosen = each == record
			_core.tiers.note_importance(each)
			_core.senses.traits.note(each)
	_chosen = record


## Whether the record is that of the node [param subject]. The id may come from another run, so it
## is only compared and never looked up.
func _is(record: Core.NpcRecord, subject: int) -> bool:
	return record and record.row >= 0 and record.node.get_instance_id() == subject


## Runs one physics tick. `physics_frame` is emitted before any node's tick.
func _step() -> void:
	var tree := _runtime.get_tree()
	await tree.physics_frame
	tree.paused = false
	await tree.physics_frame
	tree.paused = true


func _rewind() -> void:
	_runtime.get_tree().paused = true
	var path := Core.DebugService.full_path("rewind" + Core.DebugService.SUFFIX)
	EngineDebugger.send_message("daisy:rewound", [path, await _runtime._write_recording(path)])
