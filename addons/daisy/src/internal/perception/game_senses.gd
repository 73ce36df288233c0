extends RefCounted
## The system that tells the server of the game's own senses, of each NPC's keenness, and of
## stimuli.

const Bindings := preload("../scripting/bindings.gd")
const Checks := preload("../runtime/checks.gd")
const Member := preload("../runtime/member.gd")
const Messages := preload("../protocol/messages.gd")
const Network := preload("../network/network.gd")
const Roster := preload("../runtime/roster.gd")
const Schema := preload("../protocol/schema.gd")
const SenseList := preload("sense_list.gd")
const Senses := preload("senses.gd")
const Tables := preload("../protocol/tables.gd")

## Seconds for which emissions are kept for a new server, whose checkpoint may be that old.
const KEPT_SECONDS := 5.0
const PROFILES_PER_ROUND := 32

var _roster: Roster
var _senses: Senses
var _bindings: Bindings
var _network: Network
var _declared: Dictionary[StringName, Array] = {}  # the script and settings of each sense in force
var _world_id := 0
var _is_told := false
var _is_paused := false
var _clock := 0.0  # it stops while the tree is paused
var _emissions: Array[Dictionary] = []  # each is a row whose age is the time of its making
var _sent := 0  # how many of those the server has
var _compared := 0  # the row whose profile was last compared
var _said: Dictionary[String, bool] = {}


func _init(core: RefCounted) -> void:
	_roster = core.roster
	_senses = core.senses
	_bindings = core.bindings
	_network = core.network
	_bindings.renewing.connect(_on_renewing)


func emit(
	sense: StringName,
	place: Vector3,
	strength: float,
	kind: StringName,
	source: Node,
	radius: float
) -> void:
	var most := Schema.FARTHEST
	if not (
		Checks.is_in_bounds(place)
		and strength >= 0.0
		and strength < most
		and radius >= 0.0
		and radius < most
	):
		var text := "a stimulus needs a finite position, and a strength and a radius from 0 up"
		push_error("Daisy: %s, not %s, %s and %s." % [text, place, strength, radius])
	elif _is_declared(sense, source.name if source else &"emit_stimulus()") and strength > 0.0:
		var row := {"position": place, "strength": strength, "radius": radius, "clears": false}
		row.kind = _senses.kinds.number_of(kind)
		_queue(sense, row.merged(_senses.stimuli.describe_source(source)))


## An empty name stands for all senses.
func clear(sense: StringName) -> void:
	var blank := {"position": Vector3.ZERO, "strength": 0.0, "radius": 0.0, "clears": true}
	for each: StringName in [sense] if sense else _declared.keys():
		if _is_declared(each, "clear_stimuli()"):
			_queue(each, blank.merged({"kind": 0, "subject": 0, "faction": -1}))


func take_message(member: Member, message: Array) -> void:
	if message[0] == Messages.ToAddon.STIMULUS:
		var at := Messages.ToAddon.Stimulus
		var place: Vector3 = _bindings.values.decode(message[at.PLACE])
		emit(message[at.SENSE], place, message[at.STRENGTH], message[at.VARIETY], member.node, 0.0)
	elif message[Messages.ToAddon.SenseProblem.IS_ERROR]:
		push_error("Daisy: " + message[Messages.ToAddon.SenseProblem.TEXT])
	else:
		push_warning("Daisy: " + message[Messages.ToAddon.SenseProblem.TEXT])


func advance(delta: float) -> void:
	_clock += 0.0 if _is_paused else delta


func add_to(frame: Dictionary) -> void:
	if Tables.begins_round(frame) or not _is_told:
		_review()
		_notice_edits()
	var is_paused := (Engine.get_main_loop() as SceneTree).paused
	if is_paused != _is_paused or not _is_told:
		_is_paused = is_paused
		_bindings.begin_scripts()
		_bindings.write(Messages.ToServer.make_pause_stimuli(is_paused))
	if not _is_told:
		_declare()
	for row: int in frame.get("traits", {}).get("row", []) if _is_told else _roster.records.size():
		_add_keenness(frame, row)
	_is_told = true
	for row: Dictionary in _emissions.slice(_sent):
		Tables.add_row(frame, "emissions", row.merged({"age": _clock - row.age}, true))
	_sent = _emissions.size()


func start_over() -> void:
	_is_told = false
	_sent = 0


## Takes in the senses of the DaisyWorld in force. Another level begins without stimuli.
func _review() -> void:
	var world := _senses.scenery.world
	var declared := SenseList.read(world.senses)
	for problem in SenseList.check(world.senses):
		_say_once("%s: %s" % [world.name, problem])
	for sense: StringName in declared.keys():
		if _senses.game_senses.has(sense) or _senses.game_senses.size() < Schema.MOST_GAME_SENSES:
			_senses.game_senses.number_of(sense)
		else:
			declared.erase(sense)
			_say_once("a game has at most %d senses. Use kinds instead." % Schema.MOST_GAME_SENSES)
	_is_told = _is_told and declared == _declared
	_declared = declared
	if world.get_instance_id() != _world_id:
		_world_id = world.get_instance_id()
		clear(&"")


## A dictionary has no signal for a change in place, so a few profiles are compared in each round.
func _notice_edits() -> void:
	for _each in mini(_roster.records.size(), PROFILES_PER_ROUND):
		_compared = (_compared + 1) % _roster.records.size()
		var profile: DaisyProfile = (
			_roster.records[_compared].profile if _roster.records[_compared] else null
		)
		for each: DaisyProfile in [profile._source, profile] if profile else []:
			if each and each.keenness != each._keenness:
				each.keenness = each.keenness


func _declare() -> void:
	var listed := []
	for sense in _senses.game_senses.since(0):
		var described: Array = _declared.get(sense, ["", null])
		listed.append([sense, _bindings.send_file(described[0]), described[1]])
	_bindings.write(Messages.ToServer.make_senses(listed))


func _add_keenness(frame: Dictionary, row: int) -> void:
	var record := _roster.records[row]
	var listed: Dictionary = record.profile._keenness if record else {}
	for sense: StringName in listed:
		if _declared.has(sense):
			Tables.add_row(
				frame,
				"keenness",
				{"row": row, "sense": _number_of(sense), "keenness": listed[sense]}
			)


func _is_declared(sense: StringName, who: String) -> bool:
	if not _declared.has(sense) or _senses.scenery.world.get_instance_id() != _world_id:
		_review()
	if not _declared.has(sense):
		_say_once("%s: %s" % [who, SenseList.describe_missing(sense, _declared.keys())])
	return _declared.has(sense)


func _number_of(sense: StringName) -> int:
	return Schema.FIRST_GAME_SENSE + _senses.game_senses.number_of(sense)


func _queue(sense: StringName, row: Dictionary) -> void:
	if _network.is_client:
		return
	while (
		_emissions
		and (
			_clock - _emissions[0].age > KEPT_SECONDS
			or _emissions.size() >= Schema.MOST_STIMULI * 2
		)
	):
		_emissions.pop_front()
		_sent = maxi(_sent - 1, 0)
	_emissions.append(row.merged({"sense": _number_of(sense), "age": _clock}))


func _say_once(text: String) -> void:
	if not _said.has(text):
		_said[text] = true
		push_error("Daisy: " + text)


func _on_renewing(_member: Member) -> void:
	_emissions.clear()
	_sent = 0
