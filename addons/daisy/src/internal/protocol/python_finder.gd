extends RefCounted
## Finds the Python that runs the server. [code]daisy doctor[/code] looks in the same order.

const Schema := preload("schema.gd")

const VARIABLE := Schema.PYTHON_VARIABLE
## The file with the path of the project's Python. [code]daisy init[/code] writes it, in a folder
## that git ignores.
const NOTE := "res://.daisy/python"
const ENVIRONMENTS: Array[String] = ["res://.daisy/venv", "res://.venv"]
const FIX := "Use Project > Tools > Set Up Daisy's Python, or run `daisy init` on the project."
const CONFINED := " This Godot runs in a sandbox such as Flatpak, which hides the system's Python."

## Why [method find] returned "".
var problem := ""


## Returns those of the programs that exist. Each is a path, or a name to look for on the PATH.
static func locate(programs: PackedStringArray) -> PackedStringArray:
	var paths := paths_of(programs, OS.get_name(), OS.get_environment("PATH"))
	return Array(paths).filter(FileAccess.file_exists)


## Returns where the programs could be, in the order in which to try them. On Windows, those in
## WindowsApps come last, as they may be stubs that only point to the Store. On macOS,
## /usr/bin/python3 is left out: it is too old, or a stub that opens an installer.
static func paths_of(
	programs: PackedStringArray, system: String, search_path: String
) -> PackedStringArray:
	var is_windows := system == "Windows"
	var paths := PackedStringArray()
	var stubs := PackedStringArray()
	for program in programs:
		if program.get_file() != program:
			paths.append(program)
			continue
		var file := program.trim_suffix(".exe") + ".exe" if is_windows else program
		for folder in search_path.split(";" if is_windows else ":", false):
			if is_windows and folder.containsn("WindowsApps"):
				stubs.append(folder.path_join(file))
			elif system != "macOS" or folder.path_join(file) != "/usr/bin/python3":
				paths.append(folder.path_join(file))
	return paths + stubs


## Whether Godot runs in a Flatpak or a Snap, where the system's own programs are out of reach.
static func is_confined() -> bool:
	return OS.has_environment("FLATPAK_ID") or (OS.get_name() == "Linux" and OS.is_sandboxed())


func find() -> String:
	var chosen := OS.get_environment(VARIABLE)
	if chosen:
		return _first(
			[chosen], "%s names %s, which does not exist. Correct or unset it." % [VARIABLE, chosen]
		)
	if FileAccess.file_exists(NOTE):
		chosen = FileAccess.get_file_as_string(NOTE).strip_edges()
		return _first([chosen], "the project's Python, %s, does not exist. %s" % [chosen, FIX])
	var candidates := PackedStringArray()
	for folder in ENVIRONMENTS:
		for inside: String in ["bin/python", "Scripts/python.exe"]:
			candidates.append(ProjectSettings.globalize_path(folder.path_join(inside)))
	return _first(
		candidates + PackedStringArray(["python3", "python"]), "no Python was found. " + FIX
	)


func _first(candidates: PackedStringArray, otherwise: String) -> String:
	for path in locate(candidates):
		return path
	problem = otherwise + (CONFINED if is_confined() else "")
	return ""
