extends Node3D
## Makes a sound where it stands, again and again.

@export var kind := &"noise"
@export_range(0.5, 200.0, 0.5, "suffix:m") var radius := 10.0
@export_range(0.1, 30.0, 0.1, "suffix:s") var interval := 3.0
@export_range(0.0, 30.0, 0.1, "suffix:s") var first_after := 0.0

@onready var _left := first_after


func _physics_process(delta: float) -> void:
	_left -= delta
	if _left <= 0.0:
		_left = interval
		Daisy.emit_sound(global_position, radius, kind)
