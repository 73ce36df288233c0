extends Node3D
## A game that was written against 0.1.0, with a fight, villagers, scripts and a behaviour file.
## The saves and recordings beside it were made from it, so it must never be edited.

signal saved(facts)
signal loaded(error, facts)
signal ended(facts)

const HERE := "res://tests/released/"
const RIFLE := preload("res://addons/daisy/weapons/rifle.tres")
const GRENADE := preload("res://addons/daisy/weapons/grenade.tres")

@export var save_to := ""
@export var load_from := ""
## A recording that begins in the middle of the fight.
@export var record_to := ""
@export var lasts := 12.0

var npcs := {}
var healths := {}
var world := DaisyWorld.new()
var table := DaisySmartObject.new()
var job := DaisyJob.new()
var keepers


func _ready():
	world.time_of_day = 9.0
	world.day_length = 240.0
	put(world, "World", self)
	var region = put(DaisyNavRegion.new(), "Level", self)
	box("Ground", Vector3(0, -0.5, 0), Vector3(200, 1, 40), region)
	box("Crate", Vector3(-76, 0.6, 3), Vector3(2, 1.2, 1), region)
	build_fight()
	build_village()
	build_scripts()
	play()


func build_fight():
	for side in [[&"red", -8.0], [&"blue", 8.0]]:
		var squad = commander(side[0].capitalize() + "s", DaisyCommander.Role.SOLDIER)
		for index in 2:
			var title = "%s%d" % [side[0].capitalize(), index + 1]
			var soldier = npc(title, Vector3(-80 + 4 * index, 0, side[1]), squad, side[0])
			soldier.rotation.y = PI if side[1] < 0 else 0.0
			soldier.weapons = [RIFLE, GRENADE] as Array[DaisyWeapon]
			healths[title] = put(DaisyHealth.new(), "Health", soldier)
			healths[title].max_points = 2000.0
			healths[title].points = 2000.0


func build_village():
	var folk = commander("Folk", DaisyCommander.Role.VILLAGER)
	for index in 3:
		var villager = npc("Villager%d" % (index + 1), Vector3(3 * index, 0, 0), folk, &"folk")
		put(DaisyVillager.new(), "Soul", villager)
	table.stock = 9
	table.position = Vector3(0, 0, 5)
	put(table, "Table", self)
	var field = DaisySmartObject.new()
	field.satisfies.assign({&"work": 1.0})
	field.slots = 3
	field.position = Vector3(8, 0, -6)
	put(field, "Field", self)
	job.hours = 1.0
	job.position = Vector3(9, 0, 3)
	put(job, "Fence", self)


func build_scripts():
	keepers = commander("Keepers", DaisyCommander.Role.NONE)
	keepers.python_script = HERE + "keepers.py"
	keepers.behaviour_file = HERE + "keepers.yaml"
	npc("Keeper", Vector3(70, 0, 0), keepers, &"folk").python_script = HERE + "limping.py"
	var thief = DaisyTarget.new()
	thief.position = Vector3(70, 0, -7)
	put(thief, "Thief", self)


func play():
	if load_from:
		var error = await Daisy.load_state(FileAccess.get_file_as_bytes(load_from))
		loaded.emit(error, facts())
	else:
		await seconds(1)
		npcs.Villager1.get_node("Soul").set_need(&"hunger", 0.9)
		keepers.send_event(&"bell")
		keepers.blackboard.set_value(&"stores", {"grain": [1, 2.5, Vector3.UP], "by": table})
		await seconds(3)
		if record_to:
			Daisy.start_recording(record_to)
		await seconds(2)
		var bytes = await Daisy.save_state()
		if save_to:
			FileAccess.open(save_to, FileAccess.WRITE).store_buffer(bytes)
		saved.emit(facts())
	await seconds(lasts - 6)
	keepers.send_event(&"bell")
	await seconds(0.5)
	ended.emit(facts())
	get_tree().quit()


## What a game can read of the state that a save holds.
func facts():
	var found = {"hours": world.hours, "stock": table.stock, "progress": job.progress, "npcs": {}}
	found.stores = keepers.blackboard.get_value(&"stores")
	for title in npcs:
		var each = npcs[title]
		found.npcs[title] = {
			"position": each.global_position,
			"activity": each.activity,
			"order": each.current_order.kind if each.current_order else &"",
			"awareness": each.awareness,
			"knows": each.get_knowledge().map(func(entry): return entry.sense),
			"ammo": each.get_ammo() if each.weapons else 0,
			"points": healths[title].points if healths.has(title) else 0.0,
			"hunger": each.get_node("Soul").get_need(&"hunger") if each.has_node("Soul") else 0.0
		}
	return found


func put(node, title, parent):
	node.name = title
	parent.add_child(node)
	return node


func box(title, at, size, parent):
	var body = StaticBody3D.new()
	var collider = CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = size
	body.add_child(collider)
	body.position = at
	put(body, title, parent)


func commander(title, role):
	var made = DaisyCommander.new()
	made.role = role
	return put(made, title, self)


func npc(title, at, chief, faction):
	npcs[title] = NPCEntity.new()
	npcs[title].position = at
	npcs[title].faction = faction
	return put(npcs[title], title, chief)


func seconds(time):
	for _tick in roundi(time * 60):
		await get_tree().physics_frame
