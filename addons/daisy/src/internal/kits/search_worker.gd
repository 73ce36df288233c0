extends RefCounted
## The process in which one turn player searches. It runs [code]kits/turns/worker.py[/code], and
## ends when this object is freed.

const Launcher := preload("../protocol/launcher.gd")

var _launcher := Launcher.new()
var _child := {}
var _request: FileAccess  # a file, since a pipe takes only so much at once
var _unread := PackedByteArray()


func _init() -> void:
	if _launcher.problem.is_empty():
		var arguments := _launcher.arguments + PackedStringArray(["--search"])
		_child = OS.execute_with_pipe(_launcher.program, arguments, false)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _child and OS.is_process_running(_child.pid):
		OS.kill(_child.pid)


func is_running() -> bool:
	if _child and not OS.is_process_running(_child.pid):
		_child = {}
	return not _child.is_empty()


## Returns what went wrong, or "".
func ask(request: Dictionary) -> String:
	if not is_running():
		var problem := "%s could not be run. %s" % [_launcher.program, _launcher.fix]
		return _launcher.problem if _launcher.problem else problem
	_request = FileAccess.create_temp(FileAccess.WRITE, "daisy", "json")
	if _request == null:
		return "the system's folder for temporary files cannot be written to."
	request.project = Launcher.project_folder()
	_request.store_string(JSON.stringify(request, "", false, true))
	_request.flush()
	_child.stdio.store_line(_request.get_path_absolute())
	return ""


## Returns the answer, or an empty dictionary while the search goes on.
func poll() -> Dictionary:
	var printed := _take(_child.stderr).get_string_from_utf8().strip_edges()
	if printed:
		print(printed)
	_unread += _take(_child.stdio)
	if _unread and _unread[-1] == 10:
		var answer: Dictionary = JSON.parse_string(_unread.get_string_from_ascii())
		_unread.clear()
		return answer
	return {} if is_running() else {"problem": "its process has ended. " + _launcher.fix}


func _take(pipe: FileAccess) -> PackedByteArray:
	return pipe.get_buffer(pipe.get_length()) if pipe.get_length() > 0 else PackedByteArray()
