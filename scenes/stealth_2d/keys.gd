extends Node
## Plays the thief from the keyboard and the mouse.

const Thief := preload("thief.gd")

var _clicks: Array[Vector2] = []

@onready var _thief: Thief = get_parent()


func _physics_process(_delta: float) -> void:
	var east := _held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT)
	var south := _held(KEY_S, KEY_DOWN) - _held(KEY_W, KEY_UP)
	_thief.direction = Vector2(east, south).normalized()
	_thief.is_running = Input.is_physical_key_pressed(KEY_SHIFT)
	while _clicks:
		_thief.throw_at(_clicks.pop_front())


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		_clicks.append(_thief.get_canvas_transform().affine_inverse() * event.position)
	elif event is InputEventKey and event.physical_keycode == KEY_C:
		_thief.target.crouching = not _thief.target.crouching
	elif event is InputEventKey and event.physical_keycode == KEY_E:
		_thief.act()


func _held(letter: Key, arrow: Key) -> float:
	return float(Input.is_physical_key_pressed(letter) or Input.is_physical_key_pressed(arrow))
