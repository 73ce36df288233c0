@tool
extends EditorInspectorPlugin
## Shows below each setting in metres how many pixels that is, while a 2D scene is being edited.

const Pixels := preload("../src/internal/engine/2d/pixels.gd")

const SOURCES := "res://addons/daisy/src/"


## One line of the inspector, which follows its setting.
class Hint:
	extends Label

	var _object: Object
	var _property: StringName
	var _per: String

	func _init(object: Object, property: StringName, per: String) -> void:
		_object = object
		_property = property
		_per = per
		name = "PixelsOf" + property.to_pascal_case().validate_node_name()
		horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
		auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
		modulate.a = 0.6
		_process(0.0)

	func _process(_delta: float) -> void:
		var metres: Variant = _object.get(_property) if is_instance_valid(_object) else null
		if metres is float or metres is int:
			Pixels.refresh()
			text = "= %s px%s" % [String.num(metres * Pixels.per_metre, 1).trim_suffix(".0"), _per]


var _unit := RegEx.create_from_string("suffix:m(/s²?)?(,|$)")


func _can_handle(object: Object) -> bool:
	var script: Script = object.get_script()
	while script and not script.resource_path.begins_with(SOURCES):
		script = script.get_base_script()
	return script != null and (object is Node2D or (object is not Node3D and _is_scene_2d()))


func _parse_property(
	object: Object,
	type: Variant.Type,
	property: String,
	_hint: PropertyHint,
	hint_string: String,
	_usage: int,
	_is_wide: bool
) -> bool:
	var unit := _unit.search(hint_string)
	if unit and type in [TYPE_FLOAT, TYPE_INT]:
		add_property_editor(property, Hint.new(object, property, unit.get_string(1)), true)
	return false


func _is_scene_2d() -> bool:
	var root := EditorInterface.get_edited_scene_root()
	if root == null or root is Node3D:
		return false
	return root is Node2D or not root.find_children("*", "NPCEntity2D", true, false).is_empty()
