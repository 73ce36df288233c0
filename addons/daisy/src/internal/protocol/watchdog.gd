extends RefCounted
## Tells a server that is slow from one that is stuck, while its reply is overdue.
## A server is stuck if it has had time to run and has got nothing done. Time that the system kept
## from it does not count, so a busy machine never makes a script look guilty.

enum Verdict {
	WORKING,
	STUCK,  ## It runs, in a loop or in a call that blocks.
	FROZEN,  ## The system has not let it run for a very long time.
}

const Breadcrumb := preload("breadcrumb.gd")

## Starting, loading a script, saving and being frozen may each take this many timeouts.
const LONG_TIMEOUTS := 10
## Seconds between two looks at the trail.
const LOOK_EVERY := 0.025
## The share of the timeout for which a server must have run to be stuck. Effort is counted late.
const LEAST_EFFORT := 0.75
## Of the processor times in Linux's /proc.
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
# Seconds of effort and of processor time: at the last progress, and at the last look. The second
# covers a loop in C, which keeps effort from being counted. It is -1 if the system does not tell.
var _used_before := PackedFloat64Array()
var _used := PackedFloat64Array()


func _init(breadcrumb: Breadcrumb, pid: int) -> void:
	_breadcrumb = breadcrumb
	_pid = pid


## Call it with each frame. A heavy one saves, loads or briefs a crowd.
func begin(is_heavy: bool) -> void:
	_is_heavy = is_heavy
	_has_looked = false
	_unwatched = 0.0
	_frozen_for = 0.0
	waited = 0.0


## [param bytes] is how many the connection has carried in all.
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
	var has_got_on := is_debugged or _breadcrumb.progress() + bytes != _progress
	if has_got_on or used != _used:
		_frozen_for = 0.0
	if has_got_on and _has_looked:
		waited = 0.0
	if has_got_on or not _has_looked:
		_used_before = used
	_has_looked = true
	_progress = _breadcrumb.progress() + bytes
	_used = used


## On Linux, the fields of the process's stat file from its state on. Elsewhere, nothing.
func _read_status() -> PackedStringArray:
	var file := FileAccess.open("/proc/%d/stat" % _pid, FileAccess.READ)
	var line := file.get_line() if file else ""
	var fields := line.substr(line.rfind(")") + 1).split(" ", false)
	return fields if fields.size() > 12 else PackedStringArray()
