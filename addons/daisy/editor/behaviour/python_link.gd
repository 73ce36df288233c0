@tool
extends Node
## Runs the Python process that knows the words and makes the edits, which is the server's
## [code]editor/service.py[/code]. It answers one request at a time, in order.

const Launcher := preload("../../src/internal/protocol/launcher.gd")

const FOLDER := "res://.godot/daisy"
const PATIENCE_MSEC := 20_000
const PROBLEM := "daisy-problem: "


class Request:
	signal answered(answer: Dictionary)

	var fields: Dictionary


var _child := {}
var _queue: Array[Request] = []
var _sent_at := -1  # when the first of the queue was sent, or -1
var _exchange := ProjectSettings.globalize_path("%s/edit-%d.json" % [FOLDER, OS.get_process_id()])


func _process(_delta: float) -> void:
	if _queue.is_empty():
		return
	if _sent_at < 0:
		_send()
	elif _child.stdio.get_buffer(1):
		_finish(JSON.parse_string(FileAccess.get_file_as_string(_exchange)))
	elif not OS.is_process_running(_child.pid):
		var said: String = _child.stderr.get_buffer(65536).get_string_from_utf8().strip_edges()
		_fail("Python has stopped. " + said.split("\n")[-1].trim_prefix(PROBLEM))
	elif Time.get_ticks_msec() - _sent_at > PATIENCE_MSEC:
		_fail("Python gave no answer in 20 s. Move a script's slow work into on_start.")


func _exit_tree() -> void:
	_stop()


## Returns the answer. If Python cannot be asked, the answer has only [code]unavailable[/code],
## which says why.
func ask(fields: Dictionary) -> Dictionary:
	var request := Request.new()
	request.fields = fields
	_queue.append(request)
	if _child and _sent_at < 0 and _queue.size() == 1 and OS.is_process_running(_child.pid):
		_write()
	return await request.answered


## Starts Python unless it is running. Returns what went wrong, or "".
func start() -> String:
	if _child and (_sent_at >= 0 or OS.is_process_running(_child.pid)):
		return ""
	var launcher := Launcher.new()
	if launcher.problem:
		return launcher.problem
	var arguments := launcher.arguments + PackedStringArray(["--edit", _exchange])
	_child = OS.execute_with_pipe(launcher.program, arguments, false)
	return "" if _child else "%s could not be run. %s" % [launcher.program, launcher.fix]


func _send() -> void:
	var problem := start()
	if problem:
		_fail(problem)
	elif not _write():
		_fail("%s cannot be written. Check the folder's permissions." % _exchange)


func _write() -> bool:
	DirAccess.make_dir_recursive_absolute(FOLDER)
	var file := FileAccess.open(_exchange, FileAccess.WRITE)
	if file == null:
		return false
	file.store_string(JSON.stringify(_queue[0].fields, "", false))
	file.close()
	_child.stdio.store_8(10)
	_sent_at = Time.get_ticks_msec()
	return true


func _finish(answer: Dictionary) -> void:
	_sent_at = -1
	if answer.has("fault"):
		push_error("Daisy: the behaviour editor has a fault. Please report it.\n" + answer.fault)
	_queue.pop_front().answered.emit(answer)


func _fail(why: String) -> void:
	_stop()
	var waiting := _queue
	_queue = []
	for request in waiting:
		request.answered.emit({"unavailable": why})


func _stop() -> void:
	if _child and OS.is_process_running(_child.pid):
		OS.kill(_child.pid)
	_child = {}
	_sent_at = -1
	if FileAccess.file_exists(_exchange):
		DirAccess.remove_absolute(_exchange)
