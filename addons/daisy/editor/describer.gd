@tool
extends RefCounted
## Asks Python, in the background, which fields a node's script exports and what is wrong with it.
## Exported games load this too, so it uses no editor class.

const Launcher := preload("../src/internal/protocol/launcher.gd")

const FOLDER := "res://.godot/daisy"
const PATIENCE_MSEC := 20_000
const UNKNOWN := "The script's fields cannot be shown, and their values are kept: "


class Job:
	var request: Array
	var askers: Dictionary[int, bool] = {}  # the ids of the nodes that want the answer
	var answer := {}
	var stamps := []  # the hashes of the job's files when it was last started
	var pid := 0
	var started_at := 0
	var file := ""


## Rises with each new description.
static var revision := 0

static var _jobs: Dictionary[Array, Job] = {}


## Returns the latest description, which is empty at first. The node is notified when there is a new
## one.
static func look_up(node: Node, sources: PackedStringArray) -> Dictionary:
	if sources.count("") == sources.size():
		return {"is_whole": true}
	var request := [ProjectSettings.globalize_path("res://"), node.has_method(&"get_npcs")]
	for source in sources:
		request.append(ResourceUID.ensure_path(source))
	if not _jobs.has(request):
		_jobs[request] = Job.new()
		_jobs[request].request = request
	_jobs[request].askers[node.get_instance_id()] = true
	return _jobs[request].answer


## The plugin calls this a few times a second.
static func poll() -> void:
	for job: Job in _jobs.values():
		if job.pid == 0:
			var stamps := job.request.slice(3).map(_stamp)
			if stamps != job.stamps:
				job.stamps = stamps
				_start(job)
		elif not OS.is_process_running(job.pid):
			_finish(job)
		elif Time.get_ticks_msec() - job.started_at > PATIENCE_MSEC:
			OS.kill(job.pid)
			_fail(job, "it was still loading after 20 s. Move slow work into on_start.")


## Runs the failed jobs again. Call this when Python may have been installed.
static func retry_failed() -> void:
	for job: Job in _jobs.values():
		if not job.answer.get("is_whole") and job.pid == 0:
			job.stamps = []


static func stop() -> void:
	for job: Job in _jobs.values():
		if job.pid != 0 and OS.is_process_running(job.pid):
			OS.kill(job.pid)
	_jobs.clear()


static func _stamp(path: String) -> String:
	return FileAccess.get_md5(path) if path and FileAccess.file_exists(path) else ""


static func _start(job: Job) -> void:
	var launcher := Launcher.new()
	if launcher.problem:
		_fail(job, launcher.problem)
		return
	DirAccess.make_dir_recursive_absolute(FOLDER)
	job.file = ProjectSettings.globalize_path(FOLDER.path_join("%d.json" % job.request.hash()))
	FileAccess.open(job.file, FileAccess.WRITE).store_string(JSON.stringify(job.request))
	var arguments := launcher.arguments + PackedStringArray(["--describe", job.file])
	job.pid = maxi(OS.create_process(launcher.program, arguments), 0)
	job.started_at = Time.get_ticks_msec()
	if job.pid == 0:
		_fail(job, "%s could not be run. %s" % [launcher.program, launcher.fix])


static func _finish(job: Job) -> void:
	var answer: Variant = JSON.parse_string(FileAccess.get_file_as_string(job.file))
	DirAccess.remove_absolute(job.file)
	if answer is not Dictionary:
		_fail(job, "Python gave no answer. Run `daisy doctor` on the project.")
		return
	if not answer.is_whole:  # a typo in the script keeps the last known fields in the inspector
		answer.fields = job.answer.get("fields", [])
	_publish(job, answer)


static func _fail(job: Job, why: String) -> void:
	_publish(job, {"problems": [UNKNOWN + why]})


static func _publish(job: Job, answer: Dictionary) -> void:
	job.pid = 0
	if answer == job.answer:
		return
	job.answer = answer
	revision += 1
	for id: int in job.askers.keys():
		var node := instance_from_id(id) as Node
		if node:
			node.notify_property_list_changed()
			node.update_configuration_warnings()
		else:
			job.askers.erase(id)
