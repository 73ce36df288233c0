@tool
extends EditorPlugin
## bench_editor.py installs this as a plugin. It times the behaviour editor, and prints the times.

const BRANCH := "behaviour/children/%d"

var _screen: Control
var _times := {}


func _ready() -> void:
	var settings := EditorInterface.get_editor_settings()
	var focused: int = settings.get_setting("interface/editor/low_processor_mode_sleep_usec")
	settings.set_setting("interface/editor/unfocused_low_processor_mode_sleep_usec", focused)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	await get_tree().create_timer(3.0).timeout
	_screen = EditorInterface.get_editor_main_screen().get_node("DaisyBehaviour")
	var session: Node = _screen.session
	for file in DirAccess.get_files_at("res://"):
		if file.ends_with(".yaml"):
			await _time("opening", _screen.open.bind("res://" + file))
			_times.rows = _screen.pages.outline._items.size()
			var branch := BRANCH % (_times.opening.size() * 3)
			var distance := branch + "/children/1/arrival_distance"
			await _time("selecting", session.select.bind(branch + "/children/1"))
			await _time(
				"setting a number", session.edit.bind("set_constant", distance, {"value": 2})
			)
			await _time("adding a word", session.edit.bind("add_word", branch, {"word": "report"}))
			await _time(
				"moving a branch",
				session.edit.bind("move", branch, {"to": BRANCH % 0, "where": "before"})
			)
			await _time("undoing", session.document.undo)
			var typed: String = session.document.text + "    - idle\n"
			await _time("checking typed text", session.document.set_text.bind(typed, true))
			session.document.revert()
			await _settle()
	print("TIMES ", JSON.stringify(_times))
	get_tree().quit()


func _time(title: String, deed: Callable) -> void:
	var before: Array = [_screen.session.view, _screen.form._id]
	var began := Time.get_ticks_usec()
	deed.call()
	await _settle()
	_times.get_or_add(title, []).append((Time.get_ticks_usec() - began) / 1000.0)
	assert(before != [_screen.session.view, _screen.form._id] or title == "opening")
	assert(_screen.session.view.problems.is_empty())


## Waits until the outline, the mistakes and the form all show the text as it is now.
func _settle() -> void:
	while not (_screen.session.is_current() and _screen.session._link._queue.is_empty()):
		await get_tree().process_frame
