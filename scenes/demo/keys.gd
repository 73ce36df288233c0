extends Node
## Plays the intruder from the keyboard and the mouse.

const Player := preload("player.gd")

const AIMED_AT := 0b101  # the level, and the lamps

var _clicks: Array[Vector2] = []

@onready var _player: Player = get_parent()


func _physics_process(_delta: float) -> void:
	var east := _held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT)
	var south := _held(KEY_S, KEY_DOWN) - _held(KEY_W, KEY_UP)
	_player.direction = Vector3(east, 0.0, south).normalized()
	_player.is_running = Input.is_physical_key_pressed(KEY_SHIFT)
	while _clicks:
		_throw(_clicks.pop_front())


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		_clicks.append(event.position)
	elif event is InputEventKey and event.physical_keycode == KEY_C:
		_player.target.crouching = not _player.target.crouching
	elif event is InputEventKey and event.physical_keycode == KEY_E:
		_player.act()


func _held(key: Key, other: Key) -> float:
	return float(Input.is_physical_key_pressed(key) or Input.is_physical_key_pressed(other))


func _throw(on_screen: Vector2) -> void:
	var camera := get_viewport().get_camera_3d()
	var from := camera.project_ray_origin(on_screen)
	var to := from + camera.project_ray_normal(on_screen) * 200.0
	var ray := PhysicsRayQueryParameters3D.create(from, to, AIMED_AT)
	var hit := _player.get_world_3d().direct_space_state.intersect_ray(ray)
	if hit:
		_player.throw_at(hit.position)
