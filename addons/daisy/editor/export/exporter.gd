@tool
extends EditorExportPlugin
## Puts the game's scripts and behaviour files into its pack, and a server beside it. The server's
## [code]tools/shipping/bundle.py[/code] prepares both.

const ExportedFiles := preload("exported_files.gd")
const Launcher := preload("../../src/internal/protocol/launcher.gd")
const PresetOptions := preload("preset_options.gd")
const ProgressBanner := preload("progress_banner.gd")
const ServerProcess := preload("../../src/internal/protocol/server_process.gd")
const Settings := preload("../../src/settings.gd")
const Template := preload("template.gd")

const REQUEST := "res://.godot/daisy/export.json"
## A file that does not exist, which is added to abort an export. No plugin can stop an export, but
## every platform stops at a file that it cannot copy.
const STOPPER := "res://.godot/daisy/see the message from Daisy"
const PART_OF_ADDON := """This preset exports only what is selected, which misses scripts \
that Daisy preloads. Add addons/daisy/* to its filter for non-resource files."""

var _files: ExportedFiles
var _has_failed := false


func _get_name() -> String:
	return "Daisy"


func _export_begin(features: PackedStringArray, is_debug: bool, path: String, _flags: int) -> void:
	var preset := get_export_preset()
	var system := get_export_platform().get_os_name()
	_files = ExportedFiles.new(path, system)
	_has_failed = false
	if not PresetOptions.has_whole_addon(preset):
		_fail(PART_OF_ADDON)
		return
	if not _files.is_pack and Template.is_local(preset, system, is_debug):
		_say(EditorExportPlatform.EXPORT_MESSAGE_INFO, Template.LOCAL_NOTICE)
	if Settings.CLIENT_FEATURE in features:
		return
	var server := {} if _files.is_pack else PresetOptions.describe(preset, system)
	var answer := _ask_python(server)
	if answer.has("problem"):
		_fail(answer.problem)
		return
	if server:
		answer.warnings.append_array(_files.remove_old_server(answer.target))
	for warning: String in answer.warnings:
		_say(EditorExportPlatform.EXPORT_MESSAGE_WARNING, warning)
	for file: String in answer.files:
		add_file("res://" + file, FileAccess.get_file_as_bytes("res://" + file), false)
	for copy: Array in answer.copies:
		add_shared_object(copy[0], [], copy[1])


func _export_end() -> void:
	if not _has_failed:
		_files.make_server_executable()
		return
	_files.remove_game()
	if ExportedFiles.is_from_command_line():
		# Godot reports success for a pack, which copies no files. It has quit by the time this
		# runs.
		(Engine.get_main_loop() as SceneTree).quit.call_deferred(1)


## [param server] describes the preset, or is empty if only the pack is exported.
func _ask_python(server: Dictionary) -> Dictionary:
	var launcher := Launcher.new()
	if launcher.problem:
		return {"problem": launcher.problem}
	var preset := get_export_preset()
	var request := {
		"project": ProjectSettings.globalize_path("res://"),
		"server": server,
		"excluded": preset.get_exclude_filter().split(",", false),
		"packages": Settings.read_list(Settings.PYTHON_PACKAGES),
		"data": Settings.read_list(Settings.PYTHON_DATA)
	}
	DirAccess.make_dir_recursive_absolute(REQUEST.get_base_dir())
	FileAccess.open(REQUEST, FileAccess.WRITE).store_string(JSON.stringify(request))
	var task := PackedStringArray(["--bundle", ProjectSettings.globalize_path(REQUEST)])
	var process := ServerProcess.new()
	var banner := ProgressBanner.new()
	process.printed.connect(banner.read)
	if process.start(launcher.program, launcher.arguments + task, PresetOptions.secrets(preset)):
		while process.is_running():
			process.relay()
			banner.draw()
			OS.delay_msec(20)
		process.stop()
	var answer: Variant = JSON.parse_string(FileAccess.get_file_as_string(REQUEST))
	DirAccess.remove_absolute(REQUEST)
	if answer is Dictionary and not answer.has("project"):
		return answer
	return {
		"problem": process.problem if process.problem else "Python gave no answer. " + launcher.fix
	}


func _fail(why: String) -> void:
	_has_failed = true
	_say(EditorExportPlatform.EXPORT_MESSAGE_ERROR, why)
	if _files.is_app:
		add_macos_plugin_file(STOPPER)  # there, Godot forgets an error from a shared object
	else:
		add_shared_object(STOPPER, [], "")


func _say(type: EditorExportPlatform.ExportMessageType, text: String) -> void:
	get_export_platform().add_message(type, "Daisy", text)
