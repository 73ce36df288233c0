extends RefCounted
## Describes the game's GDScript leaves for the server, in the format of its
## [code]scripting/gdscript/catalogue.py[/code].

const Schema := preload("../protocol/schema.gd")
const Settings := preload("leaf_settings.gd")

const BASES: Array[StringName] = [&"DaisyAction", &"DaisyCondition"]
## A method of one of these names is a hook that lacks its underscore.
const HOOKS: Array[StringName] = [&"enter", &"tick", &"exit"]


## Adds the catalogue to the texts of the game's files, unless the game has no leaf.
static func add_to(texts: Dictionary[String, Variant]) -> void:
	var leaves := []
	for found: Dictionary in list_classes().values():
		leaves.append(_describe(found))
	if leaves:
		texts[Schema.LEAF_CATALOGUE] = JSON.stringify(leaves).to_utf8_buffer()


## Returns by name the entries of Godot's class list that are leaves, each with its `root` class.
static func list_classes() -> Dictionary[StringName, Dictionary]:
	var classes: Dictionary[StringName, Dictionary] = {}
	for each in ProjectSettings.get_global_class_list():
		classes[each["class"]] = each
	var leaves: Dictionary[StringName, Dictionary] = {}
	for name in classes:
		var root: StringName = classes[name].base
		for _depth in classes.size():
			if root in BASES or not classes.has(root):
				break
			root = classes[root].base
		if root in BASES and not classes[name].is_abstract:
			leaves[name] = classes[name].merged({"root": root})
	return leaves


static func _describe(found: Dictionary) -> Dictionary:
	var leaf := {
		"class_name": found["class"],
		"path": found.path,
		"is_condition": found.root == &"DaisyCondition",
		"settings": []
	}
	var script := load(found.path) as Script if ResourceLoader.exists(found.path) else null
	if script == null or not script.can_instantiate():
		leaf.problem = "%s has an error, which Godot's Output shows. Mend that." % found.path
		return leaf
	leaf.settings = Settings.of(script).values().map(Settings.describe)
	var methods := script.get_script_method_list().map(
		func(each: Dictionary) -> StringName: return each.name
	)
	for hook in [] if leaf.is_condition else HOOKS:
		if hook in methods and methods.count(StringName("_" + hook)) < 2:
			leaf.problem = "Daisy never calls %s in %s. Name it _%s." % [hook, found.path, hook]
	return leaf
