extends "../deciding.gd"
## Orders from behaviours and Commanders, and who has charge of an NPC.

const PACING := "behaviour: {patrol: [[-8, 0, 5], [8, 0, 5]]}"


func test_an_interrupted_action_gets_its_exit_and_its_order_is_cancelled():
	yard()
	var npc = recruit(
		chief(
			[
				"class Walk(Action):",
				"    def enter(self, npc, memo): npc.receive_order(orders.move_to((20, 0, 0)))",
				"    def exit(self, npc, memo, status): npc.announce('exit', status.name)",
				"behaviour = selector(sequence(board('stop'), idle), Walk)",
			]
		)
	)
	await seconds(2)
	var order = npc.current_order
	expect(order.is_from_commander and npc.position.x > 3, "it to walk")
	npc.blackboard.set_value(&"stop", true)
	await ticks(3)
	expect_equal([order.outcome, npc.current_order], [DaisyOrder.CANCELLED, null])
	expect_equal([said(npc, &"exit"), npc.activity], [["INTERRUPTED"], "idle"])


func test_a_game_order_outranks_the_commander_which_then_takes_over_again():
	yard()
	var commander = chief(
		[
			"behaviour = patrol([(-8, 0, 5), (8, 0, 5)])",
			"def on_event(self, name): self.npcs[0].receive_order(orders.wait(1))",
			"def on_order_ended(self, npc, order): self.announce('ended', order.reason)",
		]
	)
	var npc = recruit(commander)
	await seconds(1)
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(5, 0, -5)))
	commander.send_event(&"try")
	await ticks(5)
	expect_equal(
		[npc.is_borrowed, npc.activity, said(commander, &"ended")], [true, "", ["borrowed"]]
	)
	await expect_end(order, DaisyOrder.COMPLETED)
	await ticks(5)
	expect(npc.current_order.is_from_commander and not npc.is_borrowed, "the patrol to go on")


func test_every_order_has_a_leaf():
	yard()
	var friend = guard(Vector3(-6, 0, 6))
	var desk = marker(Vector3(4, 0, 4))
	var npc = recruit(
		chief(
			[
				"desk: SceneNode = export()",
				"friend: SceneNode = export()",
				"behaviour = steps(move_to((3, 0, 0), 'run', Stance.CROUCH), look_at((3, 0, 9)), wait(0.5),",
				"    interact(desk, 'write', 0.5), follow(friend, offset=(2, 0, 0)))",
			],
			{"desk": desk, "friend": friend}
		)
	)
	await seconds(9)
	friend.position.z += 5
	await seconds(3)
	var given = said(npc, &"order_started")
	var kinds = [&"move_to", &"look_at", &"wait", &"interact", &"follow"]
	expect_equal(given.map(func(order): return order.kind), kinds)
	expect_equal([given[0].pace, given[0].stance], [DaisyOrder.PACE_RUN, DaisyOrder.STANCE_CROUCH])
	expect_equal([given[3].action, given[3].target], [&"write", desk])
	expect_between(across(npc.position, friend.position + Vector3(2, 0, 0)), 0, 1)


func test_death_pausing_and_leaving_stop_the_behaviour():
	yard()
	var commander = chief(PACING)
	var npc = recruit(commander)
	await seconds(1)
	npc.knock_out(1)
	await seconds(0.5)
	expect_equal([npc.activity, npc.current_order], ["", null])
	await seconds(1)
	expect_equal(npc.activity, "patrol")
	npc.reparent(self)
	await seconds(0.5)
	expect_equal([npc.activity, npc.current_order], ["", null])
	npc.commander = commander
	await seconds(0.5)
	expect_equal(npc.current_order.kind, &"move_to")
	commander.free()
	await seconds(0.5)
	expect_equal([npc.activity, npc.current_order], ["", null])


func test_changing_the_behaviour_in_play():
	yard()
	var commander = chief(PACING)
	var npc = recruit(commander)
	await seconds(1)
	commander.behaviour_file = file_of("behaviour: wait", "yaml")
	await seconds(0.5)
	expect_equal([npc.activity, npc.current_order.kind], ["wait", &"wait"])
	commander.behaviour_file = ""
	await seconds(0.5)
	expect_equal([npc.activity, npc.current_order], ["", null])


func test_it_thinks_at_its_interval_and_the_longest_wait_goes_first():
	var commander = chief(["behaviour = action(lambda npc: npc.announce('thought'))"])
	commander.think_interval = 1
	var crowd = range(300).map(func(index): return recruit(commander, Vector3(index, 0, 0)))
	await until(crowd[-1], &"thought")
	var firsts = crowd.map(func(npc): return times(npc, &"thought")[0])
	expect_between(firsts.count(firsts[0]), 127, 128)
	expect_near(firsts[-1] - firsts[0], 2 / 60.0, 0.001)
	await seconds(4)
	expect_between(said(crowd[7], &"thought").size(), 4, 6)


func test_a_patrol_follows_a_curve_without_stopping_and_turns_at_its_ends():
	yard()
	var commander = chief("behaviour: patrol")
	var path = Path3D.new()
	path.curve = Curve3D.new()
	path.curve.add_point(Vector3(-10, 0, 2), Vector3.ZERO, Vector3(0, 0, 16))
	path.curve.add_point(Vector3(10, 0, 2), Vector3(0, 0, 16))
	commander.add_child(path)
	var npc = recruit(commander, Vector3(-10, 0, 2))
	await seconds(1)
	var halts = 0
	while npc.position.x < 9.5 or npc.position.z > 3.5:
		await ticks(1)
		halts += int(npc.velocity.length() < 1)
		expect_between(across(npc.position, path.curve.get_closest_point(npc.position)), 0, 1)
	expect_between(halts, 0, 2)
	await seconds(4)
	expect(npc.position.z > 9, "it to walk back along the curve")


func test_a_patrol_faces_as_its_markers_do_and_skips_what_it_cannot_reach():
	yard()
	var commander = chief("behaviour: {patrol: {pause: 1}}")
	var stops = [Vector3.ZERO, Vector3(20, 0, -12), Vector3(0, 0, 6)].map(marker)
	for stop in stops:
		stop.reparent(commander)
	stops[2].rotation.y = PI / 2
	var npc = recruit(commander)
	await seconds(4.3)
	expect_between(across(npc.position, stops[2].position), 0, 0.5)
	expect_near(npc.rotation.y, PI / 2, 0.1)
	expect_equal(npc.get_decisions()[-1].rejected.values(), ["no_path"])
	stops[0].position.x = -9
	await seconds(5)
	expect(npc.position.x < -8, "it to go where the marker is now")
