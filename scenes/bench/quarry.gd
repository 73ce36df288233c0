extends Node3D
## One of the benchmark's targets. It walks up and down a street, the same on both sides.

const Town := preload("town.gd")

const SPEED := 3.0

## Null on the stock side.
var target: DaisyTarget

var _start: Vector3
var _direction: Vector3
var _length: float
var _walked: float


func _init(town: Town, index: int) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1_000_000 + index
	var across := random.randi_range(1, town.blocks - 1) * Town.PITCH
	_start = Vector3(across, 0.0, 0.0) if index % 2 else Vector3(0.0, 0.0, across)
	_direction = Vector3.BACK if index % 2 else Vector3.RIGHT
	_length = town.blocks * Town.PITCH
	_walked = random.randf() * _length * 2.0


func _physics_process(delta: float) -> void:
	_walked += SPEED * delta
	position = _start + _direction * pingpong(_walked, _length)
