@tool
extends Tree
## Shows a page of a tree, a utility or a goap as an outline, whose rows can be dragged.

signal picked(id: String)
signal opened(id: String)
## [param data] has a [code]daisy_item[/code] to move, or a [code]daisy_choice[/code] of the
## palette. [param where] is "before", "into" or "after".
signal dropped(data: Dictionary, id: String, where: String)
signal menu_wanted

enum RowButton { OPEN, BREAKPOINT }

const CurvePlot := preload("curve_plot.gd")
const Style := preload("../style.gd")

const PLACES := {-1: "before", 0: "into", 1: "after"}

var is_editable := false
## Returns the [Curve] that the inspector has for a field's name, or null.
var curve_of_field := func(_field: String) -> Curve: return null

var _page := {}
var _items: Dictionary[String, TreeItem] = {}
var _marks := {}
var _followed := ""  # the running row that was last scrolled to


func _init() -> void:
	hide_root = true
	theme_type_variation = &"TreeSecondary"
	select_mode = SELECT_ROW
	allow_rmb_select = true
	allow_search = false
	column_titles_visible = true
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	create_item()
	item_selected.connect(func() -> void: picked.emit(_row(get_selected()).id))
	nothing_selected.connect(picked.emit.bind(""))
	item_activated.connect(_on_activated)
	item_mouse_selected.connect(_on_clicked)
	empty_clicked.connect(_on_empty_clicked)
	button_clicked.connect(_on_button_clicked)


func _get_drag_data(at: Vector2) -> Variant:
	var item := get_item_at_position(at)
	if item == null or not is_editable or _row(item).icon == "group":
		return null
	var preview := Label.new()
	preview.text = item.get_text(0)
	set_drag_preview(preview)
	return {"daisy_item": _row(item).id}


func _can_drop_data(at: Vector2, data: Variant) -> bool:
	if not (is_editable and data is Dictionary):
		return false
	var item := get_item_at_position(at)
	var holds: bool = item != null and _row(item).get("holds", false)
	drop_mode_flags = DROP_MODE_INBETWEEN | (DROP_MODE_ON_ITEM if holds else 0)
	if data.has("daisy_item"):
		return item == null or not (_row(item).id + "/").begins_with(data.daisy_item + "/")
	return data.has("daisy_choice")


func _drop_data(at: Vector2, data: Variant) -> void:
	var item := get_item_at_position(at)
	var where: String = PLACES.get(get_drop_section_at_position(at), "into")
	if item and where == "after" and item.get_child_count() > 0 and not item.collapsed:
		item = item.get_first_child()  # the line below an open row is above its first child
		where = "before"
	dropped.emit(data, _row(item).id if item else _page.id, where if item else "into")


## Items are changed in place, so that the scroll and the folding survive an edit.
func show_page(page: Dictionary, breakpoints: Array) -> void:
	if page.id != _page.get("id") or page.view != _page.get("view"):
		clear()
		create_item()
		_set_columns(page.columns)
		_followed = ""
	_page = page
	_items.clear()
	_fill(get_root(), page.rows, breakpoints)
	var marks := _marks
	_marks = {}
	show_marks(marks)


## Makes the next page count as another one, even if it has the same id.
func forget_page() -> void:
	_page = {}


func show_selected(id: String) -> void:
	if _items.get(id) == get_selected():
		return
	set_block_signals(true)
	deselect_all()
	if _items.has(id):
		_items[id].uncollapse_tree()
		_items[id].select(0)
		scroll_to_item.call_deferred(_items[id])
	set_block_signals(false)


## Shows where a running NPC stands, and scrolls its innermost running row into view.
func show_marks(marks: Dictionary) -> void:
	var last := columns - 1
	set_column_expand_ratio(last, 7)  # its notes are sentences
	set_column_expand(last, not marks.is_empty())
	set_column_title(last, "Now" if marks else "")
	var running := ""
	for id: String in _marks.merged(marks):
		var mark: Dictionary = marks.get(id, {})
		if _items.has(id) and mark != _marks.get(id):
			_show_mark(_items[id], mark)
		var is_running: bool = mark.get("status") == "running" and _items.has(id)
		if is_running and id.count("/") >= running.count("/"):
			running = id
	_marks = marks
	if running and running != _followed:
		_items[running].uncollapse_tree()
		scroll_to_item.call_deferred(_items[running])
	_followed = running


## Returns the item of the row with that id, or null.
func item_of(id: String) -> TreeItem:
	return _items.get(id)


func _set_columns(titles: Array) -> void:
	columns = titles.size() + 1
	for column in columns:
		set_column_title(column, titles[column] if column < titles.size() else "")
		set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
		set_column_clip_content(column, true)
		set_column_expand(column, true)
		set_column_expand_ratio(column, [2, 4, 3][mini(column, 2)])
		set_column_custom_minimum_width(column, int(Style.scaled(24)))
	# Wide enough for a word at the fourth level. In a narrow window the view scrolls instead.
	set_column_custom_minimum_width(0, int(Style.scaled(170)))


func _fill(parent: TreeItem, rows: Array, breakpoints: Array) -> void:
	var items := parent.get_children()
	while items.size() > rows.size():
		items.pop_back().free()
	for index in rows.size():
		var row: Dictionary = rows[index]
		var item := items[index] if index < items.size() else parent.create_child()
		_items[row.id] = item
		_show_row(item, row, row.id in breakpoints)
		_fill(item, row.children, breakpoints)


func _show_row(item: TreeItem, row: Dictionary, has_breakpoint: bool) -> void:
	var shown := row.merged({"children": has_breakpoint}, true)
	if shown == item.get_metadata(0) and not row.get("curve_field"):
		return
	item.set_metadata(0, shown)
	item.clear_buttons()
	_show_mark(item, {})
	for column: int in row.cells.size():
		item.set_text(column, row.cells[column])
		item.set_tooltip_text(column, Style.wrapped(row.get("problem", row.cells[column])))
	item.set_icon(0, Style.icon(row.icon))
	item.set_icon(1, null)
	item.clear_custom_color(1)
	item.set_autowrap_mode(1, TextServer.AUTOWRAP_OFF)
	if row.has("problem"):
		item.set_text(1, ("%s\n%s" % [row.cells[1], row.problem]).strip_edges())
		item.set_autowrap_mode(1, TextServer.AUTOWRAP_WORD_SMART)
		item.set_custom_color(1, Style.problem_color(row.is_error))
	if row.has("problem") or row.has("has_problem_within"):
		item.set_icon(1, Style.problem_icon(row.get("is_error", true)))
	if has_breakpoint:
		item.add_button(0, Style.icon("Breakpoint"), RowButton.BREAKPOINT, false, "Breakpoint")
		item.set_button_color(0, 0, Style.color(&"error_color"))
	if row.has("opens"):
		item.add_button(0, Style.icon("Forward"), RowButton.OPEN, false, "Open what this runs.")


func _show_mark(item: TreeItem, mark: Dictionary) -> void:
	item.set_text(columns - 1, mark.get("note", ""))
	item.set_custom_color(columns - 1, Style.mark_color(mark))
	item.set_icon(2, _plot(_row(item), mark.get("score", -1)) if _row(item).has("curve") else null)
	for column in columns:
		if mark.get("status") == "running":
			item.set_custom_bg_color(column, Color(Style.mark_color(mark), 0.25))
		else:
			item.clear_custom_bg_color(column)


func _plot(row: Dictionary, score: float) -> Texture2D:
	var heights := PackedFloat32Array(row.curve)
	if row.curve_field:
		heights = CurvePlot.heights_of(curve_of_field.call(row.curve_field))
	return CurvePlot.plot(heights, score)


func _row(item: TreeItem) -> Dictionary:
	return item.get_metadata(0)


func _on_activated() -> void:
	if get_selected():
		opened.emit(_row(get_selected()).id)


func _on_button_clicked(item: TreeItem, _column: int, button: int, _mouse_button: int) -> void:
	(opened if button == RowButton.OPEN else picked).emit(_row(item).id)


func _on_clicked(_at: Vector2, button: int) -> void:
	if button == MOUSE_BUTTON_RIGHT:
		menu_wanted.emit()


func _on_empty_clicked(at: Vector2, button: int) -> void:
	picked.emit("")
	_on_clicked(at, button)
