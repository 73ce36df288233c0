@tool
extends RefCounted
## The workings of a DaisySmartObject or a DaisySmartObject2D: its slots, guests and stock.

const Core := preload("../runtime/core.gd")
const Spatial := preload("../engine/spatial.gd")

var guests: Dictionary[Core.NpcRecord, int] = {}  # the slot of each villager that has booked one

var _users: Dictionary[Core.NpcRecord, bool] = {}  # the guests that have arrived
var _paid := 0  # uses that a load or a new server broke off, which are not taken from stock again
var _node: Node


func _init(node: Node) -> void:
	_node = node


func list_places() -> Array:
	var places := []
	for child in _node.get_children():
		if Spatial.is_marker(child):
			places.append(Spatial.position_of(child))
	for index in _node.slots if places.is_empty() else 0:
		places.append(
			(
				Spatial.frame_of(_node)
				* (Vector3.BACK.rotated(Vector3.UP, TAU * index / _node.slots) * _node.radius)
			)
		)
	return places


func note_change() -> void:
	if Core.current and _node.is_inside_tree():
		Core.current.use(Core.Village).object_sync.note(_node)


func can_satisfy(purpose: StringName) -> bool:
	return _node.satisfies.get(purpose, 0.0) > 0.0


## How many guests the stock can serve, counting the present users, or -1 for any number.
func count_supply() -> int:
	if not _node.enabled:
		return 0
	return _node.stock + paid_for() if _node.stock >= 0 else -1


func can_book(record: Core.NpcRecord, purpose: StringName) -> bool:
	if is_instance_valid(_node.belongs_to) and _node.belongs_to not in [record.node, record.body]:
		return false
	var is_stocked := count_supply() < 0 or count_supply() > guests.size()
	var has_room := guests.is_empty() or guests.size() < list_places().size()
	return is_stocked and has_room and can_satisfy(purpose)


## Books the first free slot, and returns its position.
func book(record: Core.NpcRecord) -> Vector3:
	var places := list_places()
	var taken := guests.values()
	var slot: int = range(places.size()).find_custom(func(at: int) -> bool: return at not in taken)
	guests[record] = slot
	return places[slot]


## Starts a guest's use. Returns the other users, or null if the use may not begin.
func begin(record: Core.NpcRecord) -> Variant:
	if not guests.has(record) or (_node.stock == 0 and _paid == 0):
		return null
	var others := list_others(record)
	for neighbour: Node in others.slice(-2) if _node.satisfies.has(&"company") else []:
		neighbour.send_event(Core.Schema.JOINED_EVENT)
	if _paid > 0:
		_paid -= 1
	elif _node.stock > 0:
		_node.stock -= 1
	_users[record] = true
	_node.use_started.emit(record.node)
	return others


func list_others(record: Core.NpcRecord) -> Array:
	var others := _users.keys().filter(func(each: Core.NpcRecord) -> bool: return each != record)
	return others.map(func(each: Core.NpcRecord) -> Node: return each.node)


func vacate(record: Core.NpcRecord) -> void:
	guests.erase(record)
	if _node.stock >= 0:
		note_change()
	if _users.erase(record) and not record.being_freed:
		_node.use_ended.emit(record.node)


func evict() -> void:
	for record: Core.NpcRecord in guests.keys():
		vacate(record)
		record.node.send_event(Core.Schema.EVICTED_EVENT)


func paid_for() -> int:
	return _paid + _users.size() if _node.stock >= 0 else 0


func start_over(paid: int) -> void:
	_paid = paid
	note_change()
	for record: Core.NpcRecord in guests.keys():
		vacate(record)


func save() -> Array:
	return [_node.stock, paid_for()]


func restore_saved_state(saved: Array) -> void:
	_node.stock = int(saved[0])
	start_over(int(saved[1]))
