@tool
extends PanelContainer
## A HUD panel that lists a demo's keys in a row. Give it hud_theme.tres, or a parent that has it.

const Display := preload("display.gd")

## Each is a key and what it does, with a colon between them: "F5: save".
@export var hints := PackedStringArray():
	set(value):
		hints = value
		if is_node_ready():
			_fill()

var _row: HBoxContainer


func _ready() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	_fill()


func _fill() -> void:
	if not Display.is_drawn:
		return
	if _row:
		_row.free()
	_row = HBoxContainer.new()
	_row.add_theme_constant_override(&"separation", 12)
	add_child(_row)
	for hint in hints:
		var pair := HBoxContainer.new()
		_row.add_child(pair)
		_add_label(pair, hint.get_slice(": ", 0), &"KeyCap")
		_add_label(pair, hint.get_slice(": ", 1), &"Hint")


func _add_label(parent: Control, text: String, variation: StringName) -> void:
	var label := Label.new()
	label.text = text
	label.theme_type_variation = variation
	parent.add_child(label)
