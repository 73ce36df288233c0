extends RefCounted
## The Python child process. What it prints is printed again here, and so reaches the editor.

## The process has printed these lines. While this is connected, they are not printed here.
signal printed(text: String)

const Pipes := preload("pipes.gd")

const PROBLEM := "daisy-problem: "
const MAX_LINE := 1 << 16

## What the boot script said is wrong with the set-up, or "".
var problem := ""

var _pid := 0
var _pipes: Array[FileAccess] = []  # standard output, standard error
var _unfinished: Array[PackedByteArray] = [PackedByteArray(), PackedByteArray()]


func start(
	program: String, arguments: PackedStringArray, environment: Dictionary[String, String]
) -> bool:
	var before: Dictionary[String, String] = {}
	for variable in environment:
		before[variable] = OS.get_environment(variable)
		OS.set_environment(variable, environment[variable])
	var child := OS.execute_with_pipe(program, arguments, false)
	for variable in before:
		if before[variable]:
			OS.set_environment(variable, before[variable])
		else:
			OS.unset_environment(variable)
	if child.is_empty():
		return false
	_pid = child.pid
	_pipes = [child.stdio, child.stderr]
	return true


func is_running() -> bool:
	return _pid != 0 and OS.is_process_running(_pid)


## Call this often, also while paused or waiting: the child blocks once a pipe is full.
func relay() -> void:
	for index in _pipes.size():
		var more := Pipes.take(_pipes[index])
		if more:
			var bytes := _unfinished[index] + more
			var end := bytes.size() if bytes.size() > MAX_LINE else bytes.rfind(10) + 1
			_unfinished[index] = bytes.slice(end)
			_show(bytes.slice(0, end), index == 1)


func stop() -> void:
	if is_running():
		OS.kill(_pid)
	_pid = 0
	relay()
	for index in _pipes.size():
		_show(_unfinished[index], index == 1)
	_pipes.clear()


func _show(bytes: PackedByteArray, is_error: bool) -> void:
	if bytes.is_empty():
		return
	var text := bytes.get_string_from_utf8().replace("\r\n", "\n").trim_suffix("\n")
	if is_error and text.contains(PROBLEM):
		problem = text.get_slice(PROBLEM, 1)
	elif printed.has_connections():
		printed.emit(text)
	elif is_error:
		printerr(text)
	else:
		print(text)
