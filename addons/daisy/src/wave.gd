@tool
@icon("../icons/wave.svg")
class_name DaisyWave
extends "internal/combat/triggered_node.gd"
## NPCs that a [DaisyEncounter] above it brings in around this node, out of view.
##
## It begins once the waves before it are cleared and, if it has any, a [DaisyTrigger] below it is
## met. The NPCs become its children, and face the way that it does.

## It has begun.
signal started
## One of its NPCs has entered the tree. A load brings them in again.
signal spawned(npc: NPCEntity)
## All of them have come, and are dead or freed.
signal cleared

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _ProxySpawner := preload("internal/crowds/proxy_spawner.gd")
const _SpawnPoints := preload("internal/combat/spawn_points.gd")

## An [NPCEntity], or a body that has one.
@export var npc_scene: PackedScene:
	set(value):
		npc_scene = value
		update_configuration_warnings()
## How many come.
@export_range(1, 50, 1, "or_greater") var count := 3:
	set(value):
		if _Checks.accepts(self, &"count", value, 1.0):
			count = value
## Whose squad they join. If empty: the nearest [DaisyCommander] above.
@export var commander: DaisyCommander
## It waits only for its triggers, and no later wave waits for it. If it has not begun when the
## others are cleared, it never comes.
@export var is_reinforcement := false:
	set(value):
		is_reinforcement = value
		update_configuration_warnings()
## Each is told where the nearest player stands as it appears, once.
@export var knows_player := false

@export_group("Appearing")
## Around this node. While no place will do, the search widens to four times this.
@export_range(0.5, 50.0, 0.1, "or_greater", "suffix:m") var radius := 4.0:
	set(value):
		if _Checks.accepts(self, &"radius", value, 0.1):
			radius = value
			update_gizmos()
## Only off screen or behind something, for every viewer.
@export var out_of_view := true
## Between two NPCs.
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:s") var interval := 0.5:
	set(value):
		if _Checks.accepts(self, &"interval", value):
			interval = value
## The rest wait until one falls. 0 for no limit.
@export_range(0, 50, 1, "or_greater") var most_alive := 0:
	set(value):
		if _Checks.accepts(self, &"most_alive", value):
			most_alive = value
## The navmeshes that they may appear on.
@export_flags_3d_navigation var navigation_layers := 1

## True from [signal cleared] on.
var is_cleared: bool:
	get:
		return _is_cleared
	set(_value):
		_Checks.refuse_write(self, "is_cleared", "die() on its NPCs")

var _is_cleared := false
var _npcs: Dictionary[int, Node3D] = {}  # by their number, from 1
var _sent := 0
var _next_in := 0.0
var _spawner := _SpawnPoints.new(self)


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and not Engine.is_editor_hint():
		_Checks.repeat_warnings(self)
	elif what == NOTIFICATION_CHILD_ORDER_CHANGED and Engine.is_editor_hint():
		update_configuration_warnings()


func _get_configuration_warnings() -> PackedStringArray:
	var found := PackedStringArray()
	if _find_encounter() == null:
		found.append("It never begins. Put it below a DaisyEncounter.")
	if npc_scene == null:
		found.append("Nobody comes. Set NPC Scene.")
	if is_reinforcement and _triggers().is_empty():
		found.append("These reinforcements come at once. Add a DaisyTrigger under it.")
	return found


## Begins it now, and its encounter too, whatever their triggers say.
func start() -> void:
	var encounter := _find_encounter()
	if encounter and not _has_begun:
		_has_begun = true
		encounter.start()
		started.emit()
		encounter.wave_started.emit(self)


## Those that it has brought in and that are alive.
func get_living() -> Array[NPCEntity]:
	var living: Array[NPCEntity] = []
	for npc: Variant in _npcs.values():
		if is_instance_valid(npc) and npc.is_inside_tree() and not npc.is_dead:
			living.append(npc)
	return living


func _phases() -> Array[Node]:
	return get_children().filter(func(each: Node) -> bool: return each is DaisyPhase)


## Runs from its start until it is cleared.
func _advance(delta: float, encounter: Node3D) -> void:
	var living := get_living()
	_next_in = maxf(_next_in - delta, 0.0)
	if _sent < count and npc_scene:
		if _next_in == 0.0 and (most_alive == 0 or living.size() < most_alive):
			_send_one(_spawner.find(_Core.current, delta), encounter)
	elif living.is_empty():
		_is_cleared = true
		cleared.emit()
		encounter.wave_cleared.emit(self)
	for phase: DaisyPhase in _phases() if living else []:
		if not phase.has_begun:
			if phase._is_due(delta, encounter, living.filter(is_instance_valid)):
				phase.start()
			break


func _send_one(place: Vector3, encounter: Node3D) -> void:
	if not place.is_finite():
		return
	_sent += 1
	_next_in = interval
	var npc := _add(_sent, place)
	var player: Node3D = encounter._nearest_player(place) if npc and knows_player else null
	if player:
		npc.perceive_sight(player)


func _add(number: int, place: Vector3) -> NPCEntity:
	var pose := Transform3D(Basis(Vector3.UP, global_rotation.y), place)
	var npc := _ProxySpawner.add(self, npc_scene.instantiate(), pose, number) as NPCEntity
	if npc == null:
		_sent = count
		return null
	_npcs[number] = npc
	if is_instance_valid(commander):
		npc.commander = commander
	for phase: DaisyPhase in _phases():
		if phase.has_begun:
			phase._apply(npc)
	spawned.emit(npc)
	return npc


func _save() -> Dictionary:
	var npcs := []
	for number in _npcs:
		if is_instance_valid(_npcs[number]) and _npcs[number].is_inside_tree():
			var feet := _npcs[number].global_position
			if feet.length() < DaisyOrder._FARTHEST:
				npcs.append([number, feet.x, feet.y, feet.z])
	return {"is_cleared": _is_cleared, "sent": _sent, "next_in": _next_in, "npcs": npcs}


func _restore(saved: Dictionary) -> void:
	for npc: Variant in _npcs.values():
		if is_instance_valid(npc):
			_ProxySpawner.remove(npc)
	_npcs.clear()
	_spawner.forget()
	_is_cleared = saved.is_cleared
	_sent = int(saved.sent)
	_next_in = saved.next_in
	for each: Array in saved.npcs if npc_scene else []:
		if not _npcs.has(int(each[0])):
			_add(int(each[0]), Vector3(each[1], each[2], each[3]))
