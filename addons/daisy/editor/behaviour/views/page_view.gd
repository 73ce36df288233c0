@tool
extends VBoxContainer
## Shows one page of a behaviour in the view that suits it, below a breadcrumb of the pages around
## it. The behaviour editor and the debugger both use it.

## The user has asked for another page.
signal turned(page_id: String)
signal picked(id: String)

const MachineView := preload("machine_view.gd")
const OutlineView := preload("outline_view.gd")
const Style := preload("../style.gd")

const METADATA := "state_positions"
const FIT_HELP := "Shows the whole machine. The wheel zooms, and the middle button pans."
const EMPTY := "Nothing runs here yet. Double-click a word in the palette, or drag one here."

var outline := OutlineView.new()
var machine := MachineView.new()
var breadcrumb := HBoxContainer.new()
var caption := Label.new()
## The page that is shown, from [code]editor/pages.py[/code].
var page := {}

var _pages := {}
var _source := ""
var _trail: Array = []  # the ids of the pages that lead to this one, and its own


func _init() -> void:
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	var clip := ScrollContainer.new()
	clip.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_SHOW_NEVER
	clip.vertical_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	clip.add_child(breadcrumb)
	breadcrumb.resized.connect(clip.set_deferred.bind(&"scroll_horizontal", 1 << 20))
	breadcrumb.add_theme_constant_override(&"separation", 0)
	clip.size_flags_horizontal = SIZE_EXPAND_FILL
	var fit := Style.button("", "CenterView", FIT_HELP, machine.show_all)
	machine.visibility_changed.connect(func() -> void: fit.visible = machine.visible)
	var top := HBoxContainer.new()
	top.add_child(clip)
	top.add_child(fit)
	add_child(top)
	fit.hide()
	for view: Control in [outline, machine]:
		view.size_flags_vertical = SIZE_EXPAND_FILL
		view.picked.connect(picked.emit)
		view.opened.connect(_open)
		add_child(view)
	machine.hide()
	machine.arranged.connect(_store_positions)
	caption.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	caption.hide()
	add_child(caption)


## Shows one of [param pages]. [param source] names the behaviour, whose states' positions are
## remembered.
func show_page(source: String, pages: Dictionary, id: String, breakpoints := []) -> void:
	var is_another: bool = source != _source or id != page.get("id")
	var had_focus := outline.has_focus() or machine.has_focus()
	if source != _source:
		_trail = []
	_source = source
	_pages = pages
	page = pages[id]
	_show_trail()
	machine.visible = page.view == "machine"
	outline.visible = not machine.visible
	if is_another:
		machine.forget_page()
		outline.forget_page()
		machine.positions = _stored_positions().get(_source + id, {}).duplicate()
	get_view().show_page(page, breakpoints)
	caption.text = EMPTY if page.rows.is_empty() else ""
	caption.visible = caption.text != ""
	if had_focus:
		get_view().grab_focus()


func set_editable(is_editable: bool) -> void:
	outline.is_editable = is_editable
	machine.is_editable = is_editable


## [param progress] is from [code]debug/progress.py[/code], or empty while nothing runs.
func show_progress(progress: Dictionary) -> void:
	if page:
		get_view().show_marks(progress.get("marks", {}))
		caption.text = (
			EMPTY if page.rows.is_empty() else progress.get("captions", {}).get(page.id, "")
		)
		caption.visible = caption.text != ""


## Returns the view that is shown.
func get_view() -> Control:
	return machine if machine.visible else outline


## A subtree has no parent, so the way by which the user came to it is kept.
func _show_trail() -> void:
	var own: Array = [page.id]
	while _pages[own[0]].parent:
		own.push_front(_pages[own[0]].parent)
	var at := _trail.find(own[0])
	var before := _trail.slice(0, at) if at >= 0 else ["behaviour"]
	before = before.filter(func(id: String) -> bool: return id in _pages and own[0] != "behaviour")
	_trail = before + own
	for child in breadcrumb.get_children():
		breadcrumb.remove_child(child)
		child.queue_free()
	for id: String in _trail:
		if breadcrumb.get_child_count() > 0:
			var arrow := Label.new()
			arrow.text = "›"
			breadcrumb.add_child(arrow)
		var shown: Dictionary = _pages[id]
		var tooltip := "Shows this %s, and selects it." % shown.view
		breadcrumb.add_child(Style.button(shown.title, shown.view, tooltip, turned.emit.bind(id)))


func _open(id: String) -> void:
	var rows: Array = page.rows.duplicate()
	while rows:
		var row: Dictionary = rows.pop_back()
		rows.append_array(row.children)
		if row.id == id and row.has("opens"):
			if row.opens not in _trail:
				_trail.append(row.opens)
			turned.emit.call_deferred(row.opens)


func _stored_positions() -> Dictionary:
	return EditorInterface.get_editor_settings().get_project_metadata("daisy", METADATA, {})


func _store_positions() -> void:
	if _stored_positions().get(_source + page.id) == machine.positions:
		return
	var all := _stored_positions().merged({_source + page.id: machine.positions.duplicate()}, true)
	EditorInterface.get_editor_settings().set_project_metadata("daisy", METADATA, all)
