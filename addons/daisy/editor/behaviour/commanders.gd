@tool
extends RefCounted
## What the edited scene says about a behaviour file: which Commanders use it, and their fields.

const Document := preload("document.gd")
const Fields := preload("../../src/internal/scripting/fields.gd")

const METADATA := "behaviour_sources"

static var _set_aside: Dictionary[int, Dictionary] = {}  # by Commander, removed fields' values


## Returns the Commanders of the edited scene that use a file. A selected one comes first.
static func using(path: String) -> Array[Node]:
	var root := EditorInterface.get_edited_scene_root()
	var found: Array[Node] = []
	if root == null or path.is_empty():
		return found
	var all := root.find_children("*", "DaisyCommander", true, false)
	all += root.find_children("*", "DaisyCommander2D", true, false)
	for node: Node in EditorInterface.get_selection().get_selected_nodes() + all + [root]:
		var is_user: bool = (
			(node is DaisyCommander or node is DaisyCommander2D)
			and ResourceUID.ensure_path(node.behaviour_file) == path
		)
		if is_user and node not in found:
			found.append(node)
	return found


## Returns a Commander's role as the server names it, or "".
static func role_of(commander: Node) -> String:
	var is_none: bool = commander.role == DaisyCommander.Role.NONE
	return "" if is_none else DaisyCommander.Role.find_key(commander.role).to_lower()


## Gives a document the role and the script of a Commander that uses it, since the file may use
## their fields and leaves. They are remembered for when that scene is not open.
static func update_sources(document: Document) -> void:
	if document.path.is_empty():
		return
	var settings := EditorInterface.get_editor_settings()
	var known: Dictionary = settings.get_project_metadata("daisy", METADATA, {})
	var sources: Array = known.get(document.path, ["", ""])
	for commander: Node in using(document.path).slice(0, 1):
		var own := [role_of(commander), ResourceUID.ensure_path(commander.python_script)]
		if own != sources:
			sources = own
			settings.set_project_metadata(
				"daisy", METADATA, known.merged({document.path: own}, true)
			)
	document.role = sources[0]
	document.python_script = sources[1]


## Returns a field's value on the first Commander that uses a file, or null.
static func get_field(path: String, field: String) -> Variant:
	var users := using(path)
	return users[0].get(Fields.PREFIX + field) if users else null


## Sets a field to a node on the first Commander that uses a file, as a step of the scene's history.
static func set_node_field(path: String, field: String, node: Node) -> void:
	for commander: Node in using(path).slice(0, 1):
		set_property(commander, Fields.PREFIX + field, commander.get_path_to(node))


## Has the Commanders' values follow a change of the file's fields from [param before] to
## [param now]. A renamed field keeps its value, and that of a removed one is back after an undo.
static func follow_fields(path: String, before: Array, now: Array) -> void:
	var gone := before.filter(func(name: String) -> bool: return name not in now)
	var added := now.filter(func(name: String) -> bool: return name not in before)
	var is_renaming := gone.size() == 1 and added.size() == 1
	for commander: Node in using(path) if gone or added else []:
		var values: Dictionary = _set_aside.get_or_add(commander.get_instance_id(), {})
		for name: String in gone:
			var value: Variant = commander.get(Fields.PREFIX + name)
			if not is_same(value, commander.property_get_revert(Fields.PREFIX + name)):
				values[added[0] if is_renaming else name] = value
				commander.set(Fields.PREFIX + name, null)
				EditorInterface.mark_scene_as_unsaved()
		for name: String in added.filter(func(each: String) -> bool: return each in values):
			commander.set(Fields.PREFIX + name, values[name])
			values.erase(name)
			EditorInterface.mark_scene_as_unsaved()


static func set_property(node: Node, property: String, value: Variant) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Set " + property, UndoRedo.MERGE_DISABLE, node)
	history.add_do_property(node, property, value)
	history.add_undo_property(node, property, node.get(property))
	history.commit_action()
