extends "mixer_clock.gd"
## Takes the place of a MixerClock for an AnimatedSprite2D, which runs itself.

var _sprite: AnimatedSprite2D
var _own_speed: float
var _pace := 1.0


func runs_with_frames() -> bool:
	return false


func step(_seconds: float, pace := 1.0) -> void:
	if pace != _pace:
		_pace = pace
		_sprite.speed_scale = _own_speed * pace


func release() -> void:
	if is_instance_valid(_sprite):
		step(0.0)


func _take_over(mixer: Node) -> void:
	_sprite = mixer
	_own_speed = _sprite.speed_scale
