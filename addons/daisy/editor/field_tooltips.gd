@tool
extends EditorInspectorPlugin
## Gives a script's fields their tooltips. Godot finds its own only in GDScript's comments.

const Fields := preload("../src/internal/scripting/fields.gd")


func _can_handle(object: Object) -> bool:
	return object.has_signal(&"script_failed") and object.get_script().is_tool()


func _parse_end(object: Object) -> void:
	_add_tooltips.call_deferred(object.get_instance_id())


func _add_tooltips(id: int) -> void:
	var node := instance_from_id(id)
	for row: EditorProperty in EditorInterface.get_inspector().find_children(
		"*", "EditorProperty", true, false
	):
		var property := String(row.get_edited_property())
		if node and row.get_edited_object() == node and property.begins_with(Fields.PREFIX):
			var member: RefCounted = node._record if node.has_signal(&"decided") else node._member
			var doc: String = member.script_state.fields.doc_of(property.trim_prefix(Fields.PREFIX))
			if doc and not row.has_meta(&"daisy_doc"):
				row.set_meta(&"daisy_doc", doc)
				_cover(row, _wrapped(doc))


## Puts a transparent control with the tooltip over the row, whose own tooltip cannot be replaced.
## The control is under a Node2D, so that the row does not lay it out.
func _cover(row: EditorProperty, doc: String) -> void:
	for control: Control in row.find_children("*", "Control", true, false):
		if control.tooltip_text.is_empty():
			control.tooltip_text = doc
	var cover := Control.new()
	cover.tooltip_text = doc
	cover.mouse_filter = Control.MOUSE_FILTER_PASS
	cover.size = row.size
	row.resized.connect(func() -> void: cover.size = row.size)
	var holder := Node2D.new()
	holder.add_child(cover)
	row.add_child(holder, false, Node.INTERNAL_MODE_FRONT)


func _wrapped(doc: String) -> String:
	return RegEx.create_from_string("(.{50,}?) ").sub(doc, "$1\n", true)
