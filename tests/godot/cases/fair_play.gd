extends "../deciding.gd"
## The addon tells scripts nothing of a stranger that has not been noticed.


func test_an_entry_and_an_npc_that_a_script_passes_on_reach_the_game():
	var commander = chief(
		[
			"behaviour = selector(sequence(knows_hostile, remember('seen', hostile, squad=True)), idle)",
			"def on_report(self, npc, entry): self.announce('report', [npc, entry.subject])",
		]
	)
	var witness = recruit(commander)
	var player = intruder(Vector3(0, 0, -5))
	await until(witness)
	await seconds(2)
	expect_equal(said(commander, &"report")[0], [witness, player])
	expect_equal(commander.blackboard.get_value(&"seen").subject, player)


func test_a_hostile_that_is_given_as_a_field_has_no_position():
	yard()
	var player = intruder(Vector3(0, 0, 10))
	var hat = Marker3D.new()
	player.add_child(hat)
	var npc = recruit(
		chief(
			[
				"player: SceneNode = export()",
				"hat: SceneNode = export()",
				"peek = action(lambda n: n.announce('at', [n.commander.player.position,",
				"    n.commander.hat.position, list(n.commander.hat.stops), n.locate(n.commander.player)]))",
				"behaviour = steps(peek, force_success(move_to(player)), force_success(follow(hat)), idle)",
			],
			{"player": player, "hat": hat}
		)
	)
	await seconds(2)
	expect_equal([said(npc, &"at"), said(npc, &"order_started")], [[[null, null, [], null]], []])


func test_it_interacts_with_a_body_only_where_that_still_lies():
	yard()
	for is_moved in [false, true]:
		var npc = recruit(
			chief("behaviour: {steps: [found_body, {interact: body}, idle]}"), Vector3(8, 0, 8)
		)
		var fallen = guard(Vector3(8, 0, 1))
		fallen.knock_out()
		await until(npc, &"order_started")
		fallen.position.x += 15 * int(is_moved)
		var order = npc.current_order
		await order.wait_finished()
		expect_equal([order.target, order.reason], [fallen, &"target_lost" if is_moved else &""])
		expect_between(across(npc.position, Vector3(8, 0, 1)), 0, 1.6)
		npc.free()
		fallen.free()


func test_markers_on_a_target_give_nothing_away():
	var player = intruder(Vector3(0, 0, 9))
	var muzzle = Marker3D.new()
	var gun = Node3D.new()
	gun.add_child(muzzle)
	player.add_child(gun)
	var commander = chief(
		[
			"gun: SceneNode = export()",
			"def on_start(self): self.announce('at', len(self.gun.stops))"
		],
		{"gun": gun}
	)
	await until(commander, &"at")
	expect_equal(said(commander, &"at"), [0])
