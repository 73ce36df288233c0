extends "../planar.gd"


func watcher(at):
	var npc = walker(at, "gliding")
	npc.profile.hearing = 0.0
	return npc


func test_a_cone_looks_along_x_and_entries_are_in_pixels():
	hall()
	var npc = watcher(cell(10, 6))
	var ahead = player(cell(15, 6))
	var behind = player(cell(4, 6))
	var entries = []
	npc.noticed.connect(entries.append)
	await expect_soon(func(): return npc.get_detection(ahead) >= 1.0, "it sees ahead")
	await ticks(12)
	var entry = entries[-1]
	expect_equal([entry.subject, entry.subject_2d, entry.heading], [ahead, ahead, Vector2.RIGHT])
	expect_near(entry.position, cell(15, 6), 0.1)
	expect_near(entry.position_2d, cell(15, 6), 0.1)
	expect_equal(npc.get_knowledge_of(behind), null)
	expect_equal(ahead.get_node("Target").get_watchers().keys(), [npc])
	expect("5 m [160 px]" in await npc.explain_noticing(ahead), await npc.explain_noticing(ahead))
	npc.rotation = PI
	await expect_soon(func(): return npc.get_detection(behind) >= 1.0, "it sees where it is turned")


func test_walls_block_sight_and_other_characters_do_not():
	lay()
	var npc = watcher(cell(2, 3))
	walker(cell(3, 3))
	var near = player(cell(5, 3))
	var beyond = player(cell(9, 3))
	await seconds(2)
	expect_equal([npc.get_view(near), npc.get_view(beyond)], [1.0, 0.0])


func test_low_cover_hides_a_crouching_figure_and_is_fired_over():
	hall()
	for y in range(1, 13):
		map.set_cell(Vector2i(12, y), 0, Tiles.LOW)
	var npc = watcher(cell(3, 6))
	npc.weapons = [weapon("rifle")] as Array[DaisyWeapon]
	var thief = player(cell(13, 6))
	await seconds(1)
	expect_equal(npc.get_view(thief), 0.0)
	Daisy.world.low_cover_mask = Tiles.LOW_LAYER
	await seconds(1)
	expect(npc.get_view(thief) > 0.0, "it sees a standing figure")
	await expect_end(npc.receive_order(DaisyOrder.attack(thief)), DaisyOrder.COMPLETED)
	thief.get_node("Target").crouching = true
	await seconds(1)
	expect_equal(npc.get_view(thief), 0.0)
	await expect_end(
		npc.receive_order(DaisyOrder.attack(thief)), DaisyOrder.STUCK, &"no_line_of_fire"
	)
	await expect_no_path(npc, cell(15, 6))


func hears(npc, place, radius):
	var sounds = []
	var note_it = func(entry): sounds.append(entry)
	npc.noticed.connect(note_it)
	Daisy.emit_sound(place, radius, StringName("noise%d" % now()))
	await seconds(1.1)
	npc.noticed.disconnect(note_it)
	return not sounds.is_empty()


func test_sound_is_muffled_by_a_wall_once_and_goes_round_it():
	lay(["#########", "#...##..#", "#...##..#", "#...##..#", "#...##..#", "#########"])
	var npc = walker(cell(3, 3), "gliding")
	var made = []
	Daisy.sound_made.connect(func(at, _radius, _kind): made.append(at))
	await seconds(0.5)
	expect(await hears(npc, cell(6, 3), 9.0), "through a wall of two tiles")
	expect(not await hears(npc, cell(6, 3), 5.5), "nothing of a fainter sound")
	map.set_cell(Vector2i(4, 4), 0, Tiles.FLOOR)
	map.set_cell(Vector2i(5, 4), 0, Tiles.FLOOR)
	await seconds(1)
	expect(await hears(npc, cell(6, 3), 5.5), "round the wall")
	expect_equal(made[0], cell(6, 3))


func test_zones_darken_and_silence():
	hall()
	var npc = walker(cell(3, 6), "gliding")
	var thief = player(cell(14, 6))
	var zone = DaisyZone2D.new()
	zone.preset = DaisyZone2D.Preset.SHADOW
	zone.size = Vector2(200, 32)
	put(zone, cell(14, 8))
	await seconds(0.5)
	expect_equal(thief.get_node("Target").light, 1.0)
	zone.rotation = PI / 2
	await seconds(0.5)
	expect_equal([thief.get_node("Target").light, npc.get_view(thief)], [0.0, 0.0])
	zone.preset = DaisyZone2D.Preset.QUIET
	thief.free()
	expect(not await hears(npc, cell(14, 6), 40.0), "nothing from a quiet zone")


func lamp(at):
	var light = PointLight2D.new()
	light.texture = GradientTexture2D.new()
	light.texture_scale = 4.0
	return put(light, at)


func test_light_comes_from_the_canvas_and_from_point_lights():
	lay()
	Daisy.world.scene_lights = DaisyWorld.Lights.ALL
	watcher(cell(2, 2))
	var night = put(CanvasModulate.new())
	night.color = Color(0.2, 0.2, 0.2)
	var light = lamp(cell(6, 3))
	var targets = [cell(5, 3), cell(8, 3), cell(1, 7)].map(
		func(at): return player(at).get_node("Target")
	)
	await seconds(0.6)
	expect_between(targets[0].light, 0.85, 1.0)
	expect_between(targets[1].light, 0.19, 0.21)  # behind the wall
	expect_between(targets[2].light, 0.19, 0.21)  # beyond the texture
	light.enabled = false
	night.color = Color(0.5, 0.5, 0.5)
	await seconds(0.6)
	expect_between(targets[0].light, 0.49, 0.51)


func test_a_guard_notices_a_lamp_that_is_out_and_lights_it_again():
	hall()
	var light = lamp(cell(9, 6))
	light.add_child(DaisySuspiciousObject.new())
	var loot = put(Sprite2D.new(), cell(9, 8))
	loot.add_child(DaisySuspiciousObject.new())
	var npc = walker(cell(3, 6), "character", 12.0, chief(DaisyCommander2D.Role.GUARD))
	var kinds = {}
	npc.noticed.connect(func(entry): kinds[entry.kind] = entry.subject)
	await seconds(1)
	light.enabled = false
	await expect_soon(func(): return light.enabled, "it is lit again", 20)
	loot.hide()
	await expect_soon(func(): return kinds.size() == 2, "the loot is missed", 20)
	expect_equal(kinds, {&"light_out": light, &"missing": loot})


func test_emitters_and_a_sense_of_the_games_own():
	hall()
	Daisy.world.senses = [load("res://addons/daisy/senses/smell.tres")] as Array[DaisySense]
	var npc = walker(cell(10, 6), "gliding")
	npc.profile.keenness[&"smell"] = 1.0
	var places = {}
	npc.noticed.connect(func(entry): places[entry.sense] = entry.position)
	put(DaisyStimulusEmitter2D.new(), cell(9, 6))
	var bell = put(DaisySoundEmitter2D.new(), cell(8, 6))
	await seconds(0.5)
	bell.play()
	await expect_soon(func(): return places.size() == 2, "both are perceived")
	expect_near(places[&"smell"], cell(9, 6), 40)
	expect_near(places[&"sound"], cell(8, 6), 40)


func test_tiers_follow_a_camera_and_its_zoom():
	hall(150, 3)
	var camera = put(Camera2D.new(), cell(2, 2))
	var near = walker(cell(4, 2))
	var far = walker(cell(140, 2))
	await seconds(3)
	expect_equal([near.tier, far.tier], [NPCEntity2D.Tier.HIGH, NPCEntity2D.Tier.MINIMAL])
	await expect_walk(far, cell(134, 2))
	expect(not near.teleport_if_unseen(cell(14, 2)), "a screen of the project's size")
	camera.zoom = Vector2(0.1, 0.1)
	await seconds(1)
	expect_equal(far.tier, NPCEntity2D.Tier.LOW)
	await expect_walk(far, cell(130, 2))
	expect(not far.teleport_if_unseen(cell(100, 2)), "no teleport on screen")
	camera.zoom = Vector2.ONE
	await ticks(3)
	expect(far.teleport_if_unseen(cell(100, 2)), "a teleport off screen")
	expect_equal(far.global_position, cell(100, 2))


func test_the_overlay_shows_cones_the_navmesh_and_labels():
	lay()
	var npc = walker(cell(3, 3))
	npc.receive_order(DaisyOrder.move_to(cell(10, 3)))
	var size = get_window().size
	get_window().size = Vector2i(640, 360)
	Daisy.show_overlay = true
	await seconds(1)
	await get_tree().process_frame
	var overlay = Daisy._overlay
	var rim = Array(overlay.markers[0].cone).map(func(point): return Vector2(point.x, point.z) * 32)
	expect(rim.all(func(at): return Rect2(0, 0, 512, 288).has_point(at)), "walls cut the cone")
	expect_equal(overlay.floors.size(), 1)
	expect_near(overlay.labels[0].point, npc.global_position, 40)
	Daisy.show_overlay = false
	get_window().size = size
