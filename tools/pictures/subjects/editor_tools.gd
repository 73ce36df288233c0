@tool
extends "../editor_hook.gd"

const SetUpDialog := preload("res://addons/daisy/editor/set_up/dialog.gd")


## Leaves Daisy's handles as the only ones in the view.
func hide_transform_gizmo() -> void:
	var view := find_all(EditorInterface.get_base_control(), "Node3DEditorViewport")[0]
	var menu: PopupMenu = find_all(view, "MenuButton")[0].get_popup()
	for index in menu.item_count:
		if menu.get_item_text(index) in ["View Transform Gizmo", "View Grid"]:
			var toggle := func() -> void: menu.id_pressed.emit(menu.get_item_id(index))
			toggle.call()
			tree_exiting.connect(toggle)


## Opens the dialog as it is on a machine that has no Python.
func offer_set_up() -> void:
	var before: Dictionary[String, String] = {}
	for variable: String in ["PATH", "DAISY_PYTHON"]:
		before[variable] = OS.get_environment(variable)
		OS.unset_environment(variable)
	for dialog in find_all(get_tree().root, "AcceptDialog"):
		if dialog is SetUpDialog:
			dialog.offer_set_up()
	for variable in before:
		OS.set_environment(variable, before[variable])
