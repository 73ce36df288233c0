@tool
@icon("../icons/population.svg")
class_name DaisyPopulation
extends Node3D
## The creatures of one region, kept as a number. Those near a viewer appear as NPCs, out of view.
##
## The region is a box around its origin, which has to be on the navmesh. Put it below a
## [DaisyCommander] to give the NPCs a behaviour.

@warning_ignore_start("unused_signal")  # its parts emit them

## A member has become an NPC. Its blackboard has [param activity] too, under that name.
signal appeared(npc: NPCEntity, activity: StringName)
## An NPC, or its body, is about to be freed. One that lives stays in the count.
signal vanishing(npc: NPCEntity)

const _BoxPreview := preload("../editor/box_preview.gd")
const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _PopulationSpawner := preload("internal/crowds/population_spawner.gd")
## TYPE_OBJECT and PROPERTY_HINT_NODE_TYPE.
## An array of its own class would keep this script from being freed at exit.
const _REGIONS := "24/34:DaisyPopulation"

## The region.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector3(60, 4, 60):
	set(value):
		if value.is_finite():
			size = value.abs()
			if _preview:
				_preview.resize(size)
		else:
			push_error("Daisy: size of %s must be finite, not %s." % [name, value])
## How many live here, those that are NPCs included. Each death takes one off. You may change it.
@export_range(0.0, 1000.0, 1.0, "or_greater") var count := 20.0:
	set(value):
		if _Checks.accepts(self, &"count", value, 0.0, 1000000000.0):
			count = value
## The count that it recovers to.
@export_range(0.0, 1000.0, 1.0, "or_greater") var capacity := 20.0:
	set(value):
		if _Checks.accepts(self, &"capacity", value, 0.0, 1000000000.0):
			capacity = value
## In this time it makes up half of what it lacks. At 0 it never recovers.
@export_range(0.0, 3600.0, 1.0, "or_greater", "suffix:s") var recovery_time := 600.0:
	set(value):
		if _Checks.accepts(self, &"recovery_time", value):
			recovery_time = value
## The share of the count that is doing each thing. The shares need not add up to 1.
@export var activities: Dictionary[StringName, float] = {}

@export_group("Migration")
## Members move between this region and each of these, toward the emptier. One side naming the
## other is enough.
@export_custom(PROPERTY_HINT_TYPE_STRING, _REGIONS) var neighbours: Array[Node3D] = []
## In this time the difference in how full they are halves. At 0 nobody moves.
@export_range(0.0, 3600.0, 1.0, "or_greater", "suffix:s") var migration_time := 300.0:
	set(value):
		if _Checks.accepts(self, &"migration_time", value):
			migration_time = value

@export_group("Appearing")
## What a member appears as: an [NPCEntity], or a body with one. If empty, it is only a number.
@export var npc_scene: PackedScene
## The share of the region within this of a viewer is the share of the count that appears.
@export_range(0.0, 300.0, 0.5, "or_greater", "suffix:m") var appear_distance := 60.0:
	set(value):
		if _Checks.accepts(self, &"appear_distance", value):
			appear_distance = value
## How many may be NPCs at once.
@export_range(0, 256, 1, "or_greater") var most_present := 32:
	set(value):
		if _Checks.accepts(self, &"most_present", value):
			most_present = value
## The layers of the navmesh that they appear on.
@export_flags_3d_navigation var navigation_layers := 1

var _presence := _PopulationSpawner.new(self)
var _preview: _BoxPreview


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.ambient.set_member(self, &"populations", what == NOTIFICATION_ENTER_TREE)
	elif what == NOTIFICATION_ENTER_TREE and Engine.is_editor_hint() and _preview == null:
		_preview = _BoxPreview.new(self, Color(0.5, 0.9, 0.5))
		_preview.resize(size)
	elif what == NOTIFICATION_READY and _Core.current:
		_Checks.repeat_warnings(self)


func _get_configuration_warnings() -> PackedStringArray:
	var found := PackedStringArray()
	if not neighbours.all(_is_other_region):
		found.append("An element of Neighbours is no other DaisyPopulation. Choose one.")
	if activities and (activities.values().min() < 0.0 or _shares().is_empty()):
		found.append("The shares of Activities must be from 0 up, and not all 0.")
	if npc_scene and minf(size.x, size.z) < 1.0:
		found.append("Nobody can appear in so small a box. Raise its Size.")
	return found


## How many of the count are doing that.
func get_activity_count(activity: StringName) -> float:
	if not activities.has(activity):
		var known := activities.keys()
		push_error("Daisy: %s has no activity %s. Use one of %s." % [name, activity, known])
	return count * _shares().get(activity, 0.0)


## Its living members that are NPCs at present.
func get_members() -> Array[NPCEntity]:
	var found: Array[NPCEntity] = []
	for each: _PopulationSpawner.Presence in _presence.living():
		if is_instance_valid(each.npc) and not each.npc.is_dead:
			found.append(each.npc)
	return found


## Lets that much time pass for the count, as when the player sleeps.
func pass_time(seconds: float) -> void:
	if not (seconds >= 0.0 and seconds < INF):
		push_error("Daisy: the time to pass for %s must be from 0 up, not %s." % [name, seconds])
		return
	if recovery_time > 0.0 and count < capacity:
		count = lerpf(capacity, count, pow(0.5, seconds / recovery_time))
	for other: DaisyPopulation in (
		neighbours.filter(_is_other_region) if migration_time > 0.0 else []
	):
		if capacity + other.capacity > 0.0:
			var even := (count + other.count) * capacity / (capacity + other.capacity)
			var is_mutual := self in other.neighbours and other.migration_time > 0.0
			var kept := pow(0.5, seconds / migration_time / (2.0 if is_mutual else 1.0))
			var arriving := clampf((even - count) * (1.0 - kept), -count, other.count)
			count += arriving
			other.count -= arriving


func _is_other_region(node: Variant) -> bool:
	return is_instance_valid(node) and node is DaisyPopulation and node != self


func _shares() -> Dictionary[StringName, float]:
	var shares: Dictionary[StringName, float] = {}
	var total := 0.0
	for activity in activities:
		if activities[activity] > 0.0:
			shares[activity] = activities[activity]
			total += activities[activity]
	for activity in shares:
		shares[activity] /= total
	return shares
