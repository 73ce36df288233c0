extends "case.gd"
## The base of the cases about the senses. Guards are plain nodes that face -Z, and need no floor.

## What the guards have emitted: [npc, signal name, argument, time].
var news := []


func guard(at = Vector3.ZERO, faction = &"npc", parent = self):
	var npc = NPCEntity.new()
	npc.profile.avoidance = false
	npc.position = at
	npc.faction = faction
	parent.add_child(npc)
	for each in [&"noticed", &"lost_sight", &"forgot", &"reported", &"awareness_changed"]:
		npc.connect(each, func(argument): news.append([npc, each, argument, Daisy.time]))
	return npc


## A CharacterBody3D on layer 1, with a DaisyTarget as its `target`.
func intruder(at):
	var body = load("res://scenes/parts/intruder.tscn").instantiate()
	body.position = at
	add_child(body, true)
	return body


func zone(at, size, preset):
	var box = DaisyZone.new()
	box.position = at
	box.size = size
	box.preset = preset
	add_child(box)
	return box


func squad():
	var commander = DaisyCommander.new()
	add_child(commander)
	return commander


## The arguments of one of a guard's signals so far.
func said(npc, what = &"noticed"):
	return _of(npc, what).map(func(each): return each[2])


func times(npc, what = &"noticed"):
	return _of(npc, what).map(func(each): return each[3])


## Seconds from now until the guard has emitted that signal `count` times in all. INF after 40 s.
func until(npc, what = &"noticed", count = 1):
	var began = Daisy.time
	while said(npc, what).size() < count:
		if Daisy.time - began > 40:
			return INF
		await ticks(1)
	return times(npc, what)[count - 1] - began


func expect_near(actual, wanted, within):
	expect_between(actual, wanted - within, wanted + within)


func _of(npc, what):
	return news.filter(func(each): return is_same(each[0], npc) and each[1] == what)
