extends "../case.gd"
## The menu of demos, with the demos' decoration switched on as it is in a window.

const Display := preload("res://scenes/parts/display.gd")

const MENU := "res://scenes/menu/menu.tscn"
## The keys that a demo gets. Some change what would outlast its scene.
const KEYS := {"village": [KEY_UP, KEY_F, KEY_TAB], "city": [KEY_F, KEY_TAB, KEY_T]}


func tap(key):
	for is_down in [true, false]:
		var event = InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.pressed = is_down
		get_viewport().push_input(event)


func click(card):
	for is_down in [true, false]:
		var event = InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.position = card.get_global_rect().get_center()
		event.pressed = is_down
		get_viewport().push_input(event, true)


func next_scene():
	await get_tree().scene_changed
	await ticks(2)
	return get_tree().current_scene.scene_file_path


func lasting_state():
	var counts = range(5).map(Daisy.get_tier_count)
	var daisy = [Daisy.world, Daisy.difficulty, Daisy.is_background_frozen, counts]
	return daisy + [get_tree().paused, Engine.time_scale, get_tree().root.get_child_count()]


# alone
func test_each_card_starts_its_demo_and_escape_returns_with_nothing_left_over():
	Display.is_drawn = true
	get_tree().root.size = Vector2i(1152, 648)
	await ticks(1)
	get_tree().current_scene = null  # or the stage of this case would be freed
	get_tree().change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	expect_equal(await next_scene(), MENU)
	var before = lasting_state()
	var demos = load("res://scenes/menu/demos.json").data
	for index in demos.size():
		var card = get_tree().current_scene.get_node("%Cards").get_child(index)
		expect(card.get_node("%Thumbnail").texture != null, "a thumbnail")
		if index % 3 == 0:
			click(card)
		else:  # the focus is on the card before
			tap(KEY_RIGHT)
			tap(KEY_ENTER)
		expect_equal(await next_scene(), demos[index].scene)
		await ticks(10)
		KEYS.get(demos[index].name, []).map(tap)
		await ticks(2)
		Daisy.difficulty = DaisyDifficulty.new()
		get_tree().paused = true
		tap(KEY_ESCAPE)
		expect_equal(await next_scene(), MENU)
		expect_equal(lasting_state(), before)
