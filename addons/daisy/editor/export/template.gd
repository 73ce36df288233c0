@tool
extends RefCounted
## The export templates that come with the Godot that Daisy installs on Debian.

const PresetOptions := preload("preset_options.gd")

const LOCAL_NOTICE := """This game is made from Debian's export template, so it runs only on this \
machine. For players, install Godot's own under Editor > Manage Export Templates."""


## Links each template into the folder where Godot looks, unless one is there.
static func register() -> void:
	for kind: String in ["debug", "release"]:
		var place := _place(kind, Engine.get_architecture_name())
		if FileAccess.file_exists(_own(kind)) and not FileAccess.file_exists(place):
			DirAccess.make_dir_recursive_absolute(place.get_base_dir())
			var folder := DirAccess.open(place.get_base_dir())
			if folder:
				folder.remove(place)  # a link to a Godot that is gone
				folder.create_link(_own(kind), place)


## Whether the preset exports with one of those templates, which need libraries from Daisy's cache.
static func is_local(preset: EditorExportPreset, system: String, is_debug: bool) -> bool:
	var kind := "debug" if is_debug else "release"
	if system != "Linux" or not FileAccess.file_exists(_own(kind)):
		return false
	var used := PresetOptions.read(preset, "custom_template/" + kind).strip_edges()
	if used.is_empty():
		used = _place(kind, PresetOptions.read(preset, "binary_format/architecture"))
	return DirAccess.open(_own(kind).get_base_dir()).is_equivalent(used, _own(kind))


static func _own(kind: String) -> String:
	return OS.get_executable_path().get_base_dir().path_join("godot-template-" + kind)


static func _place(kind: String, processor: String) -> String:
	var version := Engine.get_version_info()
	var number := "{major}.{minor}.{patch}" if version.patch else "{major}.{minor}"
	var folder := EditorInterface.get_editor_paths().get_data_dir().path_join("export_templates")
	return (
		"%s/%s.%s/linux_%s.%s" % [folder, number.format(version), version.status, kind, processor]
	)
