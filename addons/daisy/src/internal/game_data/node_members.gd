@tool
extends RefCounted
## Lists a node's properties and signals for pickers, and checks the names that were chosen.

const NodeKinds := preload("../setup/node_kinds.gd")
const Spelling := preload("../setup/spelling.gd")

## The classes that have a blackboard and take events.
const KEEPERS: Array[StringName] = [&"NPCEntity", &"DaisyCommander"]


## Those of the node's script come first. It also has them in the editor without @tool.
static func list_properties(node: Node) -> PackedStringArray:
	var script: Script = node.get_script()
	var names := {}
	for property: Dictionary in (
		(script.get_script_property_list() if script else []) + node.get_property_list()
	):
		if not (
			property.usage
			& (PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP)
		):
			names[property.name] = true
	return names.keys()


static func list_signals(node: Node) -> PackedStringArray:
	var script: Script = node.get_script()
	var names := {}
	for each: Dictionary in (
		(script.get_script_signal_list() if script else []) + node.get_signal_list()
	):
		names[each.name] = true
	return names.keys()


## [param setting] is the title of the setting that can name [param keeper].
static func check_keeper(keeper: Node, setting: String) -> PackedStringArray:
	if keeper == null:
		return [
			"There is no NPCEntity or DaisyCommander above or beside this node. Set %s." % setting
		]
	if NodeKinds.of(keeper) not in KEEPERS:
		return [
			(
				"%s is %s, which is no NPCEntity or DaisyCommander. Choose one."
				% [setting, keeper.name]
			)
		]
	return []


static func check_name(
	node: Node, what: String, name: String, known: PackedStringArray
) -> PackedStringArray:
	if name.is_empty():
		return ["No %s is chosen. Choose one of %s." % [what, node.name]]
	if name in known:
		return []
	var meant := Spelling.find_meant(name, Array(known))
	var fix := "Did you mean '%s'?" % meant if meant else "Choose another, or set Source."
	return ["%s has no %s '%s'. %s" % [node.name, what, name, fix]]


## Checks the parts of a path such as "stats:mana", as far as they hold something now.
static func check_path(node: Node, path: String) -> PackedStringArray:
	var parts := path.split(":")
	for count in range(1, parts.size()):
		var outer := ":".join(parts.slice(0, count))
		var holder: Variant = node.get_indexed(outer)
		if holder == null or holder is Dictionary:
			break
		var is_there: bool = (
			parts[count] in holder
			if holder is Object
			else node.get_indexed(outer + ":" + parts[count]) != null
		)
		if not is_there:
			return ["%s of %s has no '%s'. Correct Property." % [outer, node.name, parts[count]]]
	return []
