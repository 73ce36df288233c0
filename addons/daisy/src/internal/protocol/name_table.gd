extends RefCounted
## Numbers for names, since only numbers travel.

var _numbers: Dictionary[StringName, int] = {}
var _names: Array[StringName] = []


## [param known] get the numbers from 0 up.
func _init(known: Array[StringName] = []) -> void:
	for each in known:
		number_of(each)


func number_of(title: StringName) -> int:
	if not _numbers.has(title):
		_numbers[title] = _names.size()
		_names.append(title)
	return _numbers[title]


func size() -> int:
	return _names.size()


func since(number: int) -> Array[StringName]:
	return _names.slice(number)


func name_of(number: int) -> StringName:
	return _names[number] if number >= 0 and number < _names.size() else &""
