extends Node
## The [code]Daisy[/code] autoload. It runs the Python server and moves every NPC.

## The server has started, or a new one has taken over.
signal server_ready
## The server died, hung or sent nonsense. Orders carry on once a new one is ready.
signal server_lost
## [method save_state] is about to return the last checkpoint, since there is no server. What NPCs
## know and where their behaviours stand is [param age] seconds older than the rest of that save.
signal checkpoint_saved(age: float)
## A sound has gone out to the NPCs: one of the game's, a footstep or a shout. The radius is what
## zones leave of it.
signal sound_made(position: Vector3, radius: float, kind: StringName)
## Saved scripts, behaviour files or profiles have taken effect.
signal reloaded(paths: PackedStringArray)
## A saved file has a mistake, so the old version runs on. The message names the file and line.
signal reload_failed(message: String)
## The last minutes have been written to that file: on request, or because a script failed.
signal recording_saved(path: String)

## As the radius of a sound: what [member DaisyWorld.sound_radii] gives for its kind.
const BY_KIND := -1.0

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _DebugQuestion := preload("internal/protocol/messages.gd").DebugQuestion
const _Monitors := preload("internal/debug/monitors.gd")
const _Overlay := preload("internal/debug/overlay.gd")
const _DebuggerLink := preload("internal/debug/debugger_link.gd")

## Whether the server is running. Orders may be given before it is.
var is_server_ready: bool:
	get:
		return _core.bridge.state == _Core.Bridge.State.READY
## False while another multiplayer peer runs the NPCs. This one then has no server.
var is_authority: bool:
	get:
		return not _core.network.is_client
## The server's process id, or 0 while there is none.
var server_pid: int:
	get:
		return _core.bridge.pid
## Why there is no server, with the fix, as the last error said it. It is empty while a server runs,
## and while the first one starts. Daisy keeps starting new ones by itself.
var server_problem: String:
	get:
		return "" if _core.network.is_client else _core.bridge.problem
## Game seconds since the start.
var time: float:
	get:
		return _core.roster.now
## The [DaisyWorld] in force. While the level has none, it is one with the defaults.
var world: DaisyWorld:
	get:
		return _core.senses.scenery.world
## The [DaisyDetail] in force. While the level has none, it is one with the defaults.
var detail: DaisyDetail:
	get:
		return _core.tiers.details.latest
## The game's difficulty, which outlasts scenes. While none is set, this reads as the world's, which
## may be null for normal.
var difficulty: DaisyDifficulty:
	get:
		return _core.combat.difficulties.general()
	set(value):
		_core.combat.difficulties.chosen = value
## True from [method freeze_background] until [method thaw_background].
var is_background_frozen: bool:
	get:
		return _core.tiers.frozen_from != _Core.Tiers.NOBODY_FROZEN
## Whether cones, meters, sounds, paths and the navmesh are drawn over the game. In a debug build,
## the key in the project setting [code]daisy/overlay_key[/code] switches this.
var show_overlay: bool:
	get:
		return _overlay != null
	set(value):
		if value and _overlay == null:
			_overlay = _Overlay.new(_core)
			add_child(_overlay, false, INTERNAL_MODE_BACK)
		elif _overlay and not value:
			_overlay.queue_free()
			_overlay = null

var _core := _Core.new()
var _remote := _DebuggerLink.new(self, _core)
var _overlay: _Overlay
var _overlay_key := OS.find_keycode_from_string(_Core.Settings.read(_Core.Settings.OVERLAY_KEY))
var _monitors := _Monitors.new(_core.tiers)


func _init() -> void:
	_Core.current = _core
	process_mode = Node.PROCESS_MODE_ALWAYS  # each NPC pauses by its own process mode
	_core.bridge.connected.connect(_on_connected, CONNECT_DEFERRED)
	_core.bridge.lost.connect(_on_lost, CONNECT_DEFERRED)
	_core.senses.knowledge_cache.sound_made = sound_made
	_core.reloader.reloaded.connect(reloaded.emit)
	_core.reloader.failed.connect(reload_failed.emit)
	_core.debug_service.failure_saved.connect(recording_saved.emit)
	var defaults := DaisyWorld.new()
	_core.senses.scenery.worlds.add(defaults)
	add_child(defaults, false, INTERNAL_MODE_FRONT)
	_core.tiers.details.add(DaisyDetail.new())
	add_child(detail, false, INTERNAL_MODE_FRONT)


func _process(_delta: float) -> void:
	_core.review_network(self)
	var scene := get_tree().current_scene
	if scene and not scene.tree_exiting.is_connected(_on_scene_exiting):
		scene.tree_exiting.connect(_on_scene_exiting)


func _physics_process(delta: float) -> void:
	_core.review_network(self)
	_core.tick(delta, get_viewport())


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key and key.pressed and not key.echo and OS.is_debug_build() and _overlay_key != KEY_NONE:
		if key.get_keycode_with_modifiers() == _overlay_key:
			show_overlay = not show_overlay


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		_remote.open()
		_monitors.show(
			{
				"Daisy time (ms)/Python, per reply": _core.get.bind(&"python_msec"),
				"Daisy NPCs/Crowd members": _core.ambient.count_members
			}
		)
	elif what == NOTIFICATION_EXIT_TREE:
		_remote.close()
		_monitors.hide()
		_core.stop()
	elif what == NOTIFICATION_PREDELETE and _Core.current == _core:
		_core.ledger.flush()  # a coroutine that still awaits an order would leak it
		_core.saves.flush()
		_core.debug_service.flush()
		_Core.current = null


## Makes a sound at [param position] that fades to nothing at [param radius] metres. Whoever made
## it, as [param source], does not notice it, and nor do its allies.
func emit_sound(
	position: Vector3, radius := BY_KIND, kind: StringName = &"noise", source: Node3D = null
) -> void:
	if radius == BY_KIND and not world.sound_radii.has(kind):
		push_error(
			(
				"Daisy: a sound of the kind %s has no usual radius. Give one, or add the kind to %s."
				% [kind, "Sound Radii in a DaisyWorld"]
			)
		)
		return
	var metres: float = world.sound_radii[kind] if radius == BY_KIND else radius
	if not (metres >= 0.0 and metres < INF and position.length() < DaisyOrder._FARTHEST):
		push_error(
			(
				"Daisy: a sound needs a finite position and a radius from 0 up, not %s and %s."
				% [position, metres]
			)
		)
	elif metres > 0.0:
		_core.senses.stimuli.add_sound(position, metres, kind, source)


## Marks the influence map [param layer] with a source that fades away in [param seconds], like
## a [DaisyInfluence] with these settings. Use it for what happens, such as a shell landing.
func add_influence(
	layer: StringName,
	position: Vector3,
	strength := 1.0,
	radius := 10.0,
	seconds := 30.0,
	known_to := &""
) -> void:
	var is_sound := absf(strength) <= 1e9 and position.length() < DaisyOrder._FARTHEST
	if layer and is_sound and radius > 0.0 and seconds > 0.0 and radius + seconds < 1e9:
		_core.ambient.influences.add_mark(layer, position, [strength, radius, seconds], known_to)
	else:
		var fix := "It needs a layer, a finite place and strength, and a radius and a time above 0."
		push_error(
			"Daisy: %s is no influence. %s" % [[layer, position, strength, radius, seconds], fix]
		)


## Removes every mark of [method add_influence]. Changing the scene does so too.
func clear_influence() -> void:
	_core.ambient.influences.clear_marks()


## How many NPCs are in [param tier].
func get_tier_count(tier: NPCEntity.Tier) -> int:
	return _core.tiers.counts[tier] if _Checks.is_tier(tier, NPCEntity.Tier.INSPECTED) else 0


## Stops time, for a cutscene say, for crowds, populations and ambience, and for every NPC while it
## is in [param from_tier] or a less watched one. Their orders and knowledge wait for them.
func freeze_background(from_tier := NPCEntity.Tier.MINIMAL) -> void:
	if _Checks.is_tier(from_tier, NPCEntity.Tier.MEDIUM):
		_core.tiers.frozen_from = from_tier


## Lets the background go on from where [method freeze_background] stopped it.
## Changing the scene does so too.
func thaw_background() -> void:
	_core.tiers.frozen_from = _Core.Tiers.NOBODY_FROZEN


## Starts a new server at once, in place of the present one or of the wait for the next. It goes on
## from the last checkpoint, and runs any script that was switched off for stopping a server.
## [signal server_ready] follows if it starts.
func restart_server() -> void:
	_core.restart_server()


## Await this for all that NPCs and Commanders are doing and know. It takes a few physics ticks, and
## works while the tree is paused. On failure it prints why, and the bytes are empty. While the
## server is down it returns the last checkpoint, with a warning and [signal checkpoint_saved].
func save_state() -> PackedByteArray:
	var job := _core.saves.begin_save()
	await job.finished
	if job.checkpoint_age >= 0.0:
		checkpoint_saved.emit(job.checkpoint_age)
	return job.bytes


## Await this to go on from the bytes of [method save_state], once the game's nodes are in the tree.
## They are matched by [code]save_id[/code], or else by path. With [param place_npcs], each NPC's
## body is put where it stood. On any error but [constant OK], nothing has changed.
func load_state(bytes: PackedByteArray, place_npcs := true) -> Error:
	var job := _core.saves.begin_load(bytes, place_npcs)
	await job.finished
	return job.error


## Await this to write the last minutes to a file for [code]daisy replay[/code] or the debugger.
## The project setting [code]daisy/record[/code] says when they are kept. A relative or empty
## [param path] leads to [code]user://daisy/recordings[/code]. On failure it prints why.
func save_recording(path := "") -> Error:
	var file := _Core.DebugService.full_path(path)
	var problem := await _write_recording(file)
	if problem:
		push_error("Daisy: the recording was not written: " + problem)
		return ERR_FILE_CANT_WRITE if _core.debug_service.keeps_last_minutes else ERR_UNCONFIGURED
	recording_saved.emit(file)
	return OK


## Records to a file from now until [method stop_recording] or the game's end, whatever
## [code]daisy/record[/code] says. [param path] is as for [method save_recording].
## Returns the full path.
func start_recording(path := "") -> String:
	_core.debug_service.stream_path = _Core.DebugService.full_path(path)
	return _core.debug_service.stream_path


## Ends what [method start_recording] began. The file can be read at any time.
func stop_recording() -> void:
	_core.debug_service.stream_path = ""


## Returns what went wrong, or "".
func _write_recording(file: String) -> String:
	if not _core.debug_service.keeps_last_minutes:
		return "the last minutes are not kept. Set the project setting daisy/record to always."
	var question := _DebugQuestion.make_save(file)
	var problem: Variant = await _core.debug_service.ask(question).answered
	return problem if problem is String else "there is no server. Record on the authority."


func _on_scene_exiting() -> void:
	thaw_background()
	clear_influence()
	_core.combat.hit_queue.missiles.clear()


func _on_connected() -> void:
	if is_server_ready:  # not sooner, so that a handler of server_lost can read it
		_core.bridge.problem = ""
	server_ready.emit()


func _on_lost() -> void:
	server_lost.emit()
