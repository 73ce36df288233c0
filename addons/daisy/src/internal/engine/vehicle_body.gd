extends RefCounted
## The body adapter for a VehicleBody3D.


## Sets the controls of [param node], and does nothing if that is not a vehicle body.
## [param steering] is in radians to the left. The two forces are in the units of Godot's own
## engine_force and brake.
static func set_controls(node: Node, steering: float, engine_force: float, brake: float) -> void:
	var vehicle := node as VehicleBody3D
	if vehicle:
		vehicle.steering = steering
		vehicle.engine_force = engine_force
		vehicle.brake = brake
