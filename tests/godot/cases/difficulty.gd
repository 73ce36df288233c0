extends "../fighting.gd"
## Each row of the table, from easy to hard. Aggression's charge and coordination are among the
## soldiers' cases.

const LEVELS := ["Easy", "Normal", "Hard"]


func preset(index):
	var difficulty = DaisyDifficulty.new()
	difficulty.preset = index
	return difficulty


func test_reaction_accuracy_and_sway_are_each_encounters_own():
	stage("difficulty")
	var hose = weapon("rifle", {"burst": 300, "burst_interval": 0.01, "magazine": 0})
	var npcs = LEVELS.map(func(each): return npc_at(each + "/Trooper"))
	for npc in npcs:
		npc.weapons = [hose] as Array[DaisyWeapon]
		npc.get_node("../Looks").free()
	var began = Daisy.time
	await until(npcs[0], &"attack_struck", 300)
	for each in LEVELS:
		at(each + "Target").travel = Vector3(0, 0, 50)
		at(each + "Target").speed = 1
	await seconds(6)
	for index in 3:
		var npc = npcs[index]
		expect_near(times(npc, &"attack_started")[0] - began, [0.8, 0.4, 0.2][index], 0.06)
		var strays = []
		for shot in said(npc, &"attack_struck"):
			strays.append(rad_to_deg(shot.direction.angle_to(Vector3(0, -0.014, 1))))
		var is_true = func(angle): return angle < 0.5
		expect_near(
			strays.slice(0, 300).filter(is_true).size() / 300.0, [0.3, 0.5, 0.7][index], 0.08
		)
		var moving = strays.slice(300)
		expect_near(
			moving.filter(is_true).size() / float(moving.size()), [0.1, 0.25, 0.4][index], 0.08
		)
		expect_near(strays.max(), [15, 8, 4][index], 0.5)


func test_perception_range_changes_in_play_and_spares_the_players_side():
	var npc = guard()
	var friend = guard(Vector3(100, 0, 0), &"player")
	var player = intruder(Vector3.FORWARD * npc.profile.sight_range * 1.15)
	var stranger = guard(player.position + friend.position)
	var seen = []
	for index in [1, 2]:
		Daisy.world.difficulty = preset(index)
		await seconds(1)
		seen.append([npc.get_view(player), friend.get_view(stranger)])
	player.position *= 0.8
	Daisy.world.difficulty.preset = DaisyDifficulty.Preset.EASY
	await seconds(1)
	seen.append([npc.get_view(player), friend.get_view(stranger)])
	expect_equal(seen, [[0.0, 0.0], [1.0, 0.0], [0.0, 0.0]])
	Daisy.emit_sound(Vector3(0, 0, 8), 10, &"bell")
	await seconds(0.5)
	expect(said(npc).all(func(entry): return entry.kind != &"bell"))


func test_the_chances_reach_the_soldiers_choices():
	var lines = [
		"from daisy.roles import tactics as t",
		"@action",
		"def roll(npc, t=t):",
		"    whims = t.feels_like_flanking, t.feels_like_throwing, t.feels_like_cover",
		"    shares = [sum(whim(npc) for _ in range(2000)) / 2000 for whim in whims]",
		"    npc.announce('rolled', [*shares, t.pause(npc), t.is_coordinated(npc)])",
		"hide_time: float = export(1.0)",
		"behaviour = steps(roll, wait(0.5))"
	]
	var npc = recruit(chief(lines))
	var table = [[0.1, 0.05, 0.9, 1.5, 0], [0.3, 0.15, 0.7, 1.1, 1], [0.6, 0.3, 0.5, 0.7, 1]]
	for index in 3:
		Daisy.world.difficulty = preset(index)
		await seconds(1.5)
		for column in 5:
			expect_near(float(said(npc, &"rolled")[-1][column]), table[index][column], 0.04)


func test_the_game_outranks_the_world_and_an_encounter_the_game():
	stage("difficulty")
	var npc = guard()
	Daisy.world.difficulty = preset(0)
	Daisy.difficulty = preset(2)
	await ticks(2)
	expect_equal([npc.difficulty.preset, npc_at("Normal/Trooper").difficulty.preset], [2, 1])
	Daisy.difficulty = null
	await ticks(2)
	expect_equal(npc.difficulty.preset, 0)


func test_it_swaps_in_a_variant_and_back():
	var npc = recruit(chief(SOLDIER))
	await reach_state(npc, "Patrol")
	var hard = preset(2)
	hard.variants["soldier"] = file_of("behaviour:\n  wait: {}\n", "yaml")
	Daisy.world.difficulty = hard
	await reach_state(npc, "wait", 1)
	Daisy.world.difficulty = null
	await reach_state(npc, "Patrol", 1)


func test_the_dynamic_rule():
	var difficulty = preset(1)
	difficulty.is_dynamic = true
	Daisy.world.difficulty = difficulty
	var player = intruder(Vector3(50, 0, 0))
	var health = give_health(player)
	var reactions = []
	for blows in [[5], [30], [100, 100], [100, 100, 100]]:
		var encounter = DaisyEncounter.new()
		add_child(encounter)
		var npc = guard(Vector3.ZERO, &"npc", encounter)
		for blow in blows:
			await ticks(3)
			health.take_damage(blow)
			await ticks(3)
			health.revive()
		npc.die()
		await encounter.completed
		reactions.append(snappedf(difficulty.reaction_time * 1000, 1))
		health.points = 100
	expect_equal(reactions, [380.0, 380.0, 380.0, 422.0])
	for _encounter in 200:
		difficulty.adapt(9, 1)
	expect_between(difficulty.aim_sway, 14.99, 15)
	expect(not difficulty.squad_coordination)


func test_a_custom_difficulty_survives_its_file():
	var difficulty = preset(0)
	difficulty.aim_sway = 8
	var path = file_of("", "tres")
	ResourceSaver.save(difficulty, path)
	var read = load(path)
	expect_equal(
		[read.preset, read._preset_setting_values()],
		[DaisyDifficulty.Preset.CUSTOM, difficulty._preset_setting_values()]
	)
