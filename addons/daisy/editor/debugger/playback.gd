@tool
extends RefCounted
## Runs the Python process that plays a recording, which is the server's
## [code]playback/viewer.py[/code].

const Launcher := preload("../../src/internal/protocol/launcher.gd")
const Pipes := preload("../../src/internal/protocol/pipes.gd")

var path: String

var _child := {}
var _problem := ""
var _unread := PackedByteArray()
var _complaints := ""
var _is_busy := true
var _last_request := []


func _init(file: String) -> void:
	path = file
	var launcher := Launcher.new()
	_problem = launcher.problem
	if _problem.is_empty():
		var arguments := launcher.arguments + PackedStringArray(["--view", path])
		_child = OS.execute_with_pipe(launcher.program, arguments, false)
		if _child.is_empty():
			_problem = "%s could not be run. %s" % [launcher.program, launcher.fix]


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _child and OS.is_process_running(_child.pid):
		OS.kill(_child.pid)


## Returns the next answer, or an empty dictionary. The process gets [param request] only when it is
## idle, so a drag along the timeline skips what it cannot keep up with.
func poll(request: Array) -> Dictionary:
	if _problem:
		return {"problem": _problem}
	var is_running := OS.is_process_running(_child.pid)
	_unread += Pipes.take(_child.stdio)
	_complaints = (_complaints + Pipes.take(_child.stderr).get_string_from_utf8()).right(2000)
	var end := _unread.find(10)
	if end >= 0:
		var answer: Dictionary = JSON.parse_string(_unread.slice(0, end).get_string_from_ascii())
		_unread = _unread.slice(end + 1)
		_is_busy = false
		_problem = answer.get("problem", "")
		return answer
	if not is_running:
		_problem = "The recording's player has ended. " + _complaints.strip_edges().split("\n")[-1]
		_child = {}
	elif not _is_busy and request != _last_request:
		_is_busy = true
		_last_request = request
		_child.stdio.store_line(JSON.stringify(request))
	return {}
