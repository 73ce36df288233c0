@tool
extends Node
## Asks the user for a choice or a name, and makes the edit that follows from it.

const ChoiceList := preload("choice_list.gd")
const Commanders := preload("../commanders.gd")
const Session := preload("../session.gd")
const Style := preload("../style.gd")

const SIZE := Vector2(330, 430)
## Seconds within which a running game has reloaded a saved file.
const RELOAD_SECONDS := 1.0

var popup := PopupPanel.new()
var list := ChoiceList.new()
var name_dialog := ConfirmationDialog.new()
var name_edit := LineEdit.new()

var _session: Session
var _id := ""
var _selects := false
var _on_named := Callable()


func _init(session: Session) -> void:
	_session = session
	popup.add_child(list)
	list.chosen.connect(_on_chosen)
	add_child(popup)
	name_edit.custom_minimum_size.x = Style.scaled(280)
	name_dialog.add_child(name_edit)
	name_dialog.register_text_enter(name_edit)
	name_dialog.confirmed.connect(_on_name_confirmed)
	add_child(name_dialog)


## Offers the choices for an item, below [param near] or else at the mouse. [param of] is one of
## the lists of [code]editor/service.py[/code]. With [param selects], what is made gets selected.
func offer(id: String, of: String, prompt: String, near: Control = null, selects := false) -> void:
	var frame: Control = near if near else get_parent()
	var inside := Vector2(0, frame.size.y) if near else frame.get_local_mouse_position()
	if near == null and not Rect2(Vector2.ZERO, frame.size).has_point(inside):
		inside = frame.size / 3.0
	var corner := frame.get_screen_position() + inside
	var choices := await _session.list_choices(id, of)
	_id = id
	_selects = selects
	list.search.text = ""
	list.search.placeholder_text = prompt
	list.show_choices([])
	list.show_choices(choices)
	popup.popup(Rect2i(corner, SIZE * Style.scaled(1)))
	list.search.grab_focus()


## Asks for a name, and calls [param on_named] with it. It asks again while that returns "".
func ask_name(title: String, draft: String, on_named: Callable) -> void:
	_on_named = on_named
	name_dialog.title = title
	name_edit.text = draft
	name_dialog.popup_centered()
	name_edit.grab_focus()
	name_edit.select_all()


## Makes the edit that a choice stands for.
func apply(choice: Dictionary, id: String, selects: bool, more := {}) -> String:
	return await _session.edit(choice.edit, id, choice.arguments.merged(more), selects)


func _on_chosen(choice: Dictionary) -> void:
	popup.hide()
	match choice.get("asks"):
		"name":
			var on_named := func(text: String) -> String:
				return await apply(choice, _id, false, {"name": text})
			ask_name(choice.name.trim_suffix("…"), choice.get("draft", ""), on_named)
		"node" when Commanders.using(_session.document.path).is_empty():
			_session.refused.emit("Open a scene whose Commander uses this file, to pick its nodes.")
		"node":
			EditorInterface.popup_node_selector(
				_on_node_picked.bind(choice), [&"Node3D", &"Node2D"]
			)
		_:
			apply(choice, _id, _selects)


func _on_name_confirmed() -> void:
	if await _on_named.call(name_edit.text) == "":
		ask_name(name_dialog.title, name_edit.text, _on_named)


func _on_node_picked(path: NodePath, choice: Dictionary) -> void:
	if path.is_empty():
		return
	var node := EditorInterface.get_edited_scene_root().get_node(path)
	var stem := String(node.name).to_snake_case().validate_node_name()
	var id := await apply(choice, _id, false, {"name": stem, "is_draft": true})
	if id.is_empty():
		return
	var file := _session.document.path
	var field: String = _session.view.exports[-1].cells[0]
	_session.save_all()  # the Commander has only the fields of the saved file
	if EditorInterface.is_playing_scene():
		await get_tree().create_timer(RELOAD_SECONDS).timeout
	if is_instance_valid(node):
		Commanders.set_node_field(file, field, node)
