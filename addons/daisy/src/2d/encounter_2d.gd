# Generated from ../encounter.gd. Do not edit it: run `python3 run.py generate`.
@tool
@icon("../../icons/2d/encounter.svg")
class_name DaisyEncounter2D
extends Node2D
## Directs one fight, which is made of the NPCs and the [DaisyWave2D]s below this node.
##
## The encounter begins when one of its [DaisyTrigger2D] children is met, or at once if it has none.
## Unlike a [DaisyCommander2D], it reads the true state of the world and not what NPCs have
## perceived.

@warning_ignore_start("unused_signal")  # its waves and phases emit some

## Emitted when the encounter begins.
signal started
## Emitted when one of the encounter's [DaisyWave2D]s begins.
signal wave_started(wave: Node2D)
## Emitted when all NPCs of a [DaisyWave2D] have spawned, and are dead or freed.
signal wave_cleared(wave: Node2D)
## Emitted when a [DaisyPhase2D] of one of the encounter's waves begins.
signal phase_started(phase: Node2D)
## Emitted when every wave is cleared and none of the encounter's NPCs is alive. Reinforcement waves
## that have not begun do not count.
signal completed

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")
const _EncounterState := preload("../internal/combat/encounter_state.gd")
const _ShownWarnings := preload("../internal/setup/shown_warnings.gd")

## The difficulty for the NPCs and Commanders below this node. If empty,
## [code]Daisy.difficulty[/code] applies.
@export var difficulty: DaisyDifficulty:
	set(value):
		difficulty = value
		if _Core.current:
			_Core.current.combat.difficulties.is_stale = true
## The faction of the players. The encounter treats each [DaisyTarget2D] of this faction as a
## player, and does not count NPCs of this faction as enemies.
@export var player_faction := &"player"

## Number of the encounter's enemy NPCs that have died or been freed. Read-only.
var kills: int:
	get:
		return _workings.kills
	set(_value):
		_Checks.refuse_write(self, "kills", "die() on its NPCs")
## Number of times that a player has died during the encounter. Reloading the scene or a save does
## not reset the count, but completing the encounter does. Read-only.
var deaths: int:
	get:
		return _Core.current.combat.deaths.get(get_path(), 0) if _Core.current else 0
	set(_value):
		_Checks.refuse_write(self, "deaths", "is_dead of the player's DaisyTarget2D")
## The total [member DaisyTarget2D.apparent_health] that players have lost during the encounter,
## where 1 is one player's whole health. Read-only.
var health_lost: float:
	get:
		return _workings.health_lost
	set(_value):
		_Checks.refuse_write(self, "health_lost", "apparent_health of the player's DaisyTarget2D")
## Whether [signal completed] has been emitted. Read-only.
var is_completed: bool:
	get:
		return _workings.is_completed
	set(_value):
		_Checks.refuse_write(self, "is_completed", "die() on its NPCs")

## Whether this encounter has begun. Read-only.
var has_begun: bool:
	get:
		return _workings.has_begun
	set(_value):
		_Checks.refuse_write(self, "has_begun", "start()")

var _workings := _EncounterState.new(self)


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.combat.set_director(self, what == NOTIFICATION_ENTER_TREE)
		_workings.records.clear()
		if what == NOTIFICATION_ENTER_TREE:
			get_tree().node_added.connect(_workings.on_node_added)
		else:
			get_tree().node_added.disconnect(_workings.on_node_added)


func _get_configuration_warnings() -> PackedStringArray:
	return _ShownWarnings.of(self)


## Begins the encounter now, without waiting for its triggers.
func start() -> void:
	if not _workings.has_begun:
		_workings.has_begun = true
		started.emit()


## Sends a named event to the encounter's [DaisyTrigger2D]s. The event is remembered, so the trigger
## of a later wave is met by an earlier event.
func send_event(event: StringName) -> void:
	_workings.events[event] = true
	if _Core.current:
		_Core.current.named_calls.note_event(event)


## Returns the living NPCs below this node, except those of [member player_faction].
func get_enemies() -> Array[NPCEntity2D]:
	var living: Array[NPCEntity2D] = []
	living.assign(_workings.get_enemies())
	return living


func _save() -> Dictionary:
	return _workings.save()


func _restore_saved_state(saved: Dictionary) -> void:
	_workings.restore_saved_state(saved)
