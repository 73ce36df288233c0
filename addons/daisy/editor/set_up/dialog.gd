@tool
extends AcceptDialog
## Checks that this machine has a Python for the project, and offers to make one.

## The check or a set-up has ended.
signal settled(is_ready: bool)

const BasePython := preload("base_python.gd")
const Launcher := preload("../../src/internal/protocol/launcher.gd")
const ProgressLine := preload("../progress_line.gd")
const PythonDownload := preload("python_download.gd")
const Schema := preload("../../src/internal/protocol/schema.gd")
const ServerProcess := preload("../../src/internal/protocol/server_process.gd")
const Settings := preload("../../src/settings.gd")

const SCRIPT := "res://addons/daisy/server/set_up.py"
const PLAN := """Daisy's AI runs in Python. Set Up will:

1. %s
2. Install %s, about 200 MB, from the Python Package Index.%s

It all goes into the project's folder .daisy, which git ignores."""
const DONE := "Daisy is set up. Its Python is in the project's folder .daisy, which git ignores."
const DOWNLOAD := "Download Python %s, about 30 MB, from %s, and check it."
const OWN_PACKAGES := """
3. Install what this project asks for: %s. That may run the packages' code, so go on only if you \
trust the project."""
const NO_PYTHON := """Daisy has no Python to download for this machine. Install Python 3.13 from \
python.org or your system's packages, restart Godot, and try again."""
const OVERRIDDEN := """$DAISY_PYTHON is set, so Daisy will go on using the Python that it names. \
Correct or unset it, and restart Godot."""
## The share of the bar that a download fills, in percent.
const DOWNLOAD_SHARE := 30.0

var plan := Label.new()
var bar := ProgressBar.new()
var status := Label.new()

var _close := add_cancel_button("Close")
var _download := PythonDownload.new()
var _base_python := ""
var _child: ServerProcess
var _is_checking := false
var _has_passed := false
var _bar_start := 0.0  # where the bar stood when the script began


func _init() -> void:
	title = "Set Up Daisy's Python"
	dialog_hide_on_ok = false
	exclusive = false
	var column := VBoxContainer.new()
	for label: Label in [plan, status]:
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		label.custom_minimum_size = Vector2(600, 70) * EditorInterface.get_editor_scale()
	for each: Control in [plan, bar, status]:
		column.add_child(each)
	add_child(column)
	add_child(_download)
	confirmed.connect(_on_confirmed)
	_download.progressed.connect(func(share: float) -> void: bar.value = share * DOWNLOAD_SHARE)
	_download.finished.connect(_on_downloaded)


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
	_start(launcher.program, arguments + Settings.read_list(Settings.PYTHON_PACKAGES))


func offer_set_up() -> void:
	if not get_ok_button().disabled:
		_make_plan()
		bar.value = 0
		status.text = OVERRIDDEN if OS.get_environment(Schema.PYTHON_VARIABLE) else ""
		ok_button_text = "Set Up"
		_close.show()
	if not visible:
		popup_centered()


func _make_plan() -> void:
	_base_python = BasePython.find()
	var first := "Use the Python at %s." % _base_python
	if _base_python.is_empty():
		var version: String = _download.pin.get("version", "")
		first = DOWNLOAD % [version, _download.get_source()] if version else NO_PYTHON
	var names := (Schema.SERVER_PACKAGES + Schema.EXPORT_PACKAGES + Schema.COMMAND_PACKAGES).map(
		func(requirement: String) -> String: return requirement.get_slice(">", 0)
	)
	var own := ", ".join(Settings.read_list(Settings.PYTHON_PACKAGES))
	plan.text = PLAN % [first, ", ".join(names), OWN_PACKAGES % own if own else ""]


func _on_confirmed() -> void:
	if bar.value == 100:
		hide()
		return
	if _child:
		_child.stop()
		_child = null
	_is_checking = false
	_has_passed = false
	bar.value = 0
	get_ok_button().disabled = true
	ProjectSettings.save()  # the script reads the declared packages from the file
	if _base_python:
		_install()
	elif _download.pin:
		status.text = "Downloading Python " + _download.pin.version
		_download.start()
	else:
		_conclude(NO_PYTHON)


func _on_downloaded(problem: String) -> void:
	if problem:
		_conclude(problem)
	else:
		_base_python = PythonDownload.get_program()
		_install()


func _install() -> void:
	_bar_start = bar.value
	_start(_base_python, ["-u", "-X", "utf8", ProjectSettings.globalize_path(SCRIPT)])


func _start(program: String, arguments: PackedStringArray) -> void:
	_has_passed = false
	_child = ServerProcess.new()
	_child.printed.connect(_on_printed)
	if program.is_empty() or not _child.start(program, arguments, {}):
		_child = null
		_conclude.call_deferred("")


func _on_printed(text: String) -> void:
	for line in text.split("\n", false):
		var percent := ProgressLine.percent_of(line)
		if percent >= 0:
			bar.value = lerpf(_bar_start, 100.0, percent / 100.0)
			status.text = ProgressLine.text_of(line)
		_has_passed = _has_passed or line == Settings.VERSION or percent == 100


func _conclude(problem: String) -> void:
	get_ok_button().disabled = false
	if _is_checking:
		if not _has_passed:
			offer_set_up()
	elif _has_passed:
		ok_button_text = "Done"
		plan.text = DONE
		_close.hide()
	else:
		ok_button_text = "Try Again"
		var cause := (
			problem if problem else "%s did not run. %s" % [_base_python, PythonDownload.WAY_OUT]
		)
		status.text = cause.left(1).to_upper() + cause.substr(1)
	settled.emit(_has_passed)
