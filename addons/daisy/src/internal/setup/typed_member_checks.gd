@tool
extends RefCounted
## Finds where a 2D game's typed GDScript works with a member that is declared for 3D.
##
## DaisyKnowledge and its like were released with 3D types, and hold 2D values in 2D. GDScript
## trusts the declaration, so `entry.subject.hide()` would call Node3D's method on a Node2D.

const Mistake := preload("mistake.gd")
const Survey := preload("survey.gd")

const TEXT := "%s, line %d: GDScript takes %s for 3D there. Write %s_2d."
const CLASSES := "Daisy(?:Knowledge|Attack|Link|Order)"
const NODES := "subject|reporter|attacker|victim|target|node"
const POINTS := "position|heading|origin|velocity|direction|start|end"

# The variables that have one of those types: declared, inferred, or from a loop.
static var _typed := RegEx.create_from_string(
	(
		(r"(\w+) *: *%s\b" % CLASSES)
		+ r"|(\w+) *:= *(?:DaisyOrder\.|.*\.(?:get_knowledge_of|receive_order)\()"
		+ r"|for (\w+) in .*\.get_knowledge\("
	)
)
static var _known: Dictionary[int, PackedStringArray] = {}  # by the hash of a path and its source


static func run(survey: Survey) -> Array[Mistake]:
	var placed := survey.placed.map(instance_from_id).filter(is_instance_valid)
	if placed.is_empty() or placed.any(func(each: Node) -> bool: return each is Node3D):
		return []
	var found: Array[Mistake] = []
	var shown_on := survey.placed.slice(0, 0 if survey.is_playing else 1)
	for script in _list_scripts(placed[0], survey.is_playing):
		var key := hash([script.resource_path, script.source_code])
		if not _known.has(key):
			_known[key] = find_in(script.resource_path, script.source_code)
		for text in _known[key]:
			found.append(Mistake.new(text, shown_on))
	return found


## Returns a message for each line of a script that has the mistake.
static func find_in(path: String, source: String) -> PackedStringArray:
	var names := PackedStringArray()
	for each in _typed.search_all(source):
		names.append("".join(each.strings.slice(1)))
	var nodes := r"(?:%s)\.(?:%s)" % ["|".join(names), NODES] if names else "$^"
	var points := r"(?:%s)\.(?:%s)" % ["|".join(names), POINTS] if names else "$^"
	if source.contains("extends DaisyAction") or source.contains("extends DaisyCondition"):
		nodes += "|npc|body"
	var use := RegEx.create_from_string(
		r"^[^#]*?(?<![\w.])(?:(%s)\.(\w+)\(|(%s)(?:\.\w+\(| *[-+*/]))" % [nodes, points]
	)
	var found := PackedStringArray()
	var lines := source.split("\n")
	for index in lines.size():
		var hit := use.search(lines[index])
		if hit and (hit.get_string(3) or _is_spatial(hit.get_string(2))):
			var member := hit.get_string(1) + hit.get_string(3)
			found.append(TEXT % [path, index + 1, member, member])
	return found


static func _is_spatial(method: String) -> bool:
	return ClassDB.class_has_method(&"Node3D", method, true)


static func _list_scripts(node: Node, is_playing: bool) -> Dictionary[GDScript, bool]:
	var root: Node = node.get_tree().root if is_playing and node.is_inside_tree() else node
	while root.owner:
		root = root.owner
	var scripts: Dictionary[GDScript, bool] = {}
	for each: Node in [root] + root.find_children("*", "", true, false):
		var script := each.get_script() as GDScript
		while script and not (scripts.has(script) or "/addons/daisy/" in script.resource_path):
			scripts[script] = true
			script = script.get_base_script() as GDScript
	return scripts
