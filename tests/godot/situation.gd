extends "case.gd"
## The base of the cases that play a scene of scenes/movement as it was set up in the inspector.

## How each NPC's moves ended, by name: "done" or the reason.
var endings := {}
## Where each NPC was on every tick, by name.
var tracks := {}
var npcs := {}
var repaths := 0


func _physics_process(_delta):
	for each in npcs:
		if is_instance_valid(npcs[each]):
			tracks[each].append(npcs[each].global_position)


## Opens the scene, with its soldiers swapped for the kind of body that this run is for.
func stage(scene):
	level = load("res://scenes/movement/%s.tscn" % scene).instantiate()
	for child in level.get_children():
		if child.scene_file_path.ends_with("soldier.tscn") and body_kind != "character":
			_swap(child)
	for npc in level.find_children("*", "NPCEntity", true, false):
		var title = String(body_of(npc).name)
		npcs[title] = npc
		endings[title] = []
		tracks[title] = []
		npc.order_completed.connect(_on_ended.bind(&"done", title))
		npc.order_stuck.connect(_on_ended.bind(title))
		npc.order_repathed.connect(func(_order): repaths += 1)
	add_child(level)


## Waits until nobody has an order, and returns how long that took.
func play_out():
	var began = now()
	await ticks(2)
	while npcs.values().any(func(npc): return npc.current_order != null):
		await ticks(1)
	await ticks(1)
	return now() - began


func expect_all_done():
	for each in endings:
		expect(endings[each] == ["done"], "%s done, not %s" % [each, endings[each]])


func expect_at(title, place):
	var offset = npcs[title].global_position - level.get_node(place).global_position
	expect(Vector2(offset.x, offset.z).length() <= 0.5 and absf(offset.y) < 0.1, [title, offset])


func walked(title):
	var metres = 0.0
	for index in range(1, tracks[title].size()):
		metres += across(tracks[title][index - 1], tracks[title][index])
	return metres


## The lowest and highest of each coordinate.
func extent(title):
	var box = AABB(tracks[title][0], Vector3.ZERO)
	for point in tracks[title]:
		box = box.expand(point)
	return box


func nearest_to(title, place):
	return tracks[title].map(func(point): return across(point, place)).min()


## The least distance between any two NPCs, on every third tick.
func meetings():
	var found = []
	var all = tracks.values()
	for tick in range(0, all[0].size(), 3):
		var least = INF
		for one in all.size():
			for other in one:
				least = minf(least, across(all[one][tick], all[other][tick]))
		found.append(least)
	return found


func _swap(soldier):
	var villager = load("res://scenes/parts/villager.tscn").instantiate()
	villager.transform = soldier.transform
	villager.profile.avoidance = body_kind == "steered"
	for node in [level] + level.get_children():
		if "npc" in node and node.npc == soldier.get_node("NPCEntity"):
			node.npc = villager
	var title = soldier.name
	soldier.free()
	villager.name = title
	level.add_child(villager)


func _on_ended(order, reason, title):
	if order.kind != &"wait":
		endings[title].append(String(reason))
