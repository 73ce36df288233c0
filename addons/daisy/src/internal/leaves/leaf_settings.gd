extends RefCounted
## The exported variables of a GDScript leaf, and how a behaviour's values are put into them.

const Pixels := preload("../engine/2d/pixels.gd")

const KINDS: Dictionary[Variant.Type, String] = {
	TYPE_BOOL: "bool",
	TYPE_INT: "int",
	TYPE_FLOAT: "float",
	TYPE_STRING: "text",
	TYPE_STRING_NAME: "text",
	TYPE_NODE_PATH: "text",
	TYPE_COLOR: "text",
	TYPE_VECTOR3: "vector",
	TYPE_VECTOR3I: "vector",
	TYPE_VECTOR2: "list",
	TYPE_VECTOR2I: "list",
	TYPE_ARRAY: "list",
}

static var _by_script: Dictionary[int, Dictionary] = {}


## Returns the script's exported properties by name.
static func of(script: Script) -> Dictionary:
	if not _by_script.has(script.get_instance_id()):
		var found := {}
		for property in script.get_script_property_list():
			var usage: int = property.usage
			if usage & PROPERTY_USAGE_SCRIPT_VARIABLE and usage & PROPERTY_USAGE_EDITOR:
				found[property.name] = property
		_by_script[script.get_instance_id()] = found
	return _by_script[script.get_instance_id()]


static func describe(property: Dictionary) -> Dictionary:
	var setting := {"name": property.name, "kind": _kind_of(property)}
	var hints: PackedStringArray = property.hint_string.split(",")
	if setting.kind == "choice":
		setting.choices = _choices_of(property).keys()
	elif property.hint == PROPERTY_HINT_RANGE:
		setting.least = null if "or_less" in hints else float(hints[0])
		setting.most = null if "or_greater" in hints else float(hints[1])
	return setting


## Sets the leaf's variables. Returns why a value does not fit, or "". A path of a node begins at
## [param body].
static func assign(leaf: Object, values: Dictionary, body: Node) -> String:
	for name: String in values:
		var property: Dictionary = of(leaf.get_script())[name]
		var value: Variant = _convert(values[name], property, body)
		if value is Array and leaf.get(name) is Array:
			var typed: Array = leaf.get(name).duplicate()
			typed.assign(value)
			value = typed if typed.size() == value.size() else null
		if value != null:
			leaf.set(name, value)
		if value == null or (value is Object and leaf.get(name) != value):
			var wanted: String = (
				property["class_name"] if property["class_name"] else type_string(property.type)
			)
			return (
				"its setting %s takes a %s, which '%s' does not give" % [name, wanted, values[name]]
			)
	return ""


static func _kind_of(property: Dictionary) -> String:
	if property.hint == PROPERTY_HINT_ENUM:
		return "choice"
	if property.type == TYPE_OBJECT:
		return "resource" if property.hint == PROPERTY_HINT_RESOURCE_TYPE else "node"
	return "list" if property.type > TYPE_ARRAY else KINDS.get(property.type, "any")


## Returns the value of each choice, by the name that behaviours use.
static func _choices_of(property: Dictionary) -> Dictionary:
	var choices := {}
	var number := -1
	for each: String in property.hint_string.split(","):
		number = int(each.get_slice(":", 1)) if ":" in each else number + 1
		var name := each.get_slice(":", 0).strip_edges().to_lower().replace(" ", "_")
		choices[name] = number if property.type == TYPE_INT else each
	return choices


## Returns null if the value does not fit.
static func _convert(value: Variant, property: Dictionary, body: Node) -> Variant:
	var is_text := value is String or value is StringName
	var is_number := value is float or value is int or value is bool
	var result: Variant = null
	match _kind_of(property):
		"choice":
			var choices := _choices_of(property)
			for name: String in choices if is_text else {}:
				if name.replace("_", "") == value.to_lower().replace("_", "").replace(" ", ""):
					result = choices[name]
		"node":
			result = body.get_node_or_null(NodePath(value)) if is_text else value
		"resource" when is_text and ResourceLoader.exists(value):
			result = load(value)
		"text" when property.type == TYPE_COLOR:
			result = Color.from_string(str(value), Color(NAN, 0.0, 0.0))
			result = null if is_nan(result.r) else result
		"list" when property.type == TYPE_VECTOR2 and value is Vector3 and body is Node2D:
			result = Pixels.of(value)
		"list" when property.type in [TYPE_VECTOR2, TYPE_VECTOR2I]:
			result = Vector2(value[0], value[1]) if value is Array and value.size() == 2 else null
		"list" when value is Vector3:  # a behaviour file reads three numbers as a point
			result = [value.x, value.y, value.z]
		"list" when value is Array:
			result = value
		"bool", "int", "float" when is_number:
			result = type_convert(value, property.type)
		"text":
			result = type_convert(str(value), property.type)
		"vector" when value is Vector3:
			result = type_convert(value, property.type)
		"any" when property.type in [TYPE_NIL, typeof(value)]:
			result = value
	return result
