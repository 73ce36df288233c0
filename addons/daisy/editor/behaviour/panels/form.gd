@tool
extends ScrollContainer
## The selected item's arguments, each in a field of its type, and its help. The rows are from
## [code]editor/forms.py[/code].

const FormRow := preload("form_row.gd")
const Picker := preload("picker.gd")
const Session := preload("../session.gd")
const Style := preload("../style.gd")

## The rows, by the id of their argument.
var rows: Dictionary[String, FormRow] = {}
var heading := Button.new()
var help := Label.new()
var problem := Label.new()

var _session: Session
var _picker: Picker
var _list := VBoxContainer.new()
var _id := ""
var _layout: Array = []  # what the rows were made from, without their values
var _added := ""  # the element that gets the focus once it has a row
var _latest := 0  # counts requests, so that a late answer is dropped


func _init(session: Session, picker: Picker) -> void:
	_session = session
	_picker = picker
	horizontal_scroll_mode = SCROLL_MODE_DISABLED
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	follow_focus = true
	var column := VBoxContainer.new()
	column.size_flags_horizontal = SIZE_EXPAND_FILL
	heading.mouse_filter = MOUSE_FILTER_IGNORE
	heading.focus_mode = FOCUS_NONE
	heading.clip_text = true
	heading.alignment = HORIZONTAL_ALIGNMENT_LEFT
	heading.theme_type_variation = &"FlatButton"
	for part: Control in [heading, problem, _list, HSeparator.new(), help]:
		column.add_child(part)
	help.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	problem.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	add_child(column)
	session.viewed.connect(_refresh)
	session.navigated.connect(_refresh)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_layout = []
		_refresh()


## Makes the edit that is being typed into a field, if any.
func commit() -> void:
	for row: FormRow in rows.values():
		row.commit()


func _refresh() -> void:
	if _session.document == null or not _session.view.has("pages"):
		return
	if _id != _session.get_target():
		commit()
	_latest += 1
	var request := _latest
	var form := await _session.ask("form", {"at": _session.get_target()})
	if request == _latest and form.has("rows"):
		_show(form)


## Rows are kept while only their values change, so that the focus survives an edit.
func _show(form: Dictionary) -> void:
	_id = form.id
	heading.text = form.title
	heading.icon = Style.icon(form.icon)
	help.text = form.help.replace("`", "")
	var row := _session.row_of(_id)
	problem.text = row.get("problem", "")
	problem.visible = problem.text != ""
	problem.add_theme_color_override(&"font_color", Style.problem_color(row.get("is_error", true)))
	var layout: Array = (
		form.rows.map(FormRow.layout_of) + [_session.can_edit(), _session.document.path]
	)
	if layout != _layout:
		_layout = layout
		for old in _list.get_children():
			old.discard()
		rows.clear()
		for each: Dictionary in form.rows:
			rows[each.id] = FormRow.new(each, _session, _picker)
			rows[each.id].added.connect(func(id: String) -> void: _added = id)
			_list.add_child(rows[each.id])
	for each: Dictionary in form.rows:
		rows[each.id].show_row(each)
	if rows.has(_added):
		rows[_added].begin_typing()
	_added = ""
