extends "recipe_case.gd"
## Plays the scenes of daisy_examples/recipes, and checks what their pages promise.
## A `test_` function plays a scene as it is. A `vary_` function tries a page's variations.

const HIDING_PLACE := Vector3(-10, 0, 6)
const IN_THE_BEAM := Vector3(3, 0, -1)
const BEFORE_THE_GUARD := Vector3(0, 0, 5)


func test_door():
	await begin("door")
	var locked = log_signals(at("LockedDoor/DaisyDoor"), ["found_locked", "opened"])
	var other = log_signals(at("Door/DaisyDoor"), ["opened", "closed"])
	await until(func(): return at("LockedDoor/LockedSign").visible, 6, "the sign")
	await until(func(): return other.size() == 2, 12, "the other door's closing")
	expect_equal([locked, other], [["found_locked"], ["opened", "closed"]])
	expect(guard.global_position.z < -2 and not at("LockedDoor/LockedSign").visible)

	guard.knock_out()
	await hold(KEY_SPACE)
	expect(not at("Door/DaisyDoor").is_open, "no effect from afar")
	for door in [at("Door"), at("LockedDoor")]:
		hero.position = door.position + Vector3.BACK * 1.2
		await hold(KEY_SPACE)
		expect_equal(door.get_node("DaisyDoor").is_open, door == at("Door"))
		expect_equal(door.get_node("LockedSign").visible, door != at("Door"))


func vary_door_with_a_key_and_sliding():
	await begin("door")
	var door = at("LockedDoor/DaisyDoor")
	door.key_factions = [&"npc"] as Array[StringName]
	door.motion = DaisyDoor.Motion.SLIDE
	await until(func(): return door.is_open, 6, "the locked door's opening")
	await seconds(0.6)
	expect_between(absf(at("LockedDoor").position.x + 2), 1.5, 1.7)
	await until(func(): return guard.global_position.z < -3 and not door.is_open, 6, "a passage")
	expect(not door.open(hero), "no key for the player")


func vary_door_left_open():
	await begin("door", func(root): root.get_node("Door").add_child(DaisySuspiciousObject.new()))
	at("Door/DaisyDoor").open(hero)
	await until_state("Investigate", 12)
	await until(func(): return not at("Door/DaisyDoor").is_open, 10, "its closing")


func test_security_camera():
	await begin("security_camera")
	var eye = at("SecurityCamera/Eye")
	var reports = log_signals(eye, ["reported"])
	var sides = []
	for _step in 16:
		await seconds(0.5)
		sides.append(eye.look_direction.x)
	expect(sides.min() < -0.5 and sides.max() > 0.5, "a sweep to both sides")
	expect_equal(eye.global_position, at("SecurityCamera").global_position)
	expect_only_patrols()

	hero.position = IN_THE_BEAM
	await until(func(): return eye.get_node("Beam").light_color == Color.RED, 5, "a red beam")
	var aim = eye.look_direction
	await until_state("Investigate/Rush", 4)
	expect(guard.get_knowledge_of(hero).is_reported, "knowledge from the camera")
	expect(eye.look_direction == aim and reports)
	await until_caught(8)
	hero.position = HIDING_PLACE
	await seconds(2)
	expect(eye.get_node("Beam").light_color == Color.WHITE and eye.look_direction != aim)


func vary_camera_switched_off():
	await begin("security_camera")
	var eye = at("SecurityCamera/Eye")
	eye.knock_out(6)
	hero.position = IN_THE_BEAM
	await seconds(5.9)
	expect_only_patrols()
	expect_equal(eye.global_position, at("SecurityCamera").global_position)
	await until_state("Investigate/Rush", 8)


func vary_camera_by_radio():
	var join = func(root):
		var eye = root.get_node("SecurityCamera/Eye")
		eye.commander = root.get_node("DaisyCommander")
		eye.profile.report_mode = DaisyProfile.ReportMode.AUTOMATIC
		root.get_node("SecurityCamera").ready.connect(eye.suspend_commander)
	await begin("security_camera", join)
	guard.profile.hearing = 0
	hero.position = IN_THE_BEAM
	await until_caught(14)
	expect_equal(at("SecurityCamera/Eye").global_position, at("SecurityCamera").global_position)


func vary_camera_in_2d():
	hall()
	var eye = NPCEntity2D.new()
	eye.profile.sight_angle = 40
	eye.profile.report_mode = DaisyProfile.ReportMode.SHOUT
	eye.rotation = PI
	put(eye, cell(12, 2))
	guard = walker(cell(4, 10), "character", 12.0, chief(DaisyCommander2D.Role.GUARD))
	guard.profile.sight_range = 0
	hero = player(cell(12, 7))
	await seconds(2)
	expect_equal(eye.get_detection(hero), 0.0)
	create_tween().tween_property(eye, "rotation", PI / 2, 1)
	await until_state("Investigate/Rush", 8)
	expect_equal(hero.get_node("Target").detection, 1.0)


func test_detection_meter():
	await begin("detection_meter")
	var meter = at("HUD/DetectionMeter")
	expect_equal([meter.value, meter.self_modulate], [0.0, Color.WHITE])
	await hold(KEY_D, 2)
	await until(func(): return meter.self_modulate == Color.YELLOW, 2, "yellow")
	await until_state("Investigate", 0.5)
	await until(func(): return meter.self_modulate == Color.RED, 2, "red")
	await until_state("Chase", 0.5)
	hero.position = HIDING_PLACE
	guard.suspend_commander()
	await seconds(2)
	expect_between(meter.value, 0.4, 0.7)
	await seconds(2.6)
	expect_equal([meter.value, meter.self_modulate], [0.0, Color.WHITE])


func vary_meter_for_each_guard_and_for_light():
	var darken = func(root):
		var shadow = DaisyZone.new()
		shadow.preset = DaisyZone.Preset.SHADOW
		shadow.position = Vector3(-6, 0, 6)
		root.add_child(shadow)
	await begin("detection_meter", darken)
	expect_between(target.exposure, 0, 0.3)
	expect(target.get_watchers().is_empty())
	hero.position = BEFORE_THE_GUARD
	await seconds(1)
	expect_equal(target.exposure, 1.0)
	expect_between(guard.get_detection(hero), 0.1, 0.9)
	expect_equal(target.get_watchers().keys(), [guard])
	expect(is_equal_approx(target.get_watchers()[guard], guard.get_detection(hero)))


func test_barks():
	await begin("barks")
	var label = guard.get_node("Speech")
	expect(not label.visible)
	hero.position = BEFORE_THE_GUARD
	await until(func(): return lines.size() == 2, 4, "two lines")
	expect(lines[0] in ["Is someone there?", "Did something move?"], lines)
	expect(lines[1] in ["Halt, thief!", "Stop right there!"], lines)
	await ticks(2)
	expect(label.visible and label.text == lines[1])
	hero.position = Vector3(-11, 0, -5)
	target.visibility = 0
	await until(func(): return "I need a holiday." in lines, 20, "giving up")
	expect_equal(lines[2], "Where did you go?")
	await seconds(3.1)
	expect(not label.visible)


func vary_barks_translated_or_silent():
	var french = Translation.new()
	french.locale = TranslationServer.get_locale()
	french.add_message("GUARD_HALT", "Halte !")
	TranslationServer.add_translation(french)
	await begin("barks")
	at("DaisyCommander").set_field("noticing_lines", "")
	at("DaisyCommander").set_field("spotting_lines", "GUARD_HALT")
	hero.position = BEFORE_THE_GUARD
	await until_caught(6)
	var label = guard.get_node("Speech")
	expect_equal([lines, label.atr(label.text)], [["GUARD_HALT"], "Halte !"])
	TranslationServer.remove_translation(french)


func vary_barks_as_recordings():
	var page = FileAccess.get_file_as_string("res://docs/guides/recipes/barks.md")
	var script = GDScript.new()
	script.source_code = page.get_slice("\n```gdscript\n", 1).get_slice("```", 0)
	script.reload()
	await begin("barks")
	var voice = script.new()
	voice.recordings["Halt!"] = AudioStreamGenerator.new()
	guard.add_child(voice)
	guard.said.connect(voice.play_line)
	at("DaisyCommander").set_field("spotting_lines", "Halt!")
	hero.position = BEFORE_THE_GUARD
	await until(func(): return lines.size() == 1, 3, "a line that has no recording")
	expect(not voice.playing)
	await until(func(): return voice.playing, 3, "a recording")
	expect_equal(lines[-1], "Halt!")


func hit(times):
	for _hit in times:
		hero.position = boss().global_position + Vector3.BACK * 2
		await hold(KEY_SPACE)
	await seconds(0.5)


func boss():
	return at("DaisyEncounter/DaisyCommander/BossWave").get_living()[0]


func test_boss_phases():
	await begin("boss_phases")
	var ends = log_signals(at("DaisyEncounter"), ["completed"])
	var weapons = []
	boss().attack_hit.connect(func(attack): weapons.append(attack.weapon.name))
	await hold(KEY_SPACE)
	expect_equal(at("HUD/BossHealth").value, 1.0)
	await until(func(): return weapons == [&"claws"], 8, "a blow")
	await ticks(2)
	expect_between(at("HUD/PlayerHealth").value, 0.9, 0.99)

	await hit(6)
	expect_equal([at("HUD/PhaseName").text, boss().profile.run_speed], ["Boss", 2.5])
	await hit(1)
	expect_equal([at("HUD/PhaseName").text, boss().profile.run_speed], ["Boss: Enraged", 5.0])
	expect_between(at("HUD/BossHealth").value, 0.64, 0.66)
	expect(&"stomp" not in weapons and not boss().get_node("StompWarning").visible)

	await hit(6)
	expect_equal([at("HUD/PhaseName").text, boss().profile.run_speed], ["Boss: Desperate", 5.0])
	expect_equal(boss().blackboard.get_value(&"phase"), "Desperate")
	await until(func(): return boss().get_node("StompWarning").visible, 8, "a warning")
	await until(func(): return &"stomp" in weapons, 2, "a stomp")
	expect(not boss().get_node("StompWarning").visible)

	await hit(7)
	expect_equal([ends, at("HUD/BossHealth").value], [["completed"], 0.0])


func vary_boss_on_a_timer_with_minions():
	var minions = DaisyWave.new()
	var rearrange = func(root):
		var phase = root.get_node("DaisyEncounter/DaisyCommander/BossWave/Enraged")
		phase.event = &"enraged"
		phase.get_node("DaisyTrigger").kind = DaisyTrigger.Kind.TIMER
		phase.get_node("DaisyTrigger").seconds = 2
		var trigger = DaisyTrigger.new()
		trigger.kind = DaisyTrigger.Kind.EVENT
		trigger.event = &"enraged"
		minions.npc_scene = phase.get_parent().npc_scene
		minions.is_reinforcement = true
		minions.out_of_view = false
		minions.add_child(trigger)
		root.get_node("DaisyEncounter/DaisyCommander").add_child(minions)
	await begin("boss_phases", rearrange)
	expect(not minions.has_begun)
	await until(func(): return minions.get_living().size() == 3, 5, "three minions")
	expect_equal([at("HUD/PhaseName").text, boss().apparent_health], ["Boss: Enraged", 1.0])


func test_disguise():
	await begin("disguise")
	var skin = at("Player/Figure/Skeleton3D/Skin")
	var own_clothes = skin.get_active_material(0)
	await hold(KEY_SPACE)
	expect_equal(skin.get_active_material(0), at("Player/Disguise").uniform)
	await hold(KEY_D, 2.5)
	await hold(KEY_W, 2)
	await seconds(2)
	expect_between(across(hero.position, guard.position), 2, 4)
	expect_equal([guard.get_knowledge(), target.detection], [[], 0.0])
	expect_only_patrols()

	await hold(KEY_SPACE)
	expect_equal(skin.get_active_material(0), own_clothes)
	await until_caught(4)
	await hold(KEY_SPACE)
	await until_state("Search", 3)
	await until_state("Return", 12)


func vary_disguise_as_a_bystander():
	await begin("disguise")
	Daisy.world.set_relation(&"npc", &"cook", DaisyRelation.NEUTRAL)
	target.faction = &"cook"
	await hold(KEY_D, 2.5)
	await hold(KEY_W, 2)
	await seconds(1)
	expect(guard.get_knowledge_of(hero).is_certain)
	expect_only_patrols()


func test_extend_a_role():
	await begin("extend_a_role")
	await seconds(2)
	expect_only_patrols()
	await hold(KEY_SPACE)
	await until(func(): return guard.activity.contains("interact"), 1, "setting off")
	await until(
		func(): return across(guard.position, at("DaisyNavRegion/Table").position) < 2,
		6,
		"the table"
	)
	await seconds(3)
	expect(guard.activity.contains("interact"), guard.activity)
	await until_state("Patrol", 3)
	expect_equal(lines, ["Dinner!"])
	expect("Investigate" not in states, states)

	await hold(KEY_SPACE)
	await until(func(): return guard.activity.contains("interact"), 1, "a second meal")
	hero.position = Vector3(11.3, 0, -3.5)
	await until_state("Chase", 3)
	await hold(KEY_SPACE)
	await seconds(1)
	expect(guard.activity.begins_with("Chase"), guard.activity)


## Changes a copy of the sense, since every instance of the scene shares the original.
func use_own_tremor(root, settings):
	var sense = root.get_node("DaisyWorld").senses[0].duplicate()
	for setting in settings:
		sense.set(setting, settings[setting])
	root.get_node("DaisyWorld").senses = [sense] as Array[DaisySense]


func test_own_sense():
	await begin("own_sense")
	await seconds(2)
	expect_only_patrols()
	await hold(KEY_W, 1)
	await until_state("Investigate", 1)
	expect_equal(guard.get_knowledge().map(func(entry): return entry.sense), [&"tremor"])
	await until(func(): return across(guard.position, hero.position) < 2.5, 8, "his coming")
	await until_state("Patrol", 12)
	expect("Chase" not in states, states)


func vary_sense_lacking():
	await begin("own_sense")
	guard.profile.keenness = {} as Dictionary[StringName, float]
	await hold(KEY_W, 1.5)
	await seconds(1)
	expect_only_patrols()


func vary_sense_alarming_and_from_code():
	await begin("own_sense", use_own_tremor.bind({"alarm": NPCEntity.Awareness.ALERT}))
	Daisy.emit_stimulus(&"tremor", guard.global_position + Vector3.RIGHT * 3)
	await until_state("Investigate/Rush", 1)
	await until_state("Search", 3)


func vary_sense_as_a_trail():
	await begin("own_sense", use_own_tremor.bind({"lifetime": 30, "radius": 4, "is_trail": true}))
	guard.suspend_commander()
	hero.position = guard.position + Vector3(-2, 0, 0)
	await hold(KEY_A, 3)
	guard.resume_commander()
	await until_state("Investigate/Track", 1)
	await until(func(): return across(guard.position, hero.position) < 2.5, 10, "the trail's end")


func test_slow_call():
	await begin("slow_call")
	var oracle = at("OracleCommander/Oracle")
	oracle.said.connect(lines.append)
	await seconds(1)
	expect_equal(lines, [])
	var start = guard.position
	await hold(KEY_ENTER)
	await until(func(): return lines == ["Let me think..."], 0.3, "a first line")
	await hold(KEY_ENTER)
	await until(func(): return lines.size() == 2, 2, "an answer")
	expect_equal([lines[1], oracle.get_node("Speech").text], ["Not this year.", "Not this year."])
	expect(across(start, guard.position) > 0.5, "the guard to walk on")
	await seconds(1)
	expect_equal(lines.size(), 2)
