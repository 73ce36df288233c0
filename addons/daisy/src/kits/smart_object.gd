@tool
@icon("../../icons/smart_object.svg")
class_name DaisySmartObject
extends Node3D
## Something that villagers use: a bed, a table, a workbench.
##
## It advertises what it satisfies, and has slots that are reserved before anyone sets off.

## That villager has arrived, and has begun to use it.
signal use_started(npc: NPCEntity)
## It has stopped.
signal use_ended(npc: NPCEntity)

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")

## How much of [code]hunger[/code], [code]rest[/code] or [code]company[/code] an hour here relieves,
## where 1 is all of it. For a workplace, list [code]work[/code] or a trade with any amount.
@export var satisfies: Dictionary[StringName, float] = {&"hunger": 2.0}:
	set(value):
		satisfies = value
		update_configuration_warnings()
## How many can use it at once. [Marker3D]s right below it take the place of this and the radius.
@export_range(1, 50, 1, "or_greater") var slots := 1:
	set(value):
		if _Checks.accepts(self, &"slots", value, 1.0):
			slots = value
## The slots lie on a circle this far from its origin.
@export_range(0.0, 10.0, 0.05, "or_greater", "suffix:m") var radius := 1.0:
	set(value):
		if _Checks.accepts(self, &"radius", value):
			radius = value
			update_gizmos()
## Uses that are left, such as portions. -1 for no end.
@export_range(-1, 1000, 1, "or_greater") var stock := -1:
	set(value):
		if _Checks.accepts(self, &"stock", value, -1.0):
			stock = value
## Only this villager uses it, and it prefers it to any other. If empty: anyone.
@export var belongs_to: Node3D
## Switching it off sends its users away.
@export var enabled := true:
	set(value):
		enabled = value
		if not value:
			_evict()

var _guests: Dictionary[_Core.NpcRecord, int] = {}  # with their slots
var _users: Dictionary[_Core.NpcRecord, bool] = {}  # those of them that have arrived
var _paid := 0  # uses that a load or a new server broke off, which are not taken from stock again


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.kits.set_member(self, &"objects", what == NOTIFICATION_ENTER_TREE)
	if what == NOTIFICATION_EXIT_TREE:
		_evict()
	elif what == NOTIFICATION_READY and not Engine.is_editor_hint():
		_Checks.repeat_warnings(self)


func _get_configuration_warnings() -> PackedStringArray:
	if satisfies.values().any(func(amount: float) -> bool: return amount > 0.0):
		return []
	return ["Nobody will use it. Give Satisfies an entry above 0, such as hunger: 2."]


## The villagers that have reserved a slot, whether or not they have arrived, each with its number.
func get_reservations() -> Dictionary[NPCEntity, int]:
	var found: Dictionary[NPCEntity, int] = {}
	for record in _guests:
		found[record.node as NPCEntity] = _guests[record]
	return found


func _places() -> Array:
	var places := []
	for child in get_children():
		if child is Marker3D:
			places.append(child.global_position)
	for index in slots if places.is_empty() else 0:
		places.append(to_global(Vector3.BACK.rotated(Vector3.UP, TAU * index / slots) * radius))
	return places


## What has been promised to those on their way does not count as stock.
func _offers(purpose: StringName) -> bool:
	var is_stocked := stock < 0 or stock + _paid > _guests.size() - _users.size()
	return enabled and is_stocked and satisfies.get(purpose, 0.0) > 0.0


func _admits(record: _Core.NpcRecord) -> bool:
	return not is_instance_valid(belongs_to) or belongs_to in [record.node, record.body]


func _has_room() -> bool:
	return _guests.is_empty() or _guests.size() < _places().size()


func _has_guest(character: Variant) -> bool:
	var member: RefCounted = _Core.current.senses.bodies.member_of(character as Node)
	return member is _Core.NpcRecord and _guests.has(member)


## Returns where the slot is.
func _book(record: _Core.NpcRecord) -> Vector3:
	var places := _places()
	var taken := _guests.values()
	var slot: int = range(places.size()).find_custom(func(at: int) -> bool: return at not in taken)
	_guests[record] = slot
	return places[slot]


## Returns who else is there, or null if it may not begin.
func _begin(record: _Core.NpcRecord) -> Variant:
	if not _guests.has(record) or (stock == 0 and _paid == 0):
		return null
	var others := _others(record)
	for neighbour: NPCEntity in others.slice(-2) if satisfies.has(&"company") else []:
		neighbour.send_event(&"joined")
	if _paid > 0:
		_paid -= 1
	elif stock > 0:
		stock -= 1
	_users[record] = true
	use_started.emit(record.node)
	return others


func _others(record: _Core.NpcRecord) -> Array:
	var others := _users.keys().filter(func(each: _Core.NpcRecord) -> bool: return each != record)
	return others.map(func(each: _Core.NpcRecord) -> Node: return each.node)


func _vacate(record: _Core.NpcRecord) -> void:
	_guests.erase(record)
	if _users.erase(record) and not record.being_freed:
		use_ended.emit(record.node)


func _evict() -> void:
	for record: _Core.NpcRecord in _guests.keys():
		_vacate(record)
		record.node.send_event(&"evicted")


func _paid_for() -> int:
	return _paid + _users.size() if stock >= 0 else 0


func _start_over(paid: int) -> void:
	_paid = paid
	for record: _Core.NpcRecord in _guests.keys():
		_vacate(record)


func _save() -> Array:
	return [stock, _paid_for()]


func _restore(saved: Array) -> void:
	stock = int(saved[0])
	_start_over(int(saved[1]))
