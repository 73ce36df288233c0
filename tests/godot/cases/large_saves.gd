extends "../watching.gd"
## Saves, loads and roles of so many NPCs that the work is spread over several ticks.

const COUNT := 150


func crowd(commander = self, count = COUNT):
	var npcs = []
	for index in count:
		npcs.append(
			guard(Vector3(index % 15 * 2 + 2, 0, floori(index / 15.0) * 2), &"npc", commander)
		)
		npcs[-1].save_id = str(index)
	return npcs


## Saves, and frees the node as soon as the scene has been copied.
func save_and_free(node):
	var saved = []
	var save = func(): saved.append(await Daisy.save_state())
	save.call()
	while not Core.current.saves._jobs[0].is_encoding:
		await ticks(1)
	node.free()
	while saved.is_empty():
		await ticks(1)
	return saved[0]


func test_a_save_holds_one_instant_although_the_game_goes_on():
	var npcs = crowd()
	await seconds(0.5)
	var saved = []
	var save = func(): saved.append(await Daisy.save_state())
	save.call()
	var waited = 0
	while saved.is_empty():
		waited += 1
		for npc in npcs:
			npc.position.y = waited
			npc.blackboard.set_value(&"tick", waited)
		await ticks(1)
	await load_again(saved[0])
	var instant = npcs[0].blackboard.get_value(&"tick")
	expect_between(instant, 1, waited - 3)
	for npc in npcs:
		expect_equal([npc.position.y, npc.blackboard.get_value(&"tick")], [float(instant), instant])


func test_an_npc_that_is_freed_while_the_save_is_encoded_is_in_it():
	var npcs = crowd()
	npcs[-1].blackboard.set_value(&"name", "last")
	await seconds(0.5)
	var save = await save_and_free(npcs[-1])
	var again = guard()
	again.save_id = str(COUNT - 1)
	await load_again(save)
	expect_equal(
		[again.blackboard.get_value(&"name"), again.position], ["last", Vector3(30, 0, 18)]
	)


func test_a_blackboard_keeps_a_node_that_is_freed_while_the_save_is_encoded():
	var npcs = crowd()
	npcs[-1].blackboard.set_value(&"friends", {"best": [npcs[0]]})
	await seconds(0.5)
	var save = await save_and_free(npcs[0])
	var again = guard()
	again.save_id = "0"
	await load_again(save)
	expect_equal(npcs[-1].blackboard.get_value(&"friends"), {"best": [again]})


func test_a_role_reaches_a_crowd_over_several_ticks_and_survives_a_load():
	var commander = squad()
	commander.save_id = "chief"
	var npcs = crowd(commander)
	await seconds(0.5)
	commander.role = DaisyCommander.Role.GUARD
	var count_busy = func(): return npcs.filter(func(npc): return npc.activity != "").size()
	var counts = {}
	for _tick in 30:
		counts[count_busy.call()] = true
		await ticks(1)
	expect(counts.size() > 3 and counts.has(COUNT), counts.keys())
	await load_again(await Daisy.save_state())
	await seconds(0.5)
	expect_equal(count_busy.call(), COUNT)


## Returns a squad of ten, of which only the first sees anything, and its twenty enemies.
func pooling_squad():
	var commander = squad()
	commander.save_id = "chief"
	var witness = guard(Vector3.ZERO, &"red", commander)
	witness.profile.attention = 30
	var mates = range(9).map(func(x): return guard(Vector3(x, 0, 9), &"red", commander))
	var enemies = []
	for mate in mates:
		mate.profile.sight_range = 0.5
	for index in 20:
		enemies.append(guard(Vector3(index % 5 - 2, 0, -4 - index * 0.3), &"blue"))
		enemies[-1].profile.sight_range = 0.5
		if index == 13:
			await seconds(5)
	var everyone = [witness] + mates + enemies
	for index in everyone.size():
		everyone[index].save_id = str(index)
	await seconds(5)
	return [commander, witness, mates, enemies]


func test_a_later_entry_of_the_pool_replaces_an_npcs_own_unless_that_outranks_reports():
	var scene = await pooling_squad()
	var mate = scene[2][0]
	var enemy = scene[3][0]
	for npc in [mate, scene[1]]:
		npc.perceive_sight(enemy)
		npc.perceive_damage(1, enemy)
		await seconds(3)
	var is_reported = {}
	for entry in mate.get_knowledge().filter(func(each): return each.subject == enemy):
		is_reported[entry.sense] = entry.is_reported
	expect_equal(is_reported, {&"sight": true, &"damage": false})


func test_a_large_squad_knows_its_pool_and_gets_it_back_from_a_save():
	var scene = await pooling_squad()
	var commander = scene[0]
	var witness = scene[1]
	var mates = scene[2]
	var enemies = scene[3]
	expect(mates[0]._record.knowledge.by_id.size() < 20, "the rest to be in the pool")
	expect_equal([mates[0].get_knowledge().size(), said(mates[0]).size()], [20, 20])
	var save = await Daisy.save_state()
	witness.profile.sight_range = 0.5
	await seconds(commander.memory_time + 2)
	expect_equal(mates[0].get_knowledge(), [])
	await load_again(save)
	expect_equal([mates[0].get_knowledge().size(), said(mates[0]).size()], [20, 20])
	expect(mates[0].get_knowledge().all(func(each): return each.subject in enemies), "enemies")


func test_what_changes_after_it_was_copied_ahead_is_in_the_save():
	var commander = squad()
	commander.save_id = "chief"
	var npcs = crowd(commander, Core.Saves.SavedScene.AHEAD_BATCH + 10)
	commander.role = DaisyCommander.Role.GUARD
	while npcs[-1].activity == "":
		await ticks(1)
	var saved = []
	var save = func(): saved.append(await Daisy.save_state())
	save.call()
	var job = Core.current.saves._jobs[0]
	while not job.is_copied_ahead:
		await ticks(1)
	npcs[0].blackboard.set_value(&"when", "before")
	npcs[1].suspend_commander()
	npcs[2].free()
	var newcomer = guard(Vector3(0, 0, -5), &"npc", commander)
	newcomer.save_id = "2"
	newcomer.blackboard.set_value(&"when", "new")
	await ticks(1)
	expect(job.is_encoding, "the instant to be over")
	npcs[0].blackboard.set_value(&"when", "after")
	npcs[1].resume_commander()
	newcomer.blackboard.set_value(&"when", "after")
	while saved.is_empty():
		await ticks(1)
	await load_again(saved[0])
	var boards = [npcs[0], newcomer].map(func(npc): return npc.blackboard.get_value(&"when"))
	expect_equal(boards, ["before", "new"])
	expect(npcs[1]._record.is_borrowed() and not npcs[3]._record.is_borrowed(), "one suspended")
