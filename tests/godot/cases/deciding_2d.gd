extends "../planar.gd"

const Role := DaisyCommander2D.Role


func squad(role, places, weapons = [], fields = {}):
	var commander = chief(role, fields)
	for place in places:
		var npc = walker(place, "character", 12.0, commander)
		npc.weapons = Array(weapons.map(weapon), TYPE_OBJECT, &"Resource", DaisyWeapon)
	return commander


func visits(npc, places, limit):
	for place in places:
		await expect_soon(
			func(): return npc.global_position.distance_to(place) < 20,
			"a visit to %s" % place,
			limit
		)


func test_a_guard_patrols_markers_and_a_closed_path():
	lay()
	var guards = squad(Role.GUARD, [cell(2, 2)])
	put(Marker2D.new(), cell(5, 2), guards).rotation = PI / 2
	put(Marker2D.new(), cell(10, 4), guards)
	var npc = guards.get_npcs()[0]
	await expect_soon(
		func():
			return npc.global_position.distance_to(cell(5, 2)) < 20 and npc.look_direction.y > 0.95,
		"it faces as the marker does"
	)
	await visits(npc, [cell(10, 4)], 20)
	var path = Path2D.new()
	path.curve = Curve2D.new()
	for point in [cell(9, 3), cell(13, 3), cell(13, 6), cell(9, 3)]:
		path.curve.add_point(point)
	guards.set_field("route", put(path))
	await visits(npc, [cell(13, 3), cell(13, 6), cell(9, 3), cell(13, 3)], 20)


func test_guards_chase_and_then_search_together():
	lay()
	var guards = squad(Role.GUARD, [cell(1, 3), cell(1, 5)])
	var thief = player(cell(6, 6))
	var npc = guards.get_npcs()[0]
	await expect_soon(func(): return "chase" in npc.activity.to_lower(), "a chase")
	thief.position = cell(14, 1)
	await expect_soon(func(): return "search" in npc.activity.to_lower(), "a search", 20)
	await expect_soon(
		func():
			return guards.get_npcs().any(func(each): return each.global_position.x > cell(9, 1).x),
		"the next room is searched",
		30
	)


func test_soldiers_shoot_and_the_game_gets_attacks_in_pixels():
	hall()
	var soldiers = squad(Role.SOLDIER, [cell(3, 5), cell(3, 8)], ["rifle"])
	var thief = player(cell(14, 6))
	var health = DaisyHealth.new()
	thief.add_child(health)
	var hits = []
	var sources = []
	soldiers.get_npcs().map(func(npc): npc.attack_hit.connect(hits.append))
	health.damaged.connect(func(_amount, source): sources.append(source))
	await expect_soon(func(): return health.points == 0, "the thief is shot", 40)
	expect_equal([hits[0].victim, hits[0].victim_2d, hits[0].attacker], [thief, thief, sources[0]])
	expect_near(hits[0].position, thief.position, 16)
	expect(
		hits[0].direction.x > 0.5 and hits[0].origin_2d.x < thief.position.x,
		"it comes from the left"
	)
	expect(thief.get_node("Target").is_dead, "the target is dead")


func test_a_grenade_flies_over_low_cover():
	hall()
	Daisy.world.low_cover_mask = Tiles.LOW_LAYER
	map.set_cell(Vector2i(8, 6), 0, Tiles.LOW)
	var npc = walker(cell(3, 6))
	npc.weapons = [weapon("grenade")] as Array[DaisyWeapon]
	var barrel = solid(cell(15, 6), 10.0)
	barrel.add_child(DaisyHealth.new())
	var blasts = []
	npc.attack_exploded.connect(blasts.append)
	await expect_end(npc.receive_order(DaisyOrder.attack(cell(14, 6))), DaisyOrder.COMPLETED)
	await expect_soon(func(): return barrel.get_child(1).points < 100, "the barrel is hurt", 12)
	expect_near(blasts[0].position, cell(14, 6), 64)


func test_creatures_attack_and_wildlife_flees():
	hall(40, 14)
	var thief = player(cell(20, 7))
	thief.add_child(DaisyHealth.new())
	var deer = squad(Role.WILDLIFE, [cell(17, 7)]).get_npcs()[0]
	await expect_soon(
		func(): return deer.global_position.distance_to(thief.position) > 260, "it flees", 15
	)
	deer.get_parent().free()
	squad(Role.CREATURE, [cell(15, 6), cell(15, 8)], ["claws"])
	await expect_soon(func(): return thief.get_child(2).points < 100, "they bite", 20)


func test_a_companion_follows_takes_commands_and_calls_out():
	hall()
	var leader = player(cell(12, 6))
	var commander = squad(Role.COMPANION, [cell(2, 2)], [], {"leader": leader})
	var npc = commander.get_npcs()[0]
	npc.faction = &"player"
	var calls = []
	npc.announced.connect(func(what, _value): calls.append(what))
	put(DaisyInterest2D.new(), cell(15, 3))
	await expect_soon(
		func(): return npc.global_position.distance_to(leader.position) < 130, "it follows", 15
	)
	commander.command(&"go_to", cell(20, 10))
	await visits(npc, [cell(20, 10)], 15)
	expect(&"callout" in calls, "a callout among %s" % [calls])


func test_villagers_use_smart_objects_and_do_jobs():
	hall()
	Daisy.world.day_length = 240
	var table = put(DaisySmartObject2D.new(), cell(10, 4))
	put(Marker2D.new(), Vector2(0, 32), table)
	var npc = squad(Role.VILLAGER, [cell(3, 3)]).get_npcs()[0]
	var villager = DaisyVillager.new()
	npc.add_child(villager)
	var users = []
	table.use_started.connect(users.append)
	await seconds(1)
	villager.set_need(&"hunger", 1.0)
	await expect_soon(func(): return users == [npc], "it eats", 20)
	expect_near(npc.global_position, cell(10, 5), 24)
	var job = DaisyJob2D.new()
	job.priority = DaisyJob2D.Priority.EMERGENCY
	job.hours = 0.1
	put(job, cell(16, 8))
	await expect_soon(func(): return job.is_done, "the job is done", 20)
	expect_near(npc.global_position, job.position, 64)


func test_an_encounter_spawns_a_wave_with_a_phase_when_the_player_comes():
	hall()
	var scene = PackedScene.new()
	var body = shape(CharacterBody2D.new(), 12.0)
	body.add_child(NPCEntity2D.new(), true)
	body.get_children().map(func(child): child.owner = body)
	scene.pack(body)
	body.free()
	var encounter = DaisyEncounter2D.new()
	var trigger = put(DaisyTrigger2D.new(), cell(10, 6), encounter)
	trigger.radius = 2.0
	var wave = put(DaisyWave2D.new(), cell(20, 6), encounter)
	wave.npc_scene = scene
	wave.count = 2
	wave.rotation = PI
	wave.commander = chief(Role.NONE)
	put(DaisyPhase2D.new(), Vector2.ZERO, wave).name = "Angry"
	put(encounter)
	var thief = player(cell(7, 6))
	await seconds(1)
	expect(not encounter.has_begun, "it waits")
	thief.position = cell(9, 6)
	await expect_soon(func(): return wave.get_living().size() == 2, "two come")
	for npc in encounter.get_enemies():
		expect_near(npc.global_position, wave.position, 200)
		expect(
			npc.look_direction.x < -0.99 and npc.get_parent().global_rotation == 0,
			"it faces left, upright"
		)
		expect_equal(npc.blackboard.get_value(&"phase"), "Angry")
		npc.die()
	await expect_soon(func(): return encounter.is_completed, "it is won")


func test_blackboards_carry_points_in_pixels():
	hall()
	var commander = chief(Role.NONE)
	var path = "user://errand_2d_%d.yaml" % OS.get_process_id()
	var steps = "[{move_to: {place: {board: goal}}}, {remember: {key: back, value: [2, 0, 3]}}, wait]"
	FileAccess.open(path, FileAccess.WRITE).store_string("behaviour: {steps: %s}" % steps)
	commander.behaviour_file = path
	var npc = walker(cell(3, 3), "character", 12.0, commander)
	npc.blackboard.set_value(&"goal", cell(7, 5))
	await expect_soon(func(): return npc.blackboard.has_value(&"back"), "the errand is run")
	DirAccess.remove_absolute(path)
	expect_near(npc.global_position, cell(7, 5))
	expect_equal(npc.blackboard.get_value(&"back"), Vector2(64, 96))


func test_a_save_restores_places_facing_orders_and_knowledge():
	lay()
	var npc = walker(cell(2, 3))
	var plain = walker(cell(10, 5), "gliding")
	var thief = player(cell(5, 3))
	npc.blackboard.set_value(&"spot", Vector2(64, 32))
	await expect_soon(func(): return npc.get_detection(thief) >= 1.0, "it sees")
	await expect_end(plain.receive_order(DaisyOrder.look_at(cell(10, 1))), DaisyOrder.COMPLETED)
	npc.receive_order(DaisyOrder.move_to(cell(2, 7)))
	await seconds(0.6)
	var bytes = await Daisy.save_state()
	var place = npc.global_position
	thief.position = cell(14, 1)
	await expect_walk(npc, cell(6, 6))
	await expect_walk(plain, cell(12, 5))
	expect_equal(await Daisy.load_state(bytes), OK)
	expect_near(npc.global_position, place, 8)
	expect_near(plain.global_position, cell(10, 5), 0.1)
	expect(plain.look_direction.y < -0.95 and plain.rotation == 0, "it looks up again")
	expect_equal(npc.blackboard.get_value(&"spot"), Vector2(64, 32))
	expect_near(npc.get_knowledge_of(thief).position, cell(5, 3), 1)
	await expect_end(npc.current_order, DaisyOrder.COMPLETED)
	expect_near(npc.global_position, cell(2, 7))
