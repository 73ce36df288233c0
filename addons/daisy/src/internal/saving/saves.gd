extends RefCounted
## Takes saves and loads through their steps, one job at a time. The server's
## [code]persistence/save_service.py[/code] lists the chunks that they exchange.

## The scene has been restored from a save.
signal restored
## These members have been restored, and are too many to tell the server of in one frame.
signal restored_many(members: Array[Roster.Member])

const AmbientSimulation := preload("../crowds/ambient_simulation.gd")
const Bindings := preload("../scripting/bindings.gd")
const Checkpoints := preload("checkpoints.gd")
const ChunkKind := Schema.ChunkKind
const CombatState := preload("combat_state.gd")
const Envelope := preload("envelope.gd")
const Kits := preload("../kits/kits.gd")
const Ledger := preload("../runtime/ledger.gd")
const Maps := preload("../engine/maps.gd")
const NodeIds := preload("node_ids.gd")
const Restore := preload("restore.gd")
const Roster := preload("../runtime/roster.gd")
const SavedScene := preload("scene_state.gd")
const Schema := preload("../protocol/schema.gd")
const Senses := preload("../perception/senses.gd")
const Wire := preload("../protocol/wire.gd")

const LARGEST := Schema.MAX_SAVE
## Physics ticks for which a load waits for the level to be ready.
const PATIENCE := 300
## Bytes of scene state from which it is parsed on another thread.
const LONG_TEXT := 200_000


class Job:
	@warning_ignore("unused_signal")  # flush() emits it
	signal finished

	var is_load := false
	var places_npcs := true
	var step: ChunkKind
	var is_sent := false
	var tries := 0  # the number of servers that were lost during this job
	var waited := 0
	var bytes := PackedByteArray()  # the save, or between two steps the scene state
	var parts: Array[PackedByteArray] = []
	var scene_state := {}  # the parsed scene state, once the save's NPCs have been spawned
	var node_ids: NodeIds  # made ahead for a large save, to shorten the tick that copies it
	var parsing := -1  # the task that parses it
	var parsed: Variant
	var is_restoring := false  # the scene is being restored from it
	var gathered := {}  # what came with the parts of a large save, until the scene state is copied
	var is_copied_ahead := false
	var is_encoding := false  # the scene state has been copied, and is being encoded
	var faults := []  # the scripts that the server could not save
	var error := OK
	var checkpoint_age := -1.0  # seconds, if the save was made of checkpoints

	func parse() -> void:
		parsed = JSON.parse_string(bytes.get_string_from_utf8())


var checkpoints: Checkpoints

var _roster: Roster
var _senses: Senses
var _bindings: Bindings
var _maps: Maps
var _ambient: AmbientSimulation
var _combat_state: CombatState
var _kits: Kits
var _scene_state: SavedScene
var _restorer: Restore
var _jobs: Array[Job] = []
var _done: Array[Job] = []
var _lockstep: bool = Senses.Settings.read(Senses.Settings.LOCKSTEP)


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
	_combat_state = CombatState.new(_roster, combat)
	_scene_state = SavedScene.new(ledger, senses, bindings, ambient, _combat_state, kits)
	_restorer = Restore.new(ledger, senses, bindings, _combat_state)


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


## Whether a save, a load or a restore from checkpoints is under way.
func is_busy() -> bool:
	return not _jobs.is_empty() or checkpoints.is_due


## Whether a save has been validated and is being restored.
func is_loading() -> bool:
	return not _jobs.is_empty() and _jobs[0].step == ChunkKind.RESTORE


## Whether no frame may be sent, because the scene is half restored or half copied.
func holds_frames() -> bool:
	return not _jobs.is_empty() and (_jobs[0].is_restoring or _jobs[0].gathered)


## Does this tick's share of a large save or load. This may run the game's code.
func work() -> void:
	if _jobs and _jobs[0].is_encoding:
		_jobs[0].waited += 1
		if _jobs[0].waited > 1:  # the tick that made the copy has done enough
			_encode(_jobs[0])
	elif _jobs and _jobs[0].gathered:
		_copy_some(_jobs[0])
	elif _is_half_restored():
		_restore_some(_jobs[0])


func fail_all(error: Error, why: String) -> void:
	while _jobs:
		_fail(_jobs[0], error, why)


## While the server is down, saves are made of the checkpoints and loads fail.
func do_without_server() -> void:
	while _jobs:
		var job := _jobs[0]
		while job.is_restoring:
			_restore_some(job)
		if job.step == ChunkKind.RESTORE and job.is_sent:  # the next server restores the rest
			job.bytes = PackedByteArray()
			_finish(job)
		else:
			_fall_back(job, ERR_UNAVAILABLE, "there is no server. An earlier error says why.")


## Fails all jobs without printing an error, because the game is ending.
func stop() -> void:
	while _jobs:
		_fail(_jobs[0], ERR_UNAVAILABLE, "")


func start_over() -> void:
	while _is_half_restored():
		_restore_some(_jobs[0])
	checkpoints.start_over()
	if _jobs and _jobs[0].gathered:  # the new server needs frames, and the list of changes is gone
		_scene_state.cancel()
		_write_scene_state(_jobs[0])
	if _jobs and _jobs[0].is_sent and not _jobs[0].is_encoding:
		var job := _jobs[0]
		job.tries += 1
		job.is_sent = job.step == ChunkKind.RESTORE  # the checkpoints repeat that step
		if job.tries > 1 and not job.is_sent:
			_fall_back(job, FAILED, "the server was lost over it twice.")


## Resumes the game's code that awaits a job, at the point in the tick where signals do.
func flush() -> void:
	while _done:
		_done.pop_front().finished.emit()


## Advances a load before a frame is built.
func prepare() -> void:
	var job: Job = _jobs[0] if _jobs and not (_jobs[0].is_sent or checkpoints.is_due) else null
	var is_due := true
	if job and job.step == ChunkKind.RESTORE and job.scene_state.is_empty():
		job.waited += 1
		if _is_parsed(job) and (not _ambient.is_laying_out() or job.waited > 4 * PATIENCE):
			job.waited = 0
			_spawn_saved_npcs(job)
			is_due = job.bytes.size() < LONG_TEXT  # or else this tick has done enough
	if is_due and job and job.scene_state and _is_level_ready(job):
		_restore(job)
	_bindings.is_restoring = checkpoints.is_due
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
			_restorer.restore_report_phases()
	elif _jobs and not _jobs[0].is_sent and _jobs[0].step != ChunkKind.RESTORE:
		var job := _jobs[0]
		job.is_sent = true
		if job.step == ChunkKind.GATHER and _roster.members.size() > Restore.LARGE:
			job.node_ids = NodeIds.new(_roster, _kits.list_members())
		Wire.add_chunk(frame, job.step, job.bytes)
		for part in job.parts:
			Wire.add_chunk(frame, ChunkKind.PART, part)


## Takes the reply's chunks. This runs after the rest of the reply is applied, so that the scene
## state agrees with the server's parts.
func apply(reply: Dictionary) -> void:
	if not reply.has("chunks"):
		return
	var chunks: Dictionary = reply.chunks
	for index: int in chunks.kind.size():
		if _jobs and _jobs[0].is_sent and not _jobs[0].is_encoding:
			_take(_jobs[0], chunks.kind[index], chunks.number[index], chunks.contents[index])


func _is_half_restored() -> bool:
	return not _jobs.is_empty() and _jobs[0].is_restoring


func _take(job: Job, kind: int, number: int, contents: PackedByteArray) -> void:
	match kind:
		ChunkKind.PART:
			job.parts.append(contents)
		ChunkKind.GATHERED:
			job.gathered = JSON.parse_string(contents.get_string_from_utf8())
			if _roster.members.size() <= SavedScene.AHEAD_BATCH:
				_write_scene_state(job)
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


func _copy_some(job: Job) -> void:
	if job.is_copied_ahead:
		_write_scene_state(job)
	else:
		job.is_copied_ahead = _scene_state.copy_ahead()


func _write_scene_state(job: Job) -> void:
	var gathered := job.gathered
	job.gathered = {}
	var node_ids := _identify(job)
	if node_ids:
		_scene_state.begin(gathered.subjects, node_ids, Callable())
		job.faults = gathered.faults
		job.is_encoding = true
		if not _scene_state.is_large():
			_encode(job)


func _encode(job: Job) -> void:
	var scene_state := _scene_state.encode_some()
	job.is_encoding = scene_state.is_empty()
	if job.is_encoding or not _accepts(job, scene_state):
		return
	_advance(job, ChunkKind.SEAL, scene_state)
	for fault: Array in job.faults:
		var fix := "Keep only plain data, and not too much, in fields and memos."
		push_warning(
			"Daisy: the script of %s will begin afresh from this save: %s. %s" % (fault + [fix])
		)


func _fall_back(job: Job, error: Error, why: String) -> void:
	if job.is_load or not checkpoints.has_any():
		_fail(job, error, why)
		return
	var node_ids := _identify(job)
	if node_ids == null:
		return
	job.parts = checkpoints.get_parts()
	_scene_state.begin(checkpoints.get_subjects(), node_ids, checkpoints.time_of)
	var scene_state := PackedByteArray()
	while scene_state.is_empty():
		scene_state = _scene_state.encode_some()
	if _accepts(job, scene_state):
		job.bytes = Envelope.seal(scene_state, job.parts)
		job.checkpoint_age = checkpoints.get_age()
		var parts := [job.checkpoint_age, why]
		push_warning("Daisy: this save holds the last checkpoint, %.1f s old, since %s" % parts)
		_finish(job)


## Whether the encoded scene state fits in a save. If not, the job has failed.
func _accepts(job: Job, scene_state: PackedByteArray) -> bool:
	var size := scene_state.size()
	for part in job.parts:
		size += part.size()
	if size > LARGEST:
		var parts := [LARGEST >> 20, _scene_state.fullest_blackboard()]
		var why := "it is over the limit of %d MB. The fullest blackboard is that of %s." % parts
		_fail(job, ERR_OUT_OF_MEMORY, why)
		return false
	if _scene_state.unnamed:
		var fix := "Give it a save_id."
		push_warning(
			(
				"Daisy: %s may have another path when this save is loaded. %s"
				% [_scene_state.unnamed, fix]
			)
		)
	return true


## Whether new characters have been placed and the navmesh is not about to change, or the wait has
## run out.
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


## Returns the names of the nodes. If two share a save_id, fails the job and returns null.
func _identify(job: Job) -> NodeIds:
	var others := _kits.list_members()
	var node_ids := job.node_ids
	if node_ids == null or not node_ids.is_of(_roster, others):
		node_ids = NodeIds.new(_roster, others)
	if node_ids.problem:
		_fail(job, ERR_ALREADY_EXISTS, node_ids.problem)
	return null if node_ids.problem else node_ids


func _is_parsed(job: Job) -> bool:
	if job.parsing < 0 and job.parsed == null:
		if _lockstep or job.bytes.size() < LONG_TEXT:
			job.parse()
		else:
			job.parsing = WorkerThreadPool.add_task(job.parse)
	elif job.parsing >= 0 and WorkerThreadPool.is_task_completed(job.parsing):
		WorkerThreadPool.wait_for_task_completion(job.parsing)
		job.parsing = -1
	return job.parsing < 0


func _spawn_saved_npcs(job: Job) -> void:
	var node_ids := _identify(job)
	if node_ids:
		job.scene_state = job.parsed
		var nodes := {}
		for each: Array in job.scene_state.nodes:
			nodes[each[0]] = node_ids.find(each[1], each[2])
		_ambient.restore(job.scene_state.ambient, nodes)
		_combat_state.restore_encounters(job.scene_state.combat, nodes)
		_kits.restore(job.scene_state.kits, nodes)


func _restore(job: Job) -> void:
	var node_ids := _identify(job)
	if node_ids == null:
		return
	job.is_restoring = true
	_restorer.begin(job.scene_state, node_ids, job.places_npcs)
	if not _restorer.is_large:
		_restore_some(job)


func _restore_some(job: Job) -> void:
	if not _restorer.restore_some():
		return
	job.is_restoring = false
	job.is_sent = true
	restored.emit()
	if _restorer.is_large:
		restored_many.emit(_restorer.restored_members)
	checkpoints.take_save(
		job.parts, _restorer.restored_members, _restorer.subjects, _restorer.names
	)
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
	if job.parsing >= 0:
		WorkerThreadPool.wait_for_task_completion(job.parsing)
	job.error = error
	job.bytes = PackedByteArray()
	_finish(job)


func _finish(job: Job) -> void:
	if _jobs and job == _jobs[0]:
		_scene_state.cancel()
		_restorer.end()
	_jobs.erase(job)
	_done.append(job)
