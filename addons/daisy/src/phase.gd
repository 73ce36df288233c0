@tool
@icon("../icons/phase.svg")
class_name DaisyPhase
extends "internal/combat/triggered_node.gd"
## A change in the NPCs of the [DaisyWave] above it, such as a boss's second wind.
##
## Phases begin in order, each when a [DaisyTrigger] below it is met. The NPCs' blackboards then
## have its name as [code]phase[/code].

## It has begun.
signal started

const _Checks := preload("internal/runtime/checks.gd")

## What they fight with from now on. If empty, they keep theirs.
@export var weapons: Array[DaisyWeapon] = []
## Their speeds and senses from now on. If empty, they keep theirs.
@export var profile: DaisyProfile
## Sent to them, for their behaviour, and to the encounter, for its triggers.
@export var event := &""


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and not Engine.is_editor_hint():
		_Checks.repeat_warnings(self)


func _get_configuration_warnings() -> PackedStringArray:
	if get_parent() and get_parent().has_method(&"_phases"):
		return []
	return ["It changes nobody. Put it right under a DaisyWave."]


## Begins it now, whatever its triggers say.
func start() -> void:
	var encounter := _find_encounter()
	if _has_begun or encounter == null or _get_configuration_warnings():
		return
	_has_begun = true
	for npc: NPCEntity in get_parent().get_living():
		_apply(npc)
		if event:
			npc.send_event(event)
	if event:
		encounter.send_event(event)
	started.emit()
	encounter.phase_started.emit(self)


func _apply(npc: NPCEntity) -> void:
	npc.blackboard.set_value(&"phase", String(name))
	if weapons:
		npc.weapons = weapons
	if profile:
		npc.profile = profile
