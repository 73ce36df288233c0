extends "../case.gd"


func test_the_keys_and_the_mouse_play_the_demo():
	var demo = load("res://scenes/demo/demo.tscn").instantiate()
	demo.get_node("Player/Autopilot").style = 3
	add_child(demo)
	var player = demo.get_node("Player")
	_key(KEY_D, true)
	await ticks(2)
	expect_between(await speed_of(player), 3.1, 3.3)
	_key(KEY_C, true)
	_key(KEY_C, false)
	await ticks(2)
	expect_between(await speed_of(player), 1.7, 1.9)
	_key(KEY_D, false)
	await seconds(1)
	var lantern = demo.get_node("Lamps/GateWest/Lantern")
	var click = InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.position = get_viewport().get_camera_3d().unproject_position(lantern.global_position)
	get_viewport().push_input(click, true)
	await seconds(1.5)
	expect(not lantern.visible, "the stone to put out the lamp")
	var keeper = demo.get_node("Posts/Keeper")
	player.position = keeper.position + Vector3(1.2, 0, 0)
	_key(KEY_E, true)
	await ticks(2)
	expect(keeper.get_node("NPCEntity").is_unconscious, "a takedown")


func _key(code, is_pressed):
	var event = InputEventKey.new()
	event.physical_keycode = code
	event.pressed = is_pressed
	Input.parse_input_event(event)
