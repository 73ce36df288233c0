extends MeshInstance3D
## Turns a windmill's sails.

const SPEED := 0.5  # radians per second


func _process(delta: float) -> void:
	rotation.z += SPEED * delta
