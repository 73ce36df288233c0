extends Node3D
## The flames of a DaisyJob, which is this node's parent. They die down as the job gets done.

@onready var _job: DaisyJob = get_parent()
@onready var _light: OmniLight3D = $Light


func _process(_delta: float) -> void:
	$Flames.scale = Vector3.ONE * lerpf(1.45, 0.8, _job.progress)
	_light.light_energy = 2.2 + 0.4 * sin(Daisy.time * 13.0) + 0.3 * sin(Daisy.time * 21.0)
