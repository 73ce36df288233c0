extends RefCounted
## Finds the Python that runs the server. [code]daisy doctor[/code] looks in the same order.

const VARIABLE := "DAISY_PYTHON"
## Written by [code]daisy init[/code], in a folder that git ignores.
const NOTE := "res://.daisy/python"
const FIX := "Install Python 3.11 or newer and Daisy, then run `daisy init` on the project."

## Why [method find] returned "".
var problem := ""


func find() -> String:
	var chosen := OS.get_environment(VARIABLE)
	if chosen:
		return _first(
			[chosen], "%s names %s, which does not exist. Correct or unset it." % [VARIABLE, chosen]
		)
	if FileAccess.file_exists(NOTE):
		chosen = FileAccess.get_file_as_string(NOTE).strip_edges()
		return _first([chosen], "the project's Python, %s, does not exist. %s" % [chosen, FIX])
	var venv := ProjectSettings.globalize_path("res://.venv")
	return _first(
		[venv + "/bin/python", venv + "/Scripts/python.exe", "python3", "python"],
		"no Python was found. " + FIX
	)


func _first(candidates: PackedStringArray, otherwise: String) -> String:
	var windows := OS.get_name() == "Windows"
	for candidate in candidates:
		var paths := PackedStringArray([candidate])
		if candidate.get_file() == candidate:
			paths.clear()
			for folder in OS.get_environment("PATH").split(";" if windows else ":", false):
				paths.append(folder.path_join(candidate + (".exe" if windows else "")))
		for path in paths:
			if FileAccess.file_exists(path):
				return path
	problem = otherwise
	return ""
