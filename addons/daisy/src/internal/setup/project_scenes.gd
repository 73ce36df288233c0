@tool
extends RefCounted
## Which of the project's scene files use which classes. The files are read when first asked for.

const _SKIPPED := "res://addons/daisy/"

## Whether a question waits until all files are read. If not, its answer counts only once
## [method is_reading] is false, and the caller has to call [method read_some] until then.
var waits := true

## The files that each scene depends on, by its path.
var _uses: Dictionary[String, Array] = {}
var _has_begun := false
var _unread: Array[String] = []  # scenes, and folders with a slash at their end


func is_reading() -> bool:
	return not _unread.is_empty()


## Reads the next scenes and folders, at most that many.
func read_some(count: int) -> void:
	for _each in count:
		if _unread:
			var path: String = _unread.pop_back()
			if path.ends_with("/"):
				_list_folder(path)
			else:
				_uses[path] = Array(ResourceLoader.get_dependencies(path)).map(_path_of).map(_in_3d)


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
	if not _has_begun:
		_has_begun = true
		_unread.append("res://")
	while waits and _unread:
		read_some(_unread.size())


func _list_folder(folder: String) -> void:
	if folder == _SKIPPED or FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file in DirAccess.get_files_at(folder):
		var path := folder.path_join(file.trim_suffix(".remap"))
		if path.get_extension() in ["tscn", "scn"]:
			_unread.append(path)
	for child in DirAccess.get_directories_at(folder):
		_unread.append(folder.path_join(child) + "/")


## A 2D class counts as its 3D namesake.
static func _in_3d(path: String) -> String:
	return (
		path.replace("/src/2d/", "/src/").replace("_2d.gd", ".gd") if "/src/2d/" in path else path
	)


## A dependency is a path, or a uid, a type and a path with two colons between them.
static func _path_of(dependency: String) -> String:
	var parts := dependency.split("::")
	var id := ResourceUID.text_to_id(parts[0])
	return ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else parts[-1]
