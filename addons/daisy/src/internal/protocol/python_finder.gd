extends RefCounted
## Finds the Python that runs the server. [code]daisy doctor[/code] looks in the same order.

const Schema := preload("schema.gd")

const VARIABLE := Schema.PYTHON_VARIABLE
## The file with the path of the project's Python. [code]daisy init[/code] writes it, in a folder
## that git ignores.
const NOTE := "res://.daisy/python"
const ENVIRONMENTS: Array[String] = ["res://.daisy/venv", "res://.venv"]
const FIX := "Use Project > Tools > Set Up Daisy's Python, or run `daisy init` on the project."

## Why [method find] returned "".
var problem := ""


## Where a program of that name is on the PATH, or the path itself if it exists.
static func locate(program: String) -> PackedStringArray:
	var windows := OS.get_name() == "Windows"
	var paths := [program]
	if program.get_file() == program:
		paths.clear()
		for folder in OS.get_environment("PATH").split(";" if windows else ":", false):
			paths.append(folder.path_join(program + (".exe" if windows else "")))
	return paths.filter(FileAccess.file_exists)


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
	for candidate in candidates:
		for path in locate(candidate):
			return path
	problem = otherwise
	return ""
