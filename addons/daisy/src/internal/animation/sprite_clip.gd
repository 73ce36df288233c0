@tool
extends "playable.gd"
## An animation of an AnimatedSprite2D. The sprite plays it by itself.

var _sprite: AnimatedSprite2D
var _name: StringName
var _strike_frame: int


func _init(sprite: AnimatedSprite2D, title: StringName, strike_frame: int) -> void:
	_sprite = sprite
	_name = title
	_strike_frame = strike_frame


func start(restarts: bool, _fade: float) -> void:
	if restarts:
		_sprite.stop()
	_sprite.play(_name)


func stop() -> void:
	if _sprite.animation_looped.is_connected(_show_end):
		_sprite.animation_looped.disconnect(_show_end)
	if is_shown():
		_sprite.pause()


func is_shown() -> bool:
	return _sprite.animation == _name


func get_position() -> float:
	return _time_of(_sprite.frame) + _sprite.frame_progress * _duration_of(_sprite.frame)


func get_length() -> float:
	return _time_of(_count_frames())


func seek(seconds: float) -> void:
	var frame := 0
	while frame + 1 < _count_frames() and _time_of(frame + 1) <= seconds:
		frame += 1
	var progress := (seconds - _time_of(frame)) / _duration_of(frame)
	_sprite.set_frame_and_progress(frame, clampf(progress, 0.0, 1.0))


func find_markers(_prefix: String) -> PackedFloat64Array:
	return (
		[_time_of(_strike_frame)] if _strike_frame >= 0 and _strike_frame < _count_frames() else []
	)


## A new animation of a sprite loops, and few people switch that off for a death.
func hold_end(at_once: bool) -> void:
	if at_once:
		_show_end()
	elif not _sprite.animation_looped.is_connected(_show_end):
		_sprite.animation_looped.connect(_show_end, CONNECT_ONE_SHOT)


func _show_end() -> void:
	if is_shown():
		_sprite.pause()
		_sprite.set_frame_and_progress(_count_frames() - 1, 1.0)


func _count_frames() -> int:
	return _sprite.sprite_frames.get_frame_count(_name)


func _duration_of(frame: int) -> float:
	var frames := _sprite.sprite_frames
	return frames.get_frame_duration(_name, frame) / maxf(frames.get_animation_speed(_name), 0.001)


func _time_of(frame: int) -> float:
	var seconds := 0.0
	for index in frame:
		seconds += _duration_of(index)
	return seconds
