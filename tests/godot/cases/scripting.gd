extends "../deciding.gd"
## Fields, blackboards, hooks, calls and faults.

signal go_on

var calls := []


func test_fields_of_every_type_reach_the_script_and_change_in_play():
	var curve = Curve.new()
	curve.add_point(Vector2(0, 0.25))
	var commander = chief(
		[
			"n: int = export(1)",
			"x: float = export(1.5)",
			"on: bool = export(False)",
			"text: str = export('a')",
			"at: Vector3 = export()",
			"pace: Pace = export(Pace.WALK)",
			"door: 'SceneNode | None' = export()",
			"curve: Curve = export()",
			"def on_event(self, name):",
			"    self.announce('all', [self.n, self.x, self.on, self.text, self.at, self.pace.name,",
			"        self.door, self.door.position, self.curve.at(0.5)])",
		],
		{"n": 7, "on": true, "text": "é\n", "at": Vector3.UP, "pace": "run", "curve": curve}
	)
	var door = marker(Vector3.ONE)
	commander.set("fields/door", commander.get_path_to(door))
	commander.send_event(&"tell")
	await until(commander, &"all")
	expect_equal(
		said(commander, &"all"), [[7, 1.5, true, "é\n", Vector3.UP, "RUN", door, Vector3.ONE, 0.25]]
	)
	commander.set_field("n", null)
	curve.set_point_value(0, 0.75)
	commander.send_event(&"tell")
	await until(commander, &"all", 2)
	expect_equal([said(commander, &"all")[1][0], said(commander, &"all")[1][8]], [1, 0.75])


# error: field pasue of .* not exported.*Did you mean 'pause'
# error: field pause of .* must be from 0 to 30, not -1
# error: field route of .* names Nowhere, which is not there
func test_bad_fields_are_named_and_the_rest_works():
	var fields = {"pasue": 1, "pause": -1, "route": ^"Nowhere"}
	var npc = recruit(chief(DaisyCommander.Role.GUARD, fields))
	await reach_state(npc, "Patrol")


# error: a blackboard cannot hold this Color
func test_blackboards_go_both_ways():
	var commander = chief(
		[
			"def on_event(self, name): self.blackboard['sum'] = self.blackboard['n'] + 1",
			"behaviour = steps(remember('copy', board('in')), remember('n', squad_board('n')), erase('x'))",
		]
	)
	var npc = recruit(commander)
	var value = {
		"big": 1 << 60, "list": [0.1, INF, "a", null, Vector3.ONE], 3: marker(Vector3.ZERO)
	}
	npc.blackboard.set_value(&"in", value)
	npc.blackboard.set_value(&"x", true)
	npc.blackboard.set_value(&"in", Color.RED)
	commander.blackboard.set_value(&"n", 4)
	commander.blackboard.changed.connect(func(key, to): calls.append([key, to]))
	commander.send_event(&"add")
	await seconds(0.3)
	expect_equal(npc.blackboard.get_value(&"copy"), value)
	expect_equal([npc.blackboard.get_value(&"n"), npc.blackboard.has_value(&"x")], [4, false])
	expect_equal(calls, [[&"sum", 5]])
	commander.blackboard.set_value(&"n", 9)
	await ticks(3)
	expect_equal(npc.blackboard.get_value(&"n"), 9)


func test_an_npcs_script_changes_and_ends_orders_and_hears_of_them():
	yard()
	var npc = recruit(self)
	npc.python_script = python(
		[
			"def on_order(self, order):",
			"    if order.action == 'forbidden': self.report_stuck('refuses')",
			"    if order.kind == 'move_to': order.stance = Stance.CROUCH",
			"def on_interaction_started(self, order): self.set_timer('done', 1)",
			"def on_timer(self, name): self.complete_order()",
			"def on_order_ended(self, order): self.announce('ended', [order.kind, order.reason])",
			"def on_noticed(self, entry): self.announce('kind', entry.kind)",
		],
		"NPCEntity"
	)
	var desk = marker(Vector3(1, 0, 0))
	await expect_end(
		npc.receive_order(DaisyOrder.interact(desk, &"forbidden")), DaisyOrder.STUCK, &"refuses"
	)
	await expect_end(
		npc.receive_order(DaisyOrder.interact(desk, &"use", INF)), DaisyOrder.COMPLETED
	)
	var order = npc.receive_order(DaisyOrder.move_to(Vector3(0, 0, 15)))
	await seconds(0.5)
	order.pace = DaisyOrder.PACE_RUN
	npc.perceive_hearing(Vector3.ZERO, &"bell")
	expect_near(await speed_of(npc), 1.5, 0.1)
	expect_equal([npc.stance, order.stance], [DaisyOrder.STANCE_CROUCH, DaisyOrder.STANCE_STAND])
	expect_equal(said(npc, &"ended"), [["interact", "refuses"], ["interact", ""]])
	expect_equal(said(npc, &"kind"), ["bell"])


func test_the_settings_of_a_profile_reach_the_server():
	var settings = {
		"vertical_angle": 170.0,
		"focus_angle": 90.0,
		"peripheral_strength": 0.75,
		"fill_time_near": 1.25,
		"fill_time_far": 6.0,
		"notice_threshold": 0.875,
		"lose_sight_time": 1.5,
		"hearing_threshold": 0.25,
		"hearing_error": 0.375,
		"body_range": 13.0,
		"body_time": 3.0,
		"body_light": 0.125,
		"body_close_range": 2.5,
		"body_close_time": 4.0,
		"suspicious_time": 5.0,
		"alert_time": 7.0,
		"combat_time": 9.0,
		"follow_distance": 5.5,
	}
	var npc = recruit(self)
	var lines = ["def on_event(self, name): self.announce(name, getattr(self.profile, name))"]
	npc.python_script = python(lines, "NPCEntity")
	await ticks(5)
	for setting in settings:
		npc.profile.set(setting, settings[setting])
		npc.send_event(setting)
		await until(npc, setting)
		expect_equal(said(npc, setting), [settings[setting]])


# error: script of Faulty has stopped. .*script1.py:3: ZeroDivisionError
func test_an_exception_stops_one_npc_and_names_its_line():
	yard()
	var commander = chief(
		[
			"def fine(npc): return 1 / npc.blackboard.get('n', 1)",
			"class Stand(OrderAction):",
			"    def next_order(self, npc, memo, last): return orders.wait(99)",
			"    def exit(self, npc, memo, status): npc.announce('exit')",
			"behaviour = sequence(fine, Stand)",
		]
	)
	var faulty = recruit(commander)
	faulty.name = "Faulty"
	var other = recruit(commander, Vector3(3, 0, 0))
	await seconds(0.5)
	var order = faulty.current_order
	faulty.blackboard.set_value(&"n", 0)
	await seconds(1)
	expect_equal([order.reason, faulty.activity, other.activity], [&"script_error", "", "Stand"])
	expect_equal([said(faulty, &"failed").size(), said(faulty, &"exit").size()], [1, 1])
	await expect_arrival(faulty, Vector3(0, 0, 3))


# error: script1.py:4: AttributeError: Script has no field 'alarm'.*Did you mean 'alarms'
# error: script2.py:3: SyntaxError
# error: script3.yaml:2: 'wiat' is not a behaviour
# error: res://missing.py: This file cannot be read
# error: script4.yaml:3: ValueError: 'gate' is no place
# error: script5.py:3: SystemExit
func test_other_faults_name_their_file_and_line():
	var hooked = chief(
		["alarms = state(0)", "def on_start(self): self.alarm = 1", "behaviour = idle"]
	)
	var goes_on = recruit(hooked)
	chief(["def"])
	chief("behaviour:\n  wiat: 1")
	squad().python_script = "res://missing.py"
	recruit(chief("behaviour:\n  steps:\n  - move_to: {board: to}")).blackboard.set_value(
		&"to", "gate"
	)
	var npc = recruit(self)
	npc.python_script = python(["def on_order(self, order): raise SystemExit"], "NPCEntity")
	await expect_end(npc.receive_order(DaisyOrder.wait(5)), DaisyOrder.STUCK, &"script_error")
	await seconds(0.5)
	expect_equal(goes_on.activity, "idle")


func test_a_call_can_show_and_hide_a_node_that_has_no_script():
	var lamp = marker(Vector3.ZERO)
	var lines = [
		"lamp: SceneNode = export()",
		"behaviour = steps(call('hide', on=lamp), wait(1), call('show', on=lamp), idle)",
	]
	recruit(chief(lines, {"lamp": lamp}))
	await seconds(0.7)
	expect(not lamp.visible)
	await seconds(1)
	expect(lamp.visible)


func test_a_call_waits_for_the_game_and_takes_its_result():
	var npc = recruit(
		chief(
			[
				"game: SceneNode = export()",
				"behaviour = steps(call('slow', 2, home, on=game, into='got'),",
				"    invert(call('refuse', on=game)),",
				"    call('slow', 0, None, on=game, wait=False), idle)",
			],
			{"game": self}
		),
		Vector3.ONE
	)
	await seconds(1)
	expect_equal([calls, npc.activity], [[[2, Vector3.ONE]], "call slow"])
	go_on.emit()
	await seconds(0.2)
	expect_equal([npc.blackboard.get_value(&"got"), npc.activity, calls.size()], [4, "idle", 2])
	go_on.emit()


# error: script1.yaml:3: The script of .* has no method queue_free
# error: script1.yaml:4: refuse takes 0 arguments, not 1
func test_a_call_is_checked_and_told_when_it_is_interrupted():
	var npc = recruit(
		chief(
			(
				"\n"
				. join(
					[
						"exports: {game: {type: node}}",
						"behaviour: {steps: [{selector: {memory: true, children: [",
						"  {call: queue_free},",
						"  {call: {method: refuse, arguments: [1], on: $game}},",
						"  {timeout: {seconds: 1, do: {call: {method: slow, arguments: [1, 2], on: $game}}}},",
						"  idle]}}]}",
					]
				)
			),
			{"game": self}
		)
	)
	await seconds(2)
	expect_equal([calls, npc.activity], [[[1, 2], [npc, &"slow"]], "idle"])
	go_on.emit()
	await ticks(3)


func slow(number, other):
	calls.append([number, other])
	await go_on
	return number * 2


func refuse():
	return false


func daisy_interrupted(npc, method):
	calls.append([npc, method])


func test_an_npc_that_has_left_is_false_and_never_reaches_the_next_in_its_row():
	var commander = chief(
		[
			"kept = state(None)",
			"def on_event(self, name):",
			"    if name == 'keep': self.kept = self.npcs[0]",
			"    if name == 'use':",
			"        self.kept.send_event('hello')",
			"        order = self.kept.receive_order(orders.wait(9))",
			"        self.announce('used', [bool(self.kept), order.reason, self.kept])",
			"        try: self.kept.blackboard['x'] = 1",
			"        except LookupError as error: self.announce('raised', str(error))",
		]
	)
	var npc = recruit(commander)
	commander.send_event(&"keep")
	await ticks(5)
	npc.free()
	var next = recruit(commander)
	commander.send_event(&"use")
	await until(commander, &"raised")
	expect_equal(said(commander, &"used"), [[false, "left_tree", null]])
	expect(said(commander, &"raised")[0].contains("has left the tree"))
	expect_equal([next.current_order, next.blackboard.get_keys().size()], [null, 0])
