@tool
extends AcceptDialog
## Checks that this machine has a Python for the project, and offers to make one.

## The check or a set-up has ended.
signal settled(is_ready: bool)

const Launcher := preload("../src/internal/protocol/launcher.gd")
const ServerProcess := preload("../src/internal/protocol/server_process.gd")
const Settings := preload("../src/settings.gd")

const SCRIPT := "res://addons/daisy/server/set_up.py"
const OFFER := """Daisy's AI runs in Python. Set Up installs what that needs, about 150 MB, \
into the project's folder .daisy, which git ignores."""
const NO_PYTHON := """No Python 3.11 or newer was found. Install one from python.org or your \
system's packages, restart Godot, and try again."""
## The programs to try. The last three are full paths, because an editor that is started from the
## macOS Finder does not have them on its PATH.
const PYTHONS: Array[String] = [
	"python3",
	"python",
	"py",
	"python3.14",
	"python3.13",
	"python3.12",
	"python3.11",
	"/opt/homebrew/bin/python3",
	"/usr/local/bin/python3",
	"/Library/Frameworks/Python.framework/Versions/Current/bin/python3"
]

var bar := ProgressBar.new()
var status := Label.new()

var _child: ServerProcess
var _is_checking := false
var _has_passed := false


func _init() -> void:
	title = "Set Up Daisy's Python"
	dialog_hide_on_ok = false
	exclusive = false
	var column := VBoxContainer.new()
	var offer := Label.new()
	offer.text = OFFER
	for label: Label in [offer, status]:
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		label.custom_minimum_size = Vector2(520, 70) * EditorInterface.get_editor_scale()
	for each: Control in [offer, bar, status]:
		column.add_child(each)
	add_child(column)
	add_cancel_button("Close")
	confirmed.connect(_on_confirmed)


func _process(_delta: float) -> void:
	if _child == null:
		return
	_child.relay()
	if not _child.is_running():
		var child := _child
		child.stop()
		_child = null
		_conclude(child.problem)


func _exit_tree() -> void:
	if _child:
		_child.stop()


## Checks in the background that the server can start, and opens the dialog only if it cannot.
func check() -> void:
	var launcher := Launcher.new()
	_is_checking = true
	var arguments := launcher.arguments + PackedStringArray(["--check"])
	if (
		launcher.problem
		or not _start(launcher.program, arguments + Settings.read_list(Settings.PYTHON_PACKAGES))
	):
		_conclude(launcher.problem)


func offer_set_up() -> void:
	if _child == null:
		bar.value = 0
		ok_button_text = "Set Up"
	if not visible:
		popup_centered()


func _on_confirmed() -> void:
	if bar.value == 100:
		hide()
		return
	if _child:
		_child.stop()
	_is_checking = false
	ProjectSettings.save()  # the script reads the declared packages from the file
	var python := _find_any_python()
	if python and _start(python, ["-u", "-X", "utf8", ProjectSettings.globalize_path(SCRIPT)]):
		get_ok_button().disabled = true
	else:
		_conclude(NO_PYTHON)


func _find_any_python() -> String:
	for candidate: String in [Launcher.new().program] + Array(PYTHONS):
		for path in Launcher.PythonFinder.locate(candidate):
			if (
				OS.execute(path, ["-c", "import sys; sys.exit(sys.hexversion < 0x030B0000)"], [])
				== 0
			):
				return path
	return ""


func _start(program: String, arguments: PackedStringArray) -> bool:
	_has_passed = false
	_child = ServerProcess.new()
	_child.printed.connect(_on_printed)
	if not _child.start(program, arguments, {}):
		_child = null
	return _child != null


func _on_printed(text: String) -> void:
	for line in text.split("\n", false):
		if line.substr(4, 2) == "%]":
			bar.value = line.substr(1, 3).to_int()
			status.text = line.substr(7)
		_has_passed = _has_passed or line == Settings.VERSION or line.begins_with("[100%]")


func _conclude(problem: String) -> void:
	get_ok_button().disabled = false
	ok_button_text = "Done" if _has_passed else "Try Again"
	if not _has_passed:
		# The message's advice is to open this dialog, so that part is cut off.
		var cause := (
			problem.get_slice(". Use Project", 0) if problem else "Python ended without a word"
		)
		status.text = cause.left(1).to_upper() + cause.substr(1).trim_suffix(".") + "."
		if _is_checking:
			offer_set_up()
	settled.emit(_has_passed)
