extends ProgressBar
## Shows the player's hit points, and restarts the scene when the player dies.

## The player's hit points.
@export var health: DaisyHealth


func _ready() -> void:
	health.died.connect(get_tree().reload_current_scene, CONNECT_DEFERRED)


func _process(_delta: float) -> void:
	value = health.points / health.max_points
