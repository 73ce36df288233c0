@tool
extends RefCounted
## Which of the project's scene files use which classes. The files are read when first asked for.

const _SKIPPED := "res://addons/daisy"

## The files that each scene depends on, by its path.
var _uses: Dictionary[String, Array] = {}
var _has_read := false


## Whether a scene other than [param except] has a node with that script.
func has_any_with(script: String, except: String) -> bool:
	_read_once()
	return _uses.keys().any(
		func(scene: String) -> bool: return scene != except and script in _uses[scene]
	)


## Whether an autoload, or a scene that [param part] is used in, has a node with that script.
func has_around(part: String, script: String) -> bool:
	_read_once()
	var around := [part]
	var index := 0
	while index < around.size():
		for scene in _uses:
			if around[index] in _uses[scene] and scene not in around:
				around.append(scene)
		index += 1
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with("autoload/"):
			var path := str(ProjectSettings.get_setting(setting.name)).trim_prefix("*")
			around.append(ResourceUID.ensure_path(path))
	return around.slice(1).any(func(scene: String) -> bool: return script in _uses.get(scene, []))


func _read_once() -> void:
	if not _has_read:
		_has_read = true
		_read_folder("res://")


func _read_folder(folder: String) -> void:
	if folder == _SKIPPED or FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file in DirAccess.get_files_at(folder):
		var path := folder.path_join(file.trim_suffix(".remap"))
		if path.get_extension() in ["tscn", "scn"]:
			_uses[path] = Array(ResourceLoader.get_dependencies(path)).map(_path_of)
	for child in DirAccess.get_directories_at(folder):
		_read_folder(folder.path_join(child))


## A dependency is a path, or a uid, a type and a path with two colons between them.
static func _path_of(dependency: String) -> String:
	var parts := dependency.split("::")
	var id := ResourceUID.text_to_id(parts[0])
	return ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else parts[-1]
