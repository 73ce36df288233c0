@tool
extends "res://tools/pictures/editor_driver.gd"
## test_behaviour_editor.py installs this as a plugin. It builds behaviours with the mouse and the
## keyboard, as a designer would, and prints what it sees.

const SHOP := "res://behaviour.yaml"
const GUARD := "res://guard.yaml"
const BRANCH := "behaviour/children/"
const ENDING := """behaviour:
  machine:
    - name: A
      transitions: [{to: success, on: go}, {to: Nowhere, on: stop}]
"""
const CTRL := KEY_MASK_CTRL

var _screen
var _session
var _commander


func _ready():
	await _start()
	_screen = EditorInterface.get_editor_main_screen().get_node("DaisyBehaviour")
	_session = _screen.session
	EditorInterface.open_scene_from_path("res://shop.tscn")
	EditorInterface.set_main_screen_editor("2D")  # a virtual screen draws 3D slowly
	_commander = EditorInterface.get_edited_scene_root().get_node("Commander")
	EditorInterface.edit_node(_commander)
	await _build_the_shopkeeper()
	await _edit_live()
	await _stop_at_a_breakpoint()
	await _pick_a_node()
	await _draw_a_machine()
	await _type_yaml()
	await _change_outside()
	await _meet_trouble()
	await _do_without_python()
	await _look_at_every_view()
	await _finish()


func _build_the_shopkeeper():
	await _new("Empty")
	_seen.behaviour_file = _commander.behaviour_file
	await _carry_word("flee", BRANCH + "0", -1, "escape")
	await _pick(_field("threat"), "sound")
	await _pick(_row("threat/kind").picker_button, "gunshot")
	await _click(_screen.palette.search)
	_key(CTRL | KEY_A)
	await _type("steps\n")
	await _settle()
	_seen.empty_steps = _item(BRANCH + "1").get_text(1)
	await _draw_frame()
	for word in ["sees", "say", "face"]:
		await _click(_item(_session.document.selected))
		_key(CTRL | KEY_A)
		await _search(word)
	await _carry(_middle(_item(BRANCH + "1/children/2")), _edge(BRANCH + "1/children/1", -1))
	await _settle()
	await _select(BRANCH + "1/children/2")
	await _click(_field("lines"))
	await _settle()
	await _type("Hello, you!\n")
	await _select(BRANCH + "2")
	await _command("Replace With…")
	await _search("patrol")
	await _click(_field("pause"))
	await _type("2.5\n")
	await _settle()
	_seen.unsaved = [_screen.toolbar.files.text, _disk(SHOP)]
	_key(CTRL | KEY_S)
	await _until(func(): return not _session.document.is_unsaved())
	_seen.shopkeeper = _disk(SHOP)


func _edit_live():
	await get_tree().process_frame  # playing saves, which must not happen in a timer's callback
	EditorInterface.play_current_scene()
	await _until(func(): return EditorInterface.is_playing_scene())
	await _until(func(): return _running() == ["selector", "patrol"])
	_seen.followed = _screen.live_bar.npcs.text
	_screen.palette.search.clear()
	await _select(BRANCH + "0")
	await _draw_frame()
	await _carry_word("look_around", BRANCH + "0", -1)
	await _until(func(): return _running() == ["selector", "look_around"])
	_seen.edited_live = _disk(SHOP)
	_key(CTRL | KEY_Z)
	await _until(func(): return _running() == ["selector", "patrol"])
	_seen.undone = _disk(SHOP)


func _stop_at_a_breakpoint():
	await _select(BRANCH + "0")
	await _pick(_field("threat"), "board")
	await _click(_field("threat/key"))
	await _type("danger\n")
	await _select(BRANCH + "0")
	_key(KEY_F9)
	await _select(BRANCH + "2")
	await _until(func(): return _screen._live.breakpoints and _screen.blackboard.visible)
	await _pause(0.4)
	_seen.was_paused = _screen.live_bar.pause.button_pressed
	var board = _screen.blackboard.tree.get_root().get_child(0)
	await _click(_screen.blackboard.entry)
	await _type("danger = (1, 0, 1)\n")
	await _until(func(): return _screen.live_bar.status.text.contains("breakpoint"))
	await _until(func(): return board.get_child_count() > 0)
	_seen.breakpoint = [_running(), _session.document.selected, board.get_child(0).get_text(0)]
	await _draw_frame()
	EditorInterface.stop_playing_scene()
	await _until(func(): return _running().is_empty())


func _pick_a_node():
	await _select(BRANCH + "2")
	await _pick(_field("route"), "A node of")
	var dialog = get_tree().root.get_embedded_subwindows()[-1]
	var tree = dialog.find_children("*", "Tree", true, false)[0]
	await _until(func(): return tree.get_root())
	await _click(tree.get_root().get_first_child(), MOUSE_BUTTON_LEFT, true)
	await _until(func(): return _commander.get("fields/nav_region"))
	await _click(_screen.definitions._items["exports/0"])
	await _settle()
	await _click(_screen.form.rows["exports/0"].field)
	_key(CTRL | KEY_A)
	await _type("round\n")
	await _settle()
	_seen.node_field = [_commander.get("fields/round"), _item(BRANCH + "2").get_text(1)]
	await _click(_screen.toolbar.undo)
	await _settle()
	_seen.node_field += [_commander.get("fields/round"), _commander.get("fields/nav_region")]
	for button in [_screen.toolbar.undo, _screen.toolbar.redo]:
		await _click(button)
		await _settle()
		_seen.node_field.append(_commander.get("fields/nav_region"))
	_session.document.set_text("behaviour:\n  steps:\n" + "    - wait\n".repeat(100))
	await _settle()
	_screen.pages.show_progress({"marks": {BRANCH + "99": {"status": "running"}}})
	await _frames(2)
	_seen.is_scrolled = _screen.pages.outline.get_scroll().y > 1000
	_session.document.revert()


func _draw_a_machine():
	await _new("Guard")
	var original = _session.document.text
	var machine = _screen.pages.machine
	var search = machine.node_of("behaviour/states/3")
	var port = search.get_global_transform() * search.get_output_port_position(1)
	var target = machine.node_of("behaviour/states/1")
	await _carry(port, target.get_global_transform() * Vector2(90, 12))
	await _search("heard")
	var lines = machine.node_of("behaviour/states/3").lines
	_seen.drawn = [lines.values()[-1].text, machine.get_connection_list().size()]
	await _click(machine.node_of("behaviour/states/1").get_global_transform() * Vector2(90, 12))
	var place = machine.node_of("behaviour/states/1").position_offset
	_key(KEY_F2)
	await _until(func(): return _screen.picker.name_dialog.visible)
	await _type("Look\n")
	await _settle()
	await _click(machine.node_of("behaviour/states/2").lines.values()[0])
	await _select("behaviour/states/2/do/children/1")
	_key(CTRL | KEY_C)
	await _until(func(): return DisplayServer.clipboard_get().contains("shout"))
	_key(CTRL | KEY_V)
	await _settle()
	await _command("Extract to Subtree…")
	await _type("cry\n")
	await _settle()
	_seen.machine = _session.document.text
	await _click(_item(_session.document.selected), MOUSE_BUTTON_LEFT, true)
	await _settle()
	_seen.breadcrumb = _screen.pages.breadcrumb.get_children().map(func(each): return each.text)
	await _click(_screen.pages.breadcrumb.get_child(0))
	_seen.has_stayed = machine.node_of("behaviour/states/1").position_offset == place
	while _session.document.has_undo():
		_key(CTRL | KEY_Z)
	_seen.is_all_undone = _session.document.text == original and not _session.document.is_unsaved()
	_key(CTRL | KEY_MASK_SHIFT | KEY_Z)
	_seen.is_redone = _session.document.text != original
	_key(CTRL | KEY_Z)


func _type_yaml():
	var text = _screen.text
	await _double_click_file("res://windows.yaml")
	var saved = FileAccess.get_file_as_bytes("res://windows.yaml")
	await _click(_screen.toolbar.text)
	await _click(text)
	_key(CTRL | KEY_S)
	await _frames(3)
	_seen.is_unchanged = FileAccess.get_file_as_bytes("res://windows.yaml") == saved
	_key(CTRL | KEY_END)
	await _type("    - look_ar")
	await _until(func(): return text.get_code_completion_options().size() > 0)
	await _draw_frame()
	await _type("\n")
	await _settle()
	_key(CTRL | KEY_S)
	await _until(func(): return not _session.document.is_unsaved())
	_seen.typed = FileAccess.get_file_as_bytes("res://windows.yaml").hex_encode()
	var spans = text.syntax_highlighter.get_line_syntax_highlighting(2).values()
	_seen.colours = spans.map(func(each): return each.color.to_html())
	await _type(": : ]")
	await _until(func(): return _screen.problems.visible)
	_seen.not_yaml = _screen.problems.get_item_text(0)
	var broken = _session.document.text
	var reopened = _session.Document.new()  # as after a crash
	reopened.open("res://windows.yaml")
	_seen.is_draft_kept = reopened.text == broken and reopened.is_unsaved()
	_session.list_unsaved_for_quitting()  # and the user answers Don't Save
	_session._exit_tree()
	reopened.open("res://windows.yaml")
	_seen.is_draft_dropped = not reopened.is_unsaved()
	_session.document.revert()
	await _settle()
	await _click(_screen.toolbar.text)


func _change_outside():
	_write("res://windows.yaml", "behaviour: chase\n")
	await _until(func(): return _item("behaviour") and _item("behaviour").get_text(0) == "chase")
	await _session.edit("set_constant", "behaviour/distance", {"value": 3})
	_write("res://windows.yaml", "behaviour: shout\n")
	await _until(func(): return _screen.notice.buttons["Keep Mine"].visible)
	_seen.conflict = [_session.document.save(), _session.document.text, _disk("res://windows.yaml")]
	await _click(_screen.notice.buttons["Reload"])
	_seen.conflict.append(_session.document.text)
	await _click(_screen.toolbar.undo)
	_seen.conflict.append(_session.document.text)
	await _settle()
	_session.save_all()


func _meet_trouble():
	var before = _session.document
	FileAccess.open("res://wide.yaml", FileAccess.WRITE).store_buffer(
		"behaviour: idle".to_utf16_buffer()
	)
	_seen.notices = []
	for path in ["res://wide.yaml", "res://absent.yaml"]:
		_screen.open(path)
		await _settle()
		_seen.notices.append(_screen.notice.label.text)
		_screen.toolbar._on_file(_screen.toolbar.FileItem.CLOSE)
	await _settle()
	await _click(_screen.toolbar.text)
	before.set_text(ENDING)
	await _settle()
	await _click(_middle(_screen.problems))
	_seen.problem_item = before.selected
	var state = _screen.pages.machine.node_of("behaviour/states/0")
	var port = state.get_global_transform() * state.get_output_port_position(2)
	await _carry(port, _screen.pages.machine.get_global_rect().end - Vector2(40, 40))
	await _search("After a time")
	_seen.new_state = before.text
	before.revert()
	await _settle()


func _do_without_python():
	var python = OS.get_environment("DAISY_PYTHON")
	OS.set_environment("DAISY_PYTHON", "/no/such/python")
	OS.kill(_session._link._child.pid)
	_session._link._child = {}
	_session.refresh(true)
	await _until(func(): return _screen.text.visible)
	await _click(_screen.text)
	_key(CTRL | KEY_END)
	await _type("# kept")
	_key(CTRL | KEY_S)
	await _until(func(): return _disk("res://windows.yaml").contains("kept"))
	_seen.no_python = _screen.notice.label.text
	await _draw_frame()
	OS.set_environment("DAISY_PYTHON", python)
	await _settle()
	_session.refresh(true)
	await _until(func(): return _session.view.has("pages"))
	await _click(_screen.toolbar.text)


func _look_at_every_view():
	DirAccess.rename_absolute(GUARD, "res://sentry.yaml")
	EditorInterface.get_file_system_dock().files_moved.emit(GUARD, "res://sentry.yaml")
	_seen.moved = [_commander.behaviour_file, _session.documents[1].path]
	_commander.behaviour_file = ""
	_commander.role = DaisyCommander.Role.WILDLIFE
	await _pause(0.3)
	await _click(_inspector_button("Edit"))
	await _until(func(): return _session.document.path.is_empty() and _session.is_current())
	_seen.role = [_screen.notice.label.text, _session.can_edit(), _screen.pages.page.view]
	await _draw_frame()
	_seen.views = {}
	_screen.palette.search.clear()
	for each in [
		["addons/daisy/templates/shopkeeper", BRANCH + "0"],
		["sentry", "behaviour/states/2/transitions/0"],
		["addons/daisy/templates/creature", "behaviour/options/2/considerations/0"],
		["woodcutter", "behaviour/steps/1"],
	]:
		_screen.open("res://%s.yaml" % each[0])
		await _settle()
		_session.reveal(each[1])
		await _draw_frame()
		_seen.views[_screen.pages.page.view] = _session.document.selected == each[1]
	var theme = EditorInterface.get_editor_theme()
	var icons = _screen.Style.ICONS.values()
	_seen.missing_icons = icons.filter(func(each): return not theme.has_icon(each, "EditorIcons"))


func _inspector_button(title):
	var inspector = EditorInterface.get_inspector()
	var row = inspector.find_child("BehaviourButtons", true, false)
	return row.get_children().filter(func(each): return each.text == title)[0]


func _new(template):
	await _pause(0.3)
	await _click(_inspector_button("New"))
	var list = _screen.new_dialog.templates
	await _until(func(): return list.is_visible_in_tree())
	await _frames(3)
	for index in list.item_count:
		if list.get_item_text(index) == template:
			await _click(_middle(list) - list.size / 2 + list.get_item_rect(index).get_center())
	await _draw_frame()
	await _click(_screen.new_dialog.get_ok_button())
	await _until(func(): return _screen.palette.tree.get_root().get_child_count() > 0)
	await _settle()


func _double_click_file(path):
	var dock = EditorInterface.get_file_system_dock()
	dock.navigate_to_path(path)
	await _frames(3)
	for tree in dock.find_children("*", "Tree", true, false):
		if tree.is_visible_in_tree() and tree.get_selected():
			await _click(tree.get_selected(), MOUSE_BUTTON_LEFT, true)
	await _until(func(): return _session.document.path == path)
	await _settle()


func _carry_word(word, id, side, synonym = ""):
	await _click(_screen.palette.search)
	_key(CTRL | KEY_A)
	await _type(synonym if synonym else word)
	await _carry(_middle(_screen.palette.item_named(word)), _edge(id, side))
	await _settle()


func _edge(id, side):
	var height = _screen.pages.outline.get_item_area_rect(_item(id)).size.y
	return _middle(_item(id)) + Vector2(0, side * height * 0.4)


func _select(id):
	await _settle()
	await _click(_item(id))
	await _settle()


func _command(title):
	await _click(_item(_session.document.selected), MOUSE_BUTTON_RIGHT)
	var menu = _screen.commands.menu
	await _until(func(): return menu.visible)
	for index in menu.item_count:
		if menu.get_item_text(index) == title:
			menu.set_focused_item(index)
	_key(KEY_ENTER)
	await _frames(2)


func _pick(button, choice):
	await _click(button)
	await _search(choice)


func _search(choice):
	await _until(func(): return _screen.picker.popup.visible)
	await _type(choice)
	await _type("\n")
	await _settle()


## Until Python has answered all that was asked.
func _settle():
	await _frames(2)
	await _until(func(): return _session.is_current() and _session._link._queue.is_empty())
	await _frames(2)


func _item(id):
	return _screen.pages.outline.item_of(id)


func _row(argument):
	return _screen.form.rows[_session.document.selected.path_join(argument)]


func _field(argument):
	return _row(argument).field


func _running():
	var found = []
	var item = _screen.pages.outline.get_root()
	while item:
		if item.get_text(2) == "running":
			found.append(item.get_text(0))
		item = item.get_next_in_tree()
	return found


func _disk(path):
	return FileAccess.get_file_as_string(path)


func _write(path, text):
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func _describe():
	return [_screen.notice.label.text, _session.view.get("text")] if _screen else ""
