extends CharacterBody3D
## A player for the examples. WASD or the arrow keys walk, and Shift runs.
##
## The script reads the keys directly, so it needs no input map. It uses nothing of Daisy's.

## Walking speed in metres per second.
@export var walk_speed := 3.0
## Speed in metres per second while Shift is held.
@export var run_speed := 5.5

@onready var _animations: AnimationPlayer = $Figure/AnimationPlayer


func _physics_process(delta: float) -> void:
	var right := _held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT)
	var down := _held(KEY_S, KEY_DOWN) - _held(KEY_W, KEY_UP)
	var direction := Vector3(right, 0.0, down).normalized()
	var is_running := Input.is_physical_key_pressed(KEY_SHIFT)
	var fall := velocity.y + get_gravity().y * delta
	velocity = direction * (run_speed if is_running else walk_speed) + Vector3.UP * fall
	move_and_slide()
	if direction == Vector3.ZERO:
		_animations.play(&"idle", 0.15)
	else:
		rotation.y = lerp_angle(rotation.y, atan2(-direction.x, -direction.z), 12.0 * delta)
		_animations.play(&"run" if is_running else &"walk", 0.15, 1.2 if is_running else 1.7)


func _held(key: Key, other: Key) -> float:
	return float(Input.is_physical_key_pressed(key) or Input.is_physical_key_pressed(other))
