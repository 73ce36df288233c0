@tool
@icon("../icons/wave.svg")
class_name DaisyWave
extends Node3D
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
const _ShownWarnings := preload("internal/setup/shown_warnings.gd")
const _WaveState := preload("internal/combat/wave_state.gd")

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
		return _workings.is_cleared
	set(_value):
		_Checks.refuse_write(self, "is_cleared", "die() on its NPCs")

## Whether this wave has begun. Read-only.
var has_begun: bool:
	get:
		return _workings.has_begun
	set(_value):
		_Checks.refuse_write(self, "has_begun", "start()")

var _workings := _WaveState.new(self)


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and not Engine.is_editor_hint():
		_Checks.repeat_warnings(self)
	elif what == NOTIFICATION_CHILD_ORDER_CHANGED and Engine.is_editor_hint():
		update_configuration_warnings()


func _get_configuration_warnings() -> PackedStringArray:
	var found := PackedStringArray()
	if _workings.find_encounter() == null:
		found.append("It never begins. Put it below a DaisyEncounter.")
	if npc_scene == null:
		found.append("Nobody comes. Set NPC Scene.")
	if is_reinforcement and _workings.list_triggers().is_empty():
		found.append("These reinforcements come at once. Add a DaisyTrigger under it.")
	return found + _ShownWarnings.of(self)


## Begins the wave now, and its encounter too, without waiting for their triggers.
func start() -> void:
	var encounter := _workings.find_encounter()
	if encounter and not _workings.has_begun:
		_workings.has_begun = true
		encounter.start()
		started.emit()
		encounter.wave_started.emit(self)


## Returns the NPCs that the wave has spawned and that are alive.
func get_living() -> Array[NPCEntity]:
	var living: Array[NPCEntity] = []
	living.assign(_workings.get_living())
	return living
