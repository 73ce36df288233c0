extends Node
## Hurts the character above it once.

@export var source: Node3D
@export var amount := 48.0
@export var after := 4.0


func _physics_process(delta: float) -> void:
	after -= delta
	if after <= 0.0:
		$"../Health".take_damage(amount, source)
		queue_free()
