extends RefCounted
## The command that starts the server: a Python in a project, or the bundle beside an exported game.

const PythonFinder := preload("python_finder.gd")
const Schema := preload("schema.gd")

const BOOT := "../../../server/boot.py"
const BUNDLE := Schema.SERVER_BUNDLE
## -B keeps the game's folder as it was installed.
const BUNDLE_ARGUMENTS: Array[String] = ["-u", "-B", "-X", "utf8", "-m", "daisy.server.exported"]

var program := ""
var arguments := PackedStringArray()
## Why [member program] is empty, or "".
var problem := ""
## The advice to show if the program does not work.
var fix := "Run `daisy doctor` on the project."


func _init() -> void:
	if OS.has_feature("template"):
		_find_bundle()
	else:
		var finder := PythonFinder.new()
		program = finder.find()
		problem = finder.problem
		var folder := (get_script() as Script).resource_path.get_base_dir()
		var boot := ProjectSettings.globalize_path(folder.path_join(BOOT).simplify_path())
		arguments = ["-u", "-X", "utf8", boot]


static func bundle_folder() -> String:
	var beside := OS.get_executable_path().get_base_dir()
	return (
		(beside.path_join("../Resources") if OS.has_feature("macos") else beside)
		. path_join(BUNDLE)
		. simplify_path()
	)


## Where scripts find the modules that they import.
static func project_folder() -> String:
	if OS.has_feature("template"):
		return bundle_folder().path_join("game")
	return ProjectSettings.globalize_path("res://")


## The names that the bundle's program may have, the best first. Rosetta runs x86_64 on an arm64
## Mac.
static func program_names(system: String, processor: String) -> PackedStringArray:
	if system == "macOS":
		return [BUNDLE + "." + processor, BUNDLE + ".x86_64"]
	return [BUNDLE + (".exe" if system == "Windows" else "")]


func _find_bundle() -> void:
	var is_windows := OS.has_feature("windows")
	var names := Array(program_names(OS.get_name(), Engine.get_architecture_name()))
	var paths := names.map(func(name: String) -> String: return bundle_folder().path_join(name))
	var path: String = paths[maxi(paths.find_custom(FileAccess.file_exists), 0)]
	fix = "Install the game again, with its folder %s." % BUNDLE
	if not FileAccess.file_exists(path):
		problem = "%s is missing. %s" % [path, fix]
		return
	program = path
	arguments = BUNDLE_ARGUMENTS
	var runs := FileAccess.UNIX_EXECUTE_OWNER
	# Some archives drop the permission to execute.
	if not (is_windows or FileAccess.get_unix_permissions(path) & runs):
		FileAccess.set_unix_permissions(path, FileAccess.get_unix_permissions(path) | runs)
