@tool
extends "editor_driver.gd"
## The base of a script that sets up pictures of the editor. editor_driver.gd has the mouse and the
## keyboard. After each picture, dialogs are closed, the game is stopped and the scene is closed.

## The root of the open scene.
var scene: Node:
	get:
		return EditorInterface.get_edited_scene_root()

## The Behaviour screen.
var behaviour_screen: Control:
	get:
		return EditorInterface.get_editor_main_screen().get_node("DaisyBehaviour")


## Selects the node at [param path], and shows it in the inspector.
func select(path: NodePath) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(scene.get_node(path))
	EditorInterface.edit_node(scene.get_node(path))
	await _pause(0.3)


## Unfolds the inspector's groups around [param property], and opens it if it is a resource.
func unfold(property: String) -> void:
	var deadline := Time.get_ticks_msec() + 30_000
	while not row_of(property) and Time.get_ticks_msec() < deadline:
		await _pause(0.1)  # the fields of a behaviour come from Python
	var row := row_of(property)
	if not row:
		push_error("The inspector shows no property %s." % property)
		return
	var ancestor: Node = row
	while ancestor:
		if ancestor.is_class("EditorInspectorSection"):
			ancestor.unfold()
		ancestor = ancestor.get_parent()
	if row.get_edited_object().get(property) is Resource:
		var button: Button = find_all(row, "Button").filter(_is_toggle)[0]
		if not button.button_pressed:
			button.pressed.emit()
	await _frames(3)


## Returns the inspector's row for [param property], or null.
func row_of(property: String) -> EditorProperty:
	for row: EditorProperty in find_all(EditorInterface.get_inspector(), "EditorProperty"):
		if row.get_edited_property() in [property, "fields/" + property]:
			return row
	return null


## Plays the open scene, without a window.
func play() -> void:
	await get_tree().process_frame  # playing saves, which must not happen in a timer's callback
	EditorInterface.play_current_scene()


## Opens a behaviour file on the Behaviour screen, and selects the item with the id [param item],
## such as "behaviour/children/0".
func open_behaviour(path: String, item := "") -> void:
	behaviour_screen.open(path)
	await settle_behaviour()
	# The examples' own GDScript words come first in the palette, and a reader has none of them.
	for heading: TreeItem in behaviour_screen.palette.tree.get_root().get_children():
		heading.visible = heading.get_text(0) != "GDScript"
	if item:
		behaviour_screen.session.reveal(item)
		await settle_behaviour()


## Waits until Python has answered all that the Behaviour screen has asked.
func settle_behaviour() -> void:
	var session: Object = behaviour_screen.session
	await _frames(2)
	await _until(func() -> bool: return session.is_current() and session._link._queue.is_empty())
	await _frames(2)


## Returns the descendants of [param node] that are of the class [param type].
func find_all(node: Node, type: String) -> Array[Node]:
	return node.find_children("*", type, true, false)


func _is_toggle(button: Button) -> bool:
	return button.toggle_mode
