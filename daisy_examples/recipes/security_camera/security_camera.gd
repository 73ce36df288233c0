extends Node3D
## Stops the sweep and turns the beam red while the camera has somebody in sight.


func _on_eye_noticed(entry: DaisyKnowledge) -> void:
	if entry.sense == &"sight":
		$AnimationPlayer.speed_scale = 0.0
		$Eye/Beam.light_color = Color.RED


func _on_eye_lost_sight(_entry: DaisyKnowledge) -> void:
	$AnimationPlayer.speed_scale = 1.0
	$Eye/Beam.light_color = Color.WHITE
