@tool
extends RefCounted
## The names that an edited scene and its behaviours use.

const Catalogue := preload("../src/internal/animation/catalogue.gd")
const Describer := preload("describer.gd")
const NameIndex := preload("../src/internal/setup/name_index.gd")
const Survey := preload("../src/internal/setup/survey.gd")
const Vocabulary := preload("../src/internal/protocol/vocabulary.gd")


## Returns sorted names under the keys "faction", "sound" and "event": Daisy's own, and those that
## something in the scene has, makes or sends. Other keys, such as "animation", are there if the
## scene has such names. [param root] may be null.
static func in_scene(root: Node) -> Dictionary[String, PackedStringArray]:
	var index := survey_of(root).names if root else NameIndex.new()
	var known: Dictionary[String, PackedStringArray] = {}
	for sort: String in Vocabulary.BUILT_IN:
		var names := PackedStringArray(Vocabulary.BUILT_IN[sort])
		for name: String in index.names_of(sort):
			if name not in names and index.places_of(sort, name).any(_is_known_by):
				names.append(name)
		names.sort()
		known[sort] = names
	for node: Node in [root] + root.find_children("*", "", true, false) if root else []:
		_add_offered(node, known)
	return known


## Surveys an edited scene. What its behaviours mention is there once Python has described them.
static func survey_of(root: Node) -> Survey:
	var survey := Survey.new()
	survey.path = root.scene_file_path
	survey.list_mentions = func(node: Node, sources: PackedStringArray) -> Array:
		return Describer.look_up(node, sources).get("mentions", [])
	survey.add_tree(root)
	return survey


## Adds the names that are only offered in pickers, and never checked for slips.
static func _add_offered(node: Node, known: Dictionary[String, PackedStringArray]) -> void:
	var offered := {}
	match Survey.NodeKinds.of(node):
		&"DaisyAnimator" when node.get_script().is_tool() and node._find_mixer():
			offered.animation = Catalogue.new(node._find_mixer()).playables.keys()
		&"DaisyBinding":
			offered.key = [node.key if node.key else node.property.rsplit(":")[-1]]
		&"DaisySignalEvent":
			offered.key = [node.argument_key]
		&"DaisyTarget", &"NPCEntity":
			offered["trait"] = node.traits.keys()
	for sort: String in offered:
		for name: String in offered[sort]:
			if name and name not in known.get_or_add(sort, PackedStringArray()):
				known[sort].append(name)


## A behaviour that only refers to a name does not make it known, or its slips would be offered.
static func _is_known_by(place: NameIndex.Place) -> bool:
	return place.is_source or not place.is_in_file()
