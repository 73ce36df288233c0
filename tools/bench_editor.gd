@tool
extends EditorPlugin
## bench_editor.py installs this as a plugin. It times the behaviour editor, and prints the times.

var _screen: Control
var _times := {}
var _longest := 0  # microseconds of the longest frame


func _ready() -> void:
	var settings := EditorInterface.get_editor_settings()
	var focused: int = settings.get_setting("interface/editor/low_processor_mode_sleep_usec")
	settings.set_setting("interface/editor/unfocused_low_processor_mode_sleep_usec", focused)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	await get_tree().create_timer(3.0).timeout
	_screen = EditorInterface.get_editor_main_screen().get_node("DaisyBehaviour")
	var session: Node = _screen.session
	var plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://plan.json"))
	for file: String in plan.files:
		await _time("opening", _screen.open.bind(file))
		await _time("selecting", session.select.bind(plan.selected))
		for title: String in plan.edits:
			await _time(title, session.edit.bindv(plan.edits[title]))
		await _time("undoing", session.document.undo)
		var typed: String = "# Typed\n" + session.document.text
		await _time("checking typed text", session.document.set_text.bind(typed, true))
		session.document.revert()
		await _settle()
	print("TIMES ", JSON.stringify(_times))
	get_tree().quit()


func _time(title: String, deed: Callable) -> void:
	var before: Array = _get_shown()
	var began := Time.get_ticks_usec()
	_longest = 0
	deed.call()
	await _settle()
	_times.get_or_add(title, []).append((Time.get_ticks_usec() - began) / 1000.0)
	if title != "opening":
		_times.get_or_add("an edit's longest frame", []).append(_longest / 1000.0)
	assert(before != _get_shown() and _screen.session.view.problems.is_empty(), title)


func _get_shown() -> Array:
	return [_screen.session._viewed_for, _screen.form._id]


## Waits until the outline, the mistakes and the form all show the text as it is now.
func _settle() -> void:
	while not (_screen.session.is_current() and _screen.session._link._queue.is_empty()):
		var began := Time.get_ticks_usec()
		await get_tree().process_frame
		_longest = maxi(_longest, Time.get_ticks_usec() - began)
