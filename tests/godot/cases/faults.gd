extends "../deciding.gd"
## Losing the server. test_faults.py does it in real time.

var lost := 0


func _enter_tree():
	Daisy.server_lost.connect(_count)


func _count():
	lost += 1


func signal_server(what):
	OS.execute("sh", ["-c", "kill -%s %d" % [what, Daisy.server_pid]])


func replace_server():
	signal_server("KILL")
	await Daisy.server_ready
	await ticks(3)


# alone
# error: the server ended unexpectedly
func test_a_chase_goes_on_with_no_sign_of_the_break():
	yard()
	var npc = recruit(chief(DaisyCommander.Role.GUARD), Vector3(10, 0, 15))
	var player = intruder(Vector3(10, 0, -5))
	await reach_state(npc, "Chase")
	await seconds(0.6)
	var order = npc.current_order
	var count = news.size()
	await replace_server()
	expect_equal([npc.current_order, npc.awareness, news.slice(count)], [order, 3, []])
	expect_equal([npc.get_knowledge_of(player).is_in_sight, npc.get_detection(player)], [true, 1.0])
	expect_between(await until(npc, &"caught"), 0, 3)
	expect_equal(order.outcome, DaisyOrder.COMPLETED)


# alone
# error: the server ended unexpectedly
func test_a_crowd_loses_under_five_seconds_of_knowledge_and_no_state():
	var commander = chief(
		[
			"count = state(0)",
			"def on_start(self): self.announce('started'); self.set_timer('ring', 8)",
			"def on_event(self, name): self.count += 1",
			"def on_timer(self, name): self.announce('rang', self.count)",
		]
	)
	var crowd = range(1200).map(func(index): return guard(Vector3(index, 0, 0)))
	commander.send_event(&"count")
	await seconds(1)
	for npc in crowd:
		npc.perceive_hearing(Vector3.ZERO, &"gunshot")
	await seconds(4.5)
	commander.blackboard.set_value(&"late", true)
	await replace_server()
	expect(crowd.all(func(npc): return npc.awareness == 2 and npc.get_knowledge().size() == 1))
	for npc in [crowd[0], crowd[600], crowd[-1]]:
		expect_near(npc.get_knowledge()[0].age, 4.6, 0.2)
	expect_near(await until(commander, &"rang"), 2.4, 0.2)
	expect_equal([said(commander, &"rang"), said(commander, &"started").size()], [[1], 1])
	expect(commander.blackboard.get_value(&"late"))


# alone
# error: the server ended unexpectedly
func test_an_order_that_ended_after_the_checkpoint_is_not_given_again():
	var crowd = range(1000).map(func(_index): return guard(Vector3(900, 0, 0)))
	var commander = chief(["behaviour = steps(wait(6), announce('done'), wait(7), idle)"])
	for npc in crowd.slice(0, 200):
		npc.commander = commander
		npc.order_started.connect(func(order): heard.append(str(order)))
	await seconds(6.5)
	await replace_server()
	await seconds(1)
	expect_equal(heard.count("wait(6.0)"), 200)
	expect(crowd.slice(0, 200).all(func(npc): return str(npc.current_order) == "wait(7.0)"))


# alone
# error: the server ended unexpectedly
func test_a_save_and_a_load_outlast_it():
	var npc = guard()
	npc.save_id = "guard"
	npc.perceive_hearing(Vector3.ZERO, &"gunshot")
	await seconds(1)
	signal_server("KILL")
	var save = await Daisy.save_state()
	npc.die()
	expect_equal([await Daisy.load_state(save), npc.is_dead, npc.awareness], [OK, false, 2])


# alone
# error: ended unexpectedly while .* ran \S*script1.py. A new one
# error: ended unexpectedly while .* ran \S*script1.py. A new one
# error: script1.py. That makes 3 times, so the file is off
# error: script1.py: This has stopped the server too often
func test_a_script_that_keeps_killing_it_is_named_and_switched_off():
	var lines = ["def on_start(self): __import__('os')._exit(1)"]
	var culprit = chief(lines)
	var bystander = recruit(chief(["behaviour = steps(wait(1), announce('done'))"]))
	await until(bystander, &"done", 3)
	expect_equal([lost, Daisy.is_server_ready, said(culprit, &"failed").size()], [3, true, 1])


## Run by test_faults.py, like those below.
func hang_in_a_leaf():
	var lines = ["def stuck(npc):", "    while True: pass", "behaviour = action(stuck)"]
	var commander = chief(lines)
	recruit(commander).name = "Sam"
	await commander.script_failed
	await seconds(1)
	expect_equal([lost, Daisy.is_server_ready], [3, true])


func interrupt_orders():
	yard()
	var lever = marker(Vector3(0, 0, 11))
	var npcs = [spawn(Vector3(-5, 0, 0)), spawn(Vector3(0, 0, 10)), spawn(Vector3(0, 0, 5))]
	var orders = [
		npcs[0].receive_order(DaisyOrder.wait(4)),
		npcs[1].receive_order(DaisyOrder.interact(lever, &"pull", 3)),
		npcs[2].receive_order(DaisyOrder.move_to(Vector3(10, 0, 5)))
	]
	var commanded = recruit(
		chief(["behaviour = steps(move_to((-10, 0, 15)), idle)"]), Vector3(0, 0, 15)
	)
	listen(commanded)
	await npcs[1].interaction_started
	await seconds(0.7)
	orders.append(commanded.current_order)
	signal_server(OS.get_environment("TEST_SIGNAL"))
	var began = Engine.get_process_frames()
	note("old", Daisy.server_pid)
	await Daisy.server_ready
	note("frames", Engine.get_process_frames() - began)
	note("new", Daisy.server_pid)
	for order in orders:
		await order.wait_finished()
	await seconds(0.3)
	expect_equal(
		heard.map(func(each): return each[0]), range(4).map(func(_n): return &"order_completed")
	)
	expect_equal(lost, 1)


## The script reads pdb's commands from a pipe, to which the test writes late.
func pause_in_pdb():
	var lines = [
		"def on_start(self):",
		(
			"    __import__('pdb').Pdb(stdin=open('%s'), stdout=__import__('sys').stdout).set_trace()"
			% OS.get_environment("TEST_PIPE")
		),
		"    self.announce('went_on')"
	]
	await chief(lines).announced
	expect_equal(lost, 0)


func import_slowly():
	await (
		chief(["__import__('time').sleep(2.5)", "def on_start(self): self.announce('on')"])
		. announced
	)
	expect_equal(lost, 0)


func break_without_a_terminal():
	await chief(["def on_start(self): breakpoint(); self.announce('went_on')"]).announced
	expect_equal(lost, 0)


# alone
# error: the server did not answer
func test_the_games_events_arrive_exactly_once():
	var commander = chief(
		[
			"got = state([])",
			"def on_event(self, name): self.got.append(name); self.announce(name, sorted(self.got))",
			"behaviour = machine(State('A', Transition('B', on='lost')), State('B', final=True))"
		]
	)
	var npc = recruit(commander)
	commander.send_event(&"early")
	await seconds(1)
	Daisy._core.bridge._timeout = 0.3
	signal_server("STOP")
	commander.send_event(&"lost")
	await Daisy.server_lost
	commander.send_event(&"meanwhile")
	await seconds(0.5)
	commander.send_event(&"tell")
	await until(commander, &"tell")
	expect_equal(said(commander, &"tell"), [["early", "lost", "meanwhile", "tell"]])
	expect_equal(npc.activity, "B/idle")
