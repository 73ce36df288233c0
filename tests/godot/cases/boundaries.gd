extends "../case.gd"
## The scenes in scenes/senses that have two guards on either side of one rule's boundary.

const Harness := preload("res://addons/daisy/testing/harness.gd")


## What each guard of the scene emits in ten seconds, or until the one called Misses notices
## something. `change` is [node, property, value].
func watch(scene, change = []):
	var made = load("res://scenes/senses/%s.tscn" % scene).instantiate()
	if change:
		var node = made.get_node(change[0])
		expect(node.get_indexed(change[1]) != null, "a property %s" % change[1])
		node.set_indexed(change[1], change[2])
	var emitted = {}
	for guard in ["Notices", "Misses"]:
		emitted[guard] = {}
		for kind in Harness.NPC_SIGNALS:
			var keep = func(what = null, _reason = null):
				emitted[guard].get_or_add(kind, []).append(plain(what))
			made.get_node(guard + "/NPCEntity").connect(kind, keep)
	add_child(made)
	var end = now() + 10
	while now() < end and not emitted.Misses.has("noticed"):
		await ticks(1)
	made.free()
	await ticks(12)
	return emitted


func plain(what):
	if what is not DaisyKnowledge:
		return what
	var subject = what.subject.name if what.subject else &""
	return {"of": [what.sense, subject], "confidence": what.confidence, "sure": what.is_certain}


## One guard glimpses the subject and grows certain, and the other learns nothing.
func expect_boundary(scene, subject):
	var emitted = await watch(scene)
	var entries = emitted.Notices.get("noticed", [])
	var seen = [&"sight", subject]
	expect_equal(entries.map(func(entry): return entry.of), [seen, seen])
	expect(0 < entries[0].confidence and entries[0].confidence < 0.5, [scene, entries])
	expect_equal([entries[0].sure, entries[1].sure, entries[1].confidence], [false, true, 1.0])
	expect_equal(emitted.Notices.awareness_changed, [1, 3])
	expect(emitted.Misses.is_empty(), [scene, emitted.Misses])


# each: engine
func test_the_boundaries_that_rays_decide():
	await expect_boundary("wall", &"BehindGlass")
	await expect_boundary("cover", &"Standing")
	await expect_boundary("lamps", &"Lit")


func test_the_boundaries_that_the_server_decides():
	await expect_boundary("range", &"At29m")
	await expect_boundary("cone", &"At50Degrees")
	await expect_boundary("dark", &"Within2m")
	await expect_boundary("fog", &"At12m")


func test_one_setting_moves_the_boundary():
	for each in [
		["range", "Misses/NPCEntity", "profile:sight_range", 32],
		["cone", "Misses/NPCEntity", "profile:sight_angle", 125],
		["wall", "Level/Wall", "collision_layer", 4],
		["cover", "Crouching/DaisyTarget", "crouching", false],
		["dark", "Shadow", "light", 0.1],
		["dark", "Misses/NPCEntity", "profile:night_vision", 0.5],
		["dark", "Misses/NPCEntity", "profile:dark_range", 3],
		["dark", "Beyond2m/DaisyTarget", "light_override", 1],
		["lamps", "Level/Screen", "collision_layer", 4],
		["lamps", "DaisyWorld", "ambient_light", 0.5],
		["fog", "Fog", "fog", 0.5],
		["quiet", "TheQuiet", "sound", 1],
		["corner", "Misses/NPCEntity", "profile:hearing", 2],
	]:
		var emitted = await watch(each[0], each.slice(1))
		expect(emitted.Misses.has("noticed"), each)
