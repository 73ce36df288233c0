@tool
@icon("../../icons/smart_object.svg")
class_name DaisySmartObject
extends Node3D
## Something that villagers use: a bed, a table, a workbench.
##
## The object tells villagers which needs it satisfies. Each villager reserves one of its slots, a
## place to stand, before setting off.

## Emitted when a villager has arrived at its slot and begins to use this object.
signal use_started(npc: NPCEntity)
## Emitted when a villager stops using this object.
signal use_ended(npc: NPCEntity)

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")
const _ObjectSlots := preload("../internal/kits/object_slots.gd")

## How much of [code]hunger[/code], [code]rest[/code] or [code]company[/code] an hour at this object
## relieves, where 1 is the whole need. For a workplace, add any amount above 0 under the key
## [code]work[/code], or under the [member DaisyVillager.trade] of those who work there.
@export var satisfies: Dictionary[StringName, float] = {&"hunger": 2.0}:
	set(value):
		satisfies = value
		_workings.note_change()
		update_configuration_warnings()
## Number of villagers that can use this object at once. If it has [Marker3D]s as children, each of
## those is a slot, and this number and [member radius] are ignored.
@export_range(1, 50, 1, "or_greater") var slots := 1:
	set(value):
		if _Checks.accepts(self, &"slots", value, 1.0):
			slots = value
			_workings.note_change()
## Radius in metres of the circle around the object's origin on which its slots lie.
@export_range(0.0, 10.0, 0.05, "or_greater", "suffix:m") var radius := 1.0:
	set(value):
		if _Checks.accepts(self, &"radius", value):
			radius = value
			update_gizmos()
## Number of uses that are left, such as portions of food. At -1 the object never runs out.
@export_range(-1, 1000, 1, "or_greater") var stock := -1:
	set(value):
		if _Checks.accepts(self, &"stock", value, -1.0):
			stock = value
			_workings.note_change()
## The only villager that may use this object. That villager prefers it to any shared object.
## If this is empty, any villager may use it.
@export var belongs_to: Node3D:
	set(value):
		belongs_to = value
		_workings.note_change()
## Whether villagers may use this object. Switching it off sends its present users away.
@export var enabled := true:
	set(value):
		enabled = value
		_workings.note_change()
		if not value:
			_workings.evict()

var _workings := _ObjectSlots.new(self)


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.kits.set_member(self, &"objects", what == NOTIFICATION_ENTER_TREE)
		_workings.note_change()
	if what == NOTIFICATION_EXIT_TREE:
		_workings.evict()
	elif what == NOTIFICATION_READY and not Engine.is_editor_hint():
		_Checks.repeat_warnings(self)


func _get_configuration_warnings() -> PackedStringArray:
	if satisfies.values().any(func(amount: float) -> bool: return amount > 0.0):
		return []
	return ["Nobody will use it. Give Satisfies an entry above 0, such as hunger: 2."]


## Returns the slot number of each villager that has reserved one, whether or not it has arrived.
func get_reservations() -> Dictionary[NPCEntity, int]:
	var found: Dictionary[NPCEntity, int] = {}
	for record in _workings.guests:
		found[record.node as NPCEntity] = _workings.guests[record]
	return found


func _save() -> Array:
	return _workings.save()


func _restore_saved_state(saved: Array) -> void:
	_workings.restore_saved_state(saved)
