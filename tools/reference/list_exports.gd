extends SceneTree
## Prints each public class's script and exported properties as one line of JSON. Godot's own
## documentation of a script has no inspector groups, ranges or units.

const FOLDER := "res://addons/daisy/src/"


func _init() -> void:
	var paths := {"Daisy": FOLDER + "runtime.gd"}
	for each in ProjectSettings.get_global_class_list():
		if each.path.begins_with(FOLDER):
			paths[each["class"]] = each.path
	var classes := {}
	for title: String in paths:
		classes[title] = {"path": paths[title], "exports": _exports_of(load(paths[title]))}
	print("CLASSES ", JSON.stringify(classes))
	quit()


func _exports_of(script: Script) -> Dictionary:
	var exports := {}
	var group := ""
	var instance: Object = null if script.is_abstract() else script.new()
	for each in script.get_script_property_list():
		if each.usage & PROPERTY_USAGE_CATEGORY:
			group = ""
		elif each.usage & PROPERTY_USAGE_GROUP:
			group = each.name
		elif each.usage & PROPERTY_USAGE_EDITOR:
			exports[each.name] = {
				"group": group,
				"is_range": each.hint == PROPERTY_HINT_RANGE,
				"is_choice": each.hint == PROPERTY_HINT_ENUM and each.type == TYPE_INT,
				"hint": each.hint_string,
				"default": var_to_str(instance.get(each.name)) if instance else "",
			}
	if instance is Node:
		instance.free()
	return exports
