@tool
extends RefCounted
## The export template that comes with the Godot that Daisy installs on Debian.

const PresetOptions := preload("preset_options.gd")

const BESIDE_EDITOR := "godot-template-release"
const LOCAL_NOTICE := """This game is made from Debian's export template, so it runs only on this \
machine. For players, install Godot's own under Editor > Manage Export Templates."""


## Links the template into the folder where Godot looks, unless one is there.
static func register() -> void:
	var place := _place(Engine.get_architecture_name())
	if FileAccess.file_exists(_own()) and not FileAccess.file_exists(place):
		DirAccess.make_dir_recursive_absolute(place.get_base_dir())
		var folder := DirAccess.open(place.get_base_dir())
		if folder:
			folder.remove(place)  # a link to a Godot that is gone
			folder.create_link(_own(), place)


## Whether the preset exports with that template, which needs libraries from Daisy's cache.
static func is_local(preset: EditorExportPreset, system: String, is_debug: bool) -> bool:
	if system != "Linux" or is_debug or not FileAccess.file_exists(_own()):
		return false
	var used := PresetOptions.read(preset, "custom_template/release").strip_edges()
	if used.is_empty():
		used = _place(PresetOptions.read(preset, "binary_format/architecture"))
	return DirAccess.open(_own().get_base_dir()).is_equivalent(used, _own())


static func _own() -> String:
	return OS.get_executable_path().get_base_dir().path_join(BESIDE_EDITOR)


static func _place(processor: String) -> String:
	var version := Engine.get_version_info()
	var number := ("{major}.{minor}.{patch}" if version.patch else "{major}.{minor}").format(
		version
	)
	var folder := EditorInterface.get_editor_paths().get_data_dir().path_join("export_templates")
	return "%s/%s.%s/linux_release.%s" % [folder, number, version.status, processor]
