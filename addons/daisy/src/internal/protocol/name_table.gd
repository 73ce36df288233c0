extends RefCounted
## Gives each name a number, because the protocol's columns hold only numbers.

var _numbers: Dictionary[StringName, int] = {}
var _names: Array[StringName] = []


## The names in [param known] get the first numbers, from 0.
func _init(known: Array[StringName] = []) -> void:
	for each in known:
		number_of(each)


func number_of(title: StringName) -> int:
	if not _numbers.has(title):
		_numbers[title] = _names.size()
		_names.append(title)
	return _numbers[title]


func has(title: StringName) -> bool:
	return _numbers.has(title)


func size() -> int:
	return _names.size()


func since(number: int) -> Array[StringName]:
	return _names.slice(number)


func name_of(number: int) -> StringName:
	return _names[number] if number >= 0 and number < _names.size() else &""
