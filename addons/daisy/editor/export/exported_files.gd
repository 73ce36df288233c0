@tool
extends RefCounted
## The files that one export writes: tidies their folder before, and finishes or removes them after.

const Launcher := preload("../../src/internal/protocol/launcher.gd")
const Tidying := preload("../tidying.gd")

## What Godot writes beside a game, under the game's name, before an export can be refused.
const COMPANIONS: Array[String] = [".pck", ".console.exe"]
const PACK_OPTIONS: Array[String] = ["--export-pack", "--export-patch"]
const REPLACED := """This export replaces the server for %s, so a game for that which is still in \
%s no longer works. Give each preset a folder of its own."""

## Whether only the pack is exported, as a .pck or a .zip.
var is_pack: bool
## Whether the export is a macOS app, which holds its server.
var is_app: bool

var _path: String
var _server: String
var _entries_before := PackedStringArray()


func _init(path: String, system: String) -> void:
	_path = path if path.is_absolute_path() else ProjectSettings.globalize_path("res://" + path)
	_server = _path.get_base_dir().path_join(Launcher.BUNDLE)
	# For a zipped game, only macOS passes the zip's own path.
	is_pack = (
		path.get_extension() == "pck"
		or (path.get_extension() == "zip" and system != "macOS")
		or Array(OS.get_cmdline_args()).any(PACK_OPTIONS.has)
	)
	is_app = system == "macOS" and not is_pack
	_entries_before = _list_namesakes()


static func is_from_command_line() -> bool:
	var options := PACK_OPTIONS + ["--export-release", "--export-debug"]
	return Array(OS.get_cmdline_args()).any(options.has)


## Removes the last export's server, and returns warnings. Godot would only copy over it, which
## would keep scripts that the game no longer has.
func remove_old_server(target: String) -> PackedStringArray:
	if is_app or not DirAccess.dir_exists_absolute(_server + "/_internal"):
		return []
	var note := _server + "/_internal/target.txt"
	var old := FileAccess.get_file_as_string(note) if FileAccess.file_exists(note) else target
	Tidying.remove_folder(_server)
	return [REPLACED % [old, _path.get_base_dir()]] if old != target else []


## Godot copies a folder without its permissions.
func make_server_executable() -> void:
	var program := _server.path_join(Launcher.BUNDLE)
	if not is_pack and FileAccess.file_exists(program) and OS.get_name() != "Windows":
		FileAccess.set_unix_permissions(program, 0x1ED)  # rwxr-xr-x


## Removes what a refused export has written, so that nobody ships it.
func remove_game() -> void:
	var name := _path.get_file()
	for entry in _list_namesakes():
		var is_companion := (
			not (is_pack or is_app) and entry.trim_prefix(name.get_basename()) in COMPANIONS
		)
		var path := _path.get_base_dir().path_join(entry)
		if entry not in _entries_before or (entry == name and is_app and name.ends_with(".app")):
			Tidying.remove_folder(path)
		elif (entry == name or is_companion) and FileAccess.file_exists(path):
			DirAccess.remove_absolute(path)


## Returns the files and folders beside the game whose names begin as its does.
func _list_namesakes() -> PackedStringArray:
	var folder := DirAccess.open(_path.get_base_dir())
	var stem := _path.get_file().get_basename()
	var entries := Array(folder.get_files() + folder.get_directories()) if folder else []
	return entries.filter(func(entry: String) -> bool: return entry.begins_with(stem))
