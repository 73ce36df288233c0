extends "../fighting.gd"

var story := []


func ambush():
	stage("ambush", {"Player/Health:invulnerable": true})
	story = []
	for each in [&"wave_started", &"wave_cleared", &"phase_started"]:
		at("Encounter").connect(each, func(node): story.append("%s %s" % [each, node.name]))
	return at("Encounter")


func come(title, count):
	var wave = at("Encounter/" + title)
	await soon(func(): return wave.get_living().size() == count, 10, "%d in %s" % [count, title])
	return wave.get_living()


func test_triggers_waves_reinforcements_and_phases_follow_each_other():
	var encounter = ambush()
	await seconds(1)
	expect(not encounter.has_begun)
	at("Player").position.z = 7.5
	var first = await come("First", 2)
	expect_equal(at("Encounter/Squad").get_npcs(), first)
	first[0].die()
	var reserves = await come("Reserves", 1)
	first[1].get_parent().queue_free()
	expect_near(await soon(func(): return at("Encounter/Second").has_begun, 5), 3, 0.1)
	var second = await come("Second", 2)
	await seconds(2)
	expect(second[0].get_knowledge_of(at("Player")) != null)
	expect_equal(at("Encounter/Second").get_living(), second)
	second.map(func(npc): npc.die())
	(await come("Second", 1))[0].die()
	var boss = (await come("Boss", 1))[0]
	boss.get_node("../Health").take_damage(190)
	await ticks(3)
	expect_equal(boss.weapons[0].name, &"machine_gun")
	boss.get_node("../Health").take_damage(20)
	var guards = await come("Guards", 1)
	expect_equal([boss.weapons[0].name, boss.profile.run_speed], [&"knife", 6.0])
	expect_equal(boss.blackboard.get_value(&"phase"), "Rage")
	at("Player").position = boss.global_position + Vector3(0, 0, 3)
	await seconds(1.5)
	expect_equal(boss.blackboard.get_value(&"phase"), "Rage")  # the role's own notes are elsewhere
	(guards + [boss]).map(func(npc): npc.die())
	await ticks(3)
	expect(not encounter.is_completed)
	reserves[0].die()
	await ticks(3)
	expect_equal([encounter.is_completed, encounter.kills], [true, 8])
	var starts = story.filter(func(line): return "started" in line)
	var names = starts.map(func(line): return line.get_slice(" ", 1))
	expect_equal(names, ["First", "Reserves", "Second", "Boss", "Rage", "Guards"])


func test_npcs_appear_only_out_of_view():
	for is_shy in [true, false]:
		var encounter = ambush()
		var wave = at("Encounter/First")
		wave.out_of_view = is_shy
		wave.count = 10
		wave.interval = 0
		wave.position.z = -6
		var places = []
		wave.spawned.connect(func(npc): places.append(npc.global_position))
		encounter.start()
		await come("First", 10)
		var eye = at("Stage/Camera").position - Vector3.UP * 1.4
		expect_equal(places.all(func(place): return is_hidden(place, 1.8, eye)), is_shy)
		level.free()


# error: Nobody comes. Set NPC Scene
# error: It starts nothing. Put it right under
# error: the NPCs of .* have nowhere to appear
func test_mistakes_are_named():
	var encounter = DaisyEncounter.new()
	encounter.add_child(DaisyWave.new())
	var wave = DaisyWave.new()
	wave.npc_scene = load("res://scenes/combat/parts/trooper.tscn")
	encounter.add_child(wave)
	add_child(encounter)
	add_child(DaisyTrigger.new())
	await seconds(16)
	expect(wave.has_begun and not encounter.is_completed)


func test_a_save_in_mid_fight_resumes_in_a_fresh_level():
	var encounter = ambush()
	at("Player").position.z = 0
	at("Encounter/Boss").start()
	at("Encounter/Second").start()
	var boss = (await come("Boss", 1))[0]
	boss.get_node("../Health").take_damage(250)
	(await come("First", 2))[0].get_node("../Health").take_damage(99)
	var trooper = follow((await come("Second", 2))[0])
	at("Encounter/Squad").set_field("most_attackers", 9)
	await until(trooper, &"attack_struck", 3)
	await until(trooper, &"attack_started", 2)
	var bytes = await Daisy.save_state()
	var before = _fight_now()
	level.free()
	encounter = ambush()
	at("Player").position.z = 0
	at("Encounter/Squad").set_field("most_attackers", 9)
	expect_equal(await Daisy.load_state(bytes), OK)
	expect_equal(_fight_now(), before)
	trooper = follow(at("Encounter/Second").get_living()[0])
	await ticks(4)
	expect("Fight" in trooper.activity, trooper.activity)
	expect_between(await until(trooper, &"attack_struck"), 0.5, 3)
	expect_equal([story, encounter.kills], [[], 1])
	while not encounter.is_completed:
		encounter.get_enemies().map(func(npc): npc.die())
		await ticks(30)
	expect_equal(encounter.kills, 8)


func test_a_grenade_in_the_air_is_saved():
	block(Vector3(0, -0.5, 0), Vector3(60, 1, 60))
	var npc = armed([weapon("grenade", {"accuracy": 9.0})])
	npc.save_id = "thrower"
	var health = give_health(intruder(Vector3(0, 0, -10)))
	await expect_attack(npc, Vector3(0, 0, -10))
	var bytes = await Daisy.save_state()
	await until(npc, &"attack_exploded")
	await Daisy.load_state(bytes)
	expect_equal(health.points, 100.0)
	await until(npc, &"attack_exploded", 2)
	expect_near(health.points, 40, 0.01)


func test_a_far_battle_is_settled_by_statistics_and_only_heard():
	stage("battle", {".:is_far": true, ".:reds": 8, ".:blues": 4})
	var battle = at("Battle")
	battle.settled.disconnect(level._finish)
	var npcs = battle.find_children("*", "NPCEntity", true, false).map(follow)
	var listener = guard(Vector3(0, 0, 50), &"other")
	var shots = []
	battle.heard.connect(func(place, _weapon): shots.append(place))
	await seconds(8)
	expect(battle.is_distant and shots.size() > 5 and said(listener))
	expect(npcs.any(func(npc): return npc.apparent_health < 1))
	for npc in npcs:
		expect(absf(npc.global_position.x) > 23 and said(npc, &"attack_started").is_empty())
	level.is_far = false
	await seconds(2)
	expect(not battle.is_distant and npcs.any(func(npc): return absf(npc.global_position.x) < 22))
	level.is_far = true
	expect_equal(await battle.settled, &"red")


func _fight_now():
	var found = [at("Encounter").kills, at("Encounter/Boss/Rage").has_begun]
	for npc in at("Encounter").get_enemies():
		found.append(str([npc.save_id, npc.apparent_health, npc.weapons, npc.get_ammo()]))
	found.sort_custom(func(a, b): return str(a) < str(b))
	return found
