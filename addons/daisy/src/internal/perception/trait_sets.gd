extends RefCounted
## Numbers the sets of traits that characters have shown, and tells the server of new ones. The
## server's [code]perception/trait_sets.py[/code] has the format.

const NameTable := preload("../protocol/name_table.gd")
const Schema := preload("../protocol/schema.gd")
const Tables := preload("../protocol/tables.gd")

## The text of each set. The number 0 stands for no traits.
var texts := NameTable.new([&""])

var _told := 1  # how many sets the server has


## Returns why [param traits] cannot be shown and how to mend that, or "".
static func fault_of(traits: Dictionary) -> String:
	var too_long := (
		"They take more than %d characters. Show fewer, or shorter ones." % Schema.LONGEST_TRAIT_SET
	)
	if traits.size() > Schema.LONGEST_TRAIT_SET:
		return too_long
	for key: Variant in traits:
		if typeof(key) not in [TYPE_STRING, TYPE_STRING_NAME] or key.is_empty():
			return "One is named '%s'. Name each trait with text." % [key]
		if not _can_show(traits[key]):
			return (
				"'%s' is %s. Use a boolean, text, or a number within %d of 0."
				% [key, traits[key], Schema.LARGEST_TRAIT]
			)
	return too_long if text_of(traits).length() > Schema.LONGEST_TRAIT_SET else ""


## Equal sets have the same text. Numbers are rounded to two decimals, and null is left out.
static func text_of(traits: Dictionary) -> String:
	var shown := {}
	for key: Variant in traits:
		var value: Variant = traits[key]
		if value != null:
			shown[String(key)] = _whole(snappedf(value, 0.01)) if value is float else value
	return JSON.stringify(shown, "", true) if shown else ""


## The reverse of [method text_of]. A text from a damaged save gives no traits.
static func parse(text: String) -> Dictionary:
	var traits := {}
	var json := JSON.new() if text else null
	if json and json.parse(text) == OK and json.data is Dictionary:
		for key: String in json.data:
			var value: Variant = json.data[key]
			traits[StringName(key)] = _whole(value) if value is float else value
	return traits


## Returns a phrase such as " (armed, disguise: guard)", without the traits that are false.
static func describe(traits: Dictionary) -> String:
	var phrases := PackedStringArray()
	for key: StringName in traits:
		if traits[key] is not bool:
			phrases.append("%s: %s" % [key, traits[key]])
		elif traits[key]:
			phrases.append(key)
	return " (%s)" % ", ".join(phrases) if phrases else ""


## Returns the number of a set that has no fault, or -1 if it is new and the table is full.
func number_of(traits: Dictionary) -> int:
	var text := text_of(traits)
	return texts.number_of(text) if texts.size() < Schema.MAX_TRAIT_SETS or texts.has(text) else -1


func add_to(frame: Dictionary) -> void:
	if texts.size() > _told:
		var news := JSON.stringify([[_told, texts.since(_told)]])
		Tables.open(frame, "trait_sets").text = news.to_utf8_buffer()
		_told = texts.size()


func start_over() -> void:
	_told = 1


static func _can_show(value: Variant) -> bool:
	if typeof(value) in [TYPE_INT, TYPE_FLOAT]:
		return absf(value) < Schema.LARGEST_TRAIT
	return typeof(value) in [TYPE_NIL, TYPE_BOOL, TYPE_STRING, TYPE_STRING_NAME]


static func _whole(number: float) -> Variant:
	if number == floorf(number):
		return int(number)
	return number
