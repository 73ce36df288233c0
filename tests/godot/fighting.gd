extends "deciding.gd"
## The base of the cases about combat.

const SOLDIER := DaisyCommander.Role.SOLDIER
const SIGNALS := [
	&"attack_started",
	&"attack_cancelled",
	&"attack_struck",
	&"attack_hit",
	&"attack_exploded",
	&"reload_started",
	&"activity_changed",
	&"decided"
]


func _init():
	name = "Case"  # which a save knows its nodes by


## Opens one of scenes/combat. [param changes] are values by "node:property".
func stage(title, changes = {}):
	level = load("res://scenes/combat/%s.tscn" % title).instantiate()
	level.name = title
	for path in changes:
		var node = level.get_node(path.get_slice(":", 0))
		if path.begins_with("World:difficulty:"):
			node.difficulty = node.difficulty.duplicate()
		if path.count(":") > 1:
			node.get(path.get_slice(":", 1)).set(path.get_slice(":", 2), changes[path])
		else:
			node.set(path.get_slice(":", 1), changes[path])
	for npc in level.find_children("*", "NPCEntity", true, false):
		follow(npc)
	add_child(level)
	return level


func at(path):
	return level.get_node(path)


func npc_at(path):
	return at(path + "/NPCEntity")


func follow(npc):
	_record_announcements(npc)
	for each in SIGNALS:
		npc.connect(each, func(argument): news.append([npc, each, argument, Daisy.time]))
	return npc


func weapon(title, figures = {}):
	var made = load("res://addons/daisy/weapons/%s.tres" % title).duplicate()
	for figure in figures:
		made.set(figure, figures[figure])
	return made


## A plain NPC with no Commander, which faces -Z.
func armed(weapons, place = Vector3.ZERO, parent = self):
	var npc = follow(guard(place, &"npc", parent))
	npc.weapons = Array(weapons, TYPE_OBJECT, &"Resource", DaisyWeapon)
	return npc


func give_health(character, points = 100):
	var health = DaisyHealth.new()
	health.max_points = points
	character.add_child(health)
	return health


func set_difficulty(figures):
	Daisy.world.difficulty = DaisyDifficulty.new()
	for figure in figures:
		Daisy.world.difficulty.set(figure, figures[figure])


func expect_attack(npc, target, reason = &"", which = &""):
	var order = npc.receive_order(DaisyOrder.attack(target, which))
	await expect_end(order, DaisyOrder.STUCK if reason else DaisyOrder.COMPLETED, reason)


func did(npc, part):
	return said(npc, &"activity_changed").any(func(each): return part in each)


## Waits until the condition holds, and returns the seconds that it took.
func soon(condition, within, what = "it to happen"):
	var began = Daisy.time
	while not condition.call() and Daisy.time - began < within:
		await ticks(1)
	expect(condition.call(), "%s within %s s" % [what, within])
	return Daisy.time - began


func doing(npc, part, within = 15):
	return await soon(func(): return part in npc.activity, within, part)


## Whether something solid lies between a height above one place and a muzzle at another.
func is_hidden(feet, height, from):
	var ray = PhysicsRayQueryParameters3D.create(
		feet + Vector3.UP * height, from + Vector3.UP * 1.4, 1
	)
	return get_world_3d().direct_space_state.intersect_ray(ray).get("collider") is StaticBody3D
