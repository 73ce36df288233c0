extends RefCounted
## What the project setting physics/3d/run_on_separate_thread changes for Daisy.

static var is_on: bool = ProjectSettings.get_setting_with_override(
	"physics/3d/run_on_separate_thread"
)


## Whether a space may be queried now. With the thread, that is only within the physics step.
static func allows_queries() -> bool:
	return not is_on or Engine.is_in_physics_frame()


## Makes queries see the latest changes to bodies and shapes. With the thread, such changes wait in
## a queue that queries bypass, and any getter of the server empties that queue.
static func catch_up(world: World3D) -> void:
	if is_on:
		PhysicsServer3D.space_is_active(world.space)
