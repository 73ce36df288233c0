extends "hamlet.gd"
## A game that was written against 0.1.0: a constable follows a thief, and fires to stun.
## A save was made from it, so it must never be edited.

signal hit(is_lethal)

var thief := DaisyTarget.new()


func _ready():
	box("Ground", Vector3(0, -0.5, 0), Vector3(60, 1, 60), put(DaisyNavRegion.new(), "Level", self))
	var police = commander("Police", DaisyCommander.Role.NONE)
	police.behaviour_file = HERE + "arrest.yaml"
	var constable = npc("Constable", Vector3.ZERO, police, &"police")
	constable.weapons = [RIFLE] as Array[DaisyWeapon]
	constable.attack_hit.connect(func(attack): hit.emit(attack.is_lethal))
	thief.position = Vector3(0, 0, -10)
	put(thief, "Thief", self)
	if load_from:
		loaded.emit(await Daisy.load_state(FileAccess.get_file_as_bytes(load_from)), {})
	else:
		await constable.attack_struck
		var bytes = await Daisy.save_state()
		FileAccess.open(save_to, FileAccess.WRITE).store_buffer(bytes)
	for _tick in 900:
		thief.position.x += 0.02
		await get_tree().physics_frame
	get_tree().quit()
