@tool
extends EditorPlugin
## A mouse and a keyboard for a plugin that drives the real editor, in a test or for a picture.

## What a test has seen. _finish prints it.
var _seen := {}


func _start() -> void:
	# A virtual screen draws slowly, so the editor draws only the frames that _draw_frame asks for.
	RenderingServer.render_loop_enabled = false
	for setting: String in ["", "unfocused_"]:
		EditorInterface.get_editor_settings().set_setting(
			"interface/editor/%slow_processor_mode_sleep_usec" % setting, 10_000
		)
	await _until(func() -> bool: return not EditorInterface.get_resource_filesystem().is_scanning())
	await _pause(1)


func _finish() -> void:
	EditorInterface.stop_playing_scene()
	await _pause(0.3)
	print("SEEN ", JSON.stringify(_seen))
	get_tree().quit()


## Returns the middle of a control or of a tree's cell, in the main window. Popups are embedded.
func _middle(what: Object, column := 0) -> Vector2:
	var control: Control = what.get_tree() if what is TreeItem else what
	var at := control.get_global_rect().get_center()
	if what is TreeItem:
		control.scroll_to_item(what)
		at = control.global_position + control.get_item_area_rect(what, column).get_center()
	var window := control.get_window()
	return at + (Vector2.ZERO if window == get_tree().root else Vector2(window.position))


func _click(at: Variant, button := MOUSE_BUTTON_LEFT, is_double := false) -> void:
	await _frames(2)  # for containers to lay out what has just been shown
	at = at if at is Vector2 else _middle(at)
	_move(at, 0)
	for is_second: bool in [false, true] if is_double else [false]:
		_mouse(at, button, true, is_second)
		_mouse(at, button, false)
	await _frames(2)


func _drag(from: Vector2, to: Vector2) -> void:
	_move(from, 0)
	_mouse(from, MOUSE_BUTTON_LEFT, true)
	_move(to, MOUSE_BUTTON_MASK_LEFT)
	_mouse(to, MOUSE_BUTTON_LEFT, false)


## Drags in several steps, as drag and drop needs. It goes by the system's own pointer.
func _carry(from: Vector2, to: Vector2) -> void:
	_move(from, 0)
	_mouse(from, MOUSE_BUTTON_LEFT, true)
	for at: Vector2 in [from + Vector2(15, 0), from + Vector2(30, 0), to + Vector2(1, 0), to]:
		get_tree().root.warp_mouse(at)
		_move(at, MOUSE_BUTTON_MASK_LEFT, Vector2(15, 0))
	_mouse(to, MOUSE_BUTTON_LEFT, false)
	await _frames(2)


func _move(at: Vector2, buttons: int, relative := Vector2.ZERO) -> void:
	var motion := InputEventMouseMotion.new()
	motion.position = at
	motion.global_position = at
	motion.button_mask = buttons
	motion.relative = relative
	get_tree().root.push_input(motion)


func _mouse(at: Vector2, button: MouseButton, is_down: bool, is_double := false) -> void:
	var click := InputEventMouseButton.new()
	click.position = at
	click.global_position = at
	click.button_index = button
	click.button_mask = MOUSE_BUTTON_MASK_LEFT if is_down and button == MOUSE_BUTTON_LEFT else 0
	click.pressed = is_down
	click.double_click = is_double
	get_tree().root.push_input(click)


func _key(code: int, letter := "") -> void:
	for is_down: bool in [true, false]:
		var key := InputEventKey.new()
		key.keycode = code & KEY_CODE_MASK
		key.ctrl_pressed = bool(code & KEY_MASK_CTRL)
		key.shift_pressed = bool(code & KEY_MASK_SHIFT)
		key.unicode = letter.unicode_at(0) if letter else 0
		key.pressed = is_down
		get_tree().root.push_input(key)


## A line feed is the Enter key.
func _type(text: String) -> void:
	await _frames(2)
	for letter in text:
		if letter == "\n":
			_key(KEY_ENTER)
		else:
			_key(letter.to_upper().unicode_at(0), letter)
		await _frames(1)


func _draw_frame() -> void:
	await _frames(2)
	RenderingServer.force_draw()


func _until(test: Callable) -> void:
	var deadline := Time.get_ticks_msec() + 60_000
	while not test.call():
		if Time.get_ticks_msec() > deadline:
			push_error("It waited in vain, having seen %s. %s" % [_seen, _describe()])
			EditorInterface.stop_playing_scene()
			get_tree().quit()
		await _pause(0.02)


## What helps to understand a failure.
func _describe() -> String:
	return ""


func _pause(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout


func _frames(count: int) -> void:
	for _frame in count:
		await get_tree().process_frame
