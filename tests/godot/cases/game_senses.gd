extends "../building.gd"
## DaisySense and DaisyStimulusEmitter.


func declare(senses):
	var world = DaisyWorld.new()
	for each in senses:
		world.senses.append(
			load("res://addons/daisy/senses/%s.tres" % each) if each is String else each
		)
	add_child(world)
	return world


func dog(at = Vector3.ZERO, commander = null):
	var npc = recruit(commander, at) if commander else guard(at)
	npc.profile.sight_range = 0
	npc.profile.hearing = 0
	npc.profile.keenness[&"smell"] = 1.0
	return npc


func lay_trail(corners):
	var thief = intruder(corners[0])
	thief.add_child(DaisyStimulusEmitter.new())
	for corner in corners:
		while thief.position != corner:
			thief.position = thief.position.move_toward(corner, 0.2)
			await ticks(1)
	return thief


func test_a_dog_follows_a_scent_through_a_save_and_a_new_server():
	room(Vector3.ZERO, Vector2(40, 40))
	var world = declare(["touch", "smell"])
	var thief = await lay_trail([Vector3.ZERO, Vector3(0, 0, -14), Vector3(14, 0, -14)])
	var npc = dog(Vector3(0, 0, 1), chief("behaviour:\n  selector: [follow_trail, idle]"))
	npc.save_id = "dog"
	npc.get_parent().save_id = "kennel"
	await until(npc)
	expect_equal(said(npc)[0].sense, &"smell")
	await seconds(1)
	var save = await Daisy.save_state()
	Daisy.clear_stimuli()
	await seconds(1)
	expect_equal(await Daisy.load_state(save), OK)
	await seconds(2.5)
	Daisy.restart_server()
	await seconds(12)
	expect_between(across(npc.global_position, thief.position), 0.0, 1.5)
	world.senses.pop_back()
	thief.free()
	await seconds(0.5)
	expect(npc.get_knowledge().all(func(entry): return entry.sense != &"smell"))


func test_a_bump_is_felt_without_any_script():
	declare(["touch"])
	var npc = guard()
	var player = intruder(Vector3(0, 0, 2))
	await seconds(1)
	expect((await npc.explain_sense(&"touch")).contains("out of range"))
	player.position.z = 0.8
	expect_between(await until(npc), 0.0, 0.4)
	expect_equal([said(npc)[0].sense, said(npc)[0].subject], [&"touch", player])


func test_a_sense_with_a_script_is_emitted_by_a_behaviour():
	var sense = DaisySense.new()
	sense.name = &"aura"
	sense.python_script = file_of(
		"\n".join(
			[
				"import daisy",
				"class Aura(daisy.Sense):",
				"    radius = 20",
				"    def perceive(self, npc, stimulus):",
				"        return npc.position.x > 0"
			]
		),
		"py"
	)
	declare([sense])
	var east = guard(Vector3(12, 0, -9), &"other")
	var west = guard(Vector3(-12, 0, -9), &"other")
	var text = "behaviour:\n  steps: [{wait: 0.5}, {emit_stimulus: aura}, idle]"
	recruit(chief(text)).profile.sight_range = 0
	await seconds(2)
	expect_equal([said(east).map(func(entry): return entry.sense), said(west)], [[&"aura"], []])


func test_stimuli_do_not_fade_in_a_pause_and_the_overlay_draws_them():
	var sense = DaisySense.new()
	sense.name = &"heat"
	sense.lifetime = 2
	declare([sense])
	guard(Vector3(30, 0, 0))
	Daisy.emit_stimulus(&"heat", Vector3.ZERO)
	Daisy.show_overlay = true
	await seconds(0.7)
	expect_equal(Daisy._overlay.stimuli.size(), 1)
	Daisy.show_overlay = false
	get_tree().paused = true
	await ticks(200)
	get_tree().paused = false
	expect_between(await until(guard()), 0.0, 0.7)


# error: The sense 'smel' is not declared. Did you mean 'smell'
# error: a stimulus needs a finite position
# error: A sense cannot be named 'Heat'
# error: keenness for smell must be from 0 to 1000
func test_mistakes_are_named():
	var sense = DaisySense.new()
	sense.name = &"Heat"
	declare(["smell", sense])
	Daisy.emit_stimulus(&"smel", Vector3.ZERO)
	Daisy.emit_stimulus(&"smell", Vector3.INF)
	var npc = guard()
	npc.profile.keenness[&"smell"] = -1.0
	await seconds(0.5)
	expect_equal(npc.profile.keenness.size(), 0)
