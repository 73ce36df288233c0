extends ProgressBar
## Shows how close the most watchful enemy is to being certain of the player.

## The player's DaisyTarget.
@export var target: DaisyTarget


func _process(_delta: float) -> void:
	value = target.detection
	if value >= 1.0:
		self_modulate = Color.RED
	elif value >= 0.5:
		self_modulate = Color.YELLOW
	else:
		self_modulate = Color.WHITE
