extends RefCounted
## The events and sound kinds that game code has named in calls, and where it first did.

const NameIndex := preload("name_index.gd")

## Maximum number of names of each sort. A game may make up a new one for each call.
const MOST := 128
const _ADDON := "res://addons/daisy/"

## Rises with each new name.
var revision := 0

var _places: Dictionary[String, Dictionary] = {NameIndex.EVENT: {}, NameIndex.SOUND: {}}


func note_event(event: StringName) -> void:
	_note(NameIndex.EVENT, event, "send_event()")


func note_sound(kind: StringName, method: String) -> void:
	_note(NameIndex.SOUND, kind, method)


func add_to(index: NameIndex) -> void:
	for sort in _places:
		for name: StringName in _places[sort]:
			index.add(sort, name, true, _places[sort][name], null)


func clear() -> void:
	for places: Dictionary in _places.values():
		places.clear()


func _note(sort: String, name: StringName, method: String) -> void:
	var places := _places[sort]
	if places.has(name) or places.size() >= MOST:
		return
	revision += 1
	places[name] = method
	for frame: Dictionary in get_stack():
		if not frame.source.begins_with(_ADDON):
			places[name] = "%s:%d" % [frame.source, frame.line]
			break
