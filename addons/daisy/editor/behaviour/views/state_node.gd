@tool
extends GraphNode
## One state of a machine: what it does, and a line with a port for each of its transitions.

signal picked(id: String)
signal opened(id: String)
signal menu_wanted

const Style := preload("../style.gd")

const WIDTH := 170
const LONGEST_LINE := 44

## The state's row, from [code]editor/pages.py[/code].
var row: Dictionary
## The lines that can be clicked, by the id of the state or of a transition.
var lines: Dictionary[String, Button] = {}

var _note := Label.new()
var _is_running := false


func _init(shown: Dictionary, is_first: bool, is_editable: bool, has_breakpoint: bool) -> void:
	row = shown
	title = row.cells[0]
	custom_minimum_size.x = Style.scaled(WIDTH)
	_add_badge("PlayStart", is_first, "The machine begins in this state.")
	_add_badge("Breakpoint", has_breakpoint, "The game pauses when this state begins.")
	_note.add_theme_color_override(&"font_color", Style.color(&"accent_color"))
	get_titlebar_hbox().add_child(_note)
	var wire := Color(Style.color(&"font_color"), 1.0).lerp(Style.color(&"base_color"), 0.3)
	var does := _add_line(row, row.cells[1])
	if row.has("opens"):
		does.icon = Style.icon("Forward")
		does.icon_alignment = HORIZONTAL_ALIGNMENT_RIGHT
		does.tooltip_text = Style.wrapped("Does %s. Click to open that." % row.cells[1])
	if row.has("has_problem_within"):
		does.icon = Style.problem_icon(true)
	set_slot(0, row.icon != "any_state", 0, wire, false, 0, wire)
	for transition: Dictionary in row.children:
		var line := _add_line(transition, transition.cells[0], " → " + transition.to)
		set_slot(line.get_index(), false, 0, wire, true, 0, wire)
		_add_problem(transition)
	if is_editable and row.has("transitions"):
		var hint := _add_label("Drag a transition", Style.color(&"font_placeholder_color"))
		hint.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
		set_slot(hint.get_index(), false, 0, wire, true, 0, Style.color(&"accent_color"))
	_add_problem(row)
	_paint()


func _gui_input(event: InputEvent) -> void:
	_on_input(event, row.id)


func show_selected(id: String) -> void:
	set_block_signals(true)
	selected = id == row.id
	set_block_signals(false)
	for each in lines:
		lines[each].set_pressed_no_signal(each == id and each != row.id)


func show_marks(marks: Dictionary) -> void:
	for transition: Dictionary in row.children:
		var is_taken := marks.has(transition.id)
		var line := lines[transition.id]
		if not transition.has("problem") and is_taken != line.get_meta(&"is_taken", false):
			line.set_meta(&"is_taken", is_taken)
			var ink := Style.color(&"success_color" if is_taken else &"font_color")
			line.add_theme_color_override(&"font_color", ink)
	var mark: Dictionary = marks.get(row.id, {}) if row.has("opens") else {}
	_note.text = mark.get("note", "")
	if (mark.get("status") == "running") != _is_running:
		_is_running = not _is_running
		_paint()


## Tints a running state, and gives any other an outline, since the graph may be of its colour.
func _paint() -> void:
	var accent := Style.color(&"accent_color")
	for part: StringName in [&"titlebar", &"titlebar_selected", &"panel", &"panel_selected"]:
		var usual := EditorInterface.get_editor_theme().get_stylebox(part, &"GraphNode")
		var box := usual.duplicate() as StyleBoxFlat
		if box == null:
			continue
		if not part.ends_with("selected"):
			box.set_border_width_all(maxi(1, roundi(Style.scaled(1))))
			box.border_color = accent if _is_running else Color(Style.color(&"font_color"), 0.2)
		box.bg_color = box.bg_color.lerp(accent, 0.25 * float(_is_running))
		add_theme_stylebox_override(part, box)


func _add_badge(icon: String, is_shown: bool, tooltip: String) -> void:
	if is_shown:
		var badge := TextureRect.new()
		badge.texture = Style.icon(icon)
		badge.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
		badge.tooltip_text = tooltip
		badge.modulate = Style.color(&"error_color") if icon == "Breakpoint" else Color.WHITE
		get_titlebar_hbox().add_child(badge)


func _add_line(of: Dictionary, text: String, ending := "") -> Button:
	var line := Button.new()
	var room := maxi(LONGEST_LINE - ending.length(), 12)
	line.text = (text if text.length() <= room else text.left(room - 1) + "…") + ending
	line.tooltip_text = Style.wrapped(text + ending)
	line.theme_type_variation = &"FlatButton"
	line.alignment = HORIZONTAL_ALIGNMENT_RIGHT if ending else HORIZONTAL_ALIGNMENT_LEFT
	line.toggle_mode = ending != ""
	line.focus_mode = FOCUS_NONE
	line.pressed.connect((opened if of.has("opens") else picked).emit.bind(of.id))
	line.gui_input.connect(_on_input.bind(of.id))
	if ending and of.has("problem"):
		line.add_theme_color_override(&"font_color", Style.problem_color(of.is_error))
	lines[of.id] = line
	add_child(line)
	return line


func _add_problem(of: Dictionary) -> void:
	if of.has("problem"):
		var text := RegEx.create_from_string("(.{26,}?) ").sub(of.problem, "$1\n", true)
		_add_label(text, Style.problem_color(of.is_error))


func _add_label(text: String, ink: Color) -> Label:
	var label := Label.new()
	label.text = text
	label.add_theme_color_override(&"font_color", ink)
	add_child(label)
	return label


func _on_input(event: InputEvent, id: String) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_RIGHT:
		accept_event()
		picked.emit(id)
		menu_wanted.emit()
	elif click and click.double_click and click.button_index == MOUSE_BUTTON_LEFT:
		accept_event()
		opened.emit(id)
