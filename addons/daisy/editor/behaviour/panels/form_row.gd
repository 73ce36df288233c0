@tool
extends HBoxContainer
## One argument of the form: its name, a field of its type, its picker, and a button to clear it.

## An element with that id has been added to this row's list.
signal added(id: String)

const Picker := preload("picker.gd")
const Session := preload("../session.gd")
const Style := preload("../style.gd")

const INDENT := 10
const PICKER_HELP := "Pick a field, a blackboard key, a word or a name for this."

## The control that shows the value.
var field: Control
var picker_button: Button
var clear_button: Button

var _row: Dictionary
var _session: Session
var _picker: Picker
var _label: Control
var _spinners: Array[EditorSpinSlider] = []
var _is_dragging := false
var _is_discarded := false


func _init(row: Dictionary, session: Session, picker: Picker) -> void:
	_row = row
	_session = session
	_picker = picker
	tooltip_text = Style.wrapped(row.help.replace("`", ""))
	var left := _add_half(1.0)
	var right := _add_half(1.5)
	var margin := Control.new()
	margin.custom_minimum_size.x = Style.scaled(INDENT) * row.depth
	left.add_child(margin)
	_label = _make_text_field("set_key", "key") if row.has("key") else _make_label()
	_label.size_flags_horizontal = SIZE_EXPAND_FILL
	left.add_child(_label)
	if row.get("has_key_picker"):
		left.add_child(Style.button("", "GuiOptionArrow", "Pick a name.", _pick.bind("key")))
	field = _make_field()
	field.tooltip_text = tooltip_text
	field.size_flags_horizontal = SIZE_EXPAND_FILL
	right.add_child(field)
	picker_button = Style.button("", "GuiOptionArrow", PICKER_HELP, _pick.bind("value"))
	picker_button.visible = row.get("has_picker", false)
	right.add_child(picker_button)
	var is_element: bool = row.id.get_file().is_valid_int()
	var tooltip := "Removes this." if is_element else "Goes back to the default."
	clear_button = Style.button(
		"", "Remove" if is_element else "ReloadSmall", tooltip, _edit.bind("remove", {})
	)
	right.add_child(clear_button)
	if not session.can_edit():
		for each in find_children("*", "Control", true, false):
			for setting: Array in [[&"disabled", true], [&"editable", false], [&"read_only", true]]:
				each.set(setting[0], setting[1])


## Returns what decides a row's controls. Rows with the same layout differ only in their values.
static func layout_of(row: Dictionary) -> Array:
	return [row.id, row.label, row.editor, row.get("choices"), row.get("has_picker"), row.help]


func show_row(row: Dictionary) -> void:
	var before := _row
	_row = row
	clear_button.visible = row.is_set and _session.can_edit()
	var ink := &"error_color" if row.get("is_missing") else &"font_color"
	_label.add_theme_color_override(&"font_color", Style.color(ink))
	if row.has("key"):
		_show_text(_label, row.key, before.key)
	match row.editor:
		"flag":
			field.set_pressed_no_signal(row.value)
		"choice":
			field.selected = row.choices.find(row.value)
		"text", "key":
			_show_text(field, row.value, before.value)
		"list", "picker":
			field.text = row.value if row.value else "Pick…"
			field.icon = Style.icon(row.icon) if row.get("icon") else null
		_ when not _is_dragging:
			var numbers: Array = row.value if row.value is Array else [row.value]
			for index in _spinners.size():
				_spinners[index].set_value_no_signal(numbers[index])


## Makes the edit that is being typed, if any.
func commit() -> void:
	if field is LineEdit:
		_commit_text(field, "rename" if _row.editor == "key" else "set_constant", "value")
	if _label is LineEdit:
		_commit_text(_label, "set_key", "key")


## Gives the focus to the row's text field, if it has one.
func begin_typing() -> void:
	for line: Control in [_label, field]:
		if line is LineEdit:
			line.grab_focus()
			line.select_all()
			return


## Frees the row. Losing the focus on the way makes no edit.
func discard() -> void:
	_is_discarded = true
	get_parent().remove_child(self)
	queue_free()


func _add_half(share: float) -> HBoxContainer:
	var half := HBoxContainer.new()
	half.add_theme_constant_override(&"separation", 0)
	half.size_flags_horizontal = SIZE_EXPAND_FILL
	half.size_flags_stretch_ratio = 3.0 if _row.has("key") and get_child_count() == 0 else share
	add_child(half)
	return half


func _make_label() -> Label:
	var label := Label.new()
	label.text = _row.label
	label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	return label


func _make_field() -> Control:
	if _row.editor in ["text", "key"]:
		return _make_text_field("rename" if _row.editor == "key" else "set_constant", "value")
	if _row.editor in ["number", "whole"]:
		return _make_spinner("")
	if _row.editor == "point":
		var axes := VBoxContainer.new()
		for axis: String in ["x", "y", "z"]:
			axes.add_child(_make_spinner(axis))
		return axes
	var button: Button
	match _row.editor:
		"flag":
			button = CheckBox.new()
			button.text = "On"
			button.toggled.connect(_set_constant)
		"choice":
			button = OptionButton.new()
			button.fit_to_longest_item = false
			for choice: String in _row.choices:
				button.add_item(choice)
			button.item_selected.connect(func(at: int) -> void: _set_constant(_row.choices[at]))
		_:
			button = Button.new()
			button.pressed.connect(_add if _row.editor == "list" else _pick.bind("value"))
	if button is not CheckBox:
		button.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	return button


func _make_text_field(action: String, shown: String) -> LineEdit:
	var line := LineEdit.new()
	line.text = _row[shown]
	line.select_all_on_focus = true
	line.add_theme_constant_override(&"minimum_character_width", 2)
	line.text_submitted.connect(_commit_text.bind(line, action, shown).unbind(1))
	line.focus_exited.connect(_commit_text.bind(line, action, shown))
	return line


func _make_spinner(axis: String) -> EditorSpinSlider:
	var spinner := EditorSpinSlider.new()
	spinner.label = axis
	spinner.step = 1.0 if _row.editor == "whole" else 0.001
	spinner.min_value = -100.0
	spinner.allow_greater = true
	spinner.allow_lesser = true
	spinner.hide_slider = true
	spinner.grabbed.connect(func() -> void: _is_dragging = true)
	spinner.value_focus_entered.connect(func() -> void: _is_dragging = false)
	spinner.ungrabbed.connect(_on_ungrabbed)
	spinner.value_changed.connect(_commit_numbers.unbind(1))
	_spinners.append(spinner)
	return spinner


## What the user is typing stays, unless the value itself has changed.
func _show_text(line: LineEdit, text: String, before: String) -> void:
	if line.text != text and (text != before or not line.has_focus()):
		line.text = text


func _commit_text(line: LineEdit, action: String, shown: String) -> void:
	var before: String = _row[shown]
	if line.text == before or _is_discarded:
		return
	_row[shown] = line.text
	var is_made := await _edit(action, {"value" if action == "set_constant" else "name": line.text})
	if not is_made and is_instance_valid(line):
		_row[shown] = before
		line.text = before


func _commit_numbers() -> void:
	var numbers := _spinners.map(func(each: Range) -> float: return snappedf(each.value, 0.001))
	if not _is_dragging:
		_set_constant(numbers if numbers.size() > 1 else numbers[0])


func _on_ungrabbed() -> void:
	_is_dragging = false
	_commit_numbers()


func _set_constant(value: Variant) -> void:
	_edit("set_constant", {"value": value})


## A new state, option or step gets selected, since it has a form of its own.
func _add() -> void:
	added.emit(await _session.edit("add_element", _row.id, {}, _row.get("adds_parts", false)))


func _pick(of: String) -> void:
	_picker.offer(_row.id, of, "Search for the " + _row.label.to_lower(), self)


func _edit(action: String, arguments: Dictionary) -> bool:
	return not _is_discarded and await _session.edit(action, _row.id, arguments, false) != ""
