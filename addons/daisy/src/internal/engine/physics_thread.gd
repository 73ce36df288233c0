extends RefCounted
## What the project settings that run physics on a separate thread change for Daisy.

const PlanarWorld := preload("2d/planar_world.gd")

static var is_on: bool = ProjectSettings.get_setting_with_override(
	"physics/3d/run_on_separate_thread"
)
static var is_on_in_2d: bool = ProjectSettings.get_setting_with_override(
	"physics/2d/run_on_separate_thread"
)


## Whether a space may be queried now. With the thread, that is only within the physics step.
static func allows_queries() -> bool:
	return not (is_on or is_on_in_2d) or Engine.is_in_physics_frame()


## Makes queries see the latest changes to bodies and shapes. With the thread, such changes wait in
## a queue that queries bypass, and any getter of the server empties that queue.
static func catch_up(world: World3D) -> void:
	if is_on_in_2d and world is PlanarWorld:
		PhysicsServer2D.space_is_active(world.world_2d.space)
	elif is_on:
		PhysicsServer3D.space_is_active(world.space)
