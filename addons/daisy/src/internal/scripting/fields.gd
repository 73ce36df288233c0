@tool
extends RefCounted
## The values that a node gives to its script's exported fields, as properties under `fields/`. A
## value that has been set is saved with the scene even while Python cannot describe the script.
##
## A value for a role that the node has left is dormant: it is not shown, saved or sent, and comes
## back with that role.

## A value, or a curve that it holds, has changed.
signal changed

const Describer := preload("../../../editor/describer.gd")
const Values := preload("values.gd")
const Vocabulary := preload("../protocol/vocabulary.gd")

const PREFIX := "fields/"
const TYPES := {
	"bool": TYPE_BOOL,
	"int": TYPE_INT,
	"float": TYPE_FLOAT,
	"text": TYPE_STRING,
	"vector": TYPE_VECTOR3,
	"node": TYPE_NODE_PATH,
	"curve": TYPE_OBJECT,
}

var values: Dictionary[String, Variant] = {}
## Whether its points are Vector2s in pixels.
var is_2d := false

var _declared: Dictionary[String, Dictionary] = {}  # in the editor, as Python described them
var _left_behind: Dictionary[String, bool] = {}  # the fields that had a value under an earlier role


## Sets a field. Null, or an empty path, restores the script's default.
func set_value(field: String, value: Variant) -> void:
	if not (value is NodePath or value is Curve) and Values.fault_of(value, is_2d):
		push_error("Daisy: the field %s cannot hold %s." % [field, Values.fault_of(value, is_2d)])
		return
	var old: Variant = values.get(field)
	if typeof(old) == TYPE_OBJECT and is_instance_valid(old) and old is Curve:
		old.changed.disconnect(_on_curve_changed)
	if value is Curve:
		value.changed.connect(_on_curve_changed, CONNECT_REFERENCE_COUNTED)
	if typeof(value) == TYPE_NIL or (value is NodePath and value.is_empty()):
		values.erase(field)
	else:
		values[field] = value
	_left_behind.erase(field)
	changed.emit()


## Call this when the node's role changes, with the old one.
func leave_role(role: String) -> void:
	for field: String in Vocabulary.ROLE_FIELDS.get(role, []):
		if values.has(field):
			_left_behind[field] = true


func get_value(field: String) -> Variant:
	return values[field] if values.has(field) else default_of(field)


## Returns a field's default. In a running game it is null, because only the server knows it.
func default_of(field: String) -> Variant:
	if not _declared.has(field):
		return null
	var is_node: bool = _declared[field].type == "node"
	return NodePath() if is_node else Values.new().decode_for_game(_declared[field].default, is_2d)


func doc_of(field: String) -> String:
	return _declared[field].doc if _declared.has(field) else ""


## Returns the values with each NodePath replaced by its node.
func resolved(owner: Node, sources: PackedStringArray) -> Dictionary:
	var found := {}
	for field: String in _active(owner, sources):
		found[field] = values[field]
		if typeof(values[field]) == TYPE_NODE_PATH:
			found[field] = owner.get_node_or_null(values[field])
			if found[field] == null:
				push_error("Daisy: " + _lost_node(owner, field))
	return found


func list_properties(owner: Node, sources: PackedStringArray) -> Array[Dictionary]:
	_declared.clear()
	if Engine.is_editor_hint():
		for field: Dictionary in Describer.look_up(owner, sources).get("fields", []):
			_declared[field.name] = field
	# An unnamed group ends the node's own last group.
	var list: Array[Dictionary] = [{"name": "", "type": TYPE_NIL, "usage": PROPERTY_USAGE_GROUP}]
	for field in _declared:
		list.append(_property(_declared[field]))
	for field: String in _active(owner, sources):
		if not _declared.has(field):
			var property := {"name": PREFIX + field, "type": typeof(values[field])}
			if property.type == TYPE_OBJECT:
				property.merge({"hint": PROPERTY_HINT_RESOURCE_TYPE, "hint_string": "Curve"})
			list.append(property)
	return list


func warnings(owner: Node, sources: PackedStringArray) -> PackedStringArray:
	var description := Describer.look_up(owner, sources)
	var found := PackedStringArray(description.get("problems", []))
	var names := _names_in(description)
	for field: String in _active(owner, sources):
		if description.get("is_whole") and field not in names:
			found.append("No script here has the field %s. Press its revert arrow." % field)
		elif values[field] is NodePath and owner.get_node_or_null(values[field]) == null:
			found.append(_lost_node(owner, field))
	return found


## Returns the fields that have a value which is not dormant.
func _active(owner: Node, sources: PackedStringArray) -> Array:
	if _left_behind.is_empty():
		return values.keys()
	var declared: Array = Vocabulary.ROLE_FIELDS.get(sources[0], [])
	if sources[1] or sources[2]:  # only Python knows what these export
		var description := Describer.look_up(owner, sources) if Engine.is_editor_hint() else {}
		if not description.get("is_whole"):
			return values.keys()
		declared = _names_in(description)
	return values.keys().filter(
		func(field: String) -> bool: return field in declared or not _left_behind.has(field)
	)


static func _names_in(description: Dictionary) -> Array:
	return description.get("fields", []).map(func(each: Dictionary) -> String: return each.name)


func _lost_node(owner: Node, field: String) -> String:
	var parts := [field, owner.name, values[field]]
	return "The field %s of %s names %s, which is not there. Assign it again." % parts


func _property(field: Dictionary) -> Dictionary:
	var property := {"name": PREFIX + field.name, "type": TYPES[field.type]}
	property.usage = PROPERTY_USAGE_DEFAULT if values.has(field.name) else PROPERTY_USAGE_EDITOR
	var hints := PackedStringArray(field.choices + field.range)
	if field.choices:
		property.hint = PROPERTY_HINT_ENUM
	elif field.range:
		property.hint = PROPERTY_HINT_RANGE
		if field.range.size() == 2:
			hints.append("1" if field.type == "int" else "0.01")
	elif field.type == "curve":
		property.hint = PROPERTY_HINT_RESOURCE_TYPE
		hints.append("Curve")
	if is_2d and field.type == "vector":
		property.type = TYPE_VECTOR2
		hints.append("suffix:px")
	elif field.unit:
		hints.append("suffix:" + field.unit)
	property.hint_string = ",".join(hints)
	return property


func _on_curve_changed() -> void:
	changed.emit()
