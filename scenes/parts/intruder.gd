extends CharacterBody3D
## A stand-in for the player. It stands, or paces from its place to another and back.

@export var travel := Vector3.ZERO
@export_range(0.1, 10.0, 0.1, "suffix:m/s") var speed := 2.0

var _time := 0.0

@onready var target: DaisyTarget = $DaisyTarget
@onready var _model: Node3D = $Model
@onready var _home := position


func _physics_process(delta: float) -> void:
	_model.scale.y = target.crouch_height / target.height if target.crouching else 1.0
	_model.rotation.x = PI / 2.0 if target.is_dead else 0.0
	_model.position = Vector3(0.0, 0.2, -0.9) if target.is_dead else Vector3.ZERO
	if travel != Vector3.ZERO:
		_time += delta
		position = _home + travel.normalized() * pingpong(_time * speed, travel.length())
