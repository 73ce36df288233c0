extends NavigationAgent3D
## The agent of a stock guard with avoidance, set up like Daisy's own.

const SPEED := 3.0


func _init() -> void:
	path_height_offset = 0.5
	path_search_max_polygons = 0
	avoidance_enabled = true
	radius = 0.44
	height = 1.8
	max_speed = SPEED
	neighbor_distance = 5.8  # the default of 50 m would be slower


## Asks avoidance for a safe velocity toward the next point of the path.
func steer(feet: Vector3) -> void:
	var ahead := get_next_path_position() - feet
	velocity = Vector3(ahead.x, 0.0, ahead.z).normalized() * SPEED
