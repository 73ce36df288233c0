@tool
@icon("../icons/phase.svg")
class_name DaisyPhase
extends "internal/combat/triggered_node.gd"
## A stage of a fight that changes the NPCs of the parent [DaisyWave], such as a boss's second form.
##
## A wave's phases begin in tree order, each when one of its [DaisyTrigger] children is met. The
## phase's node name is then written to the NPCs' blackboards under the key [code]phase[/code].

## Emitted when the phase begins.
signal started

const _Checks := preload("internal/runtime/checks.gd")
const _ShownWarnings := preload("internal/setup/shown_warnings.gd")

## The weapons that the wave's NPCs get when the phase begins. If empty, they keep their weapons.
@export var weapons: Array[DaisyWeapon] = []
## The profile, with speeds and senses, that the wave's NPCs get when the phase begins. If empty,
## they keep their profile.
@export var profile: DaisyProfile
## Name of an event that is sent when the phase begins, to the behaviours of the wave's NPCs and to
## the triggers of the [DaisyEncounter]. If empty, no event is sent.
@export var event := &""


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and not Engine.is_editor_hint():
		_Checks.repeat_warnings(self)


func _get_configuration_warnings() -> PackedStringArray:
	if _is_under_wave():
		return _ShownWarnings.of(self)
	return ["It changes nobody. Put it right under a DaisyWave."]


## Begins the phase now, without waiting for its triggers.
func start() -> void:
	var encounter := _find_encounter()
	if _has_begun or encounter == null or not _is_under_wave():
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


func _is_under_wave() -> bool:
	return get_parent() != null and get_parent().has_method(&"_phases")


func _apply(npc: NPCEntity) -> void:
	npc.blackboard.set_value(&"phase", String(name))
	if weapons:
		npc.weapons = weapons
	if profile:
		npc.profile = profile
