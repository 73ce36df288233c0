extends Node
## The [code]Daisy[/code] autoload, which runs the Python AI server and moves every NPC.
##
## Enabling the plugin adds the autoload. Game code uses it to make sounds for NPCs to hear, to save
## and load their state, and to show the debug overlay.
## [codeblock]
## Daisy.emit_sound(player.global_position, 15.0, &"whistle", player)
## [/codeblock]

## Emitted when the Python server has started, or a new one has taken over from a lost one.
signal server_ready
## Emitted when the Python server has died, hung or sent an invalid reply. Orders carry on once a
## new server is ready.
signal server_lost
## Emitted when there is no server, just before [method save_state] returns the last automatic
## checkpoint instead. The NPCs' knowledge and behaviour states in that save are [param age] seconds
## older than the rest of it.
signal checkpoint_saved(age: float)
## Emitted for each sound that NPCs can hear: one from [method emit_sound], a weapon, a footstep or
## a shout. [param radius] is in metres, after any [DaisyZone] has muffled the sound.
## [param position] is a [Vector3], or in 2D a [Vector2] in pixels.
signal sound_made(position: Variant, radius: float, kind: StringName)
## Emitted when edited Python scripts, behaviour files or profiles have been hot-reloaded.
signal reloaded(paths: PackedStringArray)
## Emitted when an edited file cannot be hot-reloaded, so that its old version keeps running.
## [param message] names the file and line.
signal reload_failed(message: String)
## Emitted when a recording of the last minutes has been written to [param path], by
## [method save_recording] or because a script failed.
signal recording_saved(path: String)

## Pass this as the radius to [method emit_sound] to use the radius that
## [member DaisyWorld.sound_radii] lists for the sound's kind.
const BY_KIND := -1.0

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _DebuggerLink := preload("internal/debug/debugger_link.gd")
const _DebugQuestion := preload("internal/protocol/messages.gd").DebugQuestion
const _Monitors := preload("internal/debug/monitors.gd")
const _Overlay := preload("internal/debug/overlay.gd")
const _PlayCheck := preload("internal/setup/play_check.gd")
const _Spelling := preload("internal/setup/spelling.gd")

## Whether the Python server is running. Orders may be given before it is ready. Read-only.
var is_server_ready: bool:
	get:
		return _core.bridge.state == _Core.Bridge.State.READY
## Whether this peer runs the NPCs. False while another multiplayer peer does, and this peer then
## has no Python server. Read-only.
var is_authority: bool:
	get:
		return not _core.network.is_client
## Process id of the Python server, or 0 while there is none. Read-only.
var server_pid: int:
	get:
		return _core.bridge.pid
## Why there is no Python server and how to fix that, as the last error message said. The text is
## empty while a server runs, and while the first one starts. Daisy keeps starting new servers by
## itself. Read-only.
var server_problem: String:
	get:
		return "" if _core.network.is_client else _core.bridge.problem
## Seconds of game time since the game started. Knowledge entries and decisions are dated by this
## clock. Read-only.
var time: float:
	get:
		return _core.roster.now
## The [DaisyWorld] in force. While the level has none, this is one with the default settings.
## Read-only.
var world: DaisyWorld:
	get:
		return _core.senses.scenery.world
## The [DaisyDetail] in force. While the level has none, this is one with the default settings.
## Read-only.
var detail: DaisyDetail:
	get:
		return _core.tiers.details.latest
## The difficulty of the whole game, which outlasts scene changes. While none is set, reading this
## gives [member DaisyWorld.difficulty]. Null means the normal preset.
var difficulty: DaisyDifficulty:
	get:
		return _core.combat.difficulties.general()
	set(value):
		_core.combat.difficulties.chosen = value
## Whether the background simulation is frozen, which it is from [method freeze_background] until
## [method thaw_background]. Read-only.
var is_background_frozen: bool:
	get:
		return _core.tiers.frozen_from != _Core.Tiers.NOBODY_FROZEN
## Whether vision cones, detection meters, sounds, paths and the navmesh are drawn over the game. In
## a debug build, the key in the project setting [code]daisy/overlay_key[/code] toggles the overlay.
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
var _debugger_link := _DebuggerLink.new(self, _core)
var _overlay: _Overlay
var _overlay_key := OS.find_keycode_from_string(_Core.Settings.read(_Core.Settings.OVERLAY_KEY))
var _monitors := _Monitors.new(_core.tiers)


func _init() -> void:
	_Core.current = _core
	_core.maps.host = self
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
		_debugger_link.open()
		if OS.is_debug_build():
			_core.use(_PlayCheck)
		_monitors.show(
			{
				"Daisy time (ms)/Python, per reply": _core.get.bind(&"python_msec"),
				"Daisy NPCs/Crowd members": _core.ambient.count_members
			}
		)
	elif what == NOTIFICATION_EXIT_TREE:
		_debugger_link.close()
		_monitors.hide()
		_core.stop()
	elif what == NOTIFICATION_PREDELETE and _Core.current == _core:
		_core.ledger.flush()  # a coroutine that still awaits an order would leak it
		_core.saves.flush()
		_core.debug_service.flush()
		_Core.current = null


## Makes a sound for NPCs to hear at [param position], which fades to nothing at [param radius]
## metres. [param source] is the character that made the sound. That character and its allies do not
## notice it. The position is a [Vector3], or in 2D a [Vector2] in pixels.
func emit_sound(
	position: Variant, radius := BY_KIND, kind: StringName = &"noise", source: Node = null
) -> void:
	position = _Checks.to_point(position)
	if radius == BY_KIND and not world.sound_radii.has(kind):
		var meant := _Spelling.find_meant(kind, world.sound_radii.keys())
		var fix := "Give one, or add the kind to Sound Radii in a DaisyWorld."
		fix += " Did you mean '%s'?" % meant if meant else ""
		push_error("Daisy: a sound of the kind %s has no usual radius. %s" % [kind, fix])
		return
	var metres: float = world.sound_radii[kind] if radius == BY_KIND else radius
	if not (metres >= 0.0 and metres < INF and _Checks.is_in_bounds(position)):
		push_error(
			(
				"Daisy: a sound needs a finite position and a radius from 0 up, not %s and %s."
				% [position, metres]
			)
		)
	elif metres > 0.0:
		_core.named_calls.note_sound(kind, "emit_sound()")
		_core.senses.stimuli.add_sound(position, metres, kind, source)


## Emits a stimulus for one of [member DaisyWorld.senses] at [param position]. [param kind] is the
## kind that entries of it have. [param source] is the character that it comes from, who does not
## perceive it. With a [param radius] of 0, the sense's is used. The position is a [Vector3], or in
## 2D a [Vector2] in pixels.
func emit_stimulus(
	sense: StringName,
	position: Variant,
	strength := 1.0,
	kind := &"",
	source: Node = null,
	radius := 0.0
) -> void:
	_core.use_game_senses().emit(sense, _Checks.to_point(position), strength, kind, source, radius)


## Removes the live stimuli of [param sense], or of all senses if that is empty, as rain washes away
## a scent. NPCs keep what they have perceived.
func clear_stimuli(sense := &"") -> void:
	_core.use_game_senses().clear(sense)


## Adds a temporary source to the influence map [param layer], which fades away in [param seconds].
## The other arguments are as in [DaisyInfluence]. Use this for events, such as a shell landing. The
## position is a [Vector3], or in 2D a [Vector2] in pixels.
func add_influence(
	layer: StringName,
	position: Variant,
	strength := 1.0,
	radius := 10.0,
	seconds := 30.0,
	known_to := &""
) -> void:
	position = _Checks.to_point(position)
	var is_in_range := absf(strength) <= 1e9 and _Checks.is_in_bounds(position)
	if layer and is_in_range and radius > 0.0 and seconds > 0.0 and radius + seconds < 1e9:
		_core.ambient.influences.add_fading(layer, position, [strength, radius, seconds], known_to)
	else:
		var fix := "It needs a layer, a finite place and strength, and a radius and a time above 0."
		push_error(
			"Daisy: %s is no influence. %s" % [[layer, position, strength, radius, seconds], fix]
		)


## Removes every source that [method add_influence] has added. Changing the scene does so too.
func clear_influence() -> void:
	_core.ambient.influences.clear_fading()


## Returns the number of NPCs in the level-of-detail [param tier], which is an
## [enum NPCEntity.Tier].
func get_tier_count(tier: int) -> int:
	return _core.tiers.counts[tier] if _Checks.is_tier(tier, NPCEntity.Tier.INSPECTED) else 0


## Stops time for crowds, populations, flocks, traffic and the time of day, as for a cutscene. Also
## stops each NPC while its level of detail is [param from_tier] or a coarser one. That is an
## [enum NPCEntity.Tier], and by default the minimal one. Frozen NPCs keep their orders and
## knowledge until [method thaw_background].
func freeze_background(from_tier: int = NPCEntity.Tier.MINIMAL) -> void:
	if _Checks.is_tier(from_tier, NPCEntity.Tier.MEDIUM):
		_core.tiers.frozen_from = from_tier


## Resumes all that [method freeze_background] has stopped. Changing the scene does so too.
func thaw_background() -> void:
	_core.tiers.frozen_from = _Core.Tiers.NOBODY_FROZEN


## Starts a new Python server at once, in place of the running one or of the wait for the next
## attempt. The server goes on from the last automatic checkpoint, and runs any script that was
## switched off for crashing or hanging a server. [signal server_ready] follows if it starts.
func restart_server() -> void:
	_core.restart_server()


## Returns all that NPCs and Commanders know and are doing, as bytes for [method load_state]. Call
## this with [code]await[/code]. Saving takes a few physics ticks, and works while the tree is
## paused. On failure it prints why, and returns no bytes. While the server is down it returns the
## last automatic checkpoint, with a warning and [signal checkpoint_saved].
func save_state() -> PackedByteArray:
	var job := _core.saves.begin_save()
	await job.finished
	if job.checkpoint_age >= 0.0:
		checkpoint_saved.emit(job.checkpoint_age)
	return job.bytes


## Restores the state in [param bytes], which come from [method save_state]. Call this with
## [code]await[/code], once the game's nodes are in the tree. Nodes are matched by
## [code]save_id[/code], or else by path. If [param place_npcs] is true, each NPC's body is put
## where it stood. Unless the result is [constant @GlobalScope.OK], nothing has changed.
func load_state(bytes: PackedByteArray, place_npcs := true) -> Error:
	var job := _core.saves.begin_load(bytes, place_npcs)
	await job.finished
	return job.error


## Writes a recording of the last minutes to a file, for [code]daisy replay[/code] or the debugger.
## Call this with [code]await[/code]. The project setting [code]daisy/record[/code] says when those
## minutes are kept. A relative or empty [param path] leads to [code]user://daisy/recordings[/code].
## On failure it prints why, and returns an error.
func save_recording(path := "") -> Error:
	var file := _Core.DebugService.full_path(path)
	var problem := await _write_recording(file)
	if problem:
		push_error("Daisy: the recording was not written: " + problem)
		return ERR_FILE_CANT_WRITE if _core.debug_service.keeps_last_minutes else ERR_UNCONFIGURED
	recording_saved.emit(file)
	return OK


## Records the game to a file from now until [method stop_recording] or the game's end, whatever the
## project setting [code]daisy/record[/code] says. A relative or empty [param path] leads to
## [code]user://daisy/recordings[/code]. Returns the file's full path.
func start_recording(path := "") -> String:
	_core.debug_service.stream_path = _Core.DebugService.full_path(path)
	return _core.debug_service.stream_path


## Ends the recording that [method start_recording] began. The file can be read at any time, even
## before this call.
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
	_core.named_calls.clear()
	_core.combat.hit_queue.missiles.clear()


func _on_connected() -> void:
	# The problem is cleared only now, so that a server_lost handler can read it.
	if is_server_ready:
		_core.bridge.problem = ""
	server_ready.emit()


func _on_lost() -> void:
	server_lost.emit()
