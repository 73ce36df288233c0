extends Node
## Plays from the keyboard and the mouse, when there is a window.

const Player := preload("player.gd")

const COMMANDS := {KEY_F: &"follow", KEY_H: &"hold", KEY_G: &"go_to", KEY_T: &"attack"}

@export var companions: DaisyCommander

var _pointed := {}  # what is under the mouse

@onready var _player: Player = get_parent()


func _ready() -> void:
	set_physics_process(DisplayServer.get_name() != "headless")


func _physics_process(_delta: float) -> void:
	var east := _held(KEY_D) - _held(KEY_A)
	_player.direction = Vector3(east, 0.0, _held(KEY_S) - _held(KEY_W)).normalized()
	var camera := get_viewport().get_camera_3d()
	var mouse := get_viewport().get_mouse_position()
	var from := camera.project_ray_origin(mouse)
	var to := from + camera.project_ray_normal(mouse) * 200.0
	var ray := PhysicsRayQueryParameters3D.create(from, to, Player.SHOOTABLE, [_player.get_rid()])
	_pointed = _player.get_world_3d().direct_space_state.intersect_ray(ray)
	if _pointed:
		_player.aim_at(_pointed.position)
		if Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
			_player.fire_at(Vector3(_pointed.position.x, 1.3, _pointed.position.z))


func _unhandled_key_input(event: InputEvent) -> void:
	var key := (event as InputEventKey).physical_keycode
	if not event.is_pressed() or event.is_echo():
		return
	if key == KEY_C:
		_player.target.crouching = not _player.target.crouching
	elif companions and key in [KEY_F, KEY_H]:
		companions.command(COMMANDS[key])
	elif companions and key == KEY_G and _pointed:
		companions.command(COMMANDS[key], _pointed.position)
	elif companions and key == KEY_T and _pointed.get("collider") is CharacterBody3D:
		companions.command(COMMANDS[key], _pointed.collider)


func _held(key: Key) -> float:
	return float(Input.is_physical_key_pressed(key))
