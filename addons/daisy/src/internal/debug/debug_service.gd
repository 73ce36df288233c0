extends RefCounted
## The debugging tools' connection to the server: questions, recording, and the names that answers
## use. The server's [code]debug/service.py[/code] is the other end.

## A script has failed, and the last minutes have been written to that file.
signal failure_saved(path: String)
## The NPC that is chosen in the editor has reached a breakpoint.
signal breakpoint_reached

const FloorPlan := preload("floor_plan.gd")
const HotReload := preload("hot_reload.gd")
const Ledger := preload("../runtime/ledger.gd")
const Maps := preload("../engine/maps.gd")
const Messages := preload("../protocol/messages.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const OrderRecord := preload("../runtime/order_record.gd")
const PhysicsThread := preload("../engine/physics_thread.gd")
const Schema := preload("../protocol/schema.gd")
const Senses := preload("../perception/senses.gd")
const Settings := preload("../../settings.gd")
const Tables := preload("../protocol/tables.gd")

const DebugNote := Messages.DebugNote
const DebugNotice := Messages.DebugNotice
const DebugQuestion := Messages.DebugQuestion
const Tuples := Messages.Tuples

const FOLDER := "user://daisy/recordings"
const SUFFIX := Schema.RECORDING_SUFFIX
const ARGUMENT := "--daisy-record="


class Question:
	## The answer has come. It is null if no server can answer.
	signal answered(answer: Variant)

	var message: Array
	var is_sent := false
	var answer: Variant


var keeps_last_minutes := false
## The file to which the whole run is being recorded, or "".
var stream_path := "":
	set(value):
		stream_path = value
		_has_streamed = false
		_is_stream_told = false
		_is_wanted = _is_wanted or value != ""
## Whether the navmesh is wanted though nothing is recorded.
var wants_floor := false
var floor_plan: FloorPlan
## Microseconds that the tools have taken of ticks, in all.
var usec := 0

var _ledger: Ledger
var _senses: Senses
var _reloader: HotReload
var _is_wanted := false  # a tool has been used, so the server gets names
var _is_introduced := false  # the present server has been sent all names so far
var _is_stream_told := true
var _has_streamed := false  # the file has been begun, so a new server appends to it
var _named := PackedInt64Array()  # by row, the id of the node whose name was sent
var _words := 0
var _notes: Array[Array] = []
var _last_ticket := 0
var _open: Dictionary[int, Question] = {}
var _answered: Array[Question] = []


func _init(ledger: Ledger, senses: Senses, maps: Maps, reloader: HotReload) -> void:
	_ledger = ledger
	_senses = senses
	_reloader = reloader
	floor_plan = FloorPlan.new(maps)
	ledger.got_stuck.connect(_on_got_stuck)
	var when: String = Settings.read(Settings.RECORD)
	keeps_last_minutes = when == "always" or (when == "from_editor" and EngineDebugger.is_active())
	_is_wanted = keeps_last_minutes
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with(ARGUMENT):
			stream_path = full_path(argument.trim_prefix(ARGUMENT))
		elif argument + "=" == ARGUMENT:
			push_error("Daisy: nothing is recorded. Write %sFILE, with no space." % ARGUMENT)


## Returns the absolute path for a recording. An empty path becomes a new file in [constant FOLDER],
## and a relative one leads there too.
static func full_path(path: String) -> String:
	if path.is_empty():
		path = Time.get_datetime_string_from_system().replace(":", "-").replace("T", "-") + SUFFIX
	return ProjectSettings.globalize_path(
		FOLDER.path_join(path) if path.is_relative_path() else path
	)


## [param message] comes from [code]DebugQuestion[/code], and gets its ticket here.
func ask(message: Array) -> Question:
	var question := Question.new()
	_last_ticket += 1
	question.message = message.duplicate()
	question.message.insert(1, _last_ticket)
	_open[_last_ticket] = question
	_is_wanted = _is_wanted or message != DebugQuestion.make_cost()
	return question


## Adds the questions to a frame that is certain to be sent. A server that [param is_warming_up] is
## asked nothing.
func add_questions(frame: Dictionary, is_warming_up := false) -> void:
	var began := Time.get_ticks_usec()
	frame.tick = Engine.get_physics_frames()
	if frame.has("traits"):
		_reloader.note_profiles(frame.traits.row)
	var messages: Array[Array] = []
	if _is_wanted:
		_introduce(frame, messages)
	for question: Question in _open.values() if _open and not is_warming_up else []:
		if not question.is_sent:
			question.is_sent = true
			messages.append(question.message)
	if messages or _notes:
		var text := JSON.stringify(messages + _notes, "", false)
		Tables.open(frame, "questions").text = text.to_utf8_buffer()
		_notes.clear()
	usec += Time.get_ticks_usec() - began


func apply(reply: Dictionary) -> void:
	if not reply.has("answers"):
		return
	var messages: Variant = JSON.parse_string(reply.answers.text.get_string_from_ascii())
	for message: Array in messages if messages is Array else []:
		match message[DebugNotice.Header.KIND]:
			DebugNotice.IMPORTED:
				_reloader.watch_modules(message[DebugNotice.Imported.PATHS])
			DebugNotice.WARNING:
				push_warning("Daisy: " + message[DebugNotice.Warning.TEXT])
			DebugNotice.SAVED:
				var path: String = message[DebugNotice.Saved.PATH]
				print("Daisy: what led to this failure is recorded in " + path)
				failure_saved.emit.call_deferred(path)
			DebugNotice.BREAK:
				breakpoint_reached.emit.call_deferred()
			_ when _open.has(int(message[0])):  # an answer is a ticket and a value
				_answered.append(_open[int(message[0])])
				_answered[-1].answer = message[1]
				_open.erase(int(message[0]))


## Polls for edited files and emits the answers. This runs the game's own code, at the point in the
## tick where signals do.
func flush() -> void:
	var began := Time.get_ticks_usec()
	_reloader.poll()
	usec += Time.get_ticks_usec() - began
	while _answered:
		var question: Question = _answered.pop_front()
		question.answered.emit(question.answer)


func stop() -> void:
	do_without_server()


func do_without_server() -> void:
	_answered.append_array(_open.values())
	_open.clear()
	_notes.clear()


func start_over() -> void:
	_is_introduced = false
	_is_stream_told = stream_path.is_empty()
	_notes.clear()
	floor_plan.start_over()
	_reloader.start_over()
	for question: Question in _open.values():
		question.is_sent = false


func _introduce(frame: Dictionary, messages: Array[Array]) -> void:
	if not _is_introduced:
		_is_introduced = true
		_named.clear()
		_words = 0
		_name(range(_ledger.roster.members.size()), messages)
		if keeps_last_minutes:
			var seconds: float = Settings.read(Settings.RECORD_MINUTES) * 60.0
			messages.append(DebugNote.make_keep(seconds, ProjectSettings.globalize_path(FOLDER)))
	elif frame.has("traits"):
		_name(frame.traits.row, messages)
	var words := _senses.factions.size() + _senses.kinds.size() + _senses.game_senses.size()
	if _words != words:
		_words = words
		var own_senses := _senses.game_senses.since(0)
		messages.append(
			DebugNote.make_words(_senses.factions.since(0), _senses.kinds.since(0), own_senses)
		)
	if (keeps_last_minutes or stream_path or wants_floor) and frame.has("rounds"):
		if floor_plan.has_changed(_senses.transforms.world):
			messages.append(DebugNote.make_floor(floor_plan.from_above()))
	if not _is_stream_told:
		_is_stream_told = true
		messages.append(DebugNote.make_stream(stream_path, _has_streamed))
		_has_streamed = true


func _name(rows: PackedInt64Array, messages: Array[Array]) -> void:
	var members := _ledger.roster.members
	var names := []
	_named.resize(members.size())
	_senses.bodies.settle()
	for row in rows:
		var member := members[row]
		if member and _named[row] != member.node.get_instance_id():
			_named[row] = member.node.get_instance_id()
			var node := member.body if member.body else member.node
			var path := String(node.get_path()).trim_prefix("/root/")
			names.append(Tuples.make_node_name(row, _named[row], node.name, path))
	if names:
		messages.append(DebugNote.make_names(names))


func _on_got_stuck(record: NpcRecord, order: OrderRecord) -> void:
	if record.row < 0:
		return
	var mover := record.mover
	var solid: Node = null
	var is_blocked := order.reason == &"blocked" and mover and mover.cursor < mover.route.size()
	if is_blocked and PhysicsThread.allows_queries():
		var feet := mover.get_feet()
		var way := feet.direction_to(mover.route[mover.cursor]) * (mover.profile.radius + 1.0)
		solid = mover.probe().solid_between(feet, feet + way) as Node
	_notes.append(
		DebugNote.make_stuck(record.row, order.id, order.reason, solid.name if solid else &"")
	)
