extends RefCounted
## The system that tells the server of every DaisyDoor, and carries out what NPCs do at them.

const Checks := preload("../runtime/checks.gd")
const Core := preload("../runtime/core.gd")
const DoorReplica := preload("../network/door_replica.gd")
const DoorwayLinks := preload("../engine/doorway_links.gd")
const Schema := preload("../protocol/schema.gd")
const Spatial := preload("../engine/spatial.gd")
const Tables := preload("../protocol/tables.gd")

## Ticks between two checks of whether doorways have moved, or the world has another map.
const POLL_TICKS := 30

var _roster: Core.Roster
var _maps: Core.Maps
var _paths: Core.PathFinder
var _network: Core.Network
var _factions: Core.Senses.NameTable
var _links: Dictionary[Node, DoorwayLinks] = {}  # by door, for those that work
var _new: Dictionary[Node, bool] = {}
var _changed: Dictionary[int, bool] = {}  # the ids of the doors that the server has not been sent
var _actions: Array[Array] = []  # each is a door's id, an action and an NPC's record
var _authority := 0
var _map_counts: Dictionary[Node, int] = {}


func _init(core: Core) -> void:
	_roster = core.roster
	_maps = core.maps
	_paths = core.paths
	_network = core.network
	_factions = core.senses.factions


func add(door: Node) -> void:
	_new[door] = true


func remove(door: Node) -> void:
	note(door)
	for by_door: Dictionary in [_new, _links, _map_counts]:
		by_door.erase(door)


## Call this when a door has changed.
func note(door: Node) -> void:
	if _links.has(door):
		_changed[door.get_instance_id()] = true


func apply(reply: Dictionary) -> void:
	for index: int in reply.detours.ticket.size() if reply.has("detours") else 0:
		var door := instance_from_id(reply.detours.door[index]) as Node
		if door and _links.has(door):
			_paths.detours.get_or_add(reply.detours.ticket[index], []).append(
				door._workings.doorway.get_box()
			)
	for index: int in reply.door_actions.row.size() if reply.has("door_actions") else 0:
		var table: Dictionary = reply.door_actions
		_actions.append([table.door[index], table.action[index], _roster.at(table.row[index])])


func flush() -> void:
	for door: Node in _new.keys() if _new else []:
		_new.erase(door)
		Checks.repeat_warnings(door)
		if door._workings.set_up():
			_links[door] = DoorwayLinks.new(_maps)
			_follow(door)
			_replicate(door)
	if _authority != _network.get_online_authority():
		_authority = _network.get_online_authority()
		for door in _links:
			_replicate(door)
	if Engine.get_physics_frames() % POLL_TICKS == 0:
		for door in _links:
			_follow(door)
	for each in _actions:
		var door := instance_from_id(each[0]) as Node
		if door and _links.has(door):
			door._workings.take_action(
				each[1], each[2].body if each[2] and each[2].row >= 0 else null
			)
	_actions.clear()


func add_to(frame: Dictionary) -> void:
	if _changed:
		var text := JSON.stringify(_changed.keys().map(_describe))
		Tables.open(frame, "doors").text = text.to_utf8_buffer()
		_changed.clear()


func start_over() -> void:
	for door in _links:
		note(door)


func stop() -> void:
	_links.clear()


func _follow(door: Node) -> void:
	var doorway: RefCounted = door._workings.doorway
	var count := _maps.all_in(Spatial.world_of(door)).size()
	if (
		is_instance_valid(door._workings.panel)
		and (door._workings.locate() or count != _map_counts.get(door))
	):
		_map_counts[door] = count
		_links[door].place(Spatial.world_of(door), doorway.sill, doorway.normal, doorway.width)
		note(door)


func _replicate(door: Node) -> void:
	var replica := door.get_node_or_null(^"DaisyReplica") as DoorReplica
	if _authority != 0 and door.replicate:
		var is_new := replica == null
		replica = DoorReplica.new(door) if is_new else replica
		replica.authority = _authority
		if is_new:
			door.add_child(replica, false, Node.INTERNAL_MODE_BACK)
	elif replica:
		replica.free()


func _describe(id: int) -> Dictionary:
	var door := instance_from_id(id) as Node
	if door == null or not (_links.has(door) and is_instance_valid(door._workings.panel)):
		return {"id": id}
	var doorway: RefCounted = door._workings.doorway
	var leaves := []
	for leaf: PackedVector3Array in (
		doorway.find_leaves() if door._workings.get_state() == Schema.DoorState.OPEN else []
	):
		leaves.append([_listed(leaf[0]), _listed(leaf[1])])
	return {
		"id": id,
		"name": door._workings.panel.name,
		"panel": door._workings.panel.get_instance_id(),
		"state": door._workings.get_state(),
		"is_locked": door.is_locked,
		"keys": Array(door.key_factions).map(_factions.number_of),
		"is_to_close": door._workings.is_to_close,
		"centre": _listed(doorway.sill),
		"normal": _listed(doorway.normal),
		"width": doorway.width,
		"height": doorway.height,
		"thickness": doorway.thickness,
		"duration": door._workings.get_duration(),
		"leaves": leaves,
	}


func _listed(point: Vector3) -> Array:
	return [point.x, point.y, point.z]
