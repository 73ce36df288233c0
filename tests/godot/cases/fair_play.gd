extends "../deciding.gd"
## Scripts know only what has been noticed and reported.

const GOSSIP := [
	"player: SceneNode = export()",
	"behaviour = selector(sequence(knows_hostile, remember('seen', hostile, squad=True)), idle)",
	"def on_report(self, npc, entry): self.announce('report', [npc, entry.subject])",
]


func test_a_silenced_witness_tells_nobody():
	for is_silenced in [true, false]:
		var commander = chief(GOSSIP)
		var witness = recruit(commander)
		var other = recruit(commander, Vector3(0, 0, 40))
		var player = intruder(Vector3(0, 0, -5))
		await until(witness)
		await seconds(0.7)
		expect(not commander.blackboard.has_value(&"seen"), "the write to wait for the report")
		if is_silenced:
			witness.die()
		await seconds(2)
		var told = [said(commander, &"report").size() > 0, other.awareness > 0]
		told.append(commander.blackboard.has_value(&"seen"))
		expect_equal(told, [not is_silenced, not is_silenced, not is_silenced])
		if not is_silenced:
			expect_equal(said(commander, &"report")[0], [witness, player])
			expect_equal(commander.blackboard.get_value(&"seen").subject, player)
		commander.free()
		player.free()


func test_a_write_that_is_never_reported_is_dropped_and_a_radio_passes_it_on():
	var commander = chief(GOSSIP)
	var witness = recruit(commander)
	witness.profile.report_mode = DaisyProfile.ReportMode.MANUAL
	witness.profile.memory_time = 2
	var player = intruder(Vector3(0, 0, -5))
	await seconds(2)
	player.position.z = 50
	await seconds(4)
	expect(not commander.blackboard.has_value(&"seen"), "nothing to leak when it forgets")
	player.position.z = -5
	await seconds(2)
	witness.report()
	await seconds(0.2)
	expect(commander.blackboard.has_value(&"seen"), "the report to carry the write")


func test_a_death_is_known_only_once_the_body_is_reported():
	yard()
	var commander = chief(
		[
			"def on_start(self): self.npcs[0].receive_order(orders.wait(100))",
			"def on_event(self, name): self.announce('count', len(self.npcs))",
			"def on_order_ended(self, npc, order): self.announce('ended', order.reason)",
		]
	)
	var victim = recruit(commander)
	var other = recruit(commander, Vector3(0, 0, -5))
	await seconds(1)
	victim.die()
	await seconds(2)
	commander.send_event(&"count")
	await ticks(3)
	expect_equal([said(commander, &"count"), said(commander, &"ended")], [[2], []])
	other.rotation.y = PI
	await seconds(3)
	commander.send_event(&"count")
	await ticks(3)
	expect_equal([said(commander, &"count"), said(commander, &"ended")], [[2, 1], ["fell"]])


func test_what_is_personal_cannot_be_read_or_passed_on():
	var commander = chief(
		[
			"count: int = state(0)",
			"def refusals(*deeds):",
			"    for deed in deeds:",
			"        try: deed(); yield False",
			"        except PermissionError: yield True",
			"def on_start(self):",
			"    n = self.npcs[0]",
			"    self.announce('refused', list(Script.refusals(lambda: n.knowledge, lambda: n.awareness,",
			"        lambda: n.leads, lambda: n.blackboard.get('x'), n.report, lambda: n.events)))",
			"behaviour = steps(action(lambda n: n.announce('refused', list(Script.refusals(",
			"    lambda: setattr(n.commander, 'count', 1), lambda: n.commander.send_event('x'),",
			"    lambda: n.commander.npcs[1].receive_order(orders.wait(1)),",
			"    lambda: n.commander.npcs[1].knowledge)))), idle)",
		]
	)
	var npc = recruit(commander)
	recruit(commander, Vector3(3, 0, 0))
	await seconds(0.5)
	expect_equal(said(commander, &"refused"), [[true, true, true, true, true, true]])
	expect_equal(said(npc, &"refused"), [[true, true, true, true]])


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


func test_an_order_tracks_the_last_known_position_until_that_is_forgotten():
	yard()
	var npc = recruit(
		chief("behaviour: {steps: [knows_hostile, {follow: hostile}]}"), Vector3(8, 0, 15)
	)
	npc.profile.memory_time = 5
	var player = intruder(Vector3(8, 0, 9))
	for step in 300:
		await ticks(1)
		player.position.z -= 0.03
	var last_seen = player.position
	expect_between(across(npc.position, last_seen), 1, 3.5)
	var order = npc.current_order
	player.position = Vector3(-25, 0, 15)
	await expect_end(order, DaisyOrder.STUCK, &"target_lost")
	expect_between(across(npc.position, last_seen), 0, 2.6)
	expect_equal(order.target, player)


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
		expect_equal(order.reason, &"target_lost" if is_moved else &"")
		expect_between(across(npc.position, Vector3(8, 0, 1)), 0, 1.6)
		npc.free()
		fallen.free()


func test_each_kind_of_knowledge_has_a_leaf():
	var commander = chief(
		[
			"tests = [sees_hostile(), sees_hostile(False), knows_hostile(), heard(), heard('bell'),",
			"    found_body(), was_hurt(), was_told(), is_aware('alert'), is_near(hostile, 6),",
			"    is_set(known(relation='neutral', faction='cat')), is_set(sound(within=0.1))]",
			"behaviour = remember('k', lambda n: ''.join(str(int(t(n))) for t in Script.tests))",
		]
	)
	var npc = recruit(commander)
	var far = recruit(commander, Vector3(0, 0, 90))
	npc.profile.memory_time = 2
	var steps = [
		[func(): pass, "000000000000"],
		[func(): npc.perceive_hearing(Vector3.ONE, &"bell"), "000110000000"],
		[func(): npc.perceive_damage(1), "000000101000"],
		[func(): guard(Vector3(0, 0, -3), &"cat"), "111000001100"],
		[func(): Daisy.world.set_relation(&"npc", &"cat", DaisyRelation.NEUTRAL), "000000001010"],
	]
	for step in steps:
		await seconds(1)
		step[0].call()
		await seconds(1.3)
		expect_equal(npc.blackboard.get_value(&"k"), step[1])
	expect_equal(far.blackboard.get_value(&"k")[7], "1")
	guard(Vector3(1, 0, -4)).die()
	await seconds(2)
	expect_equal(npc.blackboard.get_value(&"k")[5], "1")


func test_values_and_speaking_from_a_file():
	var commander = chief(
		(
			"\n"
			. join(
				[
					"behaviour: {steps: [was_hurt, {announce: {name: all, value: [own_health, own_awareness,",
					"  {figure_of: {entry: attacker, figure: amount}}, {distance_to: attacker}, {chance: 1},",
					"  {chance: 0}, {compare: {value: {between: {low: 5, high: 6}}, above: 5, below: 6}}]}},",
					"  shout, {wait: 1}, report, idle]}",
				]
			)
		)
	)
	var npc = recruit(commander)
	npc.profile.report_mode = DaisyProfile.ReportMode.MANUAL
	npc.apparent_health = 0.5
	var stranger = guard(Vector3(0, 0, -9))
	await seconds(0.5)
	npc.perceive_damage(7, intruder(Vector3(0, 0, 4)))
	await seconds(0.5)
	expect_equal(said(npc, &"all"), [[0.5, 3, 7.0, 4.0, true, false, true]])
	expect_equal([stranger.get_knowledge().size(), commander.get_knowledge().size()], [1, 0])
	await seconds(1)
	expect_equal(commander.get_knowledge().size(), 1)


func test_target_selection():
	var foes = (
		[
			Vector3(0, 0, -4),
			Vector3(-3, 0, -8),
			Vector3(3, 0, -8),
			Vector3(0, 0, -9),
			Vector3(1, 0, -10)
		]
		. map(intruder)
	)
	foes[1].target.threat = 3
	foes[2].target.apparent_health = 0.1
	foes[3].target.faction = &"boss"
	var weights = ["nearness: 1", "threat: 1", "weakness: 1", "types: {boss: 1}", "revenge: 1"]
	var npcs = []
	for weight in weights:
		npcs.append(recruit(chief("behaviour: {choose_target: {%s}}" % weight)))
	await seconds(2)
	npcs[4].perceive_damage(1, foes[1])
	await seconds(0.2)
	npcs[4].perceive_damage(1, foes[4])
	await seconds(0.2)
	expect_equal(npcs.map(func(npc): return npc.blackboard.get_value(&"target").subject), foes)
	var decision = npcs[4].get_decisions()[-1]
	expect("revenge 1.00" in decision.reason and decision.rejected.size() == 4, str(decision))
	foes[1].position = Vector3(0, 0, -3.5)
	await seconds(1)
	expect_equal(npcs[0].blackboard.get_value(&"target").subject, foes[0])  # it is loyal


func test_a_forgotten_entry_on_a_blackboard_is_missing():
	var commander = chief(
		[
			"behaviour = steps(knows_hostile, remember('foe', hostile),",
			"    retry(invert(is_set(board('foe')))), announce('gone'), idle)"
		]
	)
	commander.memory_time = 1
	var npc = recruit(commander)
	npc.profile.memory_time = 2
	npc.perceive_sight(intruder(Vector3(0, 0, 9)))
	expect_between(await until(npc, &"gone"), 2, 2.7)


func test_a_hostile_whose_body_it_has_found_is_no_longer_one():
	var npc = recruit(chief(["behaviour = selector(sequence(knows_hostile, wait), idle)"]))
	var player = intruder(Vector3(0, 0, -4))
	await reach_state(npc, "wait")
	player.target.is_dead = true
	expect_between(await reach_state(npc, "idle"), 1.4, 2.2)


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


func test_an_order_that_fails_as_it_is_given_is_not_given_on_every_tick():
	var commander = chief(
		["who: SceneNode = export()", "behaviour = steps(announce('try'), follow(who))"],
		{"who": intruder(Vector3(0, 0, 9))}
	)
	var npc = recruit(commander)
	await seconds(2)
	expect_between(said(npc, &"try").size(), 5, 22)
