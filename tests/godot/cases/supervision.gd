extends "faults.gd"
## A server that is slow, stuck or down. test_supervision.py runs these.

const COUNTER := [
	"count = state(0)",
	"def on_event(self, name): self.count += 1; self.announce('count', self.count)",
	"behaviour = patrol(route=[(10, 0, 10), (-10, 0, 10)])"
]

var broken := OS.get_environment("TEST_FOLDER").path_join("broken")


func expect_walking(npc):
	var fastest = 0.0
	for _look in 6:
		fastest = maxf(fastest, await speed_of(npc))
	expect_between(fastest, 2, 4)


func pacer():
	yard()
	var commander = chief(COUNTER)
	commander.save_id = "chief"
	var npc = recruit(commander, Vector3(0, 0, 10))
	npc.save_id = "pacer"
	npc.commander = commander
	return npc


## No new server starts until the file [member broken] is removed.
func break_server():
	FileAccess.open(broken, FileAccess.WRITE).close()
	signal_server("KILL")
	while "broken" not in Daisy.server_problem:
		await ticks(1)


## The script stops its own process, so that it is certain to be running at the time.
func stall_in_a_script():
	var lines = [
		"def on_event(self, name):",
		"    import os, signal, subprocess",
		"    subprocess.Popen(['sh', '-c', f'sleep 1.5; kill -CONT {os.getpid()}'])",
		"    os.kill(os.getpid(), signal.SIGSTOP)",
		"    self.announce('woke')"
	]
	var commander = chief(lines)
	for _stall in 4:
		commander.send_event(&"stall")
		await commander.announced
	expect_equal([lost, Daisy.server_problem], [0, ""])


## The server hears of it a second late.
func pause_unheard(is_paused):
	signal_server("STOP")
	await ticks(10)
	get_tree().paused = is_paused
	await ticks(60)
	signal_server("CONT")
	await ticks(10)


## The least and the most by which the script's clock can be ahead of the game's.
func clock_lead(commander):
	var asked_at = now()
	commander.send_event(&"tell")
	var time = (await commander.announced)[1]
	return [time - now() - 0.02, time - asked_at + 0.02]


func pause_while_it_is_late():
	var commander = chief(["def on_event(self, name): self.announce('time', self.time)"])
	var npc = recruit(commander)
	for is_pause_late in [true, false]:
		var before = await clock_lead(commander)
		var began = now()
		var wait = npc.receive_order(DaisyOrder.wait(1))
		await ticks(10)
		var paused_at = now()
		if is_pause_late:
			await pause_unheard(true)
			paused_at += 10 / 60.0
		else:
			get_tree().paused = true
			await ticks(10)
		var paused_for = now() - paused_at
		if not is_pause_late:
			await pause_unheard(false)
			paused_for += 10 / 60.0
		get_tree().paused = false
		await expect_end(wait, DaisyOrder.COMPLETED)
		expect_between(now() - began - paused_for, 0.98, INF)
		var after = await clock_lead(commander)
		expect_between(paused_for, before[0] - after[1], before[1] - after[0])


## The whole pause, of one NPC or of the tree, passes while the server owes a reply.
func pause_and_resume_while_it_is_late():
	yard()
	var npc = spawn()
	await expect_end(npc.receive_order(DaisyOrder.wait(0.1)), DaisyOrder.COMPLETED)
	for change in [
		[body_of(npc), "process_mode", PROCESS_MODE_DISABLED, PROCESS_MODE_INHERIT],
		[get_tree(), "paused", true, false]
	]:
		var began = now()
		var wait = npc.receive_order(DaisyOrder.wait(1))
		await ticks(10)
		signal_server("STOP")
		await ticks(10)
		change[0].set(change[1], change[2])
		await seconds(1)
		change[0].set(change[1], change[3])
		signal_server("CONT")
		await expect_end(wait, DaisyOrder.COMPLETED)
		expect_between(now() - began, 1.98, INF)


## One frame takes three timeouts, in calls that each take a small part of one.
func work_for_long():
	var commander = chief(
		[
			"behaviour = steps(action(lambda _: __import__('time').sleep(0.05)), announce('done'), idle)"
		]
	)
	var crowd = range(30).map(func(_index): return recruit(commander))
	await until(crowd[-1], &"done")
	expect_equal(lost, 0)


func sit_out_a_slow_checkpoint():
	await expect_walking(pacer())
	expect_equal(lost, 0)


func get_stuck():
	var commander = chief(["def on_event(self, name):", "    " + OS.get_environment("TEST_LINE")])
	await seconds(0.5)
	commander.send_event(&"go")
	await Daisy.server_lost
	expect("did not answer" in Daisy.server_problem, Daisy.server_problem)


func outlast_many_losses():
	var npc = pacer()
	npc.commander.send_event(&"count")
	await seconds(1)
	var waits = []
	for _loss in 6:
		signal_server("KILL")
		await Daisy.server_lost
		var began = Daisy.time
		await Daisy.server_ready
		waits.append(Daisy.time - began)
		await ticks(3)
	note("waits", waits)
	await expect_walking(npc)
	npc.commander.send_event(&"count")
	await until(npc.commander, &"count", 2)
	expect_equal([said(npc.commander, &"count"), Daisy.server_problem], [[1, 2], ""])


func start_late():
	var npc = pacer()
	await expect_end(spawn().receive_order(DaisyOrder.wait(1)), DaisyOrder.STUCK, &"no_server")
	expect("was not ready after" in Daisy.server_problem, Daisy.server_problem)
	npc.commander.send_event(&"count")
	await Daisy.server_ready
	await expect_walking(npc)
	expect_equal(said(npc.commander, &"count"), [1])


func save_while_down():
	var npc = pacer()
	var thief = intruder(Vector3(0, 0, 100))
	thief.target.save_id = "thief"
	await seconds(0.5)
	npc.perceive_sight(thief)
	npc.commander.send_event(&"count")
	await seconds(1)
	await break_server()
	npc.commander.send_event(&"count")
	npc.blackboard.set_value(&"late", 7)
	await seconds(2)
	var ages = []
	Daisy.checkpoint_saved.connect(ages.append)
	var save = await Daisy.save_state()
	expect_between(ages[0], 2, 5)
	expect_equal(await Daisy.load_state(save), ERR_UNAVAILABLE)
	DirAccess.remove_absolute(broken)
	await Daisy.server_ready
	npc.commander.free()
	thief.free()
	level.free()
	npc = pacer()
	thief = intruder(Vector3(0, 0, 100))
	thief.target.save_id = "thief"
	expect_equal(await Daisy.load_state(save), OK)
	expect_equal([npc.get_knowledge()[0].subject, npc.blackboard.get_value(&"late")], [thief, 7])
	await expect_walking(npc)
	expect_equal(said(npc.commander, &"count"), [2])
	await Daisy.save_state()
	expect_equal(ages.size(), 1)


func save_before_any_server():
	expect_equal((await Daisy.save_state()).size(), 0)


func restart_from_game_code():
	var npc = pacer()
	await seconds(1)
	var old = Daisy.server_pid
	var order = npc.current_order
	Daisy.restart_server()
	await Daisy.server_ready
	expect_equal([lost, Daisy.server_pid != old, npc.current_order], [1, true, order])
	await break_server()
	await seconds(20)
	DirAccess.remove_absolute(broken)
	Daisy.restart_server()
	var began = Daisy.time
	await expect_arrival(spawn(), Vector3(3, 0, 0))
	expect_between(Daisy.time - began, 0, 2)
	await expect_walking(npc)


## It ends the server once for each time that this is called.
func crasher():
	var lines = [
		"def on_start(self): self.announce('started')",
		"def on_event(self, name):",
		"    import os",
		"    if os.path.exists('%s'): os.remove('%s'); os._exit(1)" % [broken, broken]
	]
	return chief(lines)


func crash(commander):
	FileAccess.open(broken, FileAccess.WRITE).close()
	commander.send_event(&"crash")
	await Daisy.server_lost
	await Daisy.server_ready
	await seconds(1)


func let_strikes_and_bans_expire():
	var commander = crasher()
	await seconds(1)
	await crash(commander)
	await crash(commander)
	await seconds(125)
	await crash(commander)
	await crash(commander)
	expect_equal(said(commander, &"failed"), [])
	await crash(commander)
	expect_equal(said(commander, &"failed").size(), 1)
	await seconds(50)
	expect_equal(said(commander, &"started").size(), 1)
	await until(commander, &"started", 2)
	await crash(commander)
	expect_equal(said(commander, &"failed").size(), 2)
	Daisy.restart_server()
	expect_between(await until(commander, &"started", 3), 0, 1)
