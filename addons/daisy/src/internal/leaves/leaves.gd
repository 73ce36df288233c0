extends RefCounted
## The system that runs GDScript actions and checks GDScript conditions for behaviours.

const Bindings := preload("../scripting/bindings.gd")
const Catalogue := preload("catalogue.gd")
const Core := preload("../runtime/core.gd")
const Messages := preload("../protocol/messages.gd")
const NpcLeaves := preload("npc_leaves.gd")
const NpcRecord := preload("../runtime/npc_record.gd")

const Enter := Messages.ToAddon.EnterLeaf
const ToAddon := Messages.ToAddon
const ToServer := Messages.ToServer

## Seconds between two checks of an NPC's conditions, by its tier.
const CHECK_INTERVALS: PackedFloat64Array = [0.0, 0.1, 0.1, 0.5, 1.0]

var _bindings: Bindings
var _ledger: Core.Ledger
var _classes := Catalogue.list_classes()
var _npcs: Dictionary[RefCounted, NpcLeaves] = {}  # by record
var _messages: Array[Array] = []  # each is a record and a message
var _reported: Dictionary[String, bool] = {}


func _init(core: Core) -> void:
	_bindings = core.bindings
	_ledger = core.ledger
	_bindings.renewing.connect(release)
	core.game_calls.returned.connect(_on_call_returned)


func take_message(record: NpcRecord, message: Array) -> void:
	_messages.append([record, message])


func flush() -> void:
	for leaves: NpcLeaves in _npcs.values():
		if leaves.binding != leaves.record.script_state.binding:
			release(leaves.record)
	if _messages:
		_read_messages()
	for leaves: NpcLeaves in _npcs.values():
		if leaves.runs.is_empty():
			continue
		if leaves.record.is_down() or leaves.record.is_borrowed():
			for ticket: int in leaves.runs.keys():
				leaves.interrupt(ticket)
				_answer(ticket, NpcLeaves.Result.INTERRUPTED, "")
		elif leaves.record.running and not _ledger.roster.is_held:
			leaves.tick(_ledger.roster.delta)


## Checks the conditions last of all, so that they see what this tick's actions and signals did.
func prepare() -> void:
	var roster := _ledger.roster
	for leaves: NpcLeaves in _npcs.values():
		var record := leaves.record
		if leaves.watch_ticket == 0 or record.row < 0 or not record.running or record.is_down():
			continue
		var state := record.script_state
		var now := record.own_time(roster.now)
		if now >= leaves.check_at or state.board._unsent or state.events.has_any():
			leaves.check_at = now + CHECK_INTERVALS[record.tier] - 0.001
			var answers := leaves.check()
			if answers:
				_bindings.write(ToServer.make_watched(record.row, leaves.watch_ticket, answers))


func release(record: RefCounted) -> void:
	var leaves: NpcLeaves = _npcs.get(record)
	_npcs.erase(record)
	if leaves:
		leaves.release()


func start_over() -> void:
	_messages.clear()
	for record: RefCounted in _npcs.keys():
		release(record)


func do_without_server() -> void:
	start_over()


func stop() -> void:
	start_over()


## The exits come first, so that an action can take over what the one before it has held.
func _read_messages() -> void:
	var messages := _messages
	var ended: Dictionary[int, bool] = {}
	_messages = []
	for pair in messages:
		if pair[1][0] == ToAddon.EXIT_LEAF:
			var ticket := int(pair[1][ToAddon.ExitLeaf.TICKET])
			ended[ticket] = true
			if _npcs.has(pair[0]):
				_npcs[pair[0]].interrupt(ticket)
	for pair in messages:
		var record: NpcRecord = pair[0]
		var message: Array = pair[1]
		if record.row < 0 or record.script_state.binding != int(message[ToAddon.Header.BINDING]):
			continue
		if message[0] == ToAddon.WATCH:
			_watch(_leaves_of(record), message)
		elif message[0] == ToAddon.ENTER_LEAF and not ended.has(int(message[Enter.TICKET])):
			_enter(record, message)


func _enter(record: NpcRecord, message: Array) -> void:
	var run := NpcLeaves.Run.new()
	run.ticket = int(message[Enter.TICKET])
	run.command = int(message[Enter.COMMAND])
	run.where = message[Enter.WHERE]
	if record.is_down() or record.is_borrowed():
		_answer(run.ticket, NpcLeaves.Result.INTERRUPTED, "")
		return
	var settings: Dictionary = _bindings.values.decode(message[Enter.SETTINGS])
	_leaves_of(record).enter(
		run, int(message[Enter.SLOT]), _script_of(message[Enter.LEAF]), settings
	)


func _watch(leaves: NpcLeaves, message: Array) -> void:
	leaves.watch(int(message[ToAddon.Watch.TICKET]))
	for change: Array in message[ToAddon.Watch.CHANGES]:
		var settings: Variant = _bindings.values.decode(change[2])
		leaves.set_condition(int(change[0]), _script_of(change[1]), settings, change[3])


func _leaves_of(record: NpcRecord) -> NpcLeaves:
	if not _npcs.has(record):
		_npcs[record] = NpcLeaves.new(record, _ledger)
		_npcs[record].answered.connect(_answer)
		_npcs[record].faulted.connect(_report)
	return _npcs[record]


func _script_of(leaf: StringName) -> Script:
	if not _classes[leaf].has("script"):
		_classes[leaf]["script"] = load(_classes[leaf].path)
	return _classes[leaf]["script"]


func _answer(ticket: int, result: int, why: String) -> void:
	_bindings.write(ToServer.make_returned(ticket, [result, why]))


func _report(text: String) -> void:
	if not _reported.has(text) and _reported.size() < 1000:
		_reported[text] = true
		push_error("Daisy: " + text)


func _on_call_returned(npc: Node) -> void:
	if _npcs.has(npc._record):
		_npcs[npc._record].check_at = 0.0
