extends RefCounted
## Acts on what scripts have ordered, asked and said.

## The server has taken or turned down edited files.
signal reloaded(paths: Array, is_taken: bool, errors: String, warnings: String)
## The server has a request about a villager's slot or job. [param what] is a VillageRequest.
signal village_asked(record: NpcRecord, ticket: int, what: int, arguments: Array)
## A message has come for one of the [constant RECEIVERS]. [param member] is null if it concerns
## nobody.
signal forwarded(member: Member, message: Array)

const Bindings := preload("bindings.gd")
const Checks := preload("../runtime/checks.gd")
const GameCalls := preload("game_calls.gd")
const Ledger := preload("../runtime/ledger.gd")
const Member := preload("../runtime/member.gd")
const Messages := preload("../protocol/messages.gd")
const OrderRecord := preload("../runtime/order_record.gd")
const PathFinder := preload("../engine/path_finder.gd")
const ReachabilityProbe := preload("../engine/reachability_probe.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Roster := preload("../runtime/roster.gd")
const Spatial := preload("../engine/spatial.gd")
const Values := preload("values.gd")

const ToAddon := Messages.ToAddon
const ToServer := Messages.ToServer

## How often one message is printed. A squad shares its mistakes.
const REPEATS := 3
## By the kind of a message, the optional system whose [code]take_message[/code] gets it. A game
## loads only those that it uses.
const RECEIVERS: Dictionary[String, String] = {
	ToAddon.ANIMATE: "res://addons/daisy/src/internal/animation/animators.gd",
	ToAddon.STOP_ANIMATION: "res://addons/daisy/src/internal/animation/animators.gd",
	ToAddon.ENTER_LEAF: "res://addons/daisy/src/internal/leaves/leaves.gd",
	ToAddon.EXIT_LEAF: "res://addons/daisy/src/internal/leaves/leaves.gd",
	ToAddon.WATCH: "res://addons/daisy/src/internal/leaves/leaves.gd",
	ToAddon.STIMULUS: "res://addons/daisy/src/internal/perception/game_senses.gd",
	ToAddon.SENSE_PROBLEM: "res://addons/daisy/src/internal/perception/game_senses.gd",
	ToAddon.START_BACKGROUND: "res://addons/daisy/src/internal/scripting/background_calls.gd",
	ToAddon.CANCEL_BACKGROUND: "res://addons/daisy/src/internal/scripting/background_calls.gd",
}

var calls: GameCalls

var _roster: Roster
var _ledger: Ledger
var _paths: PathFinder
var _bindings: Bindings
var _values: Values
var _changes: Array[Array] = []  # a blackboard and a key, for each signal that is to come
var _complaints: Dictionary[String, int] = {}


func _init(roster: Roster, ledger: Ledger, paths: PathFinder, bindings: Bindings) -> void:
	_roster = roster
	_ledger = ledger
	_paths = paths
	_bindings = bindings
	_values = bindings.values
	calls = GameCalls.new(bindings)


func apply(reply: Dictionary) -> void:
	if reply.has("messages"):
		_values.now = _roster.now
		for message: Array in reply.messages.messages:
			_read(message)
	if reply.has("commands"):
		var commands: Dictionary = reply.commands
		for index: int in commands.row.size():
			var record := _addressee(commands.row[index], commands.binding[index]) as NpcRecord
			if record:
				_obey(record, commands, index)
	if reply.has("probes"):
		for index: int in reply.probes.row.size():
			var record := _roster.at(reply.probes.row[index])
			_paths.ask_place(
				ReachabilityProbe.new(reply.probes, index, record.mover if record else null)
			)


## Runs the game's own code, at the point in the tick where signals do.
func flush() -> void:
	if _changes:
		var changes := _changes
		_changes = []
		for change in changes:
			change[0].changed.emit(change[1], change[0].get_value(change[1]))
	calls.flush()


func start_over() -> void:
	calls.start_over()


func _addressee(row: int, binding: int) -> Member:
	var member := _roster.members[row] if row >= 0 and row < _roster.members.size() else null
	return (
		member
		if member and member.script_state and member.script_state.binding == binding
		else null
	)


func _read(message: Array) -> void:
	var kind: String = message[ToAddon.Header.KIND]
	var member := _addressee(int(message[ToAddon.Header.ROW]), int(message[ToAddon.Header.BINDING]))
	if kind == ToAddon.HANG_UP:
		calls.hang_up(int(message[ToAddon.HangUp.TICKET]))
	elif RECEIVERS.has(kind):
		if member or int(message[ToAddon.Header.ROW]) < 0:
			forwarded.emit(member, message)
	elif member:
		_read_for(member, kind, message)
	elif kind == ToAddon.RELOADED:
		_complaints.clear()
		reloaded.emit(
			message[ToAddon.Reloaded.PATHS],
			message[ToAddon.Reloaded.IS_TAKEN],
			message[ToAddon.Reloaded.ERRORS],
			message[ToAddon.Reloaded.WARNINGS]
		)


func _read_for(member: Member, kind: String, message: Array) -> void:
	var script_state := member.script_state
	match kind:
		ToAddon.BOARD:
			var news: Dictionary = _values.decode_for_game(
				message[ToAddon.Board.VALUES], member.is_2d
			)
			_write_board(script_state.board, news)
		ToAddon.ACTIVITY when message[ToAddon.Activity.NAME] != script_state.activity:
			script_state.activity = message[ToAddon.Activity.NAME]
			_tell(member, &"activity_changed", script_state.activity)
		ToAddon.DECISION:
			script_state.add_decision([_roster.now] + message.slice(ToAddon.Decision.BY))
			if member.node.has_connections(&"decided"):
				_tell(
					member, &"decided", Member.ScriptState.read_decision(script_state.decisions[-1])
				)
		ToAddon.ANNOUNCE:
			var value: Variant = _values.decode_for_game(
				message[ToAddon.Announce.VALUE], member.is_2d
			)
			_tell(member, &"announced", [StringName(message[ToAddon.Announce.NAME]), value])
		ToAddon.SAY:
			script_state.line = message[ToAddon.Say.LINE]
			script_state.said_at = _roster.now
			_tell(member, &"said", script_state.line)
		ToAddon.ACTION:
			script_state.action = message[ToAddon.Action.ACTION]
			script_state.weapon = message[ToAddon.Action.WEAPON]
		ToAddon.END:
			var command := int(message[ToAddon.End.COMMAND])
			var id := int(message[ToAddon.End.ORDER])
			_end(
				member, command, id, int(message[ToAddon.End.OUTCOME]), message[ToAddon.End.REASON]
			)
		ToAddon.STANCE when member.order and member.order.id == int(message[ToAddon.Stance.ORDER]):
			member.order.amended_stance = int(message[ToAddon.Stance.STANCE])
			member.note_order()
		ToAddon.PREPARE when member.mover:
			_paths.precomputed_routes.compute_ahead(
				member.mover, _values.decode(message[ToAddon.Prepare.STOPS])
			)
		ToAddon.CALL:
			calls.begin(member, message)
		ToAddon.REACH:
			var point: Vector3 = _values.decode(message[ToAddon.Reach.POINT])
			var subject: Node = _values.decode(message[ToAddon.Reach.SUBJECT])
			_answer_reach(member, int(message[ToAddon.Reach.TICKET]), point, subject)
		ToAddon.SURVEY:
			var centre: Vector3 = _values.decode(message[ToAddon.Survey.CENTRE])
			var found := _paths.survey(member.mover, centre, message[ToAddon.Survey.RADIUS])
			_bindings.write(ToServer.make_returned(int(message[ToAddon.Survey.TICKET]), found))
		ToAddon.VILLAGE:
			var ticket := int(message[ToAddon.Village.TICKET])
			var arguments: Array = _values.decode(message[ToAddon.Village.ARGUMENTS])
			village_asked.emit(member, ticket, int(message[ToAddon.Village.WHAT]), arguments)
		ToAddon.WARNING when _is_worth_saying(message[ToAddon.Warning.TEXT]):
			push_warning("Daisy: " + message[ToAddon.Warning.TEXT])
		ToAddon.ACTION_ERROR when _is_worth_saying(message[ToAddon.ActionError.TEXT]):
			push_error("Daisy: " + message[ToAddon.ActionError.TEXT])
		ToAddon.FAILED:
			var text: String = message[ToAddon.Failed.TEXT]
			if _is_worth_saying(text):
				push_error("Daisy: the script of %s has stopped. %s" % [member.get_title(), text])
			_tell(member, &"script_failed", text)


func _answer_reach(record: NpcRecord, ticket: int, point: Vector3, subject: Node) -> void:
	var mover := record.mover
	var is_clear := mover != null and mover.can_reach(mover.get_feet(), point, subject)
	_bindings.write(ToServer.make_returned(ticket, is_clear))


func _tell(member: Member, signal_name: StringName, argument: Variant) -> void:
	if member.node.has_connections(signal_name):
		_ledger.announce(member, signal_name, argument)


func _is_worth_saying(message: String) -> bool:
	if _complaints.size() > 1000:
		_complaints.clear()
	_complaints[message] = _complaints.get(message, 0) + 1
	return _complaints[message] <= REPEATS


## Where both sides have written a key, the game wins: its write has yet to reach the server.
func _write_board(board: DaisyBlackboard, news: Dictionary) -> void:
	for key: StringName in news:
		if not board._unsent.has(key):
			var old: Variant = board.get_value(key)
			board._store(key, news[key])
			board._written.erase(key)
			if (
				board.changed.has_connections()
				and (typeof(old) != typeof(news[key]) or old != news[key])
			):
				_changes.append([board, key])


func _end(record: NpcRecord, command: int, id: int, outcome: int, reason: StringName) -> void:
	if record.order and (record.order.command == command if command else record.order.id == id):
		_ledger.end(record, outcome, reason)


func _obey(record: NpcRecord, commands: Dictionary, index: int) -> void:
	var number: int = commands.number[index]
	if commands.kind[index] == OrderRecord.Kind.NONE:
		_end(record, number, 0, DaisyOrder.CANCELLED, &"cancelled")
		return
	if not commands.is_new[index]:
		if record.order and record.order.command == number:
			_aim(record, record.order, commands, index)
			record.order.note_change()
		return
	var handle := DaisyOrder._make(commands.kind[index], null, commands.seconds[index])
	var order := handle._record
	order.command = number
	if record.is_down() or record.is_borrowed():
		order.outcome = OrderRecord.Outcome.REFUSED
		order.reason = &"fell" if record.is_down() else &"borrowed"
		_ledger.outcomes.append([record, order])
		return
	order.pace = commands.pace[index]
	order.stance = commands.stance[index]
	order.accept_nearest = commands.nearest[index] != 0
	order.arrival_distance = commands.arrival[index]
	if order.flags & OrderRecord.Flag.TOUCHES != 0:
		order.action = record.script_state.action
	if order.flags & OrderRecord.Flag.ATTACKS != 0 or commands.fires[index]:
		order.weapon = record.script_state.weapon
		order.lethal = commands.lethal[index] != 0
	_aim(record, order, commands, index)
	_ledger.accept(record, handle)
	if not order.get_goal().is_finite():
		_ledger.end(record, DaisyOrder.STUCK, &"target_lost")


func _aim(record: NpcRecord, order: OrderRecord, commands: Dictionary, index: int) -> void:
	if order.flags & OrderRecord.Flag.HAS_NO_PLACE == 0:
		order.subject = _node(commands.node[index])
		order.has_subject = commands.node[index] != 0
		order.place = commands.place[index]
		if order.subject and not order.place.is_finite():
			order.place = order.subject
		order.offset = commands.offset[index] * float(order.is_tracking())
	var facing: Vector3 = commands.facing[index]
	var faced := _node(commands.facing_node[index])
	var option := &"fire_at" if commands.fires[index] else &"facing"
	order.fire_subject = faced
	if Checks.is_in_bounds(facing):
		order.set(option, facing)
	elif faced:
		order.set(option, faced)
	var feet := record.mover.get_feet() if record.mover else Vector3.INF
	order.pin_points(_bindings.decks.pin_as_told.bind(record.profile.flies), feet)


func _node(id: int) -> Node:
	return Spatial.as_placed(_values.find.call(id)) if id != 0 else null
