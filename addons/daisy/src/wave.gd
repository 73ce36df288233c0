@tool
@icon("../icons/wave.svg")
class_name DaisyWave
extends "internal/combat/triggered_node.gd"
## A group of NPCs that a [DaisyEncounter] above this node spawns around it, out of view.
##
## The wave begins once the waves before it are cleared and, if it has [DaisyTrigger] children, one
## of them is met. The NPCs become children of this node, and face the way that it does.

## Emitted when the wave begins.
signal started
## Emitted when one of the wave's NPCs has entered the tree. Loading a save spawns the NPCs again,
## and emits this again.
signal spawned(npc: NPCEntity)
## Emitted when all of the wave's NPCs have spawned, and are dead or freed.
signal cleared

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _ProxySpawner := preload("internal/crowds/proxy_spawner.gd")
const _ShownWarnings := preload("internal/setup/shown_warnings.gd")
const _SpawnPoints := preload("internal/combat/spawn_points.gd")

## The scene that is spawned for each NPC: an [NPCEntity], or a body that has one.
@export var npc_scene: PackedScene:
	set(value):
		npc_scene = value
		update_configuration_warnings()
## Number of NPCs that the wave spawns in all.
@export_range(1, 50, 1, "or_greater") var count := 3:
	set(value):
		if _Checks.accepts(self, &"count", value, 1.0):
			count = value
## The [DaisyCommander] whose squad the spawned NPCs join. If empty, the nearest one above this node
## is used.
@export var commander: DaisyCommander
## If true, the wave waits only for its triggers and not for earlier waves, and no later wave waits
## for it. If the encounter is completed before those triggers are met, the wave never begins.
@export var is_reinforcement := false:
	set(value):
		is_reinforcement = value
		update_configuration_warnings()
## Whether each NPC is told once, as it spawns, where the nearest player stands.
@export var knows_player := false

@export_group("Appearing")
## NPCs spawn on the navmesh within this many metres of this node. While no position is suitable,
## the search widens to four times this radius.
@export_range(0.5, 50.0, 0.1, "or_greater", "suffix:m") var radius := 4.0:
	set(value):
		if _Checks.accepts(self, &"radius", value, 0.1):
			radius = value
			update_gizmos()
## Whether NPCs spawn only where they are off screen or behind something for every viewer (the
## current camera or a [DaisyViewer]).
@export var out_of_view := true
## Seconds between the spawning of two NPCs.
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:s") var interval := 0.5:
	set(value):
		if _Checks.accepts(self, &"interval", value):
			interval = value
## Maximum number of the wave's NPCs that are alive at once. Further NPCs spawn when one dies. With
## 0 there is no limit.
@export_range(0, 50, 1, "or_greater") var most_alive := 0:
	set(value):
		if _Checks.accepts(self, &"most_alive", value):
			most_alive = value
## The navigation layers on which the wave's NPCs may spawn.
@export_flags_3d_navigation var navigation_layers := 1

## Whether [signal cleared] has been emitted. Read-only.
var is_cleared: bool:
	get:
		return _is_cleared
	set(_value):
		_Checks.refuse_write(self, "is_cleared", "die() on its NPCs")

var _is_cleared := false
var _npcs: Dictionary[int, Node3D] = {}  # by spawn number, which starts at 1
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
	return found + _ShownWarnings.of(self)


## Begins the wave now, and its encounter too, without waiting for their triggers.
func start() -> void:
	var encounter := _find_encounter()
	if encounter and not _has_begun:
		_has_begun = true
		encounter.start()
		started.emit()
		encounter.wave_started.emit(self)


## Returns the NPCs that the wave has spawned and that are alive.
func get_living() -> Array[NPCEntity]:
	var living: Array[NPCEntity] = []
	for npc: Variant in _npcs.values():
		if is_instance_valid(npc) and npc.is_inside_tree() and not npc.is_dead:
			living.append(npc)
	return living


func _phases() -> Array[Node]:
	return get_children().filter(func(each: Node) -> bool: return each is DaisyPhase)


## Runs on each tick from the wave's start until it is cleared.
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
			if _Checks.is_in_bounds(feet):
				npcs.append([number, feet.x, feet.y, feet.z])
	return {"is_cleared": _is_cleared, "sent": _sent, "next_in": _next_in, "npcs": npcs}


func _restore_saved_state(saved: Dictionary) -> void:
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
