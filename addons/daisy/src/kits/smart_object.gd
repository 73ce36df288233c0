@tool
@icon("../../icons/smart_object.svg")
class_name DaisySmartObject
extends Node3D
## Something that villagers use: a bed, a table, a workbench.
##
## It advertises what it satisfies, and has slots that are reserved before anyone sets off.

## Emitted when a villager has arrived at its slot and begins to use this object.
signal use_started(npc: NPCEntity)
## Emitted when a villager stops using this object.
signal use_ended(npc: NPCEntity)

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")

## How much of [code]hunger[/code], [code]rest[/code] or [code]company[/code] an hour at this object
## relieves, where 1 is the whole need. For a workplace, add any amount above 0 under the key
## [code]work[/code], or under the [member DaisyVillager.trade] of those who work there.
@export var satisfies: Dictionary[StringName, float] = {&"hunger": 2.0}:
	set(value):
		satisfies = value
		_note_change()
		update_configuration_warnings()
## Number of villagers that can use this object at once. If it has [Marker3D]s as children, each of
## those is a slot, and this number and [member radius] are ignored.
@export_range(1, 50, 1, "or_greater") var slots := 1:
	set(value):
		if _Checks.accepts(self, &"slots", value, 1.0):
			slots = value
			_note_change()
## Radius in metres of the circle around the object's origin on which its slots lie.
@export_range(0.0, 10.0, 0.05, "or_greater", "suffix:m") var radius := 1.0:
	set(value):
		if _Checks.accepts(self, &"radius", value):
			radius = value
			update_gizmos()
## Number of uses that are left, such as portions of food. At -1 the object never runs out.
@export_range(-1, 1000, 1, "or_greater") var stock := -1:
	set(value):
		if _Checks.accepts(self, &"stock", value, -1.0):
			stock = value
			_note_change()
## The only villager that may use this object. That villager prefers it to any shared object.
## If this is empty, any villager may use it.
@export var belongs_to: Node3D:
	set(value):
		belongs_to = value
		_note_change()
## Whether villagers may use this object. Switching it off sends its present users away.
@export var enabled := true:
	set(value):
		enabled = value
		_note_change()
		if not value:
			_evict()

var _guests: Dictionary[_Core.NpcRecord, int] = {}  # the slot of each villager that has booked one
var _users: Dictionary[_Core.NpcRecord, bool] = {}  # the guests that have arrived
var _paid := 0  # uses that a load or a new server broke off, which are not taken from stock again


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.kits.set_member(self, &"objects", what == NOTIFICATION_ENTER_TREE)
		_note_change()
	if what == NOTIFICATION_EXIT_TREE:
		_evict()
	elif what == NOTIFICATION_READY and not Engine.is_editor_hint():
		_Checks.repeat_warnings(self)


func _get_configuration_warnings() -> PackedStringArray:
	if satisfies.values().any(func(amount: float) -> bool: return amount > 0.0):
		return []
	return ["Nobody will use it. Give Satisfies an entry above 0, such as hunger: 2."]


## Returns the slot number of each villager that has reserved one, whether or not it has arrived.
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


func _note_change() -> void:
	if _Core.current and is_inside_tree():
		_Core.current.use(_Core.Village).object_sync.note(self)


func _satisfies(purpose: StringName) -> bool:
	return satisfies.get(purpose, 0.0) > 0.0


## How many guests the stock can serve, counting the present users, or -1 for any number.
func _count_supply() -> int:
	if not enabled:
		return 0
	return stock + _paid_for() if stock >= 0 else -1


func _can_book(record: _Core.NpcRecord, purpose: StringName) -> bool:
	if is_instance_valid(belongs_to) and belongs_to not in [record.node, record.body]:
		return false
	var is_stocked := _count_supply() < 0 or _count_supply() > _guests.size()
	var has_room := _guests.is_empty() or _guests.size() < _places().size()
	return is_stocked and has_room and _satisfies(purpose)


## Books the first free slot, and returns its position.
func _book(record: _Core.NpcRecord) -> Vector3:
	var places := _places()
	var taken := _guests.values()
	var slot: int = range(places.size()).find_custom(func(at: int) -> bool: return at not in taken)
	_guests[record] = slot
	return places[slot]


## Starts a guest's use. Returns the other users, or null if the use may not begin.
func _begin(record: _Core.NpcRecord) -> Variant:
	if not _guests.has(record) or (stock == 0 and _paid == 0):
		return null
	var others := _others(record)
	for neighbour: NPCEntity in others.slice(-2) if satisfies.has(&"company") else []:
		neighbour.send_event(_Core.Schema.JOINED_EVENT)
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
	if stock >= 0:
		_note_change()
	if _users.erase(record) and not record.being_freed:
		use_ended.emit(record.node)


func _evict() -> void:
	for record: _Core.NpcRecord in _guests.keys():
		_vacate(record)
		record.node.send_event(_Core.Schema.EVICTED_EVENT)


func _paid_for() -> int:
	return _paid + _users.size() if stock >= 0 else 0


func _start_over(paid: int) -> void:
	_paid = paid
	_note_change()
	for record: _Core.NpcRecord in _guests.keys():
		_vacate(record)


func _save() -> Array:
	return [stock, _paid_for()]


func _restore_saved_state(saved: Array) -> void:
	stock = int(saved[0])
	_start_over(int(saved[1]))
