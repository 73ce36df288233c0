extends RefCounted
## What a server is doing, or was when it died. The server's [code]bridge/trail.py[/code] keeps
## this file up to date, and has its layout. The getters answer as of the last [method read].

enum Number { BRIEF, PROGRESS, IS_DEBUGGED, MODULES, EFFORT }

const SIZE := 1024
const TEXT := 40
const LOADING := 1 << 48

var path := OS.get_temp_dir().path_join(
	"daisy-" + Crypto.new().generate_random_bytes(8).hex_encode()
)

var _file := FileAccess.open(path, FileAccess.WRITE_READ)
var _page := PackedByteArray()


func _init() -> void:
	if _file:
		_file.resize(SIZE)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _file:
		_file.close()
		if FileAccess.file_exists(path):
			DirAccess.remove_absolute(path)


func read() -> void:
	if _file:
		_file.flush()  # which drops what the C library has read ahead
		_file.seek(0)
		_page = _file.get_buffer(SIZE)
	_page.resize(SIZE)


## The brief of the running script, or 0. It is negated for an NPC's behaviour.
func brief() -> int:
	return _number(Number.BRIEF) % LOADING


func is_loading() -> bool:
	return _number(Number.BRIEF) >= LOADING


## A number that changes whenever the server has got something done.
func progress() -> int:
	return _number(Number.PROGRESS) + _number(Number.MODULES)


## Seconds for which the system has let the server run.
func effort() -> float:
	return _number(Number.EFFORT) / 1e6


func is_debugged() -> bool:
	return _number(Number.IS_DEBUGGED) != 0


## The file and line at which a script was seen last, or "".
func line() -> String:
	var text := _page.slice(TEXT)
	return text.slice(0, text.find(0)).get_string_from_utf8()


func _number(which: Number) -> int:
	return _page.decode_s64(which * 8)
