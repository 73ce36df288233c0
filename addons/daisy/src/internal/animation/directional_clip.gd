@tool
extends "playable.gd"
## One animation of a 2D character, drawn for several directions. It shows the one that the NPC
## faces, and mirrors the sprite for a side that has no drawing of its own.

const Directions := preload("directions.gd")
const Playable := preload("playable.gd")

var _variants: Dictionary[int, Playable] = {}  # by direction
var _mirrored: Dictionary[int, bool] = {}
var _sprite: Node2D
var _direction := -1


## [param drawn] has a playable for each direction that was drawn. [param sprite] may be null.
func _init(drawn: Dictionary, count: int, sprite: Node2D) -> void:
	_sprite = sprite
	for direction in Directions.list(count):
		if drawn.has(direction):
			_variants[direction] = drawn[direction]
		elif sprite and drawn.has(Directions.mirror(direction)):
			_variants[direction] = drawn[Directions.mirror(direction)]
			_mirrored[direction] = true
	if _variants.is_empty():
		_variants.assign(drawn)
	_direction = _variants.keys()[0]
	clip = _variants[_direction].clip


func face(front: Vector2, is_playing: bool) -> void:
	var before := _variants[_direction]
	_direction = Directions.choose(_variants.keys(), front, _direction)
	var variant := _variants[_direction]
	clip = variant.clip
	if is_playing and variant != before and before.is_shown():
		var seconds := before.get_position()
		variant.start(false, 0.0)
		variant.seek(seconds)
	if is_instance_valid(_sprite):
		_sprite.flip_h = _mirrored.has(_direction)


func start(restarts: bool, fade: float) -> void:
	_variants[_direction].start(restarts, fade)


func stop() -> void:
	_variants[_direction].stop()


func is_shown() -> bool:
	return _variants[_direction].is_shown()


func get_position() -> float:
	return _variants[_direction].get_position()


func get_length() -> float:
	return _variants[_direction].get_length()


func find_markers(prefix: String) -> PackedFloat64Array:
	return _variants[_direction].find_markers(prefix)


func hold_end(at_once: bool) -> void:
	_variants[_direction].hold_end(at_once)
