extends RefCounted
## Tells the server which members have which scripts, and what the game has done to them since.

const Clock := preload("game_clock.gd")
const Decks := preload("../engine/decks.gd")
const Homes := preload("homes.gd")
const Landmarks := preload("scene_nodes.gd")
const Launcher := preload("../protocol/launcher.gd")
const Ledger := preload("../runtime/ledger.gd")
const Member := preload("../runtime/member.gd")
const Messages := preload("../protocol/messages.gd")
const Names := preload("../protocol/name_table.gd")
const OrderCodec := preload("order_codec.gd")
const Record := preload("../runtime/npc_record.gd")
const Roster := preload("../runtime/roster.gd")
const Senses := preload("../perception/senses.gd")
const Settings := preload("../../settings.gd")
const Tables := preload("../protocol/tables.gd")
const Values := preload("values.gd")

const Records := Messages.Records
const ToServer := Messages.ToServer

const NODES_PER_FRAME := 256

var values := Values.new()
var clock := Clock.new()
var decks: Decks
var homes: Homes
var landmarks: Landmarks
## Of influence maps.
var layers := Names.new()
## The bytes that servers are to run, by path, or null for a missing file. Only a reload changes
## one, so a new server never gets an edit that the last one turned down.
var texts: Dictionary[String, Variant] = {}
## While a save is being loaded, scripts that have not begun wait for it.
var is_holding_back := false
## Once it has been found sound, and waits for the level, nobody thinks.
var is_frozen := false:
	set(value):
		if value != is_frozen:
			is_frozen = value
			write(_setup())

var _roster: Roster
var _ledger: Ledger
var _scenery: Senses.Scenery
var _names: Dictionary[String, Names] = {}
var _quota := ceili(Settings.read(Settings.THOUGHTS_PER_TICK))
var _last_brief := 0
var _rewritten: Dictionary[int, bool] = {}  # rows whose blackboards have news
var _letters: Array[Array] = []
# What the present server has been told: how many names of each table, and which files.
var _told: Dictionary[String, int] = {}
var _has_scripts := false
var _banned := PackedStringArray()


func _init(roster: Roster, ledger: Ledger, senses: Senses, its_decks: Decks) -> void:
	_roster = roster
	_ledger = ledger
	_scenery = senses.scenery
	_names = {"factions": senses.factions, "kinds": senses.kinds, "reasons": Names.new()}
	_names.layers = layers
	decks = its_decks
	decks.moved.connect(_on_decks_moved)
	homes = Homes.new(decks)
	landmarks = Landmarks.new(senses.bodies, decks)
	values.introduce = landmarks.introduce
	values.find = landmarks.find


## Its sources, its fields, its Commander or who has charge of it may have changed.
func note(member: Member) -> void:
	if member.row >= 0 and (member.post or member.commander):
		_roster.reassigned[member] = true
	for each: Member in member.squad:
		_roster.reassigned[each] = true


## Call it as the member leaves the tree.
func forget(member: Member) -> void:
	note(member)
	_roster.reassigned.erase(member)
	if member.post:
		member.post.is_resuming = false
		member.post.endings.clear()
		member.post.events.sent.clear()
		member.post.events.drop_waiting()
		_unbrief(member)
		if member is Record:
			homes.set_home(member, [])


func write(letter: Array) -> void:
	if _has_scripts:
		_letters.append(letter)


func note_file(path: String) -> void:
	if not texts.has(path):
		texts[path] = null
		if FileAccess.file_exists(path):
			texts[path] = FileAccess.get_file_as_bytes(path)


## Offers the server new contents by path. Returns false if it runs no script yet.
func reload(edits: Dictionary[String, PackedByteArray]) -> bool:
	var contents := {}
	for path in edits:
		contents[path] = Values.file_content(edits[path])
	write(ToServer.make_reload(contents))
	for member in _roster.members:  # a script may export other fields now
		if member and member.post and member.post.has_sources():
			member.post.has_new_fields = true
			_roster.reassigned[member] = true
	return _has_scripts


func add_to(frame: Dictionary) -> void:
	if _roster.reassigned:
		var members := _roster.reassigned.keys()
		var events := []
		_roster.reassigned.clear()
		for role: int in [Member.Role.COMMANDER, Member.Role.NPC]:
			for member: Member in members:
				if member.role != role or member.row < 0:
					continue
				if is_holding_back and not (member.post and member.post.brief):
					_roster.reassigned[member] = true
				else:
					_update(member)
					_take_events(member, events)
		_write_events(events)
	if _ledger.outcomes:
		_add_outcomes(frame)
	if not _has_scripts:
		return
	var time := clock.news(_scenery.world.hours, _roster.now)
	if time:
		_letters.append(time)
	if _rewritten:
		_write_boards()
	if frame.has("orders"):
		_write_orders(frame.orders.row)
	if frame.has("traits"):
		_introduce_targets(frame.traits.row)
	if frame.has("rounds") and 0 in frame.rounds.page:
		landmarks.check_some()
	_post_letters(frame, landmarks.letters.size())


## For a frame that warms a new server up. It briefs the members again, Commanders before their
## NPCs, unless it returns false because the nodes that they refer to have to go first.
func add_again(frame: Dictionary, members: Array[Member]) -> bool:
	if landmarks.letters.size() > NODES_PER_FRAME:
		_post_letters(frame, NODES_PER_FRAME)
		return false
	for member in members:
		if member.post and member.row >= 0:
			member.post.is_resuming = member.post.is_resuming or member.post.brief != 0
			_unbrief(member)
		if member.row >= 0 and member.role != Member.Role.TARGET:
			_update(member)
	_post_letters(frame, landmarks.letters.size())
	return true


## For a new server, which is not to run the files in [param banned].
func start_over(banned: PackedStringArray) -> void:
	_has_scripts = false
	_banned = banned
	_told.clear()
	clock.start_over()
	_letters.clear()
	landmarks.start_over()
	_ledger.outcomes.clear()


## The scripts in that file begin afresh.
func lift_ban(path: String) -> void:
	_banned.erase(path)
	write(ToServer.make_lift_ban(path))
	for member in _roster.members:
		if member and member.post and member.post.briefed_with:
			if path in Array(member.post.briefed_with[0]).map(ResourceUID.ensure_path):
				member.post.briefed_with[1] = -1  # no Commander has that brief
				note(member)


## Has the server drop its scripts and begin fresh ones, for a save to fill in.
func renew(member: Member) -> void:
	if member.post:
		if member.post.brief:
			write(ToServer.make_dismiss(member.row))
		member.post.is_resuming = true
		member.post.events.sent.clear()
		_unbrief(member)
	note(member)


## The server learns of all that has moved in one frame, so that its picture holds together.
func _on_decks_moved(has_set_off: bool) -> void:
	landmarks.follow_decks(has_set_off)
	for record: Record in homes.take_moved():
		if record.post.brief:
			write(ToServer.make_home(record.row, values.encode(record.post.get_home())))
	for record in _roster.records if has_set_off else []:
		if record and record.order and record.order._is_carried():
			record.note_order()


func _post_letters(frame: Dictionary, nodes: int) -> void:
	for table in _names:
		if _names[table].size() > _told.get(table, 0):
			_letters.push_front(
				ToServer.make_names(table, _names[table].since(_told.get(table, 0)))
			)
			_told[table] = _names[table].size()
	if _letters or landmarks.letters:
		var text := JSON.stringify(landmarks.letters.slice(0, nodes) + _letters, "", false, true)
		Tables.open(frame, "mail").text = text.to_utf8_buffer()
		landmarks.letters = landmarks.letters.slice(nodes)
		_letters.clear()


func _setup() -> Array:
	return ToServer.make_setup(Launcher.project_folder(), 0 if is_frozen else _quota)


func _update(member: Member) -> void:
	var chief: Member = member.commander
	var chief_brief: int = chief.post.brief if chief and chief.post else 0
	if member.post == null and chief_brief == 0:
		return
	var post := member.get_post()
	var sources := member.difficulty._vary(post.sources) if member.difficulty else post.sources
	var wanted := [sources.duplicate(), chief_brief]
	if not post.has_sources() and chief_brief == 0:
		if post.brief:
			_letters.append(ToServer.make_dismiss(member.row))
		post.is_resuming = false
		_unbrief(member)
	elif post.brief == 0 or wanted != post.briefed_with:
		_unbrief(member)
		post.briefed_with = wanted
		_brief(member, chief.row if chief_brief else -1)
		post.is_resuming = false
	if post.brief:
		_write_changes(member)


func _brief(member: Member, commander_row: int) -> void:
	if not _has_scripts:
		_has_scripts = true
		_letters.append(_setup())
		for path in _banned:
			_letters.append(ToServer.make_ban(path))
		for path in texts:  # among them the modules that scripts import
			_send_file(path)
		_introduce_targets(range(_roster.members.size()))
	var post := member.post
	var sources := Array(post.briefed_with[0])
	for index: int in [1, 2]:
		sources[index] = _send_file(sources[index])
	_last_brief += 1
	post.brief = _last_brief
	post.has_new_fields = post.has_sources()
	post.board._row = member.row
	post.board._rewritten = _rewritten
	for key in post.board.get_keys():
		if post.board.get_value(key) is not DaisyKnowledge:  # a freed node reads as null
			post.board._unsent[key] = true
			_rewritten[member.row] = true
	var head := Records.make_script_head(
		member.row, post.brief, member.node.get_instance_id(), member.get_title(), sources
	)
	if member.role == Member.Role.COMMANDER:
		landmarks.introduce(member.node)
		_letters.append(ToServer.make_commander(head, randi()))
		return
	if post.home.is_empty():
		var anchor: Node3D = member.mover.anchor if member.mover else member.node
		var front := -anchor.global_basis.z * Vector3(1, 0, 1)
		homes.set_home(member, [anchor.global_position, front.normalized()])
	_letters.append(ToServer.make_npc(head, randi(), commander_row, values.encode(post.get_home())))


func _unbrief(member: Member) -> void:
	var post := member.post
	post.brief = 0
	post.was_borrowed = false
	post.told_arms = [[], []]
	post.board._row = -1
	post.board._unsent.clear()
	if post.is_resuming:
		return
	post.activity = ""
	if member is Record and member.order and member.order._command:
		_ledger.end(member, DaisyOrder.CANCELLED, &"cancelled")


## Returns its path. The server gets the bytes, so that it reads no file of the game's itself.
func _send_file(path: String) -> String:
	path = ResourceUID.ensure_path(path)
	if path and not _told.has(path):
		_told[path] = 1
		note_file(path)
		_letters.append(ToServer.make_source(path, Values.file_content(texts[path])))
	return path


func _write_changes(member: Member) -> void:
	var post := member.post
	if post.has_new_fields:
		post.has_new_fields = false
		var interval: float = 0.0 if member is Record else member.node.think_interval
		var settings: Variant = values.encode(post.fields.resolved(member.node))
		_letters.append(ToServer.make_fields(member.row, settings, interval))
	if member is Record and member.is_borrowed() != post.was_borrowed:
		post.was_borrowed = not post.was_borrowed
		_letters.append(ToServer.make_held(member.row, post.was_borrowed))
	if member is Record and (member.kit or member.difficulty or post.told_arms[1]):
		_write_arms(member)


## Adds to [param events] the number, the row and the name of each. With no script, drops them.
func _take_events(member: Member, events: Array) -> void:
	if member.post and member.post.events.has_any():
		for event: Array in member.post.events.take(_roster.now) if member.post.brief else []:
			events.append([event[0], member.row, event[1]])
		member.post.events.drop_waiting()


## In the order in which the game sent them, whether to an NPC or to its Commander.
func _write_events(events: Array) -> void:
	events.sort()
	for event: Array in events:
		_letters.append(ToServer.make_event(event[1], event[2]))


func _write_arms(record: Record) -> void:
	var arms := [
		record.kit.describe(record.own_time(_roster.now)) if record.kit else [],
		record.difficulty._tactics() if record.difficulty else []
	]
	if arms != record.post.told_arms:
		record.post.told_arms = arms
		_letters.append(ToServer.make_arms(record.row, arms[0], arms[1]))


func _write_boards() -> void:
	for row in _rewritten:
		var member := _roster.members[row]
		if member and member.post and member.post.board._unsent:
			var news := {}
			for key in member.post.board._unsent:
				news[key] = member.post.board._values.get(key)
			member.post.board._unsent.clear()
			_letters.append(ToServer.make_board(row, values.encode(news)))
	_rewritten.clear()


func _write_orders(rows: PackedInt64Array) -> void:
	for row in rows:
		var record := _roster.records[row]
		if record.order and record.has_script():
			var place: Variant = record.order.target
			if not (place or record.order._is_tracking()):
				place = record.order._place
			if place is Vector3 and not place.is_finite():
				place = null
			var options := OrderCodec.shown_options(record.order)
			_letters.append(
				ToServer.make_order(
					row, values.encode(place), record.order.action, values.encode(options)
				)
			)


## So that entries about them have names.
func _introduce_targets(rows: PackedInt64Array) -> void:
	for row in rows:
		var member := _roster.members[row]
		if member and member.role == Member.Role.TARGET:
			landmarks.introduce(member.node)


func _add_outcomes(frame: Dictionary) -> void:
	var table := Tables.open(frame, "outcomes")
	for ended: Array in _ledger.outcomes:
		var order: DaisyOrder = ended[1]
		if ended[0].row >= 0:
			table.row.append(ended[0].row)
			table.number.append(order._command)
			table.order.append(order._id)
			table.outcome.append(order._outcome)
			table.reason.append(_names.reasons.number_of(order._reason))
	_ledger.outcomes.clear()
