extends Camera3D
## Shows the whole village, or follows one villager from nearby.

const Display := preload("../../parts/display.gd")

const DISTANCE := 15.0  # metres from the villager
const RATE := 3.0  # per second

## The villager to follow, or null for the whole village.
var followed: NPCEntity

@onready var _home := position


func _ready() -> void:
	set_process(Display.is_drawn)


func _process(delta: float) -> void:
	var goal := followed.global_position + Vector3.UP + basis.z * DISTANCE if followed else _home
	position = position.lerp(goal, minf(delta * RATE, 1.0))
