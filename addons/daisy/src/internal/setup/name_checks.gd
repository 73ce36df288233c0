@tool
extends RefCounted
## The set-up checks of spelling: factions, events, sound kinds, traits, bound keys, and the
## variants of a difficulty.
##
## A game may use any name. One counts as misspelt only if it is unmatched, which means that it is
## only brought about or only referred to, and is one slip away from a name that would match it.

const Mistake := preload("mistake.gd")
const NameIndex := preload("name_index.gd")
const Spelling := preload("spelling.gd")
const Survey := preload("survey.gd")
const Vocabulary := preload("../protocol/vocabulary.gd")

## By sort, what is wrong with a name that is only referred to, and with one only brought about.
const CAUSES: Dictionary[String, Array] = {
	NameIndex.FACTION: ["Nobody has the faction '%s'.", "The faction '%s' is a side of its own."],
	NameIndex.EVENT: ["Nothing sends the event '%s'.", "Nothing waits for the event '%s'."],
	NameIndex.SOUND: ["Nothing makes a sound of the kind '%s'.", "The sound kind '%s' is unknown."],
	NameIndex.TRAIT: ["Nobody shows the trait '%s'.", "Nothing asks for the trait '%s'."],
	NameIndex.KEY: ["No binding has the key '%s'.", "No behaviour uses the key '%s'."],
}
const LIST_THE_SOUND := " If the kind is meant, add it to Sound Radii in a DaisyWorld."
## How alike a variant's key and a role or a file have to be for a suggestion, from 0 to 1.
const LEAST_SIMILARITY := 0.5


## How a scene uses one name.
class Usage:
	var name: String
	var places: Array
	var is_built_in := false
	var has_source := false
	var has_reference := false
	var count := 0  # of the nodes that use it

	func _init(its_name: String, its_places: Array) -> void:
		name = its_name
		places = its_places
		for place: NameIndex.Place in places:
			has_source = has_source or place.is_source
			has_reference = has_reference or not place.is_source
			count += place.nodes.size()

	func is_certain() -> bool:
		return is_built_in or (has_source and has_reference)

	## Of two unmatched names, the one that ranks lower is taken for the slip.
	func get_rank() -> Array:
		return [is_certain(), count, has_source]


static func run(survey: Survey) -> Array[Mistake]:
	var found: Array[Mistake] = []
	for sort in CAUSES:
		_check_sort(survey.names, sort, found)
	for node: Node in survey.get_worlds() + survey.nodes_of(&"DaisyEncounter"):
		for text in _check_variants(node.difficulty, survey):
			found.append(Mistake.new(text, [node.get_instance_id()]))
	for text in _check_variants(survey.chosen_difficulty, survey):
		found.append(Mistake.new(text, []))
	return found


static func _check_variants(difficulty: Resource, survey: Survey) -> PackedStringArray:
	var found := PackedStringArray()
	for key: String in difficulty.variants if difficulty else {}:
		var is_file := key.is_absolute_path() and FileAccess.file_exists(key)
		if not (is_file or key in survey.files or key in Vocabulary.ROLE_FIELDS):
			var hint := _suggest(key, Vocabulary.ROLE_FIELDS.keys() + survey.files.keys())
			found.append("The difficulty's variant '%s' names no role or file. %s" % [key, hint])
			continue
		var file: String = difficulty.variants[key]
		# In a game, the server says so when it fails to load the file.
		if file and not survey.is_playing and not FileAccess.file_exists(file):
			var parts := [key, file]
			found.append("The difficulty's variant '%s' is %s. Name a file that exists." % parts)
	return found


static func _check_sort(index: NameIndex, sort: String, found: Array[Mistake]) -> void:
	var usages: Dictionary[String, Usage] = {}
	for name: String in index.names_of(sort) + Vocabulary.BUILT_IN[sort]:
		usages[name] = Usage.new(name, index.places_of(sort, name))
		usages[name].is_built_in = name in Vocabulary.BUILT_IN[sort]
	var ranked := usages.values()
	ranked.sort_custom(func(a: Usage, b: Usage) -> bool: return a.get_rank() > b.get_rank())
	for at in ranked.size():
		var usage: Usage = ranked[at]
		for meant: Usage in [] if usage.is_certain() else ranked.slice(0, at):
			if _would_match(sort, usage, meant) and Spelling.is_misspelling(usage.name, meant.name):
				_report(sort, usage, meant, found)
				break


## Whether spelling [param usage] like [param meant] would make any difference.
static func _would_match(sort: String, usage: Usage, meant: Usage) -> bool:
	if not usage.has_source:
		return meant.has_source or meant.is_built_in
	if sort == NameIndex.FACTION and meant.places.is_empty():
		# Nothing uses the default faction, so a game is free to call its own Players or NPC.
		return Spelling.letters_of(usage.name).trim_suffix("s") != meant.name
	return sort == NameIndex.FACTION or meant.has_reference or meant.is_built_in


static func _report(sort: String, usage: Usage, meant: Usage, found: Array[Mistake]) -> void:
	var text: String = CAUSES[sort][int(usage.has_source)] % usage.name
	var source := "" if meant.is_built_in else ", as in " + _describe(meant.places[0])
	text += " Did you mean '%s'%s?" % [meant.name, source]
	if sort == NameIndex.SOUND:
		text += LIST_THE_SOUND
	for place: NameIndex.Place in usage.places:
		found.append(Mistake.new(place.where + ": " + text, place.nodes, sort + " " + usage.name))


static func _describe(place: NameIndex.Place) -> String:
	var node := instance_from_id(place.nodes[0]) as Node if place.nodes else null
	return "%s of %s" % [place.where, node.name] if node and not place.is_in_file() else place.where


static func _suggest(key: String, known: Array) -> String:
	var best := Spelling.find_meant(key, known)
	var likeness := 1.0 if best else LEAST_SIMILARITY
	for each: String in known:
		var own := key.get_file().to_lower().similarity(each.get_file().to_lower())
		if own > likeness:
			best = each
			likeness = own
	if best:
		return "Did you mean '%s'?" % best
	return "Use a file's path, or one of: %s." % ", ".join(Vocabulary.ROLE_FIELDS.keys())
