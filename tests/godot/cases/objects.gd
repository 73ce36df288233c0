extends "../building.gd"
## DaisySuspiciousObject, on real doors, lights and colliders.

const When = DaisySuspiciousObject.When


func mark(object, settings = {}):
	var marker = DaisySuspiciousObject.new()
	marker.name = "Marker"
	for setting in settings:
		marker.set(setting, settings[setting])
	object.add_child(marker)
	return marker


func crate(at, title = "Crate"):
	var body = solid(StaticBody3D.new(), box_shape(Vector3.ONE), at + Vector3.UP * 0.5)
	body.name = title
	return body


func known(npc):
	return npc.get_knowledge().map(func(entry): return [entry.sense, entry.kind])


func test_a_door_left_open_is_noticed_and_closed_and_blocks_sight():
	var walls = [-3, 3].map(func(x): return [Vector3(x, 1.5, -6), Vector3(4.6, 3, 0.3)])
	room(Vector3.ZERO, Vector2(20, 20), walls)
	var panel = solid(
		AnimatableBody3D.new(), box_shape(Vector3(1.4, 2.2, 0.1)), Vector3(0, 1.1, -6)
	)
	var door = DaisyDoor.new()
	panel.add_child(door)
	var marker = mark(panel)
	var npc = recruit(chief(DaisyCommander.Role.GUARD))
	var thief = intruder(Vector3(0, 0, -8))
	await seconds(3)
	expect_equal(known(npc), [])
	thief.free()
	door.open()
	expect_between(await until(npc), 0.5, 1.5)
	expect_equal([known(npc), said(npc)[0].subject], [[[&"object", &"open_door"]], panel])
	expect((await npc.explain_noticing(panel)).contains("has noticed"))
	expect_equal(await marker.put_right, npc)
	expect_between(npc.position.z, -5.5, -4.0)  # clear of the doorway
	await reach_state(npc, "Patrol")
	expect_equal([door.is_open, known(npc)], [false, []])


func test_loot_is_missed_at_its_place_however_it_is_taken():
	var npc = guard()
	var loot = [-3, 0, 3].map(func(x): return crate(Vector3(x, 0, -6)))
	for each in loot:
		mark(each)
	await seconds(1.5)
	expect_equal(known(npc), [])
	loot[0].hide()
	loot[1].queue_free()
	loot[2].position.z = 30
	await until(npc, &"noticed", 3)
	for entry in said(npc):
		expect_equal([entry.kind, entry.position.z], [&"missing", -6.0])
	loot[2].position.z = -6
	expect_between(await until(npc, &"forgot"), 0.5, 1.5)


func test_a_level_that_is_freed_leaves_nothing_missing():
	var npc = guard()
	var shelf = marker(Vector3.ZERO)
	var loot = crate(Vector3(0, 0, -6))
	loot.reparent(shelf)
	mark(loot)
	await seconds(1)
	shelf.queue_free()
	await seconds(2)
	expect_equal(known(npc), [])


func test_a_guard_lights_a_lamp_wipes_footprints_and_shuts_a_chest():
	room(Vector3.ZERO, Vector2(24, 24))
	var lamp = OmniLight3D.new()
	lamp.position = Vector3(-2, 1.6, -6)
	lamp.light_energy = 2
	add_child(lamp)
	var chest = crate(Vector3(2, 0, -6))
	var prints = marker(Vector3(0, 0, -5))
	var npc = recruit(chief(DaisyCommander.Role.GUARD))
	var markers = [
		mark(lamp), mark(chest, {"suspicious_when": When.CHANGED, "property": "editor_description"})
	]
	await ticks(2)
	lamp.light_energy = 0
	await markers[0].put_right
	expect_equal(lamp.light_energy, 2.0)
	await reach_state(npc, "Patrol")
	chest.editor_description = "open"
	await markers[1].put_right
	expect_equal(chest.editor_description, "")
	await reach_state(npc, "Patrol")
	mark(prints, {"suspicious_when": When.PRESENT})
	await prints.tree_exited
	expect_equal(
		said(npc).map(func(entry): return entry.kind), [&"light_out", &"changed", &"trace"]
	)


func test_a_wall_hides_an_object_and_its_own_collider_does_not():
	var npc = guard()
	var hidden = crate(Vector3(4, 0, -8), "Hidden")
	block(Vector3(2.5, 1.5, -5), Vector3(3, 3, 0.3))
	for each in [hidden, crate(Vector3(-2, 0, -6), "Shown")]:
		mark(each, {"suspicious_when": When.MANUAL, "is_suspicious": true})
	await seconds(3)
	expect_equal(said(npc).map(func(entry): return entry.subject.name), [&"Shown"])
	expect((await npc.explain_noticing(hidden)).contains("behind a wall"))


func test_a_load_and_a_new_server_keep_what_was_noticed():
	var npc = guard()
	npc.save_id = "guard"
	var marker = mark(
		crate(Vector3(2, 0, -6)), {"suspicious_when": When.MANUAL, "is_suspicious": true}
	)
	var loot = crate(Vector3(-2, 0, -6), "Loot")
	mark(loot)
	await ticks(2)
	loot.free()
	await until(npc, &"noticed", 2)
	var save = await Daisy.save_state()
	marker.is_suspicious = false
	await until(npc, &"forgot")
	expect_equal(await Daisy.load_state(save), OK)
	expect_equal([marker.is_suspicious, known(npc).size()], [true, 2])
	await seconds(3)
	Daisy.restart_server()
	await seconds(4)
	expect_equal([said(npc).size(), known(npc).size()], [2, 2])


# error: has no DaisyDoor
# error: has no property 'lid'
func test_a_marker_that_cannot_work_says_so():
	mark(crate(Vector3.ZERO), {"suspicious_when": When.LEFT_OPEN})
	mark(crate(Vector3.ONE), {"suspicious_when": When.CHANGED, "property": "lid"})
	await ticks(3)
	var panel = crate(Vector3(5, 0, 0))
	var target = DaisyTarget.new()
	panel.add_child(DaisyDoor.new())
	panel.add_child(target)
	expect("".join(target._get_configuration_warnings()).contains("see through this door"))
	panel.free()
