extends RefCounted
## What a server is doing, or was when it died. The server's [code]server/breadcrumb.py[/code] keeps
## this file up to date. The getters answer as of the last [method read].

const Schema := preload("schema.gd")

var path := _prepare_folder().path_join(
	"daisy-" + Crypto.new().generate_random_bytes(8).hex_encode()
)

var _file := FileAccess.open(path, FileAccess.WRITE_READ)
var _page := PackedByteArray()


func _init() -> void:
	if _file:
		_file.resize(Schema.BREADCRUMB_SIZE)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _file:
		_file.close()
		if FileAccess.file_exists(path):
			DirAccess.remove_absolute(path)


## Windows cannot remove a file that is open, so one stays when its server is slow to end or Godot
## is killed. For the same reason, it is safe there to remove all that can be removed.
static func _prepare_folder() -> String:
	if OS.get_name() != "Windows":
		return OS.get_temp_dir()
	var folder := OS.get_temp_dir().path_join("daisy-breadcrumbs")
	DirAccess.make_dir_absolute(folder)
	for file in DirAccess.get_files_at(folder):
		DirAccess.remove_absolute(folder.path_join(file))
	return folder


func read() -> void:
	if _file:
		_file.flush()  # flushing drops what the C library has read ahead
		_file.seek(0)
		_page = _file.get_buffer(Schema.BREADCRUMB_SIZE)
	_page.resize(Schema.BREADCRUMB_SIZE)


## The binding of the running script, or 0. It is negated for an NPC's behaviour.
func binding() -> int:
	return _number(Schema.BreadcrumbSlot.BINDING) % Schema.LOADING


func is_loading() -> bool:
	return _number(Schema.BreadcrumbSlot.BINDING) >= Schema.LOADING


## A number that changes whenever the server has got something done.
func progress() -> int:
	return _number(Schema.BreadcrumbSlot.PROGRESS) + _number(Schema.BreadcrumbSlot.MODULES)


## Seconds for which the system has let the server run.
func effort() -> float:
	return _number(Schema.BreadcrumbSlot.EFFORT) / 1e6


func is_debugged() -> bool:
	return _number(Schema.BreadcrumbSlot.IS_DEBUGGED) != 0


## The file and line at which a script was last seen running, or "".
func line() -> String:
	var text := _page.slice(Schema.BREADCRUMB_TEXT)
	return text.slice(0, text.find(0)).get_string_from_utf8()


func _number(which: Schema.BreadcrumbSlot) -> int:
	return _page.decode_s64(which * 8)
