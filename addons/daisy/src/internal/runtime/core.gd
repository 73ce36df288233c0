extends RefCounted
## Makes the addon's systems, and runs their tick: apply the reply, move, emit signals, answer
## queries, send the frame.

const DebugService := preload("../debug/debug_service.gd")
const AmbientSimulation := preload("../crowds/ambient_simulation.gd")
const ScriptBans := preload("../protocol/script_bans.gd")
const Bridge := preload("../protocol/bridge.gd")
const Attacks := preload("../combat/attacks.gd")
const Bindings := preload("../scripting/bindings.gd")
const Combat := preload("../combat/combat.gd")
const Decks := preload("../engine/decks.gd")
const Dispatch := preload("../scripting/dispatch.gd")
const FrameBuilder := preload("frame_builder.gd")
const FramePacing := preload("frame_pacing.gd")
const GameSenses := preload("../perception/game_senses.gd")
const HeadTurns := preload("../perception/head_turns.gd")
const Kits := preload("../kits/kits.gd")
const Ledger := preload("ledger.gd")
const Maps := preload("../engine/maps.gd")
const Member := preload("member.gd")
const Motion := preload("../motion/motion.gd")
const Mover := preload("../motion/mover.gd")
const NamedCalls := preload("../setup/named_calls.gd")
const Network := preload("../network/network.gd")
const Part := Tiers.FrameBudget.Part
const PathFinder := preload("../engine/path_finder.gd")
const PhysicsThread := preload("../engine/physics_thread.gd")
const NpcRecord := preload("npc_record.gd")
const HotReload := preload("../debug/hot_reload.gd")
const Mover2D := preload("../motion/mover_2d.gd")
const ReplyReader := preload("reply_reader.gd")
const Roster := preload("roster.gd")
const Saves := preload("../saving/saves.gd")
const Schema := preload("../protocol/schema.gd")
const Senses := preload("../perception/senses.gd")
const Settings := preload("../../settings.gd")
const Sleepers := preload("sleepers.gd")
const Systems := preload("systems.gd")
const Tiers := preload("../lod/tiers.gd")
const Village := preload("../kits/village.gd")
const Wire := preload("../protocol/wire.gd")

## Members of whom a new server or a load tells in one tick, so that the game keeps its frame rate.
const WARM_UP_BATCH := 96
const NOT_AUTHORITY := "only the multiplayer authority has that state. Do it there."

## The autoload's core. Nodes reach it here, because an autoload's name does not always resolve.
static var current: RefCounted

var roster := Roster.new()
var motion := Motion.new()
var ledger := Ledger.new(roster, motion)
var lockstep: bool = Settings.read(Settings.LOCKSTEP)
var bans := ScriptBans.new(roster)
var bridge := Bridge.new(lockstep, bans)
var maps := Maps.new(lockstep)
var paths := PathFinder.new(lockstep, ceili(Settings.read(Settings.PATHS_PER_TICK)), maps)
var senses := Senses.new(roster, ledger, paths)
var tiers := Tiers.new(ledger, senses.transforms)
var decks := Decks.new(maps, senses.transforms.get.bind(&"world"))
var bindings := Bindings.new(roster, ledger, senses, decks, bans)
var ambient := AmbientSimulation.new(ledger, senses, bindings, tiers, paths.precomputed_routes)
var combat := Combat.new(ledger, senses, bindings)
var kits := Kits.new()
var sleepers := Sleepers.new(ledger, senses)
var saves := Saves.new(ledger, senses, bindings, maps, ambient, combat, kits)
var network := Network.new(ledger, combat.hit_queue.healths)
var reloader := HotReload.new(roster, bindings)
var debug_service := DebugService.new(ledger, senses, maps, reloader)
var named_calls := NamedCalls.new()
## Microseconds that the server has worked, in all.
var python_usec := 0
## Milliseconds that it has lately taken for a reply.
var python_msec := 0.0

var game_calls: RefCounted:
	get:
		return _dispatch.calls

var _systems := Systems.new()
var _optional: Dictionary[Script, Object] = {}
var _frames := FrameBuilder.new(roster, motion, senses.traits)
var _replies := ReplyReader.new(roster, ledger, motion, paths)
var _dispatch := Dispatch.new(roster, ledger, paths, bindings)
var _pacing := FramePacing.new()
var _has_begun := false
var _needs_telling := false  # what was waiting for a server has been sent or dropped
var _untold: Array[Member] = []  # of whom a new server has yet to hear


func _init() -> void:
	_systems.add(motion, Part.MOTION)
	_systems.add(_replies)
	_systems.add(sleepers)
	_systems.add(ledger)
	_systems.add(paths, Part.PATHS)
	_systems.add(senses, Part.RAYS)
	_systems.add(HeadTurns.new(roster))
	_systems.add(tiers)
	_systems.add(decks)
	_systems.add(ambient, Part.CROWDS)
	_systems.add(combat, Part.COMBAT)
	_systems.add(_dispatch)  # optional systems go before it
	_systems.add(bindings)
	_systems.add(saves)
	_systems.add(network)
	_systems.add(debug_service)

	paths.count_npcs = roster.count_rows
	paths.waited.connect(tiers.budget.leave_out)
	ledger.took_aim.connect(_on_took_aim)
	ledger.game_ordered.connect(_pacing.hurry)
	sleepers.changed.connect(refresh)
	motion.crossings.reached.connect(_on_link_reached)
	motion.crossings.crossed.connect(_on_link_crossed)
	senses.solids.baked_layers_in = maps.baked_layers_in
	bridge.connected.connect(_start_over)
	saves.restored_many.connect(_tell_in_batches)
	tiers.needs_refresh.connect(refresh)
	_dispatch.village_asked.connect(_on_village_asked)
	_dispatch.forwarded.connect(_on_forwarded)
	_dispatch.reloaded.connect(reloader.conclude)
	reloader.reloaded.connect(bans.forgive)
	bans.ban_lifted.connect(bindings.lift_ban)


func stop() -> void:
	bridge.stop()
	_systems.run(&"stop")


## Returns the one instance of an optional system, and adds it to the tick on first use. Its
## constructor takes this core. A game that never uses a system pays nothing for it.
func use(system: Script, part := Part.SIGNALS) -> Object:
	if not _optional.has(system):
		_optional[system] = system.new(self)
		_systems.add(_optional[system], part, _dispatch)
	return _optional[system]


## Returns the lines that optional systems add to an NPC's label in the overlay.
func describe(record: NpcRecord) -> Array[String]:
	var lines: Array[String] = []
	_systems.run(&"describe", [record, lines])
	return lines


func use_attacks() -> Attacks:
	return use(Attacks, Part.COMBAT)


func use_game_senses() -> GameSenses:
	return use(GameSenses)


## Returns an optional system if the game has used it, and otherwise null.
func find_used(system: Script) -> Object:
	return _optional.get(system)


## Starts the server on the authority and stops it on a client, as [param runtime]'s peer changes.
func review_network(runtime: Node) -> void:
	if not network.review(runtime) and _has_begun:
		return
	if network.is_client:
		bridge.stop()
		saves.checkpoints.clear()
		saves.fail_all(ERR_UNAUTHORIZED, NOT_AUTHORITY)
		_do_without_server(DaisyOrder.CANCELLED, &"not_authority")
		roster.reassigned.clear()
		for member: Member in roster.members.filter(is_instance_valid):
			senses.knowledge_cache.wipe(member)
		for record: NpcRecord in roster.records.filter(is_instance_valid):
			tiers.assign(record, Schema.Tier.HIGH)
	else:
		if _has_begun:
			senses.stimuli.clear()
		bindings.describe_leaves()
		bridge.restart()
	for record in roster.records if _has_begun or network.is_client else []:
		if record:
			refresh(record)
	_has_begun = true


## Does nothing before the first server has been started.
func restart_server() -> void:
	if network.is_client:
		push_error("Daisy: only the multiplayer authority has a server. Restart it there.")
	elif _has_begun:
		bridge.restart()


func tick(delta: float, viewport: Viewport) -> void:
	var budget := tiers.budget
	var began := Time.get_ticks_usec() - bridge.slept_usec
	PhysicsThread.catch_up(viewport.find_world_3d())
	if PhysicsThread.is_on_in_2d and senses.transforms.world:
		PhysicsThread.catch_up(senses.transforms.world)
	bridge.advance(delta)
	var reply := bridge.receive()
	budget.begin(began, bridge.slept_usec)
	tiers.update(
		viewport, senses.transforms.world if senses.transforms.world else ambient.get_world()
	)
	if reply:
		_apply(reply)
	budget.charge(Part.REPLY)
	roster.now += delta
	roster.delta = delta
	roster.is_client = network.is_client
	roster.is_held = network.is_client or saves.is_loading()
	_pacing.advance(delta)
	_systems.run_timed(budget, &"advance", [delta])
	if network.is_client:
		roster.reassigned.clear()
		saves.fail_all(ERR_UNAUTHORIZED, NOT_AUTHORITY)
	elif bridge.is_down:
		_do_without_server(DaisyOrder.STUCK, &"no_server")
	_systems.run(&"flush")
	budget.charge(Part.SIGNALS)
	_systems.run_timed(budget, &"query")
	saves.work()
	if bridge.can_send() and not saves.holds_frames():
		if _untold:
			_warm_up()
		elif not (_pacing.is_pausing() and delta > 0.0 and _can_wait()):
			_exchange()
	budget.charge(Part.FRAME)
	budget.judge(0.0 if lockstep else tiers.details.latest.frame_budget)


func enter(record: NpcRecord) -> void:
	senses.enter(record)
	tiers.enter(record)
	combat.enter(record)


func leave(record: NpcRecord) -> void:
	ledger.end(record, DaisyOrder.CANCELLED, &"left_tree")
	if record.row >= 0:
		set_body(record, null)
		tiers.leave(record)
		_systems.run(&"release", [record])
		record.is_abstract = false
		record.encounter = null
		bindings.forget(record)
		senses.leave(record)
		network.note(record)
		refresh(record)


func set_body(record: NpcRecord, body: Node) -> void:
	if record.mover:
		motion.halt(record.mover)
		motion.crossings.forget(record.mover)
		record.mover.is_retired = true
		motion.set_active(record.mover, false)
	record.mover = null
	if body:
		var kind: Script = Mover2D if record.is_2d else Mover
		record.mover = kind.new(record.row, record.node, body, record.is_manual)
		record.mover.solids = senses.solids
	motion.poses.set_mover(record.row, record.mover)
	senses.set_body(record, body, record.mover.anchor if body else null)
	if record.order:
		record.note_order()
	refresh(record)
	if body and record.tier > Schema.Tier.HIGH:  # the server has to place the new body first
		tiers.assign(record, Schema.Tier.HIGH)


## After a change to its profile, its pausing or whether it lives.
func refresh(record: NpcRecord) -> void:
	var is_stopped := record.is_frozen or record.is_abstract
	var runs := record.row >= 0 and not is_stopped and record.node.can_process()
	roster.set_running(record, runs)
	roster.note_settings(record)
	senses.traits.note(record)
	if record.mover:
		record.mover.profile = record.profile
		record.mover.is_parked = not (record.running or record.is_down() or network.is_client)
		if record.is_down():
			motion.crossings.forget(record.mover)
		elif record.profile.avoidance or record.loadout:  # both need a map before its first search
			maps.assign(record.mover)
		motion.set_active(
			record.mover, record.running and not (record.is_down() or network.is_client)
		)


func _apply(reply: Dictionary) -> void:
	python_usec += reply.usec
	python_msec = lerpf(python_msec, reply.usec / 1000.0, 0.05)
	_pacing.apply(reply)
	if reply.has("chunks"):  # first, because a restore wipes what the rest of the reply fills in
		saves.checkpoints.apply(reply.chunks)
	_systems.run(&"apply", [reply])
	if reply.has("early_queries"):
		_replies.apply_early_queries(reply.early_queries)


## Whether no backlog waits, which is worked off a share per frame.
func _can_wait() -> bool:
	var waiting := roster.reordered.size() + roster.reassigned.size()
	return waiting < FrameBuilder.MIN_ORDERS and not saves.is_busy()


func _exchange() -> void:
	if senses.scenery.world.senses:
		use_game_senses()
	_systems.run(&"prepare")
	if saves.holds_frames():
		return
	paths.ticks_per_frame = 2 if _pacing.is_batching() and not _pacing.is_hurried() else 1
	var is_round := senses.transforms.is_due(_pacing.unbuilt_time)
	var frame := _frames.build(_pacing.unbuilt_time, is_round or not _pacing.is_batching())
	_pacing.unbuilt_time = 0.0
	_systems.run(&"add_to", [frame])
	paths.deck_poses = decks.follow(senses.transforms.world)
	if frame.size() > Wire.Layouts.FRAME_SCALARS or _pacing.is_due():
		frame.dt = _pacing.unsent_time
		_pacing.unsent_time = 0.0
		debug_service.add_questions(frame)  # tools never cause a frame, so they cannot change a run
		bridge.send(frame)


func _warm_up() -> void:
	var batch := _untold.slice(0, WARM_UP_BATCH) as Array[Member]
	var messages := {}
	if bindings.add_again(messages, batch):
		_untold = _untold.slice(WARM_UP_BATCH)
		for member in batch:
			senses.traits.note(member)
			if member is NpcRecord:
				roster.introduce(member)
	var frame := _frames.begin(_pacing.unsent_time).merged(messages)
	_pacing.unsent_time = 0.0
	paths.add_to(frame)
	senses.traits.add_to(frame)
	Wire.add_chunk(frame, Schema.ChunkKind.WARM_UP)
	debug_service.add_questions(frame, true)
	bridge.send(frame)


## The first server finds everything still waiting to be told.
func _start_over() -> void:
	if not _needs_telling:
		_needs_telling = true
		return
	roster.pause_changes.clear()
	motion.poses.forget_routes()
	_systems.run(&"start_over")
	_tell_in_batches(roster.members)
	_pacing.unsent_time = roster.now  # all servers share one clock, which dates the checkpoints


## Has the next frames only introduce these members to the server, Commanders first.
func _tell_in_batches(members: Array[Member]) -> void:
	_untold.clear()
	for is_commander: bool in [true, false]:
		for member in members:
			if member and (member.role == Member.Role.COMMANDER) == is_commander:
				_untold.append(member)


func _do_without_server(outcome: int, reason: StringName) -> void:
	for member in roster.members:
		if member is NpcRecord and member.order:
			ledger.settle(member, outcome, reason)
	_needs_telling = true
	ledger.outcomes.clear()
	_systems.run(&"do_without_server")


func _on_took_aim(record: NpcRecord) -> void:
	use_attacks().engage(record)


func _on_village_asked(record: NpcRecord, ticket: int, what: int, arguments: Array) -> void:
	use(Village).ask(record, ticket, what, arguments)


func _on_forwarded(member: Member, message: Array) -> void:
	use(load(Dispatch.RECEIVERS[message[0]])).take_message(member, message)


func _on_link_crossed(mover: Mover, link: DaisyLink) -> void:
	var record := roster.records[mover.row]
	if record.node.has_connections(&"link_crossed"):
		ledger.announce(record, &"link_crossed", link)


func _on_link_reached(mover: Mover) -> void:
	var record := roster.records[mover.row]
	if record.node.has_connections(&"link_reached"):
		ledger.announce(record, &"link_reached", mover.link)
	else:
		motion.crossings.finish(mover, true)
