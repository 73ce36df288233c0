@tool
extends EditorExportPlugin
## Puts the game's scripts and behaviour files into its pack, and a server beside it.

const Launcher := preload("../src/internal/protocol/launcher.gd")
const ServerProcess := preload("../src/internal/protocol/server_process.gd")
const Settings := preload("../src/settings.gd")
const Tidying := preload("tidying.gd")

const REQUEST := "res://.godot/daisy/export.json"
## A file that does not exist, which is added to abort an export. No plugin can stop an export, but
## every platform stops at a file that it cannot copy.
const STOPPER := "res://.godot/daisy/see the message from Daisy"
const PART_OF_ADDON := """This preset exports only what is selected, which misses scripts \
that Daisy preloads. Add addons/daisy/* to its filter for non-resource files."""

var _path := ""
var _has_failed := false


func _get_name() -> String:
	return "Daisy"


func _export_begin(features: PackedStringArray, _is_debug: bool, path: String, _flags: int) -> void:
	_path = path if path.is_absolute_path() else ProjectSettings.globalize_path("res://" + path)
	_has_failed = false
	if not _has_whole_addon():
		_fail(PART_OF_ADDON)
		return
	if Settings.CLIENT_FEATURE in features:
		return
	var answer := _ask_python(path.get_extension() != "pck")
	if answer.has("problem"):
		_fail(answer.problem)
		return
	if answer.warning:
		_say(EditorExportPlatform.EXPORT_MESSAGE_WARNING, answer.warning)
	for file: String in answer.files:
		add_file("res://" + file, FileAccess.get_file_as_bytes("res://" + file), false)
	if answer.folder:
		_remove_old_server()
		add_shared_object(answer.folder, [], "Contents/Resources" if "macos" in features else "")


func _export_end() -> void:
	if _has_failed:
		# The incomplete files are removed, so that nobody ships them.
		for path: String in [_path, _path.get_basename() + ".pck"]:
			if FileAccess.file_exists(path):
				DirAccess.remove_absolute(path)
		return
	var program := _beside().path_join(Launcher.BUNDLE)
	if FileAccess.file_exists(program):
		FileAccess.set_unix_permissions(program, 0x1ED)  # rwxr-xr-x
		# The export folder may lie within the project.
		FileAccess.open(_beside() + "/.gdignore", FileAccess.WRITE)


func _has_whole_addon() -> bool:
	var preset := get_export_preset()
	var core := "addons/daisy/src/internal/runtime/core.gd"
	var selective := [preset.EXPORT_SELECTED_SCENES, preset.EXPORT_SELECTED_RESOURCES]
	for pattern in preset.get_include_filter().split(",", false):
		if core.matchn(pattern.strip_edges().trim_prefix("res://")):
			return true
	return preset.get_export_filter() not in selective or preset.has_export_file("res://" + core)


func _ask_python(needs_server: bool) -> Dictionary:
	var launcher := Launcher.new()
	if launcher.problem:
		return {"problem": launcher.problem}
	var preset := get_export_preset()
	var processor := "binary_format/architecture"
	var request := {
		"project": ProjectSettings.globalize_path("res://"),
		"needs_server": needs_server,
		"system": get_export_platform().get_os_name(),
		"processor": preset.get(processor) if preset.has(processor) else "",
		"excluded": preset.get_exclude_filter().split(",", false),
		"packages": Settings.read_list(Settings.PYTHON_PACKAGES),
		"data": Settings.read_list(Settings.PYTHON_DATA)
	}
	DirAccess.make_dir_recursive_absolute(REQUEST.get_base_dir())
	FileAccess.open(REQUEST, FileAccess.WRITE).store_string(JSON.stringify(request))
	print("Daisy: preparing the server. The first time takes about half a minute.")
	var task := PackedStringArray(["--bundle", ProjectSettings.globalize_path(REQUEST)])
	var process := ServerProcess.new()
	if process.start(launcher.program, launcher.arguments + task, {}):
		while process.is_running():
			process.relay()
			OS.delay_msec(50)
		process.stop()
	var answer: Variant = JSON.parse_string(FileAccess.get_file_as_string(REQUEST))
	DirAccess.remove_absolute(REQUEST)
	if answer is Dictionary and not answer.has("project"):
		return answer
	return {
		"problem": process.problem if process.problem else "Python gave no answer. " + launcher.fix
	}


func _beside() -> String:
	return _path.get_base_dir().path_join(Launcher.BUNDLE)


## Removes the last export's server. Godot would only copy over it, which would keep scripts that
## the game no longer has.
func _remove_old_server() -> void:
	if _path.get_extension() != "zip" and DirAccess.dir_exists_absolute(_beside() + "/_internal"):
		Tidying.remove_folder(_beside())


func _fail(why: String) -> void:
	_has_failed = true
	_say(EditorExportPlatform.EXPORT_MESSAGE_ERROR, why)
	add_shared_object(STOPPER, [], "")


func _say(type: EditorExportPlatform.ExportMessageType, text: String) -> void:
	get_export_platform().add_message(type, "Daisy", text)
