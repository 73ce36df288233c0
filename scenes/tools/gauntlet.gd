extends Node3D
## An intruder paces past a guard, at a distance that depends on the seed. For `daisy sweep`.


func _enter_tree() -> void:
	$Intruder.position.z = randf_range(-13.0, 7.0)
