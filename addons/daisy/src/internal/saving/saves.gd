extends RefCounted
## Takes saves and loads through their steps, one at a time. The server's
## [code]persistence/save_service.py[/code] lists the parcels.

## The world is now as a save has it.
signal restored

const AmbientSimulation := preload("../crowds/ambient_simulation.gd")
const Bindings := preload("../scripting/bindings.gd")
const Checkpoints := preload("checkpoints.gd")
const Envelope := preload("envelope.gd")
const CombatState := preload("combat_state.gd")
const NodeIds := preload("node_ids.gd")
const Kits := preload("../kits/kits.gd")
const Ledger := preload("../runtime/ledger.gd")
const Maps := preload("../engine/maps.gd")
const ChunkKind := Schema.ChunkKind
const SavedScene := preload("scene_state.gd")
const Restore := preload("restore.gd")
const Roster := preload("../runtime/roster.gd")
const Schema := preload("../protocol/schema.gd")
const Senses := preload("../perception/senses.gd")
const Wire := preload("../protocol/wire.gd")

const LARGEST := Schema.MAX_SAVE
## Physics ticks for which a load waits for the level to be ready.
const PATIENCE := 300


class Job:
	@warning_ignore("unused_signal")  # flush() emits it
	signal finished

	var is_load := false
	var places_npcs := true
	var step: ChunkKind
	var is_sent := false
	var tries := 0  # servers that were lost over it
	var waited := 0
	var bytes := PackedByteArray()  # the save, or between two steps the addon's share
	var parts: Array[PackedByteArray] = []
	var share := {}  # the same, read, once the NPCs of crowds and populations have been spawned
	var error := OK
	var checkpoint_age := -1.0  # seconds, if the save was made of checkpoints


var checkpoints: Checkpoints

var _roster: Roster
var _senses: Senses
var _bindings: Bindings
var _maps: Maps
var _ambient: AmbientSimulation
var _fights: CombatState
var _kits: Kits
var _scene_state: SavedScene
var _restorer: Restore
var _jobs: Array[Job] = []
var _done: Array[Job] = []


func _init(
	ledger: Ledger,
	senses: Senses,
	bindings: Bindings,
	maps: Maps,
	ambient: AmbientSimulation,
	combat: CombatState.Combat,
	kits: Kits
) -> void:
	_roster = ledger.roster
	_senses = senses
	_bindings = bindings
	_maps = maps
	_kits = kits
	_ambient = ambient
	checkpoints = Checkpoints.new(_roster)
	_fights = CombatState.new(_roster, combat)
	_scene_state = SavedScene.new(ledger, senses, bindings, ambient, _fights, kits)
	_restorer = Restore.new(ledger, senses, bindings, _fights)


func begin_save() -> Job:
	_jobs.append(Job.new())
	_jobs[-1].step = ChunkKind.GATHER
	return _jobs[-1]


func begin_load(bytes: PackedByteArray, places_npcs: bool) -> Job:
	var job := Job.new()
	job.is_load = true
	job.places_npcs = places_npcs
	job.step = ChunkKind.OPEN
	_jobs.append(job)
	if bytes.size() > LARGEST:
		_fail(job, ERR_OUT_OF_MEMORY, "it is over the limit of %d MB." % (LARGEST >> 20))
	else:
		job.bytes = bytes.duplicate()
	return job


## A save has been found sound, and the world is being made as it has it.
func is_loading() -> bool:
	return not _jobs.is_empty() and _jobs[0].step == ChunkKind.RESTORE


func fail_all(error: Error, why: String) -> void:
	while _jobs:
		_fail(_jobs[0], error, why)


## While the server is down, saves are made of the checkpoints and loads fail.
func do_without_server() -> void:
	while _jobs:
		var job := _jobs[0]
		if job.step == ChunkKind.RESTORE and job.is_sent:  # the next server restores the rest
			job.bytes = PackedByteArray()
			_finish(job)
		else:
			_fall_back(job, ERR_UNAVAILABLE, "there is no server. An earlier error says why.")


## For the end of the game, where nobody is left to read an error.
func stop() -> void:
	while _jobs:
		_fail(_jobs[0], ERR_UNAVAILABLE, "")


func start_over() -> void:
	checkpoints.start_over()
	if _jobs and _jobs[0].is_sent:
		var job := _jobs[0]
		job.tries += 1
		job.is_sent = job.step == ChunkKind.RESTORE  # which the checkpoints repeat
		if job.tries > 1 and not job.is_sent:
			_fall_back(job, FAILED, "the server was lost over it twice.")


## Resumes the game's code, at the point in the tick where signals do.
func flush() -> void:
	while _done:
		_done.pop_front().finished.emit()


## Comes before a frame is built.
func prepare() -> void:
	var job: Job = _jobs[0] if _jobs and not (_jobs[0].is_sent or checkpoints.is_due) else null
	if job and job.step == ChunkKind.RESTORE and job.share.is_empty():
		job.waited += 1
		if not _ambient.is_laying_out() or job.waited > 4 * PATIENCE:
			job.waited = 0
			_spawn_proxies(job)
	if job and job.share and _is_level_ready(job):
		_restore(job)
	_bindings.is_holding_back = _jobs and _jobs[0].is_load and not checkpoints.is_due
	_bindings.is_frozen = (
		job and job.step == ChunkKind.RESTORE and _jobs.has(job) and not job.is_sent
	)
	var has_sounds := job and job.step == ChunkKind.GATHER and _senses.stimuli.has_sounds()
	if checkpoints.is_due or has_sounds:
		_senses.transforms.hurry()


func add_to(frame: Dictionary) -> void:
	if checkpoints.is_due:
		checkpoints.add_to(frame)
		if _jobs and _jobs[0].is_sent and _jobs[0].step == ChunkKind.RESTORE:
			_restorer.take_beats()
	elif _jobs and not _jobs[0].is_sent and _jobs[0].step != ChunkKind.RESTORE:
		var job := _jobs[0]
		job.is_sent = true
		Wire.add_chunk(frame, job.step, job.bytes)
		for part in job.parts:
			Wire.add_chunk(frame, ChunkKind.PART, part)


## Comes once the rest of the reply is applied, so that a save's two shares agree.
func apply(reply: Dictionary) -> void:
	if not reply.has("chunks"):
		return
	var chunks: Dictionary = reply.chunks
	for index: int in chunks.kind.size():
		if _jobs and _jobs[0].is_sent:
			_take(_jobs[0], chunks.kind[index], chunks.number[index], chunks.contents[index])


func _take(job: Job, kind: int, number: int, contents: PackedByteArray) -> void:
	match kind:
		ChunkKind.PART:
			job.parts.append(contents)
		ChunkKind.GATHERED:
			_write_scene_state(job, JSON.parse_string(contents.get_string_from_utf8()))
		ChunkKind.OPENED:
			_advance(job, ChunkKind.RESTORE, contents)
		ChunkKind.SEALED, ChunkKind.RESTORED:
			job.bytes = contents
			_finish(job)
		ChunkKind.REFUSED:
			_fail(job, number as Error, contents.get_string_from_utf8())


func _advance(job: Job, step: ChunkKind, bytes: PackedByteArray) -> void:
	job.step = step
	job.bytes = bytes
	job.is_sent = false


func _write_scene_state(job: Job, gathered: Dictionary) -> void:
	var share := _write_share(job, gathered.subjects, func(_row: int) -> float: return INF)
	if share:
		_advance(job, ChunkKind.SEAL, share)
	for fault: Array in gathered.faults if share else []:
		var fix := "Keep only plain data, and not too much, in fields and memos."
		push_warning(
			"Daisy: the script of %s will begin afresh from this save: %s. %s" % (fault + [fix])
		)


func _fall_back(job: Job, error: Error, why: String) -> void:
	if job.is_load or not checkpoints.has_any():
		_fail(job, error, why)
		return
	job.parts = checkpoints.get_parts()
	var share := _write_share(job, checkpoints.get_subjects(), checkpoints.time_of)
	if share:
		job.bytes = Envelope.seal(share, job.parts)
		job.checkpoint_age = checkpoints.get_age()
		var parts := [job.checkpoint_age, why]
		push_warning("Daisy: this save holds the last checkpoint, %.1f s old, since %s" % parts)
		_finish(job)


## The addon's share. If it is empty, the job has failed.
func _write_share(job: Job, subjects: Array, packed_at: Callable) -> PackedByteArray:
	var identities := _identify(job)
	if identities == null:
		return PackedByteArray()
	var share := _scene_state.write(subjects, identities, packed_at)
	var size := share.size()
	for part in job.parts:
		size += part.size()
	if size > LARGEST:
		var parts := [LARGEST >> 20, _scene_state.fullest_blackboard()]
		var why := "it is over the limit of %d MB. The fullest blackboard is that of %s." % parts
		_fail(job, ERR_OUT_OF_MEMORY, why)
		return PackedByteArray()
	if _scene_state.unnamed:
		var fix := "Give it a save_id."
		push_warning(
			(
				"Daisy: %s may have another path when this save is loaded. %s"
				% [_scene_state.unnamed, fix]
			)
		)
	return share


## Newcomers have been placed, and the navmesh is not about to change.
func _is_level_ready(job: Job) -> bool:
	job.waited += 1
	if _senses.transforms.is_settling() and job.waited < PATIENCE / 10.0:
		return false
	for record in _roster.records:
		if record and record.mover and not record.profile.flies:
			_maps.assign(record.mover)
			var map := record.mover.map
			return (
				not map.is_busy
				or job.waited > (PATIENCE / 5.0 if map.has_polygons else float(PATIENCE))
			)
	return true


## Null, and the job has failed, if the nodes cannot be told apart.
func _identify(job: Job) -> NodeIds:
	var identities := NodeIds.new(_roster)
	if identities.problem:
		_fail(job, ERR_ALREADY_EXISTS, identities.problem)
	return null if identities.problem else identities


func _spawn_proxies(job: Job) -> void:
	var identities := _identify(job)
	if identities:
		job.share = JSON.parse_string(job.bytes.get_string_from_utf8())
		var nodes := {}
		for each: Array in job.share.nodes:
			nodes[each[0]] = identities.find(each[1], each[2])
		_ambient.restore(job.share.ambient, nodes)
		_fights.restore_encounters(job.share.combat, nodes)
		_kits.restore(job.share.kits, nodes)


func _restore(job: Job) -> void:
	var identities := _identify(job)
	if identities == null:
		return
	job.is_sent = true
	_restorer.apply(job.share, identities, job.places_npcs)
	restored.emit()
	checkpoints.take_save(job.parts, _restorer.cast, _restorer.subjects, _restorer.names)
	var missing := _restorer.missing
	if missing:
		var listed := (
			", ".join(missing.slice(0, 3))
			+ (" and %d more" % (missing.size() - 3) if missing.size() > 3 else "")
		)
		var fix := "Spawn them first, with the same save_id."
		if RegEx.create_from_string("/.*#\\d+$").search(missing[0]):
			fix = "What spawns NPCs needs the path, the Count and the NPC Scene that it had."
		push_warning("Daisy: the save has %s, and the tree does not. %s" % [listed, fix])


func _fail(job: Job, error: Error, why: String) -> void:
	if why:
		push_error(
			(
				"Daisy: %s: %s"
				% ["the save was not loaded" if job.is_load else "nothing was saved", why]
			)
		)
	job.error = error
	job.bytes = PackedByteArray()
	_finish(job)


func _finish(job: Job) -> void:
	_jobs.erase(job)
	_done.append(job)
