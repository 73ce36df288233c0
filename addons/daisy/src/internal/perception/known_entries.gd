extends RefCounted
## Godot's copy of one member's entries of knowledge, as rows of the tables in which they came.

## By entry id: a table from the server, the entry's row in it, and Daisy's time and the member's
## own time when the table was made.
var by_id: Dictionary[int, Array] = {}

var _topics: Dictionary[int, int] = {}  # the id of the entry on each
var _mentions: Dictionary[int, int] = {}  # by subject, how many entries are about it
var _in_sight: Dictionary[int, bool] = {}  # the subjects that are


## [param kept] is laid out as the values of [member by_id].
func put(id: int, kept: Array) -> void:
	var table: Dictionary = kept[0]
	var subject: int = table.subject[kept[1]]
	if not by_id.has(id):
		_topics[table.topic[kept[1]]] = id
		_mentions[subject] = _mentions.get(subject, 0) + 1
	elif by_id[id][0].in_sight[by_id[id][1]]:
		_in_sight.erase(subject)
	if table.in_sight[kept[1]]:
		_in_sight[subject] = true
	by_id[id] = kept


func erase(id: int) -> void:
	if not by_id.has(id):
		return
	var table: Dictionary = by_id[id][0]
	var index: int = by_id[id][1]
	var subject: int = table.subject[index]
	by_id.erase(id)
	_topics.erase(table.topic[index])
	if table.in_sight[index]:
		_in_sight.erase(subject)
	_mentions[subject] -= 1
	if _mentions[subject] == 0:
		_mentions.erase(subject)


func clear() -> void:
	if by_id:
		for each: Dictionary in [by_id, _topics, _mentions, _in_sight]:
			each.clear()


## The entry on that topic as [member by_id] has it, or an empty array.
func on_topic(topic: int) -> Array:
	return by_id[_topics[topic]] if _topics.has(topic) else []


func knows_of(subject: int) -> bool:
	return _mentions.has(subject)


func has_in_sight(subject: int) -> bool:
	return _in_sight.has(subject)
