extends RefCounted
## What a server was doing when it died or hung. The server's [code]bridge/trail.py[/code] keeps
## this file up to date.

const SIZE := 1024
const TEXT := 16
const LOADING := 1 << 48

var path := OS.get_temp_dir().path_join(
	"daisy-" + Crypto.new().generate_random_bytes(8).hex_encode()
)

var _file := FileAccess.open(path, FileAccess.WRITE_READ)


func _init() -> void:
	if _file:
		_file.resize(SIZE)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _file:
		_file.close()
		if FileAccess.file_exists(path):
			DirAccess.remove_absolute(path)


## Of the script that was running, or 0. It is negated for an NPC's behaviour.
func brief() -> int:
	return _read().decode_s64(0) % LOADING


func is_loading() -> bool:
	return _read().decode_s64(0) >= LOADING


## The file and line at which a script was seen last, or "".
func line() -> String:
	var text := _read().slice(TEXT)
	return text.slice(0, text.find(0)).get_string_from_utf8()


## Whether a Python debugger has the server, or on Linux any debugger.
func is_debugged(pid: int) -> bool:
	var status := FileAccess.open("/proc/%d/status" % pid, FileAccess.READ)
	while status and not status.eof_reached():
		if status.get_line().contains("(tracing stop)"):
			return true
	return _read().decode_s64(8) != 0


func _read() -> PackedByteArray:
	var page := PackedByteArray()
	if _file:
		_file.flush()  # which drops what the C library has read ahead
		_file.seek(0)
		page = _file.get_buffer(SIZE)
	page.resize(SIZE)
	return page
