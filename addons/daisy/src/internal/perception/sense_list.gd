@tool
extends RefCounted
## Reads and checks a DaisyWorld's list of senses.

const Schema := preload("../protocol/schema.gd")
const Spelling := preload("../setup/spelling.gd")

static var _pattern := RegEx.create_from_string(Schema.SENSE_NAME)


## Returns the script and the settings of each valid sense, by its name.
static func read(senses: Array) -> Dictionary[StringName, Array]:
	var found: Dictionary[StringName, Array] = {}
	for sense: Resource in senses:
		if sense and _is_valid(sense.name) and not found.has(sense.name):
			var settings := {}
			for property: Dictionary in sense.get_script().get_script_property_list():
				if property.type in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]:
					settings[property.name] = sense.get(property.name)
			found[sense.name] = [sense.python_script, settings]
	return found


static func check(senses: Array) -> PackedStringArray:
	var found := PackedStringArray()
	var names := []
	for sense: Resource in senses:
		if sense == null:
			found.append("An element of Senses is empty. Give it a DaisySense, or remove it.")
		elif not _is_valid(sense.name):
			var fix := "Use lower-case letters, digits and _, and no name of a built-in sense."
			found.append("A sense cannot be named '%s'. %s" % [sense.name, fix])
		elif sense.name in names:
			found.append("Senses has '%s' twice. Remove one, or rename it." % sense.name)
		names.append(sense.name if sense else &"")
	return found


static func describe_missing(sense: StringName, declared: Array) -> String:
	var meant := Spelling.find_meant(sense, declared)
	var fix := "Did you mean '%s'?" % meant if meant else "Add it to Senses in a DaisyWorld."
	return "The sense '%s' is not declared. %s" % [sense, fix]


static func _is_valid(title: StringName) -> bool:
	return _pattern.search(title) != null and title not in Schema.SENSE_NAMES
