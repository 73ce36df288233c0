@tool
extends RefCounted
## Finds a Python on this machine from which Set Up can make the project's environment.

const PythonDownload := preload("python_download.gd")
const PythonFinder := preload("../../src/internal/protocol/python_finder.gd")
const Schema := preload("../../src/internal/protocol/schema.gd")

## An editor that is started from the macOS Finder does not have these on its PATH.
const OFF_THE_PATH: Array[String] = [
	"/opt/homebrew/bin/python3",
	"/usr/local/bin/python3",
	"/Library/Frameworks/Python.framework/Versions/Current/bin/python3"
]
## Debian's Python lacks ensurepip until another package is installed, and then makes no
## environment.
const PROBE := "import ensurepip, sys, venv; print(*sys.version_info[:2], sep=chr(46))"


## Returns the path of one whose version an exported game can get too, or "".
static func find() -> String:
	var candidates := PackedStringArray([PythonDownload.get_program()])
	# A sandbox's Python is replaced when the sandbox is updated, and is missing outside it.
	if not PythonFinder.is_confined():
		candidates = PackedStringArray([PythonFinder.new().find()]) + candidates
		candidates.append_array(["python3", "python", "py"])
		for version: String in Schema.RUNTIME_VERSIONS:
			candidates.append("python" + version)
		if OS.get_name() == "macOS":
			candidates.append_array(OFF_THE_PATH)
	for path in PythonFinder.locate(candidates):
		var output := []
		OS.execute(path, ["-c", PROBE], output)
		if "".join(output).strip_edges() in Schema.RUNTIME_VERSIONS:
			return path
	return ""
