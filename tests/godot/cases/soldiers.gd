extends "../fighting.gd"
## Each scene of the Soldier role. tests/roles/test_soldier.py has the rules.


func troopers():
	return at("Squad").get_npcs()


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


func test_brawlers_reach_their_target_two_at_a_time():
	stage("melee")
	var most = 0
	for _tick in 420:
		await ticks(1)
		# Between two bouts a brawler has no order and no token, but still shows its last activity.
		var busy = troopers().filter(func(npc): return npc.current_order != null)
		most = maxi(most, busy.filter(func(npc): return "Melee" in npc.activity).size())
	expect_equal(most, 2)
	expect(troopers().filter(func(npc): return said(npc, &"attack_hit")).size() >= 2)


func test_the_hurt_one_flees_past_the_minefield_and_calls_for_help():
	stage("retreat")
	var npc = npc_at("Squad/Trooper1")
	await until(npc, &"help")
	await doing(npc, "Flee/wait")
	expect(npc.global_position.x > 0 and npc.global_position.z < -5, npc.global_position)
	expect(is_hidden(npc.global_position, 0.9, at("Intruder").position))
	expect(did(npc_at("Squad/Helper"), "Fight"))


func test_aggro_is_by_radius_and_spreads_to_near_squadmates():
	stage("aggro")
	await doing(troopers()[0], "Fight")
	expect_near(across(troopers()[0].global_position, at("Intruder").position), 7.7, 0.5)
	await seconds(2)
	expect_equal(troopers().map(did.bind("Fight")), [true, true, false])


func test_a_search_splits_the_area():
	stage("search")
	await seconds(3)
	var spots = troopers().map(func(npc): return npc.blackboard.get_value(&"spot"))
	for index in 3:
		expect(across(spots[index], spots[index - 1]) >= 5.9, str(spots))


func test_a_wedge_holds_among_bodies_that_avoid_each_other():
	stage("formation")
	await seconds(6.5)
	var offset = troopers()[1].global_position - troopers()[0].global_position
	expect_between(across(offset, Vector3(-2, 0, 2)), 0, 0.7)


func test_the_first_in_the_tree_leads_whatever_was_freed_before():
	for _load in 2:
		stage("formation")
		await seconds(1)
		expect_equal(_followers(), troopers().slice(1))
		for npc in troopers():
			body_of(npc).free()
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
