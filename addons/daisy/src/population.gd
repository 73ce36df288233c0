@tool
@icon("../icons/population.svg")
class_name DaisyPopulation
extends Node3D
## The creatures of one region, simulated as a count. Those near a viewer (the current camera or a
## [DaisyViewer]) are spawned as NPCs, out of view.
##
## The region is a box around this node's origin, which must be on the navmesh. Put the node below a
## [DaisyCommander] to give the NPCs a behaviour.

@warning_ignore_start("unused_signal")  # its parts emit them

## Emitted when a member has been spawned as [param npc]. [param activity] is one of
## [member activities], and is also on the NPC's blackboard under the key [code]activity[/code].
signal appeared(npc: NPCEntity, activity: StringName)
## Emitted just before a spawned NPC, alive or dead, is freed. A living one stays in [member count].
signal vanishing(npc: NPCEntity)

const _BoxPreview := preload("../editor/box_preview.gd")
const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _PopulationSpawner := preload("internal/crowds/population_spawner.gd")
const _ShownWarnings := preload("internal/setup/shown_warnings.gd")
## The type hint of [member neighbours]: TYPE_OBJECT and PROPERTY_HINT_NODE_TYPE. An array typed as
## DaisyPopulation would keep this script from being freed at exit.
const _REGIONS := "24/34:DaisyPopulation"

## Size in metres of the box, centred on this node, in which the population lives.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector3(60, 4, 60):
	set(value):
		if value.is_finite():
			size = value.abs()
			if _preview:
				_preview.resize(size)
		else:
			push_error("Daisy: size of %s must be finite, not %s." % [name, value])
## Number of creatures that live in the region, including those that are spawned as NPCs. Each death
## subtracts one. The game may change the count at any time.
@export_range(0.0, 1000.0, 1.0, "or_greater") var count := 20.0:
	set(value):
		if _Checks.accepts(self, &"count", value, 0.0, 1000000000.0):
			count = value
## The number of creatures toward which [member count] recovers.
@export_range(0.0, 1000.0, 1.0, "or_greater") var capacity := 20.0:
	set(value):
		if _Checks.accepts(self, &"capacity", value, 0.0, 1000000000.0):
			capacity = value
## Seconds in which [member count] regains half of what it lacks of [member capacity]. With 0 the
## population never recovers.
@export_range(0.0, 3600.0, 1.0, "or_greater", "suffix:s") var recovery_time := 600.0:
	set(value):
		if _Checks.accepts(self, &"recovery_time", value):
			recovery_time = value
## Maps the name of each activity, such as grazing, to the share of the population that does it. The
## shares need not add up to 1. Each spawned NPC gets an activity on its blackboard.
@export var activities: Dictionary[StringName, float] = {}

@export_group("Migration")
## Other [DaisyPopulation]s with which this one exchanges members. Members migrate toward the one
## that is emptier for its [member capacity]. It is enough that one of the two lists the other.
@export_custom(PROPERTY_HINT_TYPE_STRING, _REGIONS) var neighbours: Array[Node3D] = []
## Seconds in which migration halves the difference in fullness between this population and each of
## its [member neighbours]. With 0, this population causes no migration.
@export_range(0.0, 3600.0, 1.0, "or_greater", "suffix:s") var migration_time := 300.0:
	set(value):
		if _Checks.accepts(self, &"migration_time", value):
			migration_time = value

@export_group("Appearing")
## The scene that is spawned for a member: an [NPCEntity], or a body that has one. If empty, the
## population is only a count.
@export var npc_scene: PackedScene
## Members are spawned within this many metres of a viewer (the current camera or a [DaisyViewer]).
## The share of [member count] that is spawned equals the share of the region that lies so near.
@export_range(0.0, 300.0, 0.5, "or_greater", "suffix:m") var appear_distance := 60.0:
	set(value):
		if _Checks.accepts(self, &"appear_distance", value):
			appear_distance = value
## Maximum number of living members that are spawned as NPCs at once.
@export_range(0, 256, 1, "or_greater") var most_present := 32:
	set(value):
		if _Checks.accepts(self, &"most_present", value):
			most_present = value
## The navigation layers on which members may be spawned.
@export_flags_3d_navigation var navigation_layers := 1

var _population_spawner := _PopulationSpawner.new(self)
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
	return found + _ShownWarnings.of(self)


## Returns how many of [member count] are doing [param activity], which is a key of
## [member activities].
func get_activity_count(activity: StringName) -> float:
	if not activities.has(activity):
		var known := activities.keys()
		push_error("Daisy: %s has no activity %s. Use one of %s." % [name, activity, known])
	return count * _shares().get(activity, 0.0)


## Returns the living members that are spawned as NPCs at present.
func get_members() -> Array[NPCEntity]:
	var found: Array[NPCEntity] = []
	for each: _PopulationSpawner.Presence in _population_spawner.living():
		if is_instance_valid(each.npc) and not each.npc.is_dead:
			found.append(each.npc)
	return found


## Applies [param seconds] of recovery and migration to [member count] at once, as when the player
## sleeps.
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
