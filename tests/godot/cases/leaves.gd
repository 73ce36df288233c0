extends "../fighting.gd"
## Actions and conditions that are written in GDScript.

const HALTED := """
behaviour:
  machine:
    - {name: Busy, do: {probing_action: %s}, transitions: [{to: Calm, on: halt}]}
    - {name: Calm, do: idle, final: true}
"""


func prober(settings = "{}", text = HALTED):
	var npc = recruit(chief(text % settings), Vector3(-10, 0, 8))
	npc.set_meta(&"hooks", [])
	return npc


func test_every_kind_of_interruption_gives_exactly_one_exit():
	var interruptions = [
		func(npc): npc.send_event(&"halt"),
		func(npc): npc.die(),
		func(npc): npc.knock_out(),
		func(npc): npc.receive_order(DaisyOrder.wait(INF)),
		func(npc): npc.suspend_commander(),
		func(npc): npc.free(),
		func(npc): npc.reparent(self),
		func(npc): npc.get_parent().behaviour_file = file_of("behaviour: idle", "yaml"),
	]
	var npcs = interruptions.map(func(_each): return prober())
	var hooks = npcs.map(func(npc): return npc.get_meta(&"hooks"))
	await seconds(0.5)
	for index in npcs.size():
		interruptions[index].call(npcs[index])
	await seconds(0.5)
	for each in hooks:
		expect_equal(each, ["enter", "INTERRUPTED"])


func test_a_failing_action_leaves_the_next_branch_alone_until_it_gives_an_order():
	await yard()
	var tree = "behaviour: {selector: [{probing_action: %s}, {move_to: [10, 0, 8]}]}"
	var npc = prober("{manner: gives_up, place: [-10, 0, 0]}", tree)
	var orders = []
	npc.order_started.connect(orders.append)
	await seconds(2.5)
	expect_equal(orders.size(), 1)
	expect(npc.get_meta(&"hooks").count("FAILURE") > 2)
	npc.set_meta(&"manner", ProbingAction.Manner.WALKS_OFF)
	await seconds(7)
	expect_equal(npc.activity, "probing_action")
	expect_equal(orders.map(func(each): return each.reason), [&"replaced", &""])
	expect_equal(orders[-1].outcome, DaisyOrder.COMPLETED)


func test_a_load_and_a_new_server_end_the_action_and_begin_it_again():
	var npc = prober()
	npc.save_id = "npc"
	npc.get_parent().save_id = "chief"
	await seconds(0.5)
	expect_equal(await Daisy.load_state(await Daisy.save_state()), OK)
	await seconds(0.5)
	expect_equal(npc.get_meta(&"hooks"), ["enter", "INTERRUPTED", "enter"])
	Daisy.restart_server()
	await soon(func(): return npc.get_meta(&"hooks").size() == 5, 5)
	expect_equal(npc.get_meta(&"hooks").slice(3), ["INTERRUPTED", "enter"])


func test_an_actions_order_is_the_behaviours_own_and_ends_with_it():
	yard()
	var npc = prober("{manner: walks_off, place: [20, 0, 8]}")
	await seconds(1.5)
	expect(not npc.is_borrowed)
	expect_between(await speed_of(npc), 2.9, 3.1)
	expect("in Busy/probing_action" in await npc.explain())
	npc.send_event(&"halt")
	await seconds(0.2)
	expect_equal([npc.current_order, npc.get_meta(&"hooks")], [null, ["enter", "INTERRUPTED"]])


func test_settings_arrive_with_their_types():
	var knife = "res://addons/daisy/weapons/knife.tres"
	var given = "{count: {board: n}, place: home, thing: ., tint: red, names: [a, b], weapon: '%s'}"
	var npc = prober(given % knife)
	npc.blackboard.set_value(&"n", 3.0)
	await seconds(0.5)
	var wanted = [3, Vector3(-10, 0, 8), npc, Color.RED, [&"a", &"b"], load(knife)]
	expect_equal(npc.get_meta(&"settings"), wanted)


func test_the_result_and_the_reason_reach_the_behaviour():
	var branches = "[{steps: [{probing_action: %s}, {announce: done}, idle]}, idle]"
	var text = "behaviour: {selector: {memory: true, children: " + branches + "}}"
	var good = prober("ends", text)
	var bad = prober("gives_up", text)
	await seconds(0.5)
	expect_equal([good.get_meta(&"hooks"), said(good, &"done").size()], [["enter", "SUCCESS"], 1])
	expect_equal(bad.get_meta(&"hooks").slice(0, 2), ["enter", "FAILURE"])
	expect("the wand is broken" in await bad.explain(), await bad.explain())


# error: Invalid access to property or key 'name'
# error: yaml:4: res://tests/godot/probing_action.gd has failed: its _tick gave no status
# error: its setting thing takes a Node3D, which 'Nowhere' does not give
func test_a_fault_is_named_once_and_the_action_gets_its_exit():
	var raising = prober("raises")
	var lost = prober("{thing: Nowhere}")
	await seconds(1)
	expect_equal([raising.get_meta(&"hooks"), lost.get_meta(&"hooks")], [["enter", "FAILURE"], []])


# error: probing_action.gd has failed: its _tick gave no status.*do not await
func test_an_action_that_awaits_fails():
	var npc = prober("awaits")
	await seconds(0.4)
	expect_equal(npc.get_meta(&"hooks"), ["enter", "FAILURE"])


# error: awaiting_condition.gd has failed: its _check awaits
func test_a_condition_that_awaits_does_not_hold():
	var npc = recruit(chief("behaviour: {selector: [{steps: [awaiting_condition, patrol]}, idle]}"))
	await seconds(0.6)
	expect_equal(npc.activity, "idle")
