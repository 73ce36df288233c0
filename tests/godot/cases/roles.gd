extends "../deciding.gd"

const GUARD := DaisyCommander.Role.GUARD


func test_a_guard_searches_where_it_lost_the_player_gives_up_and_returns():
	yard()
	var post = Vector3(10, 0, 15)
	var npc = recruit(chief(GUARD), post)
	var player = intruder(Vector3(10, 0, 3))
	await reach_state(npc, "Chase")
	var lost_at = player.position
	player.position = Vector3(-28, 0, -19)
	await reach_state(npc, "Search")
	expect_between(across(npc.position, lost_at), 0, 2)
	var began = Daisy.time
	var walked = 0.0
	while npc.activity.begins_with("Search"):
		await ticks(1)
		walked += npc.velocity.length() / 60
		var could_have_got = 4 + 3 * (Daisy.time - times(npc, &"lost_sight")[0] + 0.6)
		expect_between(across(npc.position, lost_at), 0, minf(could_have_got, 15))
	expect_near(Daisy.time - began, 10, 0.1)
	expect(walked > 15, "it to search, not stand")
	await reach_state(npc, "Patrol")
	await seconds(1)
	expect_between(across(npc.position, post), 0, 0.5)
	expect_near(npc.rotation.y, 0, 0.1)
	expect_equal(states(npc), ["Patrol", "Investigate", "Chase", "Search", "Return", "Patrol"])


func test_a_guard_investigates_a_noise_once():
	yard()
	var npc = recruit(chief(GUARD, {"hesitation": 2.0}), Vector3(10, 0, 15))
	await seconds(1)
	Daisy.emit_sound(Vector3(4, 0, 15), 12)
	await seconds(2)
	expect_between(across(npc.position, Vector3(10, 0, 15)), 0, 0.1)
	await reach_state(npc, "Return")
	expect_between(across(npc.position, Vector3(4, 0, 15)), 0, 1.7)
	await seconds(10)
	expect_equal(states(npc), ["Patrol", "Investigate", "Return", "Patrol"])


func test_a_patrolling_guard_reacts_at_once_when_a_neutral_turns_hostile():
	Daisy.world.set_relation(&"npc", &"player", DaisyRelation.NEUTRAL)
	yard()
	var npc = recruit(chief(GUARD), Vector3(10, 0, 15))
	intruder(Vector3(10, 0, 8))
	await seconds(3)
	expect_equal(states(npc), ["Patrol"])
	Daisy.world.set_relation(&"npc", &"player", DaisyRelation.HOSTILE)
	await reach_state(npc, "Chase", 0.3)


func test_a_guard_calls_for_help_unless_it_is_told_not_to_or_is_silenced():
	yard()
	for row in [[true, false, true], [false, false, false], [true, true, false]]:
		var npc = recruit(chief(GUARD, {"calls_for_help": row[0]}), Vector3(10, 0, 10))
		var stranger = recruit(chief(GUARD), Vector3(-8, 0, 12))
		stranger.profile.sight_range = 0
		var player = intruder(Vector3(10, 0, 5))
		await reach_state(npc, "Chase")
		await seconds(0.3)
		if row[1]:
			npc.knock_out()
		await seconds(5)
		expect_equal(across(stranger.position, player.position) < 5, row[2])
		for node in [npc, stranger, player]:
			node.free()


func test_a_guard_raises_the_alarm_over_a_body_once():
	yard()
	var commander = chief(GUARD)
	var finder = recruit(commander, Vector3(10, 0, 10))
	var other = recruit(commander, Vector3(-20, 0, 10))
	var victim = recruit(commander, Vector3(10, 0, 4))
	victim.die()
	await until(finder)
	expect_equal(said(commander, &"alarm"), [])
	await reach_state(other, "Search")
	expect_between(across(other.position, victim.position), 0, 3)
	await reach_state(other, "Patrol", 60)
	await reach_state(finder, "Patrol", 60)
	expect_equal(said(commander, &"alarm").map(func(entry): return entry.subject), [victim])
	expect(commander.blackboard.get_value(&"alarm"), "the squad's blackboard to say so")


func test_a_guard_that_is_shot_goes_for_where_that_came_from():
	yard()
	var npc = recruit(chief(GUARD, {"give_up_time": 2.0}), Vector3(10, 0, 0))
	var sniper = intruder(Vector3(-25, 0, 0))
	sniper.target.visibility = 0
	await seconds(1)
	npc.perceive_damage(10, sniper)
	await reach_state(npc, "Search")
	expect_between(npc.position.x, 0, 2)
	expect_near(await reach_state(npc, "Return"), 2, 0.1)


func test_wildlife_wanders_near_home():
	yard()
	var home = Vector3(10, 0, 10)
	var fox = recruit(
		chief(DaisyCommander.Role.WILDLIFE, {"wander_radius": 4.0, "rest_time": 1.0}), home
	)
	var walked = 0.0
	for tick in 1200:
		await ticks(1)
		walked += fox.velocity.length() / 60
		expect_between(across(fox.position, home), 0, 4.1)
	expect_between(walked, 15, 50)
	expect_equal(states(fox), ["Wander"])


func test_wildlife_startles_flees_out_of_sight_and_hides():
	yard()
	var fox = recruit(
		chief(DaisyCommander.Role.WILDLIFE, {"wander_radius": 1.0}), Vector3(6, 0, -4)
	)
	fox.profile.sight_angle = 360
	await seconds(0.5)
	Daisy.emit_sound(Vector3(6, 0, 12), 30)
	await reach_state(fox, "Startle")
	expect_near(await reach_state(fox, "Wander"), 1.5, 0.1)
	var player = intruder(Vector3(12, 0, -6))
	await reach_state(fox, "Hide")
	await seconds(1)
	expect(across(fox.position, player.position) > 12, "it to be far off")
	expect_equal([fox.get_view(player), fox.stance], [0.0, DaisyOrder.STANCE_CROUCH])
	player.position = fox.position + Vector3(-2, 0, 0)
	await reach_state(fox, "Flee", 2)
	player.free()
	await reach_state(fox, "Hide")
	expect_near(await reach_state(fox, "Wander"), 8, 0.2)


func test_a_glimpse_of_a_thief_who_was_reported_does_not_end_the_hunt():
	yard()
	var thief = intruder(Vector3(-10, 0, 10))
	var commander = chief(DaisyCommander.Role.GUARD)
	var witness = recruit(commander, Vector3(-10, 0, 16))
	var helper = recruit(commander, Vector3(14, 0, 10))
	helper.rotation.y = -PI / 2
	helper.profile.run_speed = 3
	await until(witness, &"reported")
	await seconds(1.2)
	witness.die()
	witness.hide()
	while helper.get_detection(thief) < 0.6:
		await ticks(1)
	thief.target.visibility = 0
	expect(helper.get_knowledge_of(thief).is_certain)
	await reach_state(helper, "Search", 15)
	expect_equal(states(helper), ["Patrol", "Investigate", "Search"])


func test_a_stone_draws_a_searcher_aside_and_the_search_goes_on():
	yard()
	var npc = recruit(chief(DaisyCommander.Role.GUARD), Vector3(10, 0, 10))
	var thief = intruder(Vector3(10, 0, 2))
	thief.target.visibility = 0
	await seconds(0.5)
	npc.perceive_sight(thief)
	await reach_state(npc, "Search")
	await seconds(1.5)
	npc.perceive_hearing(npc.position + Vector3(2, 0, 0), &"stone")
	await reach_state(npc, "Return")
	expect_equal(states(npc).slice(2), ["Search", "Investigate", "Search", "Return"])
