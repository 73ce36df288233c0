@tool
extends RefCounted
## Where a scene uses each faction, event, sound kind, trait and blackboard key.

const FACTION := "faction"
const EVENT := "event"
const SOUND := "sound"
const TRAIT := "trait"
const KEY := "key"


## The uses of one name in one property or on one line.
class Place:
	## A property's title, or a file and a line.
	var where := ""
	## Whether the name is brought about here, as by having the faction or sending the event.
	## Otherwise it is only referred to.
	var is_source := false
	## The instance ids of the nodes. A call of game code has none.
	var nodes: Array[int] = []

	func is_in_file() -> bool:
		return ":" in where


## By sort and then by name, a dictionary of the places, in the order in which they were found.
var _names: Dictionary[String, Dictionary] = {FACTION: {}, EVENT: {}, SOUND: {}, TRAIT: {}, KEY: {}}


func add(sort: String, name: StringName, is_source: bool, where: String, node: Node) -> void:
	if name.is_empty():
		return
	var places: Dictionary = _names[sort].get_or_add(name, {})
	var key := ("+" if is_source else "-") + where
	if not places.has(key):
		places[key] = Place.new()
		places[key].where = where
		places[key].is_source = is_source
	if node:
		places[key].nodes.append(node.get_instance_id())


func names_of(sort: String) -> Array:
	return _names[sort].keys()


## Returns the [Place]s of a name.
func places_of(sort: String, name: StringName) -> Array:
	return _names[sort].get(name, {}).values()
