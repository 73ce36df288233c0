@tool
extends Node
## Has a double click or Enter on a behaviour file in the FileSystem dock open the behaviour editor.
##
## Godot opens only resources in a plugin, and any other YAML file must stay with the script editor.
## So this takes the event before the dock's lists get it.

signal opened(path: String)

const OPENING_BYTES := 800_000

var _section := RegEx.create_from_string("(?m)^\\W{0,4}behaviour[\"']?[ \\t]*:")


func _enter_tree() -> void:
	var dock := EditorInterface.get_file_system_dock()
	for list: Control in dock.find_children("*", "Control", true, false):
		if (list is Tree or list is ItemList) and list.get_window() == dock.get_window():
			if not list.gui_input.is_connected(_on_input):
				list.gui_input.connect(_on_input.bind(list))


func is_behaviour_file(path: String) -> bool:
	if path.get_extension().to_lower() not in ["yaml", "yml"]:
		return false
	var file := FileAccess.open(path, FileAccess.READ)
	var bytes := (
		file.get_buffer(mini(file.get_length(), OPENING_BYTES)) if file else PackedByteArray()
	)
	return _section.search(bytes.get_string_from_ascii()) != null


func _on_input(event: InputEvent, list: Control) -> void:
	var click := event as InputEventMouseButton
	var path: Variant = null
	if click and click.double_click and click.button_index == MOUSE_BUTTON_LEFT:
		path = _path_at(list, click.position)
	elif event is InputEventKey and event.pressed and event.keycode in [KEY_ENTER, KEY_KP_ENTER]:
		path = EditorInterface.get_current_path()
	if path is String and is_behaviour_file(path):
		list.accept_event()
		opened.emit(path)


func _path_at(list: Control, at: Vector2) -> Variant:
	if list is Tree:
		var item: TreeItem = list.get_item_at_position(at)
		return item.get_metadata(0) if item else null
	var index: int = list.get_item_at_position(at, true)
	return list.get_item_metadata(index) if index >= 0 else null
