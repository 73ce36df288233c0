@tool
extends EditorPlugin
## The mouse, the keyboard and the eyes of a test that runs as a plugin in the real editor. With
## $TEST_PICTURES it saves screenshots there.

var _seen := {}


func _start():
	# A virtual screen draws slowly, so the editor draws only the frames that _picture asks for.
	RenderingServer.render_loop_enabled = false
	for setting in ["", "unfocused_"]:
		EditorInterface.get_editor_settings().set_setting(
			"interface/editor/%slow_processor_mode_sleep_usec" % setting, 10_000
		)
	await _until(func(): return not EditorInterface.get_resource_filesystem().is_scanning())
	await _pause(1)


func _finish():
	EditorInterface.stop_playing_scene()
	await _pause(0.3)
	print("SEEN ", JSON.stringify(_seen))
	get_tree().quit()


## Returns the middle of a control or of a tree's cell, in the main window. Popups are embedded.
func _middle(what, column := 0):
	var control = what.get_tree() if what is TreeItem else what
	var at = control.get_global_rect().get_center()
	if what is TreeItem:
		control.scroll_to_item(what)
		at = control.global_position + control.get_item_area_rect(what, column).get_center()
	var window = control.get_window()
	return at + (Vector2.ZERO if window == get_tree().root else Vector2(window.position))


func _click(at, button := MOUSE_BUTTON_LEFT, is_double := false):
	await _frames(2)  # for containers to lay out what has just been shown
	at = at if at is Vector2 else _middle(at)
	_move(at, 0)
	for is_second in [false, true] if is_double else [false]:
		_mouse(at, button, true, is_second)
		_mouse(at, button, false)
	await _frames(2)


func _drag(from, to):
	_move(from, 0)
	_mouse(from, MOUSE_BUTTON_LEFT, true)
	_move(to, MOUSE_BUTTON_MASK_LEFT)
	_mouse(to, MOUSE_BUTTON_LEFT, false)


## Drags in several steps, as drag and drop needs. It goes by the system's own pointer.
func _carry(from, to):
	_move(from, 0)
	_mouse(from, MOUSE_BUTTON_LEFT, true)
	for at in [from + Vector2(15, 0), from + Vector2(30, 0), to + Vector2(1, 0), to]:
		get_tree().root.warp_mouse(at)
		_move(at, MOUSE_BUTTON_MASK_LEFT, Vector2(15, 0))
	_mouse(to, MOUSE_BUTTON_LEFT, false)
	await _frames(2)


func _move(at, buttons, relative := Vector2.ZERO):
	var motion = InputEventMouseMotion.new()
	motion.position = at
	motion.global_position = at
	motion.button_mask = buttons
	motion.relative = relative
	get_tree().root.push_input(motion)


func _mouse(at, button, is_down, is_double := false):
	var click = InputEventMouseButton.new()
	click.position = at
	click.global_position = at
	click.button_index = button
	click.button_mask = MOUSE_BUTTON_MASK_LEFT if is_down and button == MOUSE_BUTTON_LEFT else 0
	click.pressed = is_down
	click.double_click = is_double
	get_tree().root.push_input(click)


func _key(code, letter := ""):
	for is_down in [true, false]:
		var key = InputEventKey.new()
		key.keycode = code & KEY_CODE_MASK
		key.ctrl_pressed = bool(code & KEY_MASK_CTRL)
		key.shift_pressed = bool(code & KEY_MASK_SHIFT)
		key.unicode = letter.unicode_at(0) if letter else 0
		key.pressed = is_down
		get_tree().root.push_input(key)


## A line feed is the Enter key.
func _type(text):
	await _frames(2)
	for letter in text:
		if letter == "\n":
			_key(KEY_ENTER)
		else:
			_key(letter.to_upper().unicode_at(0), letter)
		await _frames(1)


func _picture(title, control):
	for _draw in 3 if OS.has_environment("TEST_PICTURES") else 1:
		await _frames(2)
		RenderingServer.force_draw()
	if OS.has_environment("TEST_PICTURES"):
		var whole = get_tree().root.get_texture().get_image()
		var picture = whole.get_region(control.get_global_rect())
		picture.save_png(OS.get_environment("TEST_PICTURES").path_join(title + ".png"))


func _until(test):
	var deadline = Time.get_ticks_msec() + 60_000
	while not test.call():
		if Time.get_ticks_msec() > deadline:
			push_error("It waited in vain, having seen %s. %s" % [_seen, _describe()])
			await _picture("stuck", EditorInterface.get_base_control())
			EditorInterface.stop_playing_scene()
			get_tree().quit()
		await _pause(0.02)


## What helps to understand a failure.
func _describe():
	return ""


func _pause(seconds):
	await get_tree().create_timer(seconds).timeout


func _frames(count):
	for _frame in count:
		await get_tree().process_frame
