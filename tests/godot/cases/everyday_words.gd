extends "../deciding.gd"
## The rules are tested in tests/scripting, on the stand-in engine.

const POST := Vector3(10, 0, 10)


func shopkeeper():
	yard()
	var commander = squad()
	commander.behaviour_file = "res://addons/daisy/templates/shopkeeper.yaml"
	var npc = spawn(POST)
	npc.commander = commander
	npc.said.connect(func(line): news.append([npc, &"said", line, Daisy.time]))
	return npc


func is_facing(npc, place):
	return (-npc.global_basis.z).angle_to(place - npc.global_position) < 0.2


# each: body
func test_the_shopkeeper_greets_once_runs_from_a_shot_and_comes_back():
	var npc = shopkeeper()
	Daisy.world.set_relation(&"npc", &"player", DaisyRelation.NEUTRAL)
	var player = intruder(POST + Vector3(2, 0, -3))
	await seconds(8)
	expect_equal(said(npc, &"said").size(), 1)
	expect(is_facing(npc, player.global_position))
	Daisy.emit_sound(player.global_position, Daisy.BY_KIND, &"gunshot", player)
	await seconds(5)
	expect_between(across(npc.global_position, player.global_position), 11, 16)
	player.position = Vector3(-25, 0, -15)
	await reach_state(npc, "patrol", 5)
	await seconds(11)
	expect_between(across(npc.global_position, POST), 0, 0.6)
	expect(is_facing(npc, POST + Vector3.FORWARD * 100))


func test_a_load_keeps_a_greeting_said_and_a_flight_going():
	var npc = shopkeeper()
	var player = intruder(POST + Vector3(2, 0, -3))
	player.target.save_id = "player"
	npc.save_id = "shopkeeper"
	npc.commander.save_id = "shop"
	await until(npc, &"said")
	expect_equal(await Daisy.load_state(await Daisy.save_state()), OK)
	await seconds(6)
	expect_equal(said(npc, &"said").size(), 1)
	Daisy.emit_sound(player.global_position, Daisy.BY_KIND, &"gunshot", player)
	await reach_state(npc, "flee", 1)
	expect_equal(await Daisy.load_state(await Daisy.save_state()), OK)
	await seconds(5)
	expect_between(across(npc.global_position, player.global_position), 11, 16)


func test_an_allied_player_is_seen_only_in_clear_line():
	yard()
	var npc = recruit(chief("behaviour: {sequence: [{sees: allied}, idle]}"), POST)
	intruder(POST + Vector3(0, 0, -5)).target.faction = &"npc"
	await reach_state(npc, "idle", 2)
	block(POST + Vector3(0, 1.5, -2), Vector3(4, 3, 0.2))
	await seconds(1.5)
	expect_equal(npc.activity, "")


func test_it_investigates_searches_and_wanders_on_a_navmesh():
	yard()
	var steps = "[investigate, {force_success: {search: {target: [3, 0, -12], seconds: 4}}}, wander]"
	var npc = recruit(chief("behaviour: {steps: %s}" % steps), Vector3(-3, 0, -8))
	await seconds(0.5)
	npc.perceive_hearing(Vector3(2, 0, -8))
	await reach_state(npc, "search")
	expect_between(across(npc.global_position, Vector3(2, 0, -8)), 0, 1.6)
	await reach_state(npc, "wander")
	var walks = said(npc, &"order_started").size()
	await seconds(12)
	expect(said(npc, &"order_started").size() > walks and npc.activity == "wander")
