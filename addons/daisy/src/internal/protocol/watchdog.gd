extends RefCounted
## Tells a slow server from a stuck one, while its reply is overdue. A server is stuck if it has had
## processor time and has made no progress. Time in which the system did not run it does not count,
## so a busy machine never gets a script banned.

enum Verdict {
	WORKING,
	STUCK,  ## The server runs without progress, in a loop or in a call that blocks.
	FROZEN,  ## The system has not let the server run for a very long time.
}

const Breadcrumb := preload("breadcrumb.gd")

## Starting, loading a script, saving and being frozen may each take this many timeouts.
const LONG_TIMEOUTS := 10
## Seconds between two reads of the breadcrumb.
const LOOK_EVERY := 0.025
## The share of the timeout for which a server must have run to be stuck. It is under 1 because the
## server reports its running time late.
const LEAST_EFFORT := 0.75
## The unit of the processor times in Linux's /proc.
const TICKS_PER_SECOND := 100.0

## Seconds for which the server has got nothing done.
var waited := 0.0

var _breadcrumb: Breadcrumb
var _pid: int
var _is_heavy := false
var _has_looked := false
var _unwatched := 0.0  # seconds since the last look
var _frozen_for := 0.0
var _progress := 0
# Two running times in seconds, as of the last progress and as of the last look: the server's own
# count, and the system's processor time. The second covers a loop in C, which stops the first. It
# is -1 if the system does not report it.
var _used_before := PackedFloat64Array()
var _used := PackedFloat64Array()


func _init(breadcrumb: Breadcrumb, pid: int) -> void:
	_breadcrumb = breadcrumb
	_pid = pid


## Starts the wait for a frame's reply. A heavy frame saves, loads or binds many scripts.
func begin(is_heavy: bool) -> void:
	_is_heavy = is_heavy
	_has_looked = false
	_unwatched = 0.0
	_frozen_for = 0.0
	waited = 0.0


## Adds [param seconds] to the wait, and judges the server. [param bytes] is the total that the
## connection has carried.
func judge(seconds: float, bytes: int, timeout: float) -> Verdict:
	waited += seconds
	_frozen_for += seconds
	_unwatched += seconds
	if _unwatched < LOOK_EVERY:
		return Verdict.WORKING
	_unwatched = 0.0
	_look(bytes)
	var is_long := _breadcrumb.is_loading() or (_is_heavy and _breadcrumb.binding() == 0)
	var limit := timeout * (LONG_TIMEOUTS if is_long else 1)
	var effort := maxf(_used[0] - _used_before[0], _used[1] - _used_before[1])
	if waited > limit and effort > limit * LEAST_EFFORT:
		return Verdict.STUCK
	if _frozen_for > timeout * LONG_TIMEOUTS:  # without processor times, a loop in C looks the same
		return Verdict.FROZEN if _used[1] >= 0.0 else Verdict.STUCK
	return Verdict.WORKING


func _look(bytes: int) -> void:
	_breadcrumb.read()
	var status := _read_status()
	var computed := (int(status[11]) + int(status[12])) / TICKS_PER_SECOND if status else -1.0
	var used := PackedFloat64Array([_breadcrumb.effort(), computed])
	var is_debugged := _breadcrumb.is_debugged() or (status and status[0] == "t")
	var has_progressed := is_debugged or _breadcrumb.progress() + bytes != _progress
	if has_progressed or used != _used:
		_frozen_for = 0.0
	if has_progressed and _has_looked:
		waited = 0.0
	if has_progressed or not _has_looked:
		_used_before = used
	_has_looked = true
	_progress = _breadcrumb.progress() + bytes
	_used = used


## Returns the fields of the process's stat file from its state on, or nothing outside Linux.
func _read_status() -> PackedStringArray:
	var file := FileAccess.open("/proc/%d/stat" % _pid, FileAccess.READ)
	var line := file.get_line() if file else ""
	var fields := line.substr(line.rfind(")") + 1).split(" ", false)
	return fields if fields.size() > 12 else PackedStringArray()
