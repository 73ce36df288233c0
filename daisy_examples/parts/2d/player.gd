extends CharacterBody2D
## A player for the 2D examples. WASD or the arrow keys walk, and Shift runs.
##
## The script reads the keys directly, so it needs no input map. It uses nothing of Daisy's.

## Walking speed in pixels per second.
@export var walk_speed := 96.0
## Speed in pixels per second while Shift is held.
@export var run_speed := 176.0

var _side := "down"

@onready var _sprite: AnimatedSprite2D = $Sprite


func _physics_process(_delta: float) -> void:
	var right := _held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT)
	var down := _held(KEY_S, KEY_DOWN) - _held(KEY_W, KEY_UP)
	var speed := run_speed if Input.is_physical_key_pressed(KEY_SHIFT) else walk_speed
	velocity = Vector2(right, down).normalized() * speed
	move_and_slide()
	if right or down:
		_side = "side" if right else "down" if down > 0.0 else "up"
		_sprite.flip_h = right < 0.0
	_sprite.play(("walk_" if right or down else "idle_") + _side)


func _held(key: Key, other: Key) -> float:
	return float(Input.is_physical_key_pressed(key) or Input.is_physical_key_pressed(other))
