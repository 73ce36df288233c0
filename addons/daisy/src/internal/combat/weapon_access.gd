extends RefCounted
## The operations on a loadout that NPCEntity's weapon methods need.

const Core := preload("../runtime/core.gd")
const Loadout := preload("loadout.gd")
const NpcRecord := preload("../runtime/npc_record.gd")


static func equip(record: NpcRecord, weapons: Array[DaisyWeapon]) -> void:
	if Core.current == null or (weapons.is_empty() and record.loadout == null):
		return
	record.get_loadout().equip(weapons)
	Core.current.combat.watch(weapons)
	Core.current.combat.cooldowns.note(record)


## Returns the NPC's weapon of that name or type, or null with an error.
static func arm_of(record: NpcRecord, which: StringName) -> Loadout.Arm:
	var arm := record.loadout.find(which) if record.loadout else null
	if arm == null:
		var fix := "Its Weapons are %s." % [record.node.weapons]
		push_error("Daisy: %s has no weapon '%s'. %s" % [record.get_title(), which, fix])
	return arm


static func add_ammo(record: NpcRecord, rounds: int, which: StringName) -> void:
	var arm := arm_of(record, which)
	if arm and arm.spare >= 0:
		arm.spare = maxi(arm.spare + rounds, 0)
		Core.current.combat.cooldowns.note(record)
