@tool
@icon("../icons/trigger.svg")
class_name DaisyTrigger
extends Node3D
## Holds its parent back until something happens: a [DaisyEncounter], [DaisyWave] or [DaisyPhase].
##
## With several, the first to be met starts it.

## It has started its parent.
@warning_ignore("unused_signal")  # the parent emits it
signal fired

enum Kind {
	PROXIMITY,  ## A player is within [member radius] of this node.
	EVENT,  ## The encounter has been sent [member event].
	KILLS,  ## That many of the encounter's NPCs are dead.
	TIMER,  ## Its parent has waited for [member seconds].
	HEALTH,  ## The apparent health of [member subject] is at most [member health].
}

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _TriggeredNode := preload("internal/combat/triggered_node.gd")
const _KINDS := {
	"radius": Kind.PROXIMITY,
	"event": Kind.EVENT,
	"kills": Kind.KILLS,
	"seconds": Kind.TIMER,
	"health": Kind.HEALTH,
	"subject": Kind.HEALTH
}

## What it waits for.
@export var kind := Kind.PROXIMITY:
	set(value):
		if _Checks.accepts(self, &"kind", value, 0.0, Kind.size() - 1):
			kind = value
			notify_property_list_changed()
			update_gizmos()
			update_configuration_warnings()
## How near a living player has to come.
@export_range(0.5, 100.0, 0.1, "or_greater", "suffix:m") var radius := 10.0:
	set(value):
		if _Checks.accepts(self, &"radius", value):
			radius = value
			update_gizmos()
## As given to [method DaisyEncounter.send_event].
@export var event := &"":
	set(value):
		event = value
		update_configuration_warnings()
## Since the encounter entered the tree.
@export_range(1, 100, 1, "or_greater") var kills := 1:
	set(value):
		if _Checks.accepts(self, &"kills", value):
			kills = value
## From when its parent could first have begun.
@export_range(0.0, 300.0, 0.1, "or_greater", "suffix:s") var seconds := 10.0:
	set(value):
		if _Checks.accepts(self, &"seconds", value):
			seconds = value
## The share that is left.
@export_range(0.0, 1.0, 0.01) var health := 0.5:
	set(value):
		if _Checks.accepts(self, &"health", value, 0.0, 1.0):
			health = value
## A character. If empty: for a phase, any NPC of its wave; otherwise, any of the encounter's.
@export var subject: Node3D


func _validate_property(property: Dictionary) -> void:
	if _KINDS.get(property.name, kind) != kind:
		property.usage &= ~PROPERTY_USAGE_EDITOR


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and not Engine.is_editor_hint():
		_Checks.repeat_warnings(self)


func _get_configuration_warnings() -> PackedStringArray:
	if get_parent() is not _TriggeredNode:
		return ["It starts nothing. Put it right under a DaisyEncounter, DaisyWave or DaisyPhase."]
	if kind == Kind.EVENT and event.is_empty():
		return ["It waits for no event. Fill in Event."]
	return []


func _is_met(waited: float, encounter: Node3D, npcs: Array) -> bool:
	match kind:
		Kind.PROXIMITY:
			return _Core.current.combat.players_near(self, radius).any(encounter._is_player)
		Kind.EVENT:
			return event in encounter._events
		Kind.KILLS:
			return encounter.kills >= kills
		Kind.TIMER:
			return waited >= seconds
	if is_instance_valid(subject):
		var member: _Core.Member = _Core.current.senses.bodies.member_of(subject)
		npcs = [member.node] if member else []
	return npcs.any(func(each: Node3D) -> bool: return each.apparent_health <= health)
