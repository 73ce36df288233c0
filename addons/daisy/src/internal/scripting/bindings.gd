extends RefCounted
## Binds scripts to members on the server, and sends the changes that the game makes to them. A
## binding is one run of a member's scripts, and has a number that is never used twice.

## A save is about to replace the member's state.
signal renewing(member: Member)

const Decks := preload("../engine/decks.gd")
const GameClock := preload("game_clock.gd")
const Homes := preload("homes.gd")
const Launcher := preload("../protocol/launcher.gd")
const LeafCatalogue := preload("../leaves/catalogue.gd")
const Ledger := preload("../runtime/ledger.gd")
const Member := preload("../runtime/member.gd")
const MentionCache := preload("../setup/mention_cache.gd")
const Messages := preload("../protocol/messages.gd")
const NameTable := preload("../protocol/name_table.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const OrderCodec := preload("order_codec.gd")
const OrderRecord := preload("../runtime/order_record.gd")
const Roster := preload("../runtime/roster.gd")
const SceneNodes := preload("scene_nodes.gd")
const ScriptBans := preload("../protocol/script_bans.gd")
const Senses := preload("../perception/senses.gd")
const Settings := preload("../../settings.gd")
const Spatial := preload("../engine/spatial.gd")
const Tables := preload("../protocol/tables.gd")
const Values := preload("values.gd")

const Tuples := Messages.Tuples
const ToServer := Messages.ToServer

const NODES_PER_FRAME := 256
## Scripts that begin in one frame. The rest wait, so that a crowd that is given a role causes no
## hitch.
const BINDINGS_PER_FRAME := 48

var values := Values.new()
var clock := GameClock.new()
var mentions := MentionCache.new()
var decks: Decks
var homes: Homes
var scene_nodes: SceneNodes
## The names of the influence maps.
var layers := NameTable.new()
## The bytes that servers are to run, by path, or null for a missing file. Only an accepted reload
## changes them, so a new server never gets an edit that the last one rejected.
var texts: Dictionary[String, Variant] = {}
## True while a save is being loaded. Scripts that have not begun wait meanwhile.
var is_holding_back := false
## True while the next frame restores a save or checkpoints, for which every script has to be there.
var is_restoring := false
## True while a validated save waits for the level to be ready. No script thinks meanwhile.
var is_frozen := false:
	set(value):
		if value != is_frozen:
			is_frozen = value
			write(_setup())

var _roster: Roster
var _ledger: Ledger
var _scenery: Senses.Scenery
var _names: Dictionary[String, NameTable] = {}
var _quota := ceili(Settings.read(Settings.THOUGHTS_PER_TICK))
var _last_binding := 0
var _rewritten: Dictionary[int, bool] = {}  # the rows whose blackboards have unsent changes
var _messages: Array[Array] = []
# What the present server has been told: how many names of each table, and which files.
var _told: Dictionary[String, int] = {}
var _has_scripts := false
var _bans: ScriptBans
var _banned := PackedStringArray()


func _init(
	roster: Roster, ledger: Ledger, senses: Senses, its_decks: Decks, bans: ScriptBans
) -> void:
	_bans = bans
	_roster = roster
	_ledger = ledger
	_scenery = senses.scenery
	_names = {"factions": senses.factions, "kinds": senses.kinds, "reasons": NameTable.new()}
	_names.layers = layers
	decks = its_decks
	decks.moved.connect(_on_decks_moved)
	homes = Homes.new(decks)
	scene_nodes = SceneNodes.new(senses.bodies, decks)
	values.introduce = scene_nodes.introduce
	values.find = scene_nodes.find


## Call this when the member's sources, fields or Commander may have changed, or game code has taken
## or released it.
func note(member: Member) -> void:
	if member.row >= 0 and (member.script_state or member.commander):
		_roster.reassigned[member] = true
	for each: Member in member.squad:
		_roster.reassigned[each] = true


## Returns the rows whose script state the game or the ledger has changed since the last frame. This
## covers only members whose scripts are bound.
func list_changed_rows() -> Array:
	var rows := _rewritten.keys()
	for member in _roster.reassigned:
		rows.append(member.row)
	for ended: Array in _ledger.outcomes:
		rows.append(ended[0].row)
	return rows


## Unbinds a member that is leaving the tree.
func forget(member: Member) -> void:
	note(member)
	_roster.reassigned.erase(member)
	if member.script_state:
		member.script_state.is_resuming = false
		member.script_state.endings.clear()
		member.script_state.events.sent.clear()
		member.script_state.events.drop_waiting()
		_unbind(member)
		if member is NpcRecord:
			homes.set_home(member, [])


func write(message: Array) -> void:
	if _has_scripts:
		_messages.append(message)


## Loads the game's GDScript leaves. That can take longer than a frame, so call it as a server
## starts, and not when the first script does.
func describe_leaves() -> void:
	LeafCatalogue.add_to(texts)


## Sets the present server up for scripts, unless that has been done. Until then nothing is written.
func begin_scripts() -> void:
	if _has_scripts:
		return
	_has_scripts = true
	_messages.append(_setup())
	_write_background_limits()
	for path in _banned:
		_messages.append(ToServer.make_ban(path))
	for path in texts:  # these include the modules that scripts import
		send_file(path)
	_introduce_targets(range(_roster.members.size()))


## Sends a file's bytes once, so that the server never reads the game's files itself. Returns the
## path, with any uid resolved.
func send_file(path: String) -> String:
	path = ResourceUID.ensure_path(path)
	if path and not _told.has(path):
		_told[path] = 1
		note_file(path)
		_messages.append(ToServer.make_source(path, Values.file_content(texts[path])))
	return path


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
	mentions.expire()
	for member in _roster.members:  # a reloaded script may export other fields
		if member and member.script_state and member.script_state.has_sources():
			member.script_state.has_new_fields = true
			_roster.reassigned[member] = true
	return _has_scripts


func add_to(frame: Dictionary) -> void:
	if _roster.reassigned:
		_update_reassigned()
	if _ledger.outcomes:
		_add_outcomes(frame)
	if not _has_scripts:
		return
	var time := clock.take_correction(_scenery.world.hours, _roster.now)
	if time:
		_messages.append(time)
	if _rewritten:
		_write_boards()
	if frame.has("orders"):
		_write_orders(frame.orders.row)
	if frame.has("traits"):
		_introduce_targets(frame.traits.row)
	if Tables.begins_round(frame):
		scene_nodes.check_some()
	_queue_messages(frame, scene_nodes.messages.size())


## Binds the members again in a frame that warms up a new server, Commanders before their NPCs.
## Returns false, and binds none, while the scene nodes that they refer to have to be sent first.
func add_again(frame: Dictionary, members: Array[Member]) -> bool:
	if scene_nodes.messages.size() > NODES_PER_FRAME:
		_queue_messages(frame, NODES_PER_FRAME)
		return false
	for member in members:
		if member.script_state and member.row >= 0:
			member.script_state.is_resuming = (
				member.script_state.is_resuming or member.script_state.binding != 0
			)
			_unbind(member)
		if member.row >= 0 and member.role != Member.Role.TARGET:
			_update(member)
			if not (member.script_state and member.script_state.events.has_any()):
				_roster.reassigned.erase(member)
	_queue_messages(frame, scene_nodes.messages.size())
	return true


## Resets what has been sent, for a new server. That server is not to run the banned files.
func start_over() -> void:
	_has_scripts = false
	_banned = _bans.bans.keys()
	_told.clear()
	clock.start_over()
	mentions.start_over()
	_messages.clear()
	scene_nodes.start_over()
	_ledger.outcomes.clear()


## Restarts the scripts in a file whose ban has ended.
func lift_ban(path: String) -> void:
	_banned.erase(path)
	write(ToServer.make_lift_ban(path))
	for member in _roster.members:
		if member and member.script_state and member.script_state.bound_with:
			if path in Array(member.script_state.bound_with[0]).map(ResourceUID.ensure_path):
				# No Commander has this binding, so the member is bound again.
				member.script_state.bound_with[1] = -1
				note(member)


## Has the server replace the member's scripts with fresh ones, for a save to fill in.
func renew(member: Member) -> void:
	renewing.emit(member)
	if member.script_state:
		if member.script_state.binding:
			write(ToServer.make_dismiss(member.row))
		member.script_state.is_resuming = true
		member.script_state.events.sent.clear()
		_unbind(member)
	note(member)


## Sends all that has moved with a deck in one frame, so that the server's positions stay
## consistent.
func _on_decks_moved(has_set_off: bool) -> void:
	scene_nodes.follow_decks(has_set_off)
	for record: NpcRecord in homes.take_moved():
		if record.script_state.binding:
			write(ToServer.make_home(record.row, values.encode(record.script_state.get_home())))
	for record in _roster.records if has_set_off else []:
		if record and record.order and record.order.is_carried():
			record.note_order()


func _queue_messages(frame: Dictionary, nodes: int) -> void:
	for table in _names:
		if _names[table].size() > _told.get(table, 0):
			_messages.push_front(
				ToServer.make_names(table, _names[table].since(_told.get(table, 0)))
			)
			_told[table] = _names[table].size()
	if _messages or scene_nodes.messages:
		var text := JSON.stringify(
			scene_nodes.messages.slice(0, nodes) + _messages, "", false, true
		)
		Tables.open(frame, "messages").text = text.to_utf8_buffer()
		scene_nodes.messages = scene_nodes.messages.slice(nodes)
		_messages.clear()


func _is_bound(member: Member) -> bool:
	return member.script_state and member.script_state.binding


func _setup() -> Array:
	return ToServer.make_setup(Launcher.project_folder(), 0 if is_frozen else _quota)


func _write_background_limits() -> void:
	var workers := ceili(Settings.read(Settings.BACKGROUND_WORKERS))
	var queue := ceili(Settings.read(Settings.BACKGROUND_QUEUE))
	if [workers, queue] != [Settings.Schema.BACKGROUND_WORKERS, Settings.Schema.BACKGROUND_QUEUE]:
		write(ToServer.make_background_limits(workers, queue))


## Updates Commanders before NPCs, until the frame's share of scripts has begun.
func _update_reassigned() -> void:
	var members := _roster.reassigned.keys()
	var events := []
	var most_binding := _last_binding + (members.size() if is_restoring else BINDINGS_PER_FRAME)
	for takes_npcs: bool in [false, true]:
		for member: Member in members:
			if _last_binding >= most_binding:
				break
			if (member is NpcRecord) != takes_npcs:
				continue
			if member.row < 0:
				_roster.reassigned.erase(member)
			elif not is_holding_back or _is_bound(member):
				_roster.reassigned.erase(member)
				_update(member)
				_take_events(member, events)
	_write_events(events)


func _update(member: Member) -> void:
	var commander: Member = member.commander
	var commander_binding: int = (
		commander.script_state.binding if commander and commander.script_state else 0
	)
	if member.script_state == null and commander_binding == 0:
		return
	var script_state := member.get_script_state()
	var sources := (
		member.difficulty._vary(script_state.sources) if member.difficulty else script_state.sources
	)
	var wanted := [sources.duplicate(), commander_binding]
	if not script_state.has_sources() and commander_binding == 0:
		if script_state.binding:
			_messages.append(ToServer.make_dismiss(member.row))
		script_state.is_resuming = false
		_unbind(member)
	elif script_state.binding == 0 or wanted != script_state.bound_with:
		_unbind(member)
		script_state.bound_with = wanted
		_bind(member, commander.row if commander_binding else -1)
		script_state.is_resuming = false
	if script_state.binding:
		_write_changes(member)


func _bind(member: Member, commander_row: int) -> void:
	begin_scripts()
	var script_state := member.script_state
	var sources := Array(script_state.bound_with[0])
	for index: int in [1, 2]:
		sources[index] = send_file(sources[index])
	_last_binding += 1
	script_state.binding = _last_binding
	script_state.has_new_fields = script_state.has_sources()
	script_state.board._row = member.row
	script_state.board._rewritten = _rewritten
	for key in script_state.board.get_keys():
		if script_state.board.get_value(key) is not DaisyKnowledge:  # a freed node reads as null
			script_state.board._unsent[key] = true
			_rewritten[member.row] = true
	var head := Tuples.make_script_head(
		member.row, script_state.binding, member.node.get_instance_id(), member.get_title(), sources
	)
	if member.role == Member.Role.COMMANDER:
		scene_nodes.introduce(member.node)
		_messages.append(ToServer.make_commander(head, randi()))
		return
	if script_state.home.is_empty():
		var pose: Transform3D = (
			member.mover.get_pose() if member.mover else Spatial.pose_of(member.node)
		)
		homes.set_home(member, [pose.origin, (-pose.basis.z * Vector3(1, 0, 1)).normalized()])
	_messages.append(
		ToServer.make_npc(head, randi(), commander_row, values.encode(script_state.get_home()))
	)


func _unbind(member: Member) -> void:
	var script_state := member.script_state
	script_state.binding = 0
	script_state.was_borrowed = false
	script_state.told_arms = [[], []]
	script_state.board._row = -1
	script_state.board._unsent.clear()
	if script_state.is_resuming:
		return
	script_state.activity = ""
	if member is NpcRecord and member.order and member.order.command:
		_ledger.end(member, DaisyOrder.CANCELLED, &"cancelled")


func _write_changes(member: Member) -> void:
	var script_state := member.script_state
	if script_state.has_new_fields:
		script_state.has_new_fields = false
		var interval: float = 0.0 if member is NpcRecord else member.node.think_interval
		var fields := script_state.fields.resolved(member.node, script_state.bound_with[0])
		var settings: Variant = values.encode(fields)
		_messages.append(ToServer.make_fields(member.row, settings, interval))
		if mentions.begin_asking(script_state.bound_with[0], script_state.binding):
			_messages.append(ToServer.make_list_mentions(member.row))
	if member is NpcRecord and member.is_borrowed() != script_state.was_borrowed:
		script_state.was_borrowed = not script_state.was_borrowed
		_messages.append(ToServer.make_held(member.row, script_state.was_borrowed))
	if member is NpcRecord and (member.loadout or member.difficulty or script_state.told_arms[1]):
		_write_arms(member)


## Appends the number, the row and the name of each waiting event to [param events]. Drops the
## events of a member that has no script.
func _take_events(member: Member, events: Array) -> void:
	if member.script_state and member.script_state.events.has_any():
		for event: Array in (
			member.script_state.events.take(_roster.now) if member.script_state.binding else []
		):
			events.append([event[0], member.row, event[1]])
		member.script_state.events.drop_waiting()


## Writes the events in the order in which the game sent them, whether to an NPC or to its
## Commander.
func _write_events(events: Array) -> void:
	events.sort()
	for event: Array in events:
		_messages.append(ToServer.make_event(event[1], event[2]))


func _write_arms(record: NpcRecord) -> void:
	var arms := [
		record.loadout.describe(record.own_time(_roster.now)) if record.loadout else [],
		record.difficulty._tactics() if record.difficulty else []
	]
	if arms != record.script_state.told_arms:
		record.script_state.told_arms = arms
		_messages.append(ToServer.make_arms(record.row, arms[0], arms[1]))


func _write_boards() -> void:
	for row in _rewritten:
		var member := _roster.members[row]
		if member and member.script_state and member.script_state.board._unsent:
			var changes := {}
			for key in member.script_state.board._unsent:
				changes[key] = member.script_state.board._values.get(key)
			member.script_state.board._unsent.clear()
			_messages.append(ToServer.make_board(row, values.encode(changes)))
	_rewritten.clear()


func _write_orders(rows: PackedInt64Array) -> void:
	for row in rows:
		var record := _roster.records[row]
		if record.order and record.has_script():
			var place: Variant = record.order.get_target()
			if not (place or record.order.is_tracking()):
				place = record.order.place
			if place is Vector3 and not place.is_finite():
				place = null
			var options := OrderCodec.shown_options(record.order)
			_messages.append(
				ToServer.make_order(
					row, values.encode(place), record.order.action, values.encode(options)
				)
			)


## Sends the nodes of the targets in those rows, so that knowledge entries about them have names.
func _introduce_targets(rows: PackedInt64Array) -> void:
	for row in rows:
		var member := _roster.members[row]
		if member and member.role == Member.Role.TARGET:
			scene_nodes.introduce(member.node)


func _add_outcomes(frame: Dictionary) -> void:
	var table := Tables.open(frame, "outcomes")
	for ended: Array in _ledger.outcomes:
		var order: OrderRecord = ended[1]
		if ended[0].row >= 0:
			table.row.append(ended[0].row)
			table.number.append(order.command)
			table.order.append(order.id)
			table.outcome.append(order.outcome)
			table.reason.append(_names.reasons.number_of(order.reason))
	_ledger.outcomes.clear()
