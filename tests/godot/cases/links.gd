extends "../situation.gd"


func doors():
	stage("shutting_door")
	level.get_node("Timer").stop()
	return npcs.Soldier


# each: body, engine
func test_finishes_a_jump_while_the_map_changes_and_never_goes_back():
	stage("jump_link")
	await play_out()
	expect_equal(endings.Soldier, ["done", "no_path"])
	expect_at("Soldier", "Goal")
	var box = extent("Soldier")
	expect(box.position.y > -0.05 and box.end.y > 0.25, "an arc, not %s" % box)


# each: body
func test_a_jump_is_finished_before_a_cancel_or_a_new_order_counts():
	for is_cancel in [true, false]:
		stage("jump_link")
		while npcs.Soldier.global_position.x < -1.2:
			await ticks(1)
		npcs.Soldier.cancel_order()
		if not is_cancel:
			await expect_arrival(npcs.Soldier, Vector3(5, 0, -5))
		await seconds(1.5)
		expect(npcs.Soldier.global_position.x > 2, "the far side")
		expect_between(npcs.Soldier.global_position.y, -0.05, 0.05)
		level.free()


# each: body, engine
func test_the_game_animates_a_link():
	stage("jump_link")
	var npc = npcs.Soldier
	var link = await npc.link_reached
	expect_equal([link.node, link.kind], [level.get_node("Link"), &"link"])
	expect_between(across(npc.global_position, link.start), 0, 0.1)
	body_of(npc).position += Vector3(2, 3, 0)
	var hanging = body_of(npc).position
	await seconds(6)
	expect_equal(body_of(npc).position, hanging)
	body_of(npc).position = Vector3(link.end.x, 0, link.end.z)
	npc.finish_link(true)
	await play_out()
	expect_equal([endings.Soldier[0], repaths], ["done", 0])


# each: body, engine
func test_a_refused_link_is_avoided():
	var npc = doors()
	var asked = []
	npc.link_reached.connect(
		func(link):
			asked.append(link.node.name)
			npc.finish_link(link.node.name == &"FarLink")
	)
	await play_out()
	expect_all_done()
	expect_equal(asked, [&"NearLink", &"FarLink"])


func test_with_every_link_refused_there_is_no_path_and_a_later_order_asks_again():
	var npc = doors()
	var unlocked = [false]
	npc.link_reached.connect(func(_link): npc.finish_link(unlocked[0]))
	await play_out()
	expect_equal(endings.Soldier, ["no_path"])
	unlocked[0] = true
	await expect_arrival(npc, level.get_node("Goal"))


func test_a_link_that_the_game_never_answers_times_out():
	stage("jump_link")
	npcs.Soldier.profile.link_timeout = 3
	npcs.Soldier.link_reached.connect(func(_link): pass)
	level.get_node("SoldierErrand").free()
	await npcs.Soldier.link_reached
	expect_between(await play_out(), 3, 7)
	expect_equal(endings.Soldier, ["no_path"])


# each: body, engine
func test_drops_and_jumps_within_the_profiles_limits():
	stage("ledges")
	var kinds = []
	npcs.Athlete.link_reached.connect(
		func(link):
			kinds.append(link.kind)
			npcs.Athlete.finish_link()
	)
	await play_out()
	expect_equal(endings.Soldier, ["done", "no_path", "no_path"])
	expect_at("Soldier", "Goal")
	expect_equal([endings.Athlete, kinds], [["done"], [&"drop", &"jump"]])
	expect_at("Athlete", "FarGoal")


func test_limits_that_are_too_small_and_a_region_without_links():
	stage("ledges")
	npcs.Soldier.profile.max_drop = 1.5
	npcs.Athlete.profile.max_jump = 1.0
	await play_out()
	expect_equal([endings.Soldier[0], endings.Athlete[0]], ["no_path", "no_path"])
	npcs.Soldier.profile.max_drop = 2.5
	await expect_arrival(npcs.Soldier, level.get_node("Goal"))
	level.get_node("Level").generate_links = false
	await seconds(0.5)
	var order = npcs.Athlete.receive_order(DaisyOrder.move_to(level.get_node("Goal")))
	await expect_end(order, DaisyOrder.STUCK, &"no_path")


func test_a_teleport_ends_a_leap():
	stage("jump_link")
	while npcs.Soldier.global_position.x < -1.2:
		await ticks(1)
	npcs.Soldier.cancel_order()
	npcs.Soldier.position = Vector3(-9, 0, 3)
	await seconds(1)
	expect_equal(npcs.Soldier.position, Vector3(-9, 0, 3))


func test_a_new_order_frees_one_that_waits_at_a_link():
	for cancels in [true, false]:
		stage("jump_link")
		var npc = npcs.Soldier
		npc.link_reached.connect(func(_link): pass)
		await npc.link_reached
		if cancels:
			npc.cancel_order()
		var began = now()
		await expect_arrival(npc, Vector3(-8, 0, 0))
		expect_between(now() - began, 1.5, 2.5)
		level.free()


func test_a_jump_between_crates_that_it_could_also_drop_from():
	var region = DaisyNavRegion.new()
	add_child(region)
	block(Vector3(0, -0.5, 0), Vector3(20, 1, 20), region)
	for x in [-2.75, 2.75]:
		block(Vector3(x, 0.75, 0), Vector3(4, 1.5, 4), region)
	var npc = spawn(Vector3(-3, 1.5, 0))
	npc.profile.max_jump = 2
	await expect_arrival(npc, Vector3(3, 1.5, 0))
	expect_between(npc.position.y, 1.45, 1.55)


func test_no_drop_is_made_over_a_railing():
	stage("ledges")
	block(Vector3(-6.1, 2.5, 0), Vector3(0.1, 1, 10))
	await play_out()
	expect_equal(endings.Athlete, ["no_path"])


# each: body
func test_a_link_that_is_leapt_walked_or_left_to_the_game_is_announced_as_crossed():
	for way in ["leapt", "moved", "refused", "walked"]:
		var npc = doors() if way == "walked" else null
		if npc == null:
			stage("jump_link")
			npc = npcs.Soldier
		var gaps = []
		npc.link_crossed.connect(func(link): gaps.append(across(npc.global_position, link.end)))
		if way in ["moved", "refused"]:
			var link = await npc.link_reached
			if way == "moved":
				body_of(npc).position = Vector3(link.end.x, 0, link.end.z)
			npc.finish_link(way == "moved")
		await play_out()
		expect_equal(gaps.map(func(gap): return gap < 0.3), [] if way == "refused" else [true])
		level.free()
