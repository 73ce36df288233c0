@tool
extends "triggered_state.gd"
## The workings of a DaisyWave or a DaisyWave2D: it spawns the NPCs, and begins their phases.

const Checks := preload("../runtime/checks.gd")
const ProxySpawner := preload("../crowds/proxy_spawner.gd")
const Spatial := preload("../engine/spatial.gd")
const SpawnPoints := preload("spawn_points.gd")

var is_cleared := false

var _npcs: Dictionary[int, Node] = {}  # by spawn number, which starts at 1
var _sent := 0
var _next_in := 0.0
var _spawner: SpawnPoints


func _init(node: Node) -> void:
	super(node)
	_spawner = SpawnPoints.new(node)


func get_living() -> Array[Node]:
	var living: Array[Node] = []
	for npc: Variant in _npcs.values():
		if is_instance_valid(npc) and npc.is_inside_tree() and not npc.is_dead:
			living.append(npc)
	return living


func phases() -> Array[Node]:
	return _list_children(&"DaisyPhase")


## Runs on each tick from the wave's start until it is cleared.
func advance(delta: float, encounter: Node) -> void:
	var living := get_living()
	_next_in = maxf(_next_in - delta, 0.0)
	if _sent < _node.count and _node.npc_scene:
		if _next_in == 0.0 and (_node.most_alive == 0 or living.size() < _node.most_alive):
			_send_one(_spawner.find(Core.current, delta), encounter)
	elif living.is_empty():
		is_cleared = true
		_node.cleared.emit()
		encounter.wave_cleared.emit(_node)
	for phase: Node in phases() if living else []:
		if not phase.has_begun:
			if phase._workings.is_due(delta, encounter, living.filter(is_instance_valid)):
				phase.start()
			break


func save() -> Dictionary:
	var npcs := []
	for number in _npcs:
		if is_instance_valid(_npcs[number]) and _npcs[number].is_inside_tree():
			var feet := Spatial.position_of(_npcs[number])
			if Checks.is_in_bounds(feet):
				npcs.append([number, feet.x, feet.y, feet.z])
	return {"is_cleared": is_cleared, "sent": _sent, "next_in": _next_in, "npcs": npcs}


func restore_saved_state(saved: Dictionary) -> void:
	for npc: Variant in _npcs.values():
		if is_instance_valid(npc):
			ProxySpawner.remove(npc)
	_npcs.clear()
	_spawner.forget()
	is_cleared = saved.is_cleared
	_sent = int(saved.sent)
	_next_in = saved.next_in
	for each: Array in saved.npcs if _node.npc_scene else []:
		if not _npcs.has(int(each[0])):
			_add(int(each[0]), Vector3(each[1], each[2], each[3]))


func _send_one(place: Vector3, encounter: Node) -> void:
	if not place.is_finite():
		return
	_sent += 1
	_next_in = _node.interval
	var npc := _add(_sent, place)
	var player: Node = (
		encounter._workings.nearest_player(place) if npc and _node.knows_player else null
	)
	if player:
		npc.perceive_sight(player)


func _add(number: int, place: Vector3) -> Node:
	var pose := Transform3D(
		Basis(Vector3.UP, _node.global_rotation.y if _node is Node3D else 0.0), place
	)
	var npc := ProxySpawner.add(_node, _node.npc_scene.instantiate(), pose, number) as Node
	if npc == null:
		_sent = _node.count
		return null
	_npcs[number] = npc
	var mover: Core.Mover = npc._record.mover
	if mover and mover.is_2d:
		mover.rotate(Vector3.UP, mover.angle_to(-Spatial.pose_of(_node).basis.z))
	if is_instance_valid(_node.commander):
		npc.commander = _node.commander
	for phase: Node in phases():
		if phase.has_begun:
			phase._workings.apply(npc)
	_node.spawned.emit(npc)
	return npc
