@tool
extends "playable.gd"
## A clip of an AnimationPlayer.

var _player: AnimationPlayer
var _name: StringName


func _init(player: AnimationPlayer, clip_name: StringName) -> void:
	_player = player
	_name = clip_name
	clip = player.get_animation(clip_name)


func start(restarts: bool, fade: float) -> void:
	var was_shown := is_shown()
	_player.play(_name, fade)
	if was_shown and restarts:
		_player.seek(0.0)


func stop() -> void:
	if is_shown():
		_player.pause()


func is_shown() -> bool:
	return _player.assigned_animation == _name


func get_position() -> float:
	return _player.current_animation_position


func get_length() -> float:
	return clip.length


func seek(seconds: float) -> void:
	_player.seek(seconds)
