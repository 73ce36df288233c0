@tool
extends "editor_hook.gd"
## The plugin that editor.py installs. For each picture of the plan, it arranges the editor, and
## saves the whole window and the rectangles to cut from it.

const View := preload("view.gd")

## Pixels kept below the last row of a dock.
const MARGIN := 10

var _folder := OS.get_environment("PICTURES_FOLDER")
var _base := EditorInterface.get_base_control()

@onready var _scene_dock: EditorDock = find_all(_base, "SceneTreeDock")[0]
@onready var _inspector_dock: EditorDock = find_all(_base, "InspectorDock")[0]


func _ready() -> void:
	await _start()
	EditorInterface.get_file_system_dock().close()
	for type: String in ["HistoryDock", "ImportDock"]:
		find_all(_base, type)[0].close()
	for shot: Dictionary in JSON.parse_string(
		FileAccess.get_file_as_string(_folder.path_join("plan.json"))
	):
		await _arrange(shot)
		await _take(shot)
		await _tidy()
	get_tree().quit()


func _arrange(shot: Dictionary) -> void:
	get_tree().root.mode = Window.MODE_WINDOWED
	get_tree().root.position = Vector2i.ZERO
	get_tree().root.size = Vector2i(shot.size[0], shot.size[1])
	_size_dock(_scene_dock, shot.dock_widths[0])
	for type: String in ["SignalsDock", "GroupsDock", "InspectorDock"]:
		_size_dock(find_all(_base, type)[0], shot.dock_widths[1])
	EditorInterface.open_scene_from_path("res://" + shot.scene.trim_prefix("res://"))
	await _pause(0.5)
	for path: String in shot.collapse:
		_collapse(scene.get_node(path))
	if shot.select:
		await select(shot.select)
	EditorInterface.set_main_screen_editor(shot.screen)
	await _frames(3)
	if shot.screen == "Behaviour" and shot.select:
		var file: Variant = scene.get_node(shot.select).get("behaviour_file")
		if file:
			await open_behaviour(ResourceUID.ensure_path(file))
	for section in find_all(EditorInterface.get_inspector(), "EditorInspectorSection"):
		section.fold()
	for property: String in shot.unfold:
		await unfold(property)
	if shot.scroll_to:
		var inspector := EditorInterface.get_inspector()
		var offset := row_of(shot.scroll_to).global_position.y - inspector.global_position.y
		inspector.scroll_vertical += int(offset)
	if shot.view:
		await _aim(shot.view)


func _size_dock(dock: EditorDock, width: float) -> void:
	dock.custom_minimum_size.x = width
	if width > 0:
		dock.make_visible()
	else:
		dock.close()


func _collapse(node: Node) -> void:
	var item := _scene_tree().get_root()
	while item:
		if item.get_metadata(0) == node.get_path():
			item.collapsed = true
		item = item.get_next_in_tree()


func _aim(view: Dictionary) -> void:
	if view.has("target"):
		var camera := EditorInterface.get_editor_viewport_3d().get_camera_3d()
		camera.global_transform = View.transform_3d(view, scene)
	else:
		var canvas := find_all(_base, "CanvasItemEditor")[0]
		find_all(canvas, "EditorZoomWidget")[0].emit_signal(&"zoom_changed", view.zoom)
		await _frames(2)
		canvas.center_at(View.centre_2d(view, scene))
	await _pause(0.5)


func _take(shot: Dictionary) -> void:
	var chosen: Variant = null
	if shot.hook:
		var hook: Node = load("res://tools/pictures/subjects/" + shot.hook.get_slice(":", 0)).new()
		add_child(hook)
		chosen = await Callable(hook, shot.hook.get_slice(":", 1)).call()
	for _time in 3:
		await _draw_frame()
	var boxes: Array[Array] = []
	for part: String in shot.parts:
		var box := Rect2i(_rect_of(part, chosen))
		boxes.append([box.position.x, box.position.y, box.size.x, box.size.y])
	var path := _folder.path_join(shot.file)
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	get_tree().root.get_texture().get_image().save_png(path + ".png")
	FileAccess.open(path + ".json", FileAccess.WRITE).store_string(JSON.stringify(boxes))


func _rect_of(part: String, chosen: Variant) -> Rect2:
	var rect := _base.get_global_rect()
	match part:
		"scene":
			var tree := _scene_tree()
			var last := tree.get_item_area_rect(tree.get_root().get_prev_visible(true))
			rect = _down_to(_scene_dock, tree.global_position.y + last.end.y)
		"inspector":
			var rows: Control = EditorInterface.get_inspector().get_child(0)
			rect = _down_to(_inspector_dock, rows.global_position.y + rows.get_minimum_size().y)
		"main":
			rect = EditorInterface.get_editor_main_screen().get_global_rect()
		"viewport":
			var view: Control = EditorInterface.get_editor_viewport_3d().get_parent()
			if not view.is_visible_in_tree():
				view = EditorInterface.get_editor_viewport_2d().get_parent()
			rect = view.get_global_rect()
		"dialog":
			var dialog := get_tree().root.get_embedded_subwindows()[-1]
			var title := 0 if dialog.borderless else dialog.get_theme_constant(&"title_height")
			rect = Rect2(dialog.position, dialog.size).grow_side(SIDE_TOP, title)
		"hook":
			rect = chosen.get_global_rect() if chosen is Control else chosen
	return rect


## Returns the rectangle of a dock and its tabs, cut off a little below [param bottom].
func _down_to(dock: Control, bottom: float) -> Rect2:
	var rect: Rect2 = dock.get_parent().get_global_rect()
	rect.end.y = minf(rect.end.y, bottom + MARGIN)
	return rect


func _scene_tree() -> Tree:
	return find_all(find_all(_scene_dock, "SceneTreeEditor").filter(_is_shown)[0], "Tree")[0]


func _is_shown(control: Control) -> bool:
	return control.get_parent().get_window() == get_tree().root and control.visible


func _tidy() -> void:
	EditorInterface.stop_playing_scene()
	for window in get_tree().root.get_embedded_subwindows():
		window.hide()
	for hook in get_children():
		hook.queue_free()
	hide_bottom_panel()
	await _frames(2)
	EditorInterface.close_scene()
	await _frames(2)
