@tool
extends "res://tools/pictures/editor_driver.gd"
## test_editor_tools.py installs this as a plugin. It uses Daisy's tools with the mouse, as a
## designer would, and prints what it sees.

var _tab


func _ready():
	await _start()
	await _drag_handles()
	await _drag_handles_in_2d()
	_tab = EditorInterface.get_base_control().find_child("Daisy", true, false)
	EditorInterface.set_main_screen_editor("2D")  # a virtual screen draws 3D slowly
	await _debug_the_demo()
	await _rewind()
	await _finish()


func _drag_handles():
	EditorInterface.open_scene_from_path("res://scenes/demo/demo.tscn")
	EditorInterface.set_main_screen_editor("3D")
	await _pause(0.5)
	var level = EditorInterface.get_edited_scene_root()
	var view = EditorInterface.get_editor_viewport_3d(0)
	for _notch in 26:
		_mouse(view.get_parent().get_global_rect().get_center(), MOUSE_BUTTON_WHEEL_DOWN, true)
	var npc = level.get_node("Patrol/Watchman/NPCEntity")
	var quiet = level.get_node("Quiet")
	var curve = level.get_node("Patrol/Route").curve
	var ahead = -npc.global_basis.z
	var feet = npc.global_position + Vector3.UP * 0.1
	var edge = ahead.rotated(Vector3.UP, deg_to_rad(-npc.profile.sight_angle / 2))
	var earshot = 10 * (1 - npc.profile.hearing_threshold)
	var side = quiet.position + Vector3.RIGHT * quiet.size.x / 2
	var stop = curve.get_point_position(1)
	for each in [
		["range", npc, feet + ahead * npc.profile.sight_range, feet + ahead * 6],
		[
			"angle",
			npc,
			feet + edge * npc.profile.sight_range / 2,
			feet + ahead.cross(Vector3.UP) * 6
		],
		["hearing", npc, feet - ahead * earshot * npc.profile.hearing, feet - ahead * earshot / 2],
		["size", quiet, side, side + Vector3.LEFT * 2],
		["stop", level.get_node("Patrol"), stop, Vector3(-6, 0, 10)],
	]:
		var read = func():
			var profile = npc.profile
			var values = {"range": profile.sight_range, "angle": profile.sight_angle}
			values.merge({"hearing": profile.hearing, "size": quiet.size.x})
			return values.get(each[0], curve.get_point_position(1).z)
		EditorInterface.get_selection().clear()
		EditorInterface.get_selection().add_node(each[1])
		EditorInterface.edit_node(each[1])
		await _pause(0.8 if _seen.is_empty() else 0.2)
		await _draw_frame()
		var values = [read.call()]
		var corner = view.get_parent().global_position
		var camera = view.get_camera_3d()
		_drag(
			corner + camera.unproject_position(each[2]), corner + camera.unproject_position(each[3])
		)
		values.append(read.call())
		_seen[each[0]] = values + _undo_redo_undo(level, read)


## Returns what [param read] gives after each of the three.
func _undo_redo_undo(level, read):
	var history = get_undo_redo().get_history_undo_redo(
		get_undo_redo().get_object_history_id(level)
	)
	var values = []
	for deed in [history.undo, history.redo, history.undo]:
		deed.call()
		values.append(read.call())
	return values


func _drag_handles_in_2d():
	EditorInterface.open_scene_from_path("res://scenes/stealth_2d/guard.tscn")
	EditorInterface.set_main_screen_editor("2D")
	await _pause(0.5)
	var level = EditorInterface.get_edited_scene_root()
	var npc = level.find_children("*", "NPCEntity2D")[0]
	var view = EditorInterface.get_editor_viewport_2d()
	EditorInterface.get_selection().add_node(npc)
	await _frames(3)
	EditorInterface.inspect_object(npc.profile, "sight_range", true)
	await _pause(0.3)
	for section in EditorInterface.get_inspector().find_children(
		"*", "EditorInspectorSection", true, false
	):
		section.unfold()
	await _draw_frame()
	var to_screen = view.global_canvas_transform.translated(view.get_parent().global_position)
	var read = func(): return npc.profile.sight_range
	var values = [read.call()]
	_drag(to_screen * Vector2(320, 0), to_screen * Vector2(192, 0))
	await _frames(2)
	var hint = EditorInterface.get_inspector().find_child("PixelsOfSightRange", true, false)
	_seen.pixels = hint.text
	_seen.range_2d = values + [read.call()] + _undo_redo_undo(level, read)


func _debug_the_demo():
	await _play("res://scenes/demo/demo.tscn")
	_seen.listed = _rows()
	_tab.list.filter.text = "watch"
	await _until(func(): return _rows().size() == 1)
	await _click_row(0)
	await _until(func(): return _tab.details.get_text().contains("inspected tier"))
	await _until(func(): return _tab.details.get_text().contains("has the order move_to"))
	_seen.details = _tab.details.get_text()
	_seen.graph = _states()
	_seen.boxes = _tab.drawings.pages.machine._nodes.values().map(
		func(each):
			return [each.position_offset.x, each.position_offset.y, each.size.x, each.size.y]
	)
	await _draw_frame()
	_tab.list.filter.text = ""
	await _press("Pause")
	await _settle()
	var clocks = [_clock()]
	await _settle()
	clocks.append(_clock())
	for _step in 6:
		await _press("Step")
		await _settle()
	clocks.append(_clock())
	await _press("¼ Speed")
	await _press("Overlay")
	for _step in 4:
		await _press("Step")
		await _settle()
	_seen.clocks = clocks + [_clock()]
	_seen.switches = ["Pause", "¼ Speed", "Overlay"].map(
		func(each): return _tab.buttons[each].button_pressed
	)
	await _press("¼ Speed")
	await _press("Overlay")


func _rewind():
	await _press("Rewind")
	await _until(func(): return _tab.status.text.contains("tick"))
	_seen.rewound = [_tab.status.text]
	var bar = _tab.timeline.get_global_rect()
	_drag(bar.get_center(), bar.position + bar.size * Vector2(0.4, 0.5))
	await _until(func(): return _tab.status.text != _seen.rewound[0])
	await _pause(0.3)
	_seen.rewound.append_array([_tab.status.text, _clock()])
	_tab.drawings.pick(_tab.drawings.Tab.MAP)
	await _draw_frame()
	_tab.drawings.pick(0)
	await _press("Back to Live")
	await _until(func(): return _rows().size() == 4)


func _play(scene):
	EditorInterface.stop_playing_scene()
	await _pause(0.3)
	await get_tree().process_frame  # playing saves, which must not happen in a timer's callback
	EditorInterface.play_custom_scene(scene)
	var child = _tab
	for ancestor in 20:
		var parent = child.get_parent() if child else null
		if parent is TabContainer and parent.get_tab_idx_from_control(child) >= 0:
			parent.current_tab = parent.get_tab_idx_from_control(child)
		child = parent
	await _until(func(): return _rows().is_empty())
	await _until(func(): return _rows().size() > 0)


## Seconds for which the chosen NPC has been in its state.
func _clock():
	return _states().Patrol


## What each state's title bar says after its name.
func _states():
	var notes = {}
	for node in _tab.drawings.pages.machine.get_children():
		if node is GraphNode:
			notes[node.title] = node.get_titlebar_hbox().get_child(-1).text
	return notes


func _rows():
	return _tab.list.tree.get_root().get_children().map(func(item): return item.get_text(0))


func _click_row(index):
	var tree = _tab.list.tree
	var at = (
		tree.global_position
		+ tree.get_item_area_rect(tree.get_root().get_child(index)).get_center()
	)
	_drag(at, at)
	await _until(func(): return _tab.drawings.pages.is_visible_in_tree())


func _press(text):
	var at = _tab.buttons[text].get_global_rect().get_center()
	_drag(at, at)
	await _pause(0.05)


## Until the game has answered twice more.
func _settle():
	for _answer in 2:
		var before = _tab.status.text
		await _until(func(): return _tab.status.text != before)


func _describe():
	return _tab.status.text if _tab else ""
