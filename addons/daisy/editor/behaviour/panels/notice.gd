@tool
extends HBoxContainer
## Says what stands in the way of editing, with buttons for what can be done about it.

## The user has asked for the dialog that sets up Python.
signal set_up_wanted

const Session := preload("../session.gd")
const Style := preload("../style.gd")

const REFUSAL_SECONDS := 8.0

var label := Label.new()
## The buttons, by their text.
var buttons: Dictionary[String, Button] = {}

var _session: Session
var _refusal := ""
var _timer := Timer.new()


func _init(session: Session) -> void:
	_session = session
	label.size_flags_horizontal = SIZE_EXPAND_FILL
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	add_child(label)
	_add("Keep Mine", "Keeps your version. Saving it will replace the file.", "keep_own_text")
	_add("Reload", "Takes the file as it is now. Undo brings back your version.", "revert")
	_add("Set Up Python", "Installs what Daisy needs into this project.", "")
	_timer.one_shot = true
	_timer.timeout.connect(_show_refusal.bind(""))
	add_child(_timer)
	session.refused.connect(_show_refusal)
	session.changed.connect(_show_refusal.bind(""))
	session.switched.connect(_show_refusal.bind(""))
	session.viewed.connect(_update)
	hide()


func _add(text: String, tooltip: String, method: StringName) -> void:
	var pressed := func() -> void: _session.document.call(method)
	buttons[text] = Style.button(text, "", tooltip, pressed if method else set_up_wanted.emit)
	buttons[text].theme_type_variation = &""
	add_child(buttons[text])


func _show_refusal(message: String) -> void:
	_refusal = message
	if message and is_inside_tree():
		_timer.start(REFUSAL_SECONDS)
	_update()


func _update() -> void:
	var document := _session.document
	var has_conflict := document != null and document.has_conflict
	var unavailable: String = _session.view.get("unavailable", _session.view.get("refusal", ""))
	label.text = _refusal
	if has_conflict:
		label.text = "%s was changed outside, and you have unsaved work here." % document.title
	elif document and document.read_only_reason and _refusal.is_empty():
		label.text = document.read_only_reason
	elif document and document.is_missing() and _refusal.is_empty():
		label.text = "There is no file %s. Saving a text will make it." % document.path
	elif document and document.is_restored() and _refusal.is_empty():
		label.text = "Your unsaved work from last time is back. File > Revert to Saved drops it."
	elif unavailable:
		label.text = "Only the text can be edited, and saved. " + unavailable
	label.add_theme_color_override(&"font_color", Style.color(&"warning_color"))
	buttons["Keep Mine"].visible = has_conflict
	buttons["Reload"].visible = has_conflict
	buttons["Set Up Python"].visible = _session.view.has("unavailable") and not has_conflict
	visible = label.text != ""
