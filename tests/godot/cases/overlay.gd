extends "../deciding.gd"


func press(code):
	for is_down in [true, false]:
		var event = InputEventKey.new()
		event.keycode = code
		event.pressed = is_down
		get_viewport().push_input(event)


func test_the_key_shows_what_an_npc_senses_and_does():
	yard()
	var npc = spawn(Vector3(10, 0, 10), "soldier")
	var player = intruder(Vector3(14, 0, 2))
	block(Vector3(10, 1, 5), Vector3(2, 4, 0.2))
	press(KEY_F2)
	expect(not Daisy.show_overlay)
	press(KEY_F3)
	var overlay = Daisy._overlay
	await seconds(0.6)
	var figure = overlay.markers[0]
	expect_near(across(figure.cone[20], npc.global_position), 4.9, 0.1)
	expect_near(across(figure.cone[0], npc.global_position), npc.profile.sight_range, 0.1)
	expect_near(figure.meter, npc.get_detection(player), 0.1)
	expect(figure.meter > 0.1 and overlay.floors.size() == 1)
	Daisy.emit_sound(Vector3(12, 0, 14), 15, &"bang")
	npc.receive_order(DaisyOrder.move_to(Vector3(-10, 0, 10)))
	await seconds(0.6)
	figure = overlay.markers[0]
	expect_equal(overlay.sounds[0].slice(1, 3), [15.0, &"bang"])
	expect(figure.known.any(func(entry): return entry.kind == &"bang"))
	expect_between(across(figure.route[-1], Vector3(-10, 0, 10)), 0, 0.5)
	expect(figure.lines[1].match("executing, *, medium"), figure.lines[1])
	expect_equal(figure.lines[2], "move_to (-10.0, 0.0, 10.0)")
	destroy(npc, true)
	await seconds(1)
	expect_equal([overlay.markers, overlay.sounds], [[], []])
	press(KEY_F3)
	await ticks(2)
	expect(not Daisy.show_overlay and not is_instance_valid(overlay))


func answer_to_another_key():
	press(KEY_F3)
	expect(not Daisy.show_overlay)
	press(KEY_F9)
	expect(Daisy.show_overlay)
