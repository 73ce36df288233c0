extends AnimatableBody3D
## A platform that travels out and back for ever.

@export var travel := Vector3(20, 0, 0)
@export_range(0.1, 10.0, 0.1, "suffix:m/s") var speed := 2.0

var _time := 0.0

@onready var _home := position


func _physics_process(delta: float) -> void:
	_time += delta
	position = _home + travel.normalized() * pingpong(_time * speed, travel.length())
