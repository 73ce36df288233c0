@tool
extends RefCounted
## Tells a slip of the fingers from a different name. This is a copy of Python's spelling.py.

const Vocabulary := preload("../protocol/vocabulary.gd")

static var _separators := RegEx.create_from_string(Vocabulary.SEPARATORS)
static var _serial := RegEx.create_from_string(Vocabulary.SERIAL)


## Whether the two differ only in case and separators, or by one slip.
static func is_misspelling(name: String, meant: String) -> bool:
	var first := letters_of(name)
	var second := letters_of(meant)
	if name == meant or absi(first.length() - second.length()) > 1:
		return false
	var is_near := first == second or _is_one_slip_apart(first, second)
	return is_near and _serial_of(name) == _serial_of(meant)


## Returns the first of [param known] of which [param name] is a misspelling, or "".
static func find_meant(name: String, known: Array) -> String:
	for each: String in known:
		if is_misspelling(name, each):
			return each
	return ""


## Returns the name in lower case, without separators.
static func letters_of(name: String) -> String:
	return _separators.sub(name, "", true).to_lower()


static func _is_one_slip_apart(short: String, long: String) -> bool:
	if short.length() > long.length():
		return _is_one_slip_apart(long, short)
	var is_ordinary := short in Vocabulary.ORDINARY_WORDS or long in Vocabulary.ORDINARY_WORDS
	if short.length() < 3 or is_ordinary:
		return false
	var at := 0
	while at < short.length() and short[at] == long[at]:
		at += 1
	var is_long := long.length() >= Vocabulary.LONG_NAME
	if short.length() == long.length():
		var is_swap := short == long.left(at) + long.substr(at, 2).reverse() + long.substr(at + 2)
		return is_swap or (is_long and short.substr(at + 1) == long.substr(at + 1))
	var is_doubled := at > 0 and long[at] == long[at - 1]
	return (
		(is_long or is_doubled or long == short + "s") and short.substr(at) == long.substr(at + 1)
	)


static func _serial_of(name: String) -> Array:
	return _serial.search_all(name).map(func(each: RegExMatch) -> String: return each.get_string())
