@tool
extends RefCounted
## Takes away what an earlier version of the addon, or a disabled one, would leave behind.

const ADDON := "res://addons/daisy"
const CACHE := "res://.godot/daisy"
const LOCAL := "res://.daisy"
const MANIFEST := ADDON + "/.installed.json"
const LAST_MANIFEST := CACHE + "/installed.json"


## Removes the files of an earlier version after an archive was unzipped over the addon. Files that
## the user has edited stay.
static func remove_outdated_files() -> void:
	var now := _read(MANIFEST)
	var before := _read(LAST_MANIFEST)
	if now.is_empty() or now == before:
		return
	for file: String in before:
		var path := ADDON.path_join(file)
		if now.has(file) or file.contains("..") or not FileAccess.file_exists(path):
			continue
		var digest := FileAccess.get_file_as_string(path).replace("\r\n", "\n").sha256_text()
		if digest.begins_with(before[file]) or file.ends_with(".import"):
			# The file is removed, and then each folder that this has emptied.
			while path != ADDON and DirAccess.remove_absolute(path) == OK:
				path = path.get_base_dir()
	DirAccess.make_dir_recursive_absolute(CACHE)
	DirAccess.copy_absolute(MANIFEST, LAST_MANIFEST)


## Removes Daisy's cache and its Python environment. Backups of files that the user had edited stay.
static func remove_local_files() -> void:
	remove_folder(CACHE)
	var has_backups := DirAccess.dir_exists_absolute(LOCAL + "/replaced")
	for folder: String in [LOCAL + "/venv", LOCAL + "/cpython"] if has_backups else [LOCAL]:
		remove_folder(folder)


## Makes the folder for what belongs to this machine alone, which hides itself from git.
static func make_local_folder() -> void:
	DirAccess.make_dir_absolute(LOCAL)
	var ignored := FileAccess.open(LOCAL + "/.gitignore", FileAccess.WRITE)
	if ignored:
		ignored.store_line("*")


## Removes a folder with all that it holds. Links are removed, and never followed.
static func remove_folder(path: String) -> void:
	path = ProjectSettings.globalize_path(path)
	var above := DirAccess.open(path.get_base_dir())
	if (
		above == null
		or not (above.is_link(path) or above.dir_exists(path) or above.file_exists(path))
	):
		return
	if above.dir_exists(path) and not above.is_link(path):
		var folder := DirAccess.open(path)
		folder.include_hidden = true
		for inside in folder.get_directories() + folder.get_files():
			remove_folder(path.path_join(inside))
	above.remove(path)


static func _read(path: String) -> Dictionary:
	var json := JSON.new()
	var is_read := (
		FileAccess.file_exists(path) and json.parse(FileAccess.get_file_as_string(path)) == OK
	)
	return json.data if is_read and json.data is Dictionary else {}
