@tool
extends EditorInspectorPlugin
## Puts New and Edit buttons below a Commander's Behaviour File.

signal new_pressed(commander: Node)
signal edit_pressed(commander: Node)
## The mouse has come to the buttons, so a behaviour may soon be opened.
signal hovered

const Style := preload("style.gd")

const NEW_HELP := "Makes a behaviour file for this Commander from a template, and opens it."
const EDIT_HELP := (
	"Opens the behaviour file in the behaviour editor. With no file, it shows the behaviour of the "
	+ "role or the Python script."
)


func _can_handle(object: Object) -> bool:
	return object is DaisyCommander or object is DaisyCommander2D


func _parse_property(
	object: Object,
	_type: Variant.Type,
	name: String,
	_hint: PropertyHint,
	_hint_text: String,
	_usage: int,
	_is_wide: bool
) -> bool:
	if name == "behaviour_file":
		var row := HBoxContainer.new()
		row.name = "BehaviourButtons"
		row.add_child(Style.button("New", "New", NEW_HELP, new_pressed.emit.bind(object)))
		row.add_child(Style.button("Edit", "Edit", EDIT_HELP, edit_pressed.emit.bind(object)))
		for button: Button in row.get_children():
			button.theme_type_variation = &""
			button.mouse_entered.connect(hovered.emit)
			button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		add_property_editor(name, row, true)
	return false
