# Generated from ../phase.gd. Do not edit it: run `python3 run.py generate`.
@tool
@icon("../../icons/2d/phase.svg")
class_name DaisyPhase2D
extends Node2D
## A stage of a fight that changes the NPCs of the parent [DaisyWave2D], such as a boss's second
## form.
##
## A wave's phases begin in tree order, each when one of its [DaisyTrigger2D] children is met. The
## phase's node name is then written to the NPCs' blackboards under the key [code]phase[/code].

## Emitted when the phase begins.
signal started

const _Checks := preload("../internal/runtime/checks.gd")
const _PhaseState := preload("../internal/combat/phase_state.gd")
const _ShownWarnings := preload("../internal/setup/shown_warnings.gd")

## The weapons that the wave's NPCs get when the phase begins. If empty, they keep their weapons.
@export var weapons: Array[DaisyWeapon] = []
## The profile, with speeds and senses, that the wave's NPCs get when the phase begins. If empty,
## they keep their profile.
@export var profile: DaisyProfile
## Name of an event that is sent when the phase begins, to the behaviours of the wave's NPCs and to
## the triggers of the [DaisyEncounter2D]. If empty, no event is sent.
@export var event := &""

## Whether this phase has begun. Read-only.
var has_begun: bool:
	get:
		return _workings.has_begun
	set(_value):
		_Checks.refuse_write(self, "has_begun", "start()")

var _workings := _PhaseState.new(self)


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and not Engine.is_editor_hint():
		_Checks.repeat_warnings(self)


func _get_configuration_warnings() -> PackedStringArray:
	if _workings.is_under_wave():
		return _ShownWarnings.of(self)
	return ["It changes nobody. Put it right under a DaisyWave2D."]


## Begins the phase now, without waiting for its triggers.
func start() -> void:
	_workings.start()
