@tool
@icon("../icons/trigger.svg")
class_name DaisyTrigger
extends Node3D
## A condition that starts the parent node, which is a [DaisyEncounter], [DaisyWave] or
## [DaisyPhase].
##
## If the parent has several triggers, the first to be met starts it.

## Emitted when this trigger's condition is met, just before its parent starts.
@warning_ignore("unused_signal")  # the parent emits it
signal fired

## The conditions that a trigger can wait for.
enum Kind {
	## The trigger is met when a living player is within [member radius] of this node.
	PROXIMITY,
	## The trigger is met once the encounter has been sent [member event].
	EVENT,
	## The trigger is met once [member kills] of the encounter's NPCs are dead or freed.
	KILLS,
	## The trigger is met once its parent has waited for [member seconds].
	TIMER,
	## The trigger is met when the apparent health of [member subject] is at most [member health].
	HEALTH,
}

const _Checks := preload("internal/runtime/checks.gd")
const _NodeKinds := preload("internal/setup/node_kinds.gd")
const _ShownWarnings := preload("internal/setup/shown_warnings.gd")
const _PARENTS: Array[StringName] = [&"DaisyEncounter", &"DaisyWave", &"DaisyPhase"]
const _KINDS := {
	"radius": Kind.PROXIMITY,
	"event": Kind.EVENT,
	"kills": Kind.KILLS,
	"seconds": Kind.TIMER,
	"health": Kind.HEALTH,
	"subject": Kind.HEALTH
}

## The kind of condition that the trigger waits for.
@export var kind := Kind.PROXIMITY:
	set(value):
		if _Checks.accepts(self, &"kind", value, 0.0, Kind.size() - 1):
			kind = value
			notify_property_list_changed()
			update_gizmos()
			update_configuration_warnings()
## Metres from this node within which a living player meets the trigger. See
## [member DaisyEncounter.player_faction].
@export_range(0.5, 100.0, 0.1, "or_greater", "suffix:m") var radius := 10.0:
	set(value):
		if _Checks.accepts(self, &"radius", value):
			radius = value
			update_gizmos()
## Name of the event that meets the trigger, as sent by [method DaisyEncounter.send_event] or by a
## [DaisyPhase].
@export var event := &"":
	set(value):
		event = value
		update_configuration_warnings()
## Number of the encounter's NPCs that must be dead or freed to meet the trigger, counted since the
## encounter entered the tree.
@export_range(1, 100, 1, "or_greater") var kills := 1:
	set(value):
		if _Checks.accepts(self, &"kills", value):
			kills = value
## Seconds until the trigger is met, counted from when its parent could first have begun.
@export_range(0.0, 300.0, 0.1, "or_greater", "suffix:s") var seconds := 10.0:
	set(value):
		if _Checks.accepts(self, &"seconds", value):
			seconds = value
## The trigger is met when the apparent health of [member subject], from 0 to 1, is at most this
## value.
@export_range(0.0, 1.0, 0.01) var health := 0.5:
	set(value):
		if _Checks.accepts(self, &"health", value, 0.0, 1.0):
			health = value
## The character whose health the trigger watches. If empty, a phase's trigger watches every NPC of
## its wave, and any other trigger watches every NPC of the encounter.
@export var subject: Node3D


func _validate_property(property: Dictionary) -> void:
	if _KINDS.get(property.name, kind) != kind:
		property.usage &= ~PROPERTY_USAGE_EDITOR


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and not Engine.is_editor_hint():
		_Checks.repeat_warnings(self)


func _get_configuration_warnings() -> PackedStringArray:
	if get_parent() == null or _NodeKinds.of(get_parent()) not in _PARENTS:
		return ["It starts nothing. Put it right under a DaisyEncounter, DaisyWave or DaisyPhase."]
	if kind == Kind.EVENT and event.is_empty():
		return ["It waits for no event. Fill in Event."]
	return _ShownWarnings.of(self)
