@icon("../icons/battle.svg")
class_name DaisyBattle
extends Node3D
## Auto-resolves the fight between the NPCs below this node while no viewer (the current camera or a
## [DaisyViewer]) is near.
##
## While the battle is auto-resolved, its NPCs stand still, cost almost nothing, and are only heard.
## When a viewer comes near, the survivors fight on in full simulation.

## Emitted when the battle switches between auto-resolve and full simulation. See
## [member is_distant].
signal distance_changed(is_now_distant: bool)
## Emitted for each attack while the battle is auto-resolved, so that the game can play a sound at
## [param place]. NPCs outside the battle hear the fighting too.
@warning_ignore("unused_signal")
signal heard(place: Vector3, weapon: DaisyWeapon)
## Emitted when no two NPCs that are still standing are hostile to each other. [param winner] is the
## faction with the most survivors, or empty if there are none.
signal settled(winner: StringName)

const _BattleState := preload("internal/combat/battle_state.gd")
const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")

## The battle is fully simulated while a viewer (the current camera or a [DaisyViewer]) is within
## this many metres of any NPC that is still standing. Otherwise it is auto-resolved.
@export_range(10.0, 1000.0, 1.0, "or_greater", "suffix:m") var distance := 120.0:
	set(value):
		if _Checks.accepts(self, &"distance", value):
			distance = value
## Multiplies the speed at which the battle is auto-resolved. With 0, the battle waits until a
## viewer comes near.
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:×") var pace := 1.0:
	set(value):
		if _Checks.accepts(self, &"pace", value, 0.0, 1000.0):
			pace = value

## Whether the battle is being auto-resolved. Always false in a scene with no viewer (the current
## camera or a [DaisyViewer]). Read-only.
var is_distant: bool:
	get:
		return _workings.is_distant
	set(_value):
		_Checks.refuse_write(self, "is_distant", "distance")

var _workings := _BattleState.new(self)


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.combat.set_director(self, what == NOTIFICATION_ENTER_TREE)
		_workings.records.clear()
		_workings.is_distant = false


## Returns, for each faction, how many of the battle's NPCs are alive and conscious.
func get_survivors() -> Dictionary[StringName, int]:
	var counts: Dictionary[StringName, int] = {}
	for record: _Core.NpcRecord in _workings.standing():
		counts[record.node.faction] = counts.get(record.node.faction, 0) + 1
	return counts
