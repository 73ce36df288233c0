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
	expect(figure.lines[0].match("Soldier: *"), figure.lines[0])
	expect(figure.lines[1].match("walking, 1? m to go"), figure.lines[1])
	expect_equal(figure.lines[2], "medium detail")
	destroy(npc, true)
	await seconds(1)
	expect_equal([overlay.markers, overlay.sounds], [[], []])
	press(KEY_F3)
	await ticks(2)
	expect(not Daisy.show_overlay and not is_instance_valid(overlay))


func marker_of(npc):
	return Daisy._overlay.markers.filter(func(each): return each.npc == npc)[0]


func look_from(place):
	var camera = Camera3D.new()
	add_child(camera)
	camera.look_at_from_position(place, Vector3.ZERO)
	camera.make_current()


func test_labels_in_a_huddle_stay_on_screen_and_do_not_overlap():
	var size = get_window().size
	get_window().size = Vector2i(1152, 648)
	look_from(Vector3(0, 8, 12))
	for index in 12:
		guard(Vector3(index % 4, 0, index % 3) * 0.4)
	await seconds(0.2)
	Daisy.show_overlay = true
	Daisy.emit_sound(Vector3(5, 0, 3), 15, &"bang")
	await seconds(0.6)
	var labels = Daisy._overlay.labels
	expect_equal(labels.filter(func(each): return ": suspicious" in each.lines[0]).size(), 12)
	expect(labels.any(func(each): return each.lines[0].match("bang, * s ago")))
	for label in labels:
		expect(get_viewport().get_visible_rect().encloses(label.rect), label)
		expect_equal(labels.filter(func(each): return each.rect.intersects(label.rect)), [label])
	Daisy.show_overlay = false
	get_window().size = size


func test_characters_go_by_the_names_of_their_bodies_and_what_they_say_is_shown_for_a_while():
	yard()
	var commander = chief("behaviour: {steps: [{say: Halt!}, {look_around: 60}]}")
	var stall = marker(Vector3(5, 0, 5))
	stall.name = "Grocer"
	var grocer = guard(Vector3.ZERO, &"npc", stall)
	grocer.name = "NPCEntity"
	grocer.commander = commander
	var soldier = spawn(Vector3(10, 0, 10), "soldier")
	var follower = spawn(Vector3(12, 0, 10), "villager")
	follower.receive_order(DaisyOrder.follow(soldier))
	Daisy.show_overlay = true
	await grocer.said
	await ticks(3)
	var shown = [grocer, soldier, follower].map(marker_of)
	expect_equal(shown.map(func(each): return each.caption), ["Halt!", "", ""])
	expect_equal(shown[0].lines.slice(0, 2), ["Grocer: unaware", "look around"])
	expect_equal(shown[2].lines[1], "following Soldier")
	await seconds(2.5)
	expect_equal(marker_of(grocer).caption, "")
	Daisy.show_overlay = false


func answer_to_another_key():
	press(KEY_F3)
	expect(not Daisy.show_overlay)
	press(KEY_F9)
	expect(Daisy.show_overlay)
