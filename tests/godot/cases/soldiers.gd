extends "../fighting.gd"

const NO_COORDINATION := {"World:difficulty:squad_coordination": false}


func troopers():
	return at("Squad").get_npcs()


func test_each_takes_its_own_cover_peeks_and_fires():
	stage("cover")
	var hidden = {}
	for _tick in 100:
		await ticks(6)
		var hiding = troopers().filter(func(npc): return "hide" in npc.activity)
		for npc in hiding:
			hidden[npc] = is_hidden(npc.global_position, 0.9, at("Intruder").position)
			for other in hiding:
				expect(other == npc or across(npc.global_position, other.global_position) > 1)
	for npc in troopers():
		expect(hidden.get(npc) and did(npc, "Peek") and said(npc, &"attack_hit"), npc.activity)
	await doing(troopers()[0], "hide")
	await ticks(3)
	expect_equal(troopers()[0].stance, DaisyOrder.STANCE_CROUCH)
	expect("Fight" in await troopers()[0].explain())
	var choices = said(troopers()[0], &"decided").map(func(each): return each.by)
	expect("target" in choices and "find cover" in choices, str(choices))


func test_it_leans_round_high_cover_and_ducks_back():
	stage("corner")
	var npc = troopers()[0]
	await doing(npc, "hide")
	var cover = npc.global_position
	expect(is_hidden(cover, 1.4, at("Intruder").position))
	await until(npc, &"attack_struck")
	expect_between(across(npc.global_position, cover), 0.5, 3)
	await doing(npc, "hide")
	expect_between(across(npc.global_position, cover), 0, 0.5)


func test_one_suppresses_while_one_flanks():
	stage("flanking")
	var flanker = troopers()[0]
	var holder = troopers()[1]
	await doing(flanker, "Flank/move_to")
	expect("Suppress" in holder.activity, holder.activity)
	await doing(flanker, "Flank/attack")
	var middle = at("Intruder").position
	var angle = (flanker.global_position - middle).angle_to(holder.global_position - middle)
	expect_between(rad_to_deg(angle), 50, 180)
	expect(said(holder, &"attack_struck"))


func test_without_coordination_nobody_suppresses():
	stage("flanking", NO_COORDINATION)
	await seconds(3)
	expect(troopers().all(func(npc): return did(npc, "Flank") and not did(npc, "Suppress")))


func test_a_flank_keeps_out_of_a_threat():
	for side in [-1, 1]:
		stage("flanking")
		Daisy.add_influence(&"threat", Vector3(side * 10, 0, 0), 1, 12)
		await doing(troopers()[0], "Flank/attack")
		expect(troopers()[0].global_position.x * side < -5)
		level.free()
		Daisy.clear_influence()


func test_a_grenade_goes_to_the_cluster():
	stage("grenades")
	var npc = troopers()[0]
	await until(npc, &"attack_exploded")
	expect_between(across(said(npc, &"attack_exploded")[0].position, at("First").position), 0, 3.5)
	at("Second").free()
	at("First").target.is_dead = true
	await seconds(9)
	expect_equal(npc.get_ammo(&"grenade"), 1)


func test_it_runs_from_a_grenade():
	stage("cover")
	var npc = troopers()[0]
	await doing(npc, "hide")
	var place = npc.global_position
	var thrower = armed([weapon("grenade", {"accuracy": 9.0})], place + Vector3.LEFT * 12)
	thrower.faction = &"player"
	thrower.visibility = 0
	thrower.receive_order(DaisyOrder.attack(place))
	await doing(npc, "Dodge", 5)
	await until(thrower, &"attack_exploded")
	expect(across(npc.global_position, place) > 4)


func test_only_so_many_attack_at_once_and_others_step_in():
	stage("melee")
	await seconds(7)
	var attackers = troopers().filter(func(npc): return said(npc, &"attack_hit"))
	expect_equal(attackers.size(), 2)
	for npc in attackers:
		npc.die()
	await seconds(5)
	expect_equal(troopers().filter(func(npc): return said(npc, &"attack_hit")).size(), 4)


func test_aggression_sets_when_it_charges():
	for aggression in [0.3, 0.7]:
		var changes = {"World:difficulty:aggression": aggression}
		stage("corner", changes.merged({"Intruder:position": Vector3(-1, 0, -1)}))
		await seconds(1.5)
		expect_equal(did(troopers()[0], "Melee"), aggression > 0.5)
		level.free()


func test_the_hurt_one_flees_past_the_minefield_and_calls_for_help():
	for side in [-1, 1]:
		stage("retreat", {"Minefield:position": Vector3(side * 8, 0, -9)})
		var npc = npc_at("Squad/Trooper1")
		await until(npc, &"help")
		expect(did(npc, "Fight") and not did(npc_at("Squad/Helper"), "Fight"))
		await doing(npc, "Flee/wait")
		expect(npc.global_position.x * side < 0 and npc.global_position.z < -5, npc.global_position)
		expect(is_hidden(npc.global_position, 0.9, at("Intruder").position))
		expect(did(npc_at("Squad/Helper"), "Fight"))
		level.free()


func test_valuable_targets_come_before_near_ones_and_those_before_the_objective():
	yard()
	var commander = chief(SOLDIER, {"objective": marker(Vector3(20, 0, 18))})
	var npc = armed([weapon("rifle")], Vector3(10, 0, 18), commander)
	set_difficulty({"flank_chance": 0.0, "cover_preference": 0.0})
	var near = intruder(Vector3(9, 0, 10))
	var dear = intruder(Vector3(11, 0, 4))
	dear.target.threat = 3
	npc.perceive_sight(near)
	npc.perceive_sight(dear)
	await until(npc, &"attack_started", 2)
	expect_equal(said(npc, &"attack_started")[1].target, dear)
	dear.target.is_dead = true
	await until(npc, &"attack_started", 3)
	expect_equal(said(npc, &"attack_started")[2].target, near)
	near.target.is_dead = true
	await doing(npc, "Advance", 25)
	await soon(func(): return across(npc.position, Vector3(20, 0, 18)) < 2.5, 10)


func test_aggro_is_by_radius_and_spreads_to_near_squadmates():
	stage("aggro")
	await doing(troopers()[0], "Fight")
	expect_near(across(troopers()[0].global_position, at("Intruder").position), 7.7, 0.5)
	await seconds(2)
	expect_equal(troopers().map(did.bind("Fight")), [true, true, false])


func test_a_search_splits_the_area():
	var gaps = []
	for is_on in [true, false]:
		Daisy.difficulty = DaisyDifficulty.new()
		Daisy.difficulty.squad_coordination = is_on
		stage("search")
		var least = INF
		await seconds(3)
		for _tick in 60:
			await ticks(12)
			var spots = troopers().map(func(npc): return npc.blackboard.get_value(&"spot"))
			for index in 3:
				least = minf(least, across(spots[index], spots[index - 1]))
		gaps.append(least)
		level.free()
	Daisy.difficulty = null
	expect(gaps[0] >= 5.9 and gaps[1] < 5, str(gaps))


func test_formations_hold_and_close_up_when_the_leader_dies():
	var wanted = {"wedge": Vector2(-2, 2), "line": Vector2(0, 2), "column": Vector2(-2, 0)}
	for formation in wanted:
		stage("formation", {"Squad:fields/formation": formation})
		await seconds(6.5)
		var offset = troopers()[1].global_position - troopers()[0].global_position
		expect_between(Vector2(offset.x, offset.z).distance_to(wanted[formation]), 0, 0.7)
		troopers()[0].die()
		var goal = at("Objective").position
		await seconds(8)
		var metres = troopers().slice(1).map(func(npc): return across(npc.global_position, goal))
		expect(metres.min() < 2.5 and metres.max() < 9.5, str(metres))
		level.free()


func test_the_first_in_the_tree_leads_whatever_was_freed_before():
	for _load in 2:
		stage("formation")
		await seconds(1)
		expect_equal(_followers(), troopers().slice(1))
		for npc in troopers():
			body_of(npc).free()
		level.free()


func test_the_next_one_leads_whenever_the_leader_falls():
	for tick in range(0, 18, 3):
		stage("formation")
		await ticks(60 + tick)
		troopers()[0].die()
		await seconds(1)
		expect_equal(_followers(), troopers().slice(2))
		level.free()


func test_the_next_one_leads_if_the_leader_is_knocked_out_or_freed():
	for remove in [func(npc): npc.knock_out(), func(npc): destroy(npc, true)]:
		stage("formation")
		await seconds(1)
		var rest = troopers().slice(2)
		remove.call(troopers()[0])
		await seconds(1)
		expect_equal(_followers(), rest)
		level.free()


func test_another_leads_if_the_next_one_cannot_think():
	stage("formation")
	await seconds(1)
	body_of(troopers()[1]).process_mode = PROCESS_MODE_DISABLED
	troopers()[0].die()
	await seconds(4)
	expect_equal(_followers().filter(func(npc): return npc.can_process()).size(), 2)


func _followers():
	return troopers().filter(func(npc): return "keep station" in npc.activity)


func test_a_heavy_gunner_is_the_same_role():
	stage("cover")
	var body = load("res://scenes/combat/parts/gunner.tscn").instantiate()
	body.position = Vector3(6, 0, -8)
	body.rotation.y = PI
	at("Squad").add_child(body)
	at("Squad").set_field("most_attackers", 4)
	var npc = follow(body.get_node("NPCEntity"))
	await until(npc, &"attack_struck", 10)
	expect(did(npc, "Cover") and said(npc, &"attack_started").size() == 1)
