extends "../sensing.gd"


func test_it_remembers_where_it_lost_sight_and_forgets_in_thirty_seconds():
	var npc = guard()
	block(Vector3(10, 2, -7), Vector3(16, 4, 0.3))
	var body = intruder(Vector3(-4, 0, -8))
	body.target.apparent_health = 0.5
	body.target.threat = 3
	body.target.walk_noise = 0
	await until(npc, &"noticed", 2)
	body.travel = Vector3(200, 0, 0)
	await seconds(1)
	var live = npc.get_knowledge_of(body)
	expect(live.is_in_sight and live.position.distance_to(body.position) < 0.4, live)
	await until(npc, &"lost_sight")
	body.target.apparent_health = 0.1
	await seconds(14.5)
	var entry = npc.get_knowledge_of(body.target)
	expect_between(entry.position.x, 2, 2.7)
	expect(entry.heading.is_equal_approx(Vector3.RIGHT), entry.heading)
	expect_equal([entry.is_in_sight, entry.health, entry.threat], [false, 0.5, 3.0])
	expect_near(entry.confidence, 0.5, 0.01)
	expect_near(Daisy.time - entry.time, entry.age, 0.001)
	expect_near(await until(npc, &"forgot"), 15, 0.2)
	expect_equal([npc.get_knowledge(), said(npc).size(), live.confidence], [[], 2, 1.0])


func test_damage_gives_a_direction_and_not_a_far_attacker_s_place():
	var npc = guard()
	var sniper = intruder(Vector3(100, 0, 0))
	npc.perceive_damage(3, sniper)
	npc.perceive_damage(4, sniper.target)
	await until(npc)
	var entry = said(npc)[0]
	expect_equal([entry.sense, entry.subject, entry.amount], [&"damage", sniper, 7.0])
	expect_equal([entry.heading, entry.position], [Vector3.RIGHT, Vector3(10, 0, 0)])
	expect_equal(npc.awareness, NPCEntity.Awareness.COMBAT)
	npc.profile.damage_guess_distance = 40
	for tick in 60:
		await ticks(1)
		npc.perceive_damage(1, sniper)
	expect_between(said(npc).size(), 4, 5)
	expect_equal(npc.get_knowledge_of(sniper).position.x, 40.0)
	var hurt = [guard(), guard()]
	hurt[0].perceive_damage(1)
	hurt[1].perceive_damage(1, npc)
	await seconds(0.1)
	expect_equal([said(hurt[0])[0].subject, hurt[0].awareness], [null, 2])
	expect_equal([said(hurt[1])[0].subject, hurt[1].awareness], [npc, 0])


func test_planted_knowledge_needs_no_senses():
	var npc = guard()
	var crate = marker(Vector3(0, 0, 900))
	var foe = guard(Vector3(0, 0, 500), &"rebels")
	foe.apparent_health = 0.25
	foe.profile.threat = 2
	for tick in 30:
		for each in [crate, foe, guard(Vector3(99, 0, 0))]:
			npc.perceive_sight(each)
		npc.perceive_hearing(Vector3(0, 0, 700), &"gunshot")
		await ticks(1)
	expect_equal(said(npc).map(func(entry): return entry.subject), [crate, foe, null])
	expect_equal(said(npc).map(func(entry): return entry.position.z), [900.0, 500.0, 700.0])
	expect_equal([said(npc)[1].health, said(npc)[1].threat], [0.25, 2.0])


func test_a_one_sided_relation_and_a_new_faction_reach_the_server():
	var npc = guard()
	var other = guard(Vector3(0, 0, -5), &"rebels")
	other.rotation.y = PI
	Daisy.world.set_relation(&"rebels", &"npc", DaisyRelation.NEUTRAL)
	await until(npc, &"noticed", 2)
	expect_equal(npc.awareness, 0)
	Daisy.world.set_relation(&"npc", &"rebels", DaisyRelation.HOSTILE, false)
	await seconds(0.3)
	expect_equal([npc.awareness, other.awareness], [3, 0])
	expect_equal(Daisy.world.get_relation(&"rebels", &"npc"), DaisyRelation.NEUTRAL)
	other.faction = &"npc"
	expect_between(await until(npc, &"lost_sight"), 0.3, 0.8)


func test_a_pause_stops_meters_memory_and_awareness():
	var npc = guard()
	var body = intruder(Vector3(0, 0, -20))
	npc.perceive_hearing(Vector3.ONE)
	await seconds(0.6)
	get_tree().paused = true
	await seconds(40)
	expect_between(npc.get_detection(body), 0.15, 0.3)
	expect_between(npc.get_knowledge()[0].confidence, 0.97, 0.99)
	expect_equal([said(npc).size(), npc.awareness], [1, 1])
	get_tree().paused = false
	expect_between(await until(npc, &"noticed", 2), 0.4, 0.7)


# each: engine
func test_a_freed_subject_is_lost_once_and_its_row_s_next_owner_starts_afresh():
	var npc = guard()
	var body = intruder(Vector3(0, 0, -5))
	await until(npc, &"noticed", 2)
	body.free()
	var next = intruder(Vector3(0, 0, -20))
	expect_between(await until(npc, &"noticed", 3), 1.05, 1.3)
	expect_equal([said(npc, &"lost_sight").size(), said(npc)[2].subject], [1, next])
	var old = npc.get_knowledge()[0]
	expect_equal([old.subject, old.position.z, said(npc)[0].subject], [null, -5.0, null])


# each: engine
func test_a_scene_reloaded_with_answers_in_flight_leaves_nothing_stale():
	var seen = 0
	for phase in 14:
		level = Node3D.new()
		add_child(level)
		var npc = guard(Vector3.ZERO, &"npc", level)
		npc.profile.fill_time_near = 0.01
		npc.profile.fill_time_far = 0.01
		guard(Vector3(0, 0, -3), &"rebels", level)
		Daisy.emit_sound(Vector3.ONE, 10)
		await ticks(phase + 1)
		seen += said(npc).size()
		level.free()
		news.clear()
		var heir = [guard(Vector3(500, 0, 0)), guard(Vector3(500, 0, 0))]
		await seconds(0.5)
		expect_equal([news, heir[0].get_knowledge(), heir[1].get_knowledge()], [[], [], []])
		heir[0].free()
		heir[1].free()
	expect(seen > 0, "the later phases noticed something")


# alone, as checkpoints are older in a game that has had many NPCs
# error: the server ended unexpectedly
func test_a_new_server_is_told_the_scenery_and_senses_again():
	var npc = guard()
	zone(Vector3(4, 0, -8), Vector3(3, 3, 3), DaisyZone.Preset.SHADOW)
	intruder(Vector3(4, 0, -8))
	var body = intruder(Vector3(0, 0, -5))
	await until(npc, &"noticed", 2)
	await seconds(1)
	OS.execute("kill", ["-9", str(Daisy.server_pid)])
	await seconds(1)
	var other = intruder(Vector3(1, 0, -5))
	await seconds(4)
	expect_equal(said(npc).map(func(entry): return entry.subject), [body, body, other, other])
	expect_equal([npc.get_knowledge().size(), npc.awareness], [2, 3])
