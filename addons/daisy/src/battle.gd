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

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _DistantBattles := preload("internal/combat/distant_battles.gd")

const _ROUND := 0.5  # seconds
const _HYSTERESIS := 1.1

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
		return _is_distant
	set(_value):
		_Checks.refuse_write(self, "is_distant", "distance")

var _is_distant := false
var _has_hostile_sides := false
var _records: Dictionary[_Core.NpcRecord, bool] = {}
var _until_round := 0.0


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.combat.set_director(self, what == NOTIFICATION_ENTER_TREE)
		_records.clear()
		_is_distant = false


## Returns, for each faction, how many of the battle's NPCs are alive and conscious.
func get_survivors() -> Dictionary[StringName, int]:
	var counts: Dictionary[StringName, int] = {}
	for record: _Core.NpcRecord in _standing():
		counts[record.node.faction] = counts.get(record.node.faction, 0) + 1
	return counts


func _enlist(member: _Core.Member) -> void:
	if member is _Core.NpcRecord:
		_records[member as _Core.NpcRecord] = true


func _standing() -> Array:
	return _records.keys().filter(
		func(record: _Core.NpcRecord) -> bool: return record.mover and not record.is_down()
	)


func _advance(delta: float) -> void:
	_until_round -= delta
	if _until_round > 0.0:
		return
	_until_round += _ROUND
	var standing := _standing()
	var had_hostile_sides := _has_hostile_sides
	_has_hostile_sides = _has_foes(standing)
	_set_distant(_has_hostile_sides and _is_far(standing))
	if _is_distant and _Core.current.tiers.frozen_from == _Core.Tiers.NOBODY_FROZEN:
		_Core.current.use(_DistantBattles).fight(self, _ROUND * pace)
	elif had_hostile_sides and not _has_hostile_sides:
		var counts := get_survivors()
		settled.emit(counts.find_key(counts.values().max()) if counts else &"")


func _has_foes(standing: Array) -> bool:
	var sides := {}
	for record: _Core.NpcRecord in standing:
		sides[record.node.faction] = true
	var world: DaisyWorld = _Core.current.senses.scenery.world
	for faction: StringName in sides:
		for other: StringName in sides:
			if world.get_relation(faction, other) == DaisyRelation.HOSTILE:
				return true
	return false


func _is_far(standing: Array) -> bool:
	var viewers: _Core.Tiers.Viewers = _Core.current.tiers.viewers
	var reach := distance * (1.0 if _is_distant else _HYSTERESIS)
	for record: _Core.NpcRecord in standing:
		if viewers.distance_to(record.node.global_position) <= reach:
			return false
	return not viewers.positions.is_empty()


func _set_distant(value: bool) -> void:
	for record: _Core.NpcRecord in _records.keys():
		if record.row < 0 or not is_ancestor_of(record.node):
			_records.erase(record)
		elif record.is_abstract != value:
			record.is_abstract = value
			_Core.current.refresh(record)
	if value != _is_distant:
		_is_distant = value
		distance_changed.emit(value)
