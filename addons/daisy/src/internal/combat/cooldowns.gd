extends RefCounted
## Has an NPC's weapons sent to its behaviour when they change, and again when one is nearly ready.

const NpcRecord := preload("../runtime/npc_record.gd")
const Roster := preload("../runtime/roster.gd")

const Arm := NpcRecord.Loadout.Arm

var _roster: Roster
var _cooling: Dictionary[Arm, NpcRecord] = {}


func _init(roster: Roster) -> void:
	_roster = roster


## Call this when the NPC's weapons, ammunition or cooldowns have changed.
func note(record: NpcRecord) -> void:
	if record.row < 0:
		return
	if record.script_state:
		_roster.reassign(record)
	for arm: Arm in record.loadout.arms if record.loadout else []:
		if not arm.is_nearly_ready(record.own_time(_roster.now)):
			_cooling[arm] = record


func update() -> void:
	for arm: Arm in _cooling.keys():
		var record := _cooling[arm]
		if record.row < 0 or arm.is_nearly_ready(record.own_time(_roster.now)):
			_cooling.erase(arm)
			note(record)
