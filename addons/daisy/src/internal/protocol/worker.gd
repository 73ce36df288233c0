extends RefCounted
## A Python process for slow work: a background call, or a turn player's search. It runs
## [code]server/worker.py[/code], serves one request at a time, and ends when this object is freed.

const Launcher := preload("launcher.gd")
const Pipes := preload("pipes.gd")

const NEWLINE := 10
## Printed bytes that are shown even if their line has not ended.
const MAX_LINE := 1 << 16

var _launcher := Launcher.new()
var _child := {}
var _has_ended := true
var _request: FileAccess  # a file, since a pipe takes only so much at once
var _unread := PackedByteArray()
var _unprinted := PackedByteArray()
var _messages: Array[Dictionary] = []


func _init() -> void:
	if _launcher.problem.is_empty():
		var arguments := _launcher.arguments + PackedStringArray(["--worker"])
		_child = OS.execute_with_pipe(_launcher.program, arguments, false)
		_has_ended = _child.is_empty()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and not _has_ended and OS.is_process_running(_child.pid):
		OS.kill(_child.pid)


func is_running() -> bool:
	_has_ended = _has_ended or not OS.is_process_running(_child.pid)
	return not _has_ended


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


## Asks the process to give up its background call. It answers if it does.
func interrupt() -> void:
	if is_running():
		_child.stdio.store_line("")


## Prints what the process has printed, and returns its next message, or an empty dictionary if
## there is none yet. Once the process has ended, the message has a [code]problem[/code].
func poll() -> Dictionary:
	var was_running := is_running()  # asked first, so that the reads get its last output
	if _child:
		_read_messages()
		_relay(not _messages.is_empty() or not was_running)
	if _messages:
		return _messages.pop_front()
	return {} if was_running else {"problem": "its process has ended. " + _launcher.fix}


func _read_messages() -> void:
	var more := Pipes.take(_child.stdio)
	_unread.append_array(more)
	if more.has(NEWLINE):
		var end := _unread.rfind(NEWLINE) + 1
		for line in _unread.slice(0, end).get_string_from_ascii().split("\n", false):
			_messages.append(JSON.parse_string(line))
		_unread = _unread.slice(end)


## Prints whole lines, or with [param is_final] the unfinished one too.
func _relay(is_final: bool) -> void:
	_unprinted.append_array(Pipes.take(_child.stderr))
	if _unprinted.is_empty():
		return
	var takes_all := is_final or _unprinted.size() > MAX_LINE
	var end := _unprinted.size() if takes_all else _unprinted.rfind(NEWLINE) + 1
	var text := _unprinted.slice(0, end).get_string_from_utf8().replace("\r\n", "\n")
	_unprinted = _unprinted.slice(end)
	if text:
		print(text.trim_suffix("\n"))
