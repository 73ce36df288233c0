extends "../watching.gd"


func test_distance_and_the_screen_give_the_tier():
	var places = [Vector3(0, 0, 14), Vector3(0, 0, -45), Vector3(0, 0, -190)]
	places += [Vector3(0, 0, -260), Vector3(0, 0, 20), Vector3(60, 0, -30)]
	var npcs = places.map(guard)
	await seconds(0.5)
	expect_equal(tiers_of(npcs), [1, 1, 1, 1, 1, 1])
	Daisy.detail.linger = 0
	npcs[2].tier_changed.connect(func(tier): heard.append(tier))
	var eye = viewer()
	await seconds(0.5)
	expect_equal(tiers_of(npcs), [1, 2, 3, 4, 4, 4])
	expect_equal(range(5).map(Daisy.get_tier_count), [0, 1, 1, 1, 3])
	expect_equal(Performance.get_custom_monitor("Daisy NPCs/Minimal"), 3)
	expect(Performance.get_custom_monitor("Daisy time (ms)/Frame") > 0, "a timing")
	var second = viewer(Vector3(0, 0, -270), 360.0)
	await seconds(0.5)
	expect_equal(tiers_of(npcs), [1, 2, 3, 1, 4, 4])
	second.enabled = false
	await reach_tier(npcs[3], Tier.MINIMAL)
	eye.free()
	await seconds(0.5)
	expect_equal([tiers_of(npcs), heard], [[1, 1, 1, 1, 1, 1], [Tier.LOW, Tier.HIGH]])


func test_cameras_are_viewers():
	var npcs = [Vector3(0, 0, -30), Vector3(0, 0, 30), Vector3(0, 60, -30)].map(guard)
	add_child(Camera3D.new())
	Daisy.detail.use_camera = true
	await seconds(0.5)
	expect_equal(tiers_of(npcs), [2, 4, 4])
	var split = Camera3D.new()
	split.rotation.y = PI
	split.add_child(DaisyViewer.new())
	add_child(split)
	await seconds(0.5)
	expect_equal(tiers_of(npcs), [2, 2, 4])


func test_a_tier_is_kept_a_little_farther_and_a_little_longer():
	viewer()
	var npc = guard(Vector3(0, 0, 14.5))
	for metres in [14.5, 16.2, 14.9, 16.2, 16.2]:
		npc.position.z = metres
		await seconds(0.7)
		expect_equal(npc.tier, Tier.HIGH)
	npc.position.z = 17
	await seconds(0.8)
	expect_equal(npc.tier, Tier.HIGH)
	await reach_tier(npc, Tier.MINIMAL, 0.6)
	npc.position.z = 16.2
	await seconds(3.5)
	expect_equal(npc.tier, Tier.MINIMAL)


func test_caps_keep_the_nearest_and_importance_outranks_them():
	viewer()
	Daisy.detail.most_high = 2
	Daisy.detail.most_medium = 1
	Daisy.detail.most_low = 1
	var npcs = [2, 4, 6, 8, 10, 500, 600].map(func(metres): return guard(Vector3(0, 0, -metres)))
	npcs[5].importance = NPCEntity.Importance.IMPORTANT
	npcs[6].importance = NPCEntity.Importance.PINNED
	await seconds(0.5)
	expect_equal(tiers_of(npcs), [1, 1, 2, 3, 4, 1, 0])


func test_involvement_raises_the_tier():
	viewer(Vector3(0, 0, -500))
	var near_player = guard(Vector3(0, 0, -25))
	var fighter = guard(Vector3(200, 0, 0))
	var startled = guard(Vector3(400, 0, 0))
	var near_body = guard(Vector3(600, 0, 0))
	var idle = guard(Vector3(800, 0, 0))
	guard(Vector3(600, 0, 12)).die()
	var player = intruder(Vector3.ZERO)
	await ticks(12)
	fighter.perceive_sight(player)
	startled.perceive_hearing(Vector3.ZERO)
	await seconds(0.5)
	expect_equal(tiers_of([near_player, fighter, startled, near_body, idle]), [2, 1, 3, 3, 4])


func test_a_player_is_noticed_as_soon_whatever_the_camera_does():
	var found = []
	for is_watched in [true, false]:
		var eye = viewer(Vector3(0, 0, 0 if is_watched else -900))
		Daisy.detail.most_medium = 0
		var npc = guard()
		var player = intruder(Vector3(0, 0, 20))
		await seconds(1.6)
		player.position.z = -20
		found.append(await until(npc))
		expect_equal(npc.tier > Tier.MEDIUM, not is_watched)
		for node in [eye, npc, player]:
			node.free()
	expect_near(found[1], found[0], 0.11)


func test_lower_tiers_look_and_think_less_often():
	var commander = chief(
		[
			"def count(npc): npc.announce('thought'); return False",
			"behaviour = selector(count, idle)"
		]
	)
	var npc = recruit(commander)
	guard(Vector3(0, 0, -5), &"other").profile.sight_range = 0
	Daisy.world.set_relation(&"npc", &"other", DaisyRelation.NEUTRAL)
	await seconds(2)
	var thoughts = []
	var rays = []
	for tier in [Tier.HIGH, Tier.MEDIUM, Tier.LOW, Tier.MINIMAL]:
		Daisy.detail.forced_tier = tier
		await seconds(1)
		var before = [said(npc, &"thought").size(), Core.current.senses.caster.total]
		await seconds(6)
		thoughts.append(said(npc, &"thought").size() - before[0])
		rays.append((Core.current.senses.caster.total - before[1]) / 4)
	expect_equal(rays, [60, 30, 12, 6])
	for index in 4:
		expect_near(thoughts[index], [12, 8, 4, 2][index], 1)
	npc.importance = NPCEntity.Importance.PINNED
	await seconds(0.5)
	var before = said(npc, &"thought").size()
	await seconds(1)
	expect_near(said(npc, &"thought").size() - before, 60, 1)


## How each order of one scenario ended and when, and who heard the shot.
func scenario(tier):
	Daisy.detail.forced_tier = tier
	var door = block(Vector3(0, 1, 40), Vector3(0.3, 2, 60))
	var starts = [
		Vector3(-12, 0, -13), Vector3(10, 0, -12), Vector3(-12, 0, 14), Vector3(-25, 0, 2)
	]
	starts += [Vector3(-25, 0, 6), Vector3(5, 0, 3), Vector3(5, 0, -2), Vector3(-28, 0, -18)]
	var npcs = starts.map(spawn)
	var far = guard(Vector3(0, 0, 95))
	var lever = marker(Vector3(20, 0, 2))
	await seconds(0.5)
	var orders = [
		DaisyOrder.move_to(Vector3(12, 0, -15)),  # round the wall
		DaisyOrder.move_to(Vector3(20, 0, -12)),  # into the pen
		DaisyOrder.move_to(Vector3(12, 0, 14)),  # at the door, which shuts
		DaisyOrder.interact(lever, &"pull", 1.0),
		DaisyOrder.move_to(Vector3(25, 0, 6)),
		DaisyOrder.look_at(Vector3(5, 0, 20)),
		DaisyOrder.wait(4.0),
		DaisyOrder.move_to(Vector3(-24, 0, -18)),
	]
	orders[4].pace = DaisyOrder.PACE_RUN
	var began = now()
	var endings = []
	endings.resize(orders.size())
	for index in orders.size():
		var order = npcs[index].receive_order(orders[index])
		order.finished.connect(
			func(): endings[index] = [order.outcome, order.reason, now() - began]
		)
	door.position.y = 30
	await seconds(1)
	door.position.y = 1
	door.size.z = 62
	for side in [
		[Vector3(-7, 1, 9), Vector3(14, 2, 0.3)], [Vector3(-14, 1, 15), Vector3(0.3, 2, 12)]
	]:
		block(side[0] - door.position, side[1], door)
	Daisy.emit_sound(Vector3(0, 5, 0), Daisy.BY_KIND, &"gunshot")
	await seconds(1)
	var listeners = (npcs + [far]).map(func(npc): return npc.get_knowledge().size())
	while null in endings:
		expect(npcs[2].global_position.x < 0, "it stays behind the door")
		await ticks(6)
	expect_equal(npcs[0].tier, tier)
	for node in npcs.map(body_of) + [door, far]:
		node.free()
	return {"endings": endings, "listeners": listeners}


# each: avoider
func test_a_scenario_ends_the_same_in_every_tier():
	await settled(yard())
	var full = await scenario(Tier.HIGH)
	expect_equal(
		full.endings.map(func(each): return each[1]).slice(0, 4), [&"", &"no_path", &"blocked", &""]
	)
	expect_equal(full.listeners, [1, 1, 1, 1, 1, 1, 1, 1, 0])
	for tier in [Tier.MEDIUM, Tier.LOW, Tier.MINIMAL]:
		var found = await scenario(tier)
		expect_equal(found.listeners, full.listeners)
		for index in full.endings.size():
			var wanted = full.endings[index]
			expect_equal(found.endings[index].slice(0, 2), wanted.slice(0, 2))
			if wanted[0] == DaisyOrder.COMPLETED:
				expect_near(found.endings[index][2], wanted[2], wanted[2] * 0.1)


func expect_the_same_in_far_tiers(scene, tiers):
	var found = []
	for tier in [Tier.HIGH] + tiers:
		Daisy.detail.forced_tier = tier
		var situation = preload("../situation.gd").new()
		add_child(situation)
		situation.stage(scene)
		found.append([await situation.play_out(), situation.endings, situation.tracks.Soldier[-1]])
		expect_equal([scene, found[-1][1]], [scene, found[0][1]])
		expect_near(found[-1][0], found[0][0], found[0][0] * 0.1)
		expect_near(found[-1][2].y, found[0][2].y, 0.1)
		situation.free()
		await ticks(12)


# each: avoider
func test_far_npcs_take_slopes_and_stairs():
	await expect_the_same_in_far_tiers("slope", [Tier.LOW])
	await expect_the_same_in_far_tiers("stairs", [Tier.MINIMAL])


# each: avoider
func test_far_npcs_take_links_and_ships():
	for scene in ["jump_link", "ship", "shutting_door"]:
		await expect_the_same_in_far_tiers(scene, [Tier.MINIMAL])


# each: avoider
func test_far_npcs_use_neither_physics_nor_avoidance():
	await settled(yard())
	for tier in [Tier.MEDIUM, Tier.LOW]:
		Daisy.detail.forced_tier = tier
		var pair = [spawn(Vector3(-5, 0, 5)), spawn(Vector3(5, 0, 5))]
		for npc in pair:
			if body_of(npc) is CharacterBody3D:
				body_of(npc).collision_layer = 1
		await seconds(0.5)
		for npc in pair:
			npc.receive_order(DaisyOrder.move_to(npc.global_position * Vector3(-1, 1, 1)))
		var least = INF
		while pair[0].current_order:
			await ticks(1)
			least = minf(least, across(pair[0].global_position, pair[1].global_position))
		expect_equal([least < 0.2, pair[0].state], [tier == Tier.LOW, NPCEntity.STATE_DONE])
		pair.map(func(npc): destroy(npc, true))


# each: avoider
func test_switching_tiers_shows_no_pop_and_loses_nothing():
	await settled(yard())
	viewer(Vector3(0, 0, 60))
	var npc = spawn(Vector3(-25, 0, -14))
	npc.profile.memory_time = 100
	await ticks(12)
	npc.perceive_hearing(Vector3(1, 2, 3), &"gunshot")
	var began = now()
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(12, 0, -14)))
	var random = RandomNumberGenerator.new()
	random.seed = 3
	npc.tier_changed.connect(func(_tier): news.append(null))
	while npc.current_order:
		Daisy.detail.forced_tier = random.randi_range(Tier.HIGH, Tier.MINIMAL)
		expect_between(await top_speed(npc, random.randi_range(1, 12) / 60.0), 0, 6.01)
	expect_equal([order.outcome, heard.size()], [DaisyOrder.COMPLETED, 1])
	expect_near(now() - began, 12.8, 0.6)
	expect(news.size() > 40, "many changes")
	expect_equal(npc.get_knowledge()[0].position, Vector3(1, 2, 3))


# each: avoider
func test_one_that_is_caught_between_long_steps_catches_up_on_foot():
	await settled(yard())
	var eye = viewer(Vector3(0, 0, -40), 120.0)
	var npc = spawn(Vector3(-28, 0, 5))
	await reach_tier(npc, Tier.MINIMAL)
	var began = now()
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(28, 0, 5)))
	while await top_speed(npc, 1 / 60.0) < 100:
		expect(now() - began < 7, "a long step")
	expect_equal(await top_speed(npc, 2), 0.0)
	expect_near(npc.velocity.x, 3, 0.01)
	eye.rotation.y = PI
	expect_between(await top_speed(npc, 10), 3.5, 6)
	await expect_end(order, DaisyOrder.COMPLETED)
	expect_near(now() - began, 56 / 3.0, 0.6)


# each: avoider
func test_two_that_stand_in_one_place_part_gently():
	await settled(yard())
	Daisy.detail.forced_tier = Tier.LOW
	var pair = [spawn(Vector3(-5, 0, 5)), spawn(Vector3(-8, 0, 6))]
	for npc in pair:
		if body_of(npc) is CharacterBody3D:
			body_of(npc).collision_layer = 1
		await expect_arrival(npc, Vector3(0, 0, 5))
	expect_between(across(pair[0].global_position, pair[1].global_position), 0, 0.3)
	Daisy.detail.forced_tier = Tier.HIGH
	expect_between(await top_speed(pair[0], 1.5), 0, 6.01)
	expect_between(across(pair[0].global_position, pair[1].global_position), 0.7, 3)


func test_long_steps_are_spread_over_the_interval():
	await settled(yard())
	Daisy.detail.forced_tier = Tier.MINIMAL
	var npcs = range(96).map(func(index): return guard(Vector3(-28, 0, index / 8.0)))
	for npc in npcs:
		npc.receive_order(DaisyOrder.move_to(npc.position + Vector3(50, 0, 0)))
	await seconds(1)
	var moved = []
	for _tick in 180:
		var before = npcs.map(func(npc): return npc.position)
		await ticks(1)
		moved.append(range(96).filter(func(at): return npcs[at].position != before[at]).size())
	expect_equal(moved.reduce(func(sum, each): return sum + each), 96)
	expect_between(moved.max(), 1, 16)


func test_beyond_the_low_cap_those_on_screen_take_short_steps():
	await settled(yard())
	viewer(Vector3(0, 0, 100))
	Daisy.detail.most_low = 1
	var npcs = [guard(Vector3(-20, 0, 18)), guard(Vector3(-20, 0, 0))]
	var orders = npcs.map(
		func(npc): return npc.receive_order(DaisyOrder.move_to(npc.position + Vector3(30, 0, 0)))
	)
	await seconds(2)
	expect_equal(tiers_of(npcs), [Tier.LOW, Tier.MINIMAL])
	expect_near(await top_speed(npcs[0], 1), 3, 0.1)
	expect_near(await top_speed(npcs[1], 1), 12, 0.5)
	await seconds(6.3)
	expect_equal(orders.map(func(order): return order.outcome), [1, 1])


func test_the_farther_a_crowd_on_screen_the_rarer_its_steps():
	await settled(yard())
	var eye = viewer(Vector3(0, 0, 40), 180.0)
	Daisy.detail.most_medium = 0
	Daisy.detail.most_low = 140
	for index in 127:
		guard(Vector3(index % 16 - 8, 0, -20 - floori(index / 16.0)))
	var npc = guard(Vector3(-25, 0, 18))
	await reach_tier(npc, Tier.LOW, 5)
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(25, 0, 18)))
	var began = now()
	var budget = Core.current.tiers.budget
	# Metres away, the strain, and the ticks between two steps.
	for each in [[35, 0, 1], [70, 0, 4], [20, budget.SEVERE, 1], [35, budget.SEVERE, 2]]:
		eye.position = npc.position + Vector3(5, 0, each[0])
		for _tick in 130:
			budget.strain = each[1] + int(each[1] > 0)  # without a budget it falls again
			await ticks(1)
		expect_equal(npc.tier, Tier.LOW)
		expect_near(await top_speed(npc, 0.3), 3 * each[2], 0.1 * each[2])
	await expect_end(order, DaisyOrder.COMPLETED)
	expect_near(now() - began, 50 / 3.0, 0.7)


func test_freezing_stops_the_unwatched_and_thawing_lets_them_go_on():
	await settled(yard())
	viewer(Vector3(-25, 0, 0))
	var npcs = [guard(Vector3(-28, 0, 5)), guard(Vector3(20, 0, 5)), guard(Vector3(20, 0, 15))]
	npcs[2].importance = NPCEntity.Importance.IMPORTANT
	var orders = npcs.map(
		func(npc): return npc.receive_order(DaisyOrder.move_to(npc.position + Vector3(0, 0, -12)))
	)
	await seconds(0.5)
	Daisy.freeze_background()
	await seconds(6)
	expect_equal(
		[orders.map(func(order): return order.outcome), Daisy.is_background_frozen],
		[[1, 0, 1], true]
	)
	Daisy.thaw_background()
	await seconds(3.9)
	expect_equal(orders[1].outcome, DaisyOrder.COMPLETED)


func test_a_save_has_where_a_far_npc_really_is():
	await settled(yard())
	Daisy.detail.forced_tier = Tier.MINIMAL
	var npc = guard(Vector3(-28, 0, 5))
	npc.save_id = "far"
	npc.receive_order(DaisyOrder.move_to(Vector3(28, 0, 5)))
	await seconds(5)
	var bytes = await Daisy.save_state()
	await seconds(4)
	await load_again(bytes)
	var began = now()
	await expect_end(npc.current_order, DaisyOrder.COMPLETED)
	expect_near(now() - began, 56 / 3.0 - 5, 0.4)


func test_the_example_has_every_tier_that_distance_gives():
	open("res://scenes/scale/tiers.tscn")
	var shown = {}
	for _sample in 20:
		await seconds(0.5)
		for caption in level.find_children("*", "Label3D", true, false):
			shown[caption.text] = true
	expect(["High", "Medium", "Low", "Minimal"].all(func(tier): return tier in shown), shown)


# error: over the budget of 2.0 ms.* The most goes to rays \(2.5 ms\). Lower daisy/rays_per_tick
func test_over_the_budget_the_least_watched_slow_down_first():
	var budget = Core.Tiers.FrameBudget.new()
	var strains = []
	for usec in [1900, 3000, 3000, 3000, 3000, 3000, 3000, 3000, 3000, 1700, 1000, 1000]:
		for tick in budget.WINDOW:
			budget.spend(Core.Part.RAYS, usec - 500 + (90000 if usec == 1900 and tick == 0 else 0))
			budget.spend(Core.Part.MOTION, 500)
			budget.judge(2.0)
		strains.append(budget.strain)
	expect_equal(strains, [0, 1, 2, 3, 4, 5, 6, 6, 6, 6, 5, 4])


# error: must be a number from 0.1 to 60, not 0
# error: tier of .* is read-only
# error: the tier must be from NPCEntity.Tier.MEDIUM
func test_bad_settings_are_refused():
	Daisy.detail.minimal_step_interval = 0
	guard().tier = Tier.LOW
	Daisy.freeze_background(Tier.HIGH)
	expect_equal([Daisy.detail.minimal_step_interval, Daisy.is_background_frozen], [3.0, false])
