@tool
extends VBoxContainer
## The Behaviour main screen. It lays out the panels, and connects them to the session.

const BlackboardView := preload("panels/blackboard_view.gd")
const ChoiceList := preload("panels/choice_list.gd")
const Commanders := preload("commanders.gd")
const Commands := preload("commands.gd")
const DefinitionList := preload("panels/definition_list.gd")
const FileOpener := preload("file_opener.gd")
const Form := preload("panels/form.gd")
const Live := preload("../debugger/live.gd")
const LiveBar := preload("panels/live_bar.gd")
const NewDialog := preload("new_dialog.gd")
const Notice := preload("panels/notice.gd")
const PageView := preload("views/page_view.gd")
const Picker := preload("panels/picker.gd")
const ProblemList := preload("panels/problem_list.gd")
const Session := preload("session.gd")
const Style := preload("style.gd")
const TextView := preload("views/text_view.gd")
const Toolbar := preload("toolbar.gd")

const TITLE := "Behaviour"
const WELCOME := (
	"Select a DaisyCommander and press New or Edit below its Behaviour File,\n"
	+ "or double-click a behaviour file in the FileSystem dock."
)

var session := Session.new()
var picker := Picker.new(session)
var commands := Commands.new(session, picker)
var toolbar := Toolbar.new(session, commands)
var notice := Notice.new(session)
var definitions := DefinitionList.new(session)
var palette := ChoiceList.new()
var pages := PageView.new()
var text := TextView.new(session)
var form := Form.new(session, picker)
var blackboard := BlackboardView.new()
var problems := ProblemList.new(session)
var new_dialog := NewDialog.new()
var live_bar: LiveBar

var _live: Live
var _columns := HSplitContainer.new()
var _welcome := Label.new()
var _opener := FileOpener.new()
var _palette_for: Array = []  # what the palette's words depend on


func _init(live: Live) -> void:
	name = "DaisyBehaviour"
	size_flags_vertical = SIZE_EXPAND_FILL
	_live = live
	live_bar = LiveBar.new(session, live)
	_lay_out()
	toolbar.new_pressed.connect(new_dialog.offer)
	toolbar.text.toggled.connect(_show_document.unbind(1))
	new_dialog.created.connect(open)
	_opener.opened.connect(open)
	palette.chosen.connect(commands.add)
	EditorInterface.get_resource_filesystem().script_classes_updated.connect(_on_scripts_changed)
	visibility_changed.connect(_on_scripts_changed)
	pages.picked.connect(session.select)
	pages.turned.connect(func(id: String) -> void: session.select(id, id))
	pages.machine.wired.connect(commands.wire)
	pages.outline.curve_of_field = _get_curve
	for view: Control in [pages.outline, pages.machine]:
		view.dropped.connect(commands.drop)
		view.menu_wanted.connect(commands.show_menu)
	definitions.menu_wanted.connect(commands.show_menu)
	problems.problem_picked.connect(_go_to_problem)
	live_bar.progressed.connect(_show_progress)
	blackboard.written.connect(live.write)
	live.edit_wanted.connect(EditorInterface.set_main_screen_editor.bind(TITLE).unbind(1))
	live.edit_wanted.connect(session.open_chart)
	session.switched.connect(_show_document)
	session.viewed.connect(_show_document)
	session.navigated.connect(_show_selection)
	visibility_changed.connect(session.refresh)
	EditorInterface.get_file_system_dock().files_moved.connect(_on_file_moved)
	_show_document()


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED and is_node_ready():
		pages.get_view().forget_page()
		_show_document.call_deferred()


## Takes the keys before Godot's own Undo and the scene's commands do, unless another dock has the
## focus.
func _input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or not key.pressed or session.document == null or not is_visible_in_tree():
		return
	var focused := get_viewport().gui_get_focus_owner()
	if focused and not is_ancestor_of(focused):
		return
	if focused is LineEdit and focused.is_editing() and focused.has_undo():
		return
	if key.is_action(&"ui_redo", true):
		session.document.redo()
	elif key.is_action(&"ui_undo", true):
		session.document.undo()
	elif focused is LineEdit or focused is Range or text.visible or not commands.take_key(key):
		return
	get_viewport().set_input_as_handled()


func open(path: String) -> void:
	EditorInterface.set_main_screen_editor(TITLE)
	session.open(path)
	_focus_view.call_deferred()


## Opens a Commander's behaviour file, or else shows the behaviour of its script or role.
func open_commander(commander: Node) -> void:
	var role := Commanders.role_of(commander)
	if commander.behaviour_file:
		open(commander.behaviour_file)
	elif role or commander.python_script:
		EditorInterface.set_main_screen_editor(TITLE)
		session.open_python(role, ResourceUID.ensure_path(commander.python_script))
	else:
		new_dialog.offer(commander)


func save() -> void:
	form.commit()
	session.save_all()


func _lay_out() -> void:
	var left := _column([definitions, palette], 190)
	definitions.size_flags_stretch_ratio = 0.35
	palette.search.placeholder_text = "Search words"
	var middle := VBoxContainer.new()
	middle.size_flags_horizontal = SIZE_EXPAND_FILL
	for part: Control in [pages, text]:
		part.size_flags_vertical = SIZE_EXPAND_FILL
		middle.add_child(part)
	middle.add_child(problems)
	for column: Control in [left, middle, _column([form, blackboard], 260)]:
		_columns.add_child(column)
	blackboard.size_flags_stretch_ratio = 0.6
	blackboard.hide()
	_welcome.text = WELCOME
	_welcome.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_welcome.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	for part: Control in [_columns, _welcome]:
		part.size_flags_vertical = SIZE_EXPAND_FILL
	for part: Node in [session, toolbar, live_bar, _columns, _welcome, notice]:
		add_child(part)
	for part: Node in [picker, commands, new_dialog, _opener]:
		add_child(part)


func _column(parts: Array[Control], width: float) -> Control:
	var column := VSplitContainer.new()
	column.custom_minimum_size.x = Style.scaled(width)
	for part in parts:
		part.size_flags_vertical = SIZE_EXPAND_FILL
		column.add_child(part)
	return column


## A text that has no pages, since it is not YAML or Python is missing, is shown as text.
func _show_document() -> void:
	var document := session.document
	_welcome.visible = document == null
	_columns.visible = document != null
	if document == null:
		return
	var has_pages := session.view.has("pages")
	if session.view and not has_pages:
		toolbar.text.set_pressed_no_signal(true)
	text.visible = toolbar.text.button_pressed and document.path != ""
	pages.visible = has_pages and not text.visible
	form.visible = pages.visible
	definitions.get_parent().visible = pages.visible
	form.get_parent().visible = form.visible or blackboard.visible
	pages.set_editable(session.can_edit())
	if pages.visible:
		_show_page()
	if has_pages:
		_update_palette()


func _show_page() -> void:
	var document := session.document
	var source := document.path if document.path else document.role + document.python_script
	pages.show_page(source, session.view.pages, document.page, document.breakpoints)
	pages.get_view().show_selected(document.selected)


func _show_selection() -> void:
	if pages.page.get("id") == session.document.page:
		pages.get_view().show_selected(session.document.selected)
	elif session.view.has("pages"):
		_show_page()


func _show_progress(progress: Dictionary) -> void:
	var boards: Array = _live.view.chosen.get("boards", []) if progress else []
	pages.show_progress(progress)
	blackboard.visible = live_bar.visible and not boards.is_empty()
	blackboard.show_boards(boards, true)
	session.live_keys = []
	for board: Array in boards:
		session.live_keys += board.map(func(pair: Array) -> String: return pair[0])


## A GDScript leaf may have been added, or had its settings changed.
func _on_scripts_changed() -> void:
	if session.document and is_visible_in_tree():
		session.refresh()


func _update_palette() -> void:
	var inputs := [session.document.path, session.view.subtrees, session.view.leaves]
	if inputs != _palette_for:
		_palette_for = inputs
		var choices := await session.list_choices("", "palette")
		palette.show_choices(choices)
		text.set_words(choices)


func _go_to_problem(problem: Dictionary) -> void:
	if problem.id and not text.visible:
		session.reveal(problem.id)
	elif problem.line:
		toolbar.text.button_pressed = true
		text.go_to_line(problem.line)


func _focus_view() -> void:
	var focused := get_viewport().gui_get_focus_owner()
	if focused and not is_ancestor_of(focused):
		focused.release_focus()


func _get_curve(field: String) -> Curve:
	var value: Variant = Commanders.get_field(session.document.path, field)
	return value if value is Curve else null


func _on_file_moved(old_path: String, new_path: String) -> void:
	for commander in Commanders.using(old_path):
		Commanders.set_property(commander, "behaviour_file", new_path)
	for document in session.documents:
		if document.path == old_path:
			document.move_to(new_path)
