extends RefCounted
## One NPC's agent in Godot's avoidance. All sizes of body share the world's own map, where the
## game's agents and obstacles are too.

## Avoidance priorities. An agent avoids only those whose priority is at least its own.
const STEPPING_BACK := 0.25
const MOVING := 0.5
const STANDING := 1.0
const PADDING := 0.04  # metres, so that bodies do not rub
const HORIZON := 1.0  # seconds
## The share of a velocity by which Godot must correct it for the correction to be used. A smaller
## correction grows if it matters, and the padding covers the delay.
const HEEDED := 0.04

var rid := NavigationServer3D.agent_create()
## The velocity that was asked for on the last tick, and the safe velocity that Godot made of it.
var asked := Vector3.ZERO
var safe := Vector3.ZERO

## Called when Godot has changed the velocity that was asked for.
var on_objection: Callable

var _has_objected := false
var _shape: Vector3
var _priority := -1.0
var _speed := -1.0


func _init(world: World3D, profile: DaisyProfile, feet: Vector3) -> void:
	_shape = Vector3(profile.radius, profile.height, int(profile.flies))
	NavigationServer3D.agent_set_position(rid, feet if feet.is_finite() else Vector3.ZERO)
	NavigationServer3D.agent_set_map(rid, world.navigation_map)
	NavigationServer3D.agent_set_use_3d_avoidance(rid, profile.flies)
	NavigationServer3D.agent_set_radius(rid, profile.radius + PADDING)
	NavigationServer3D.agent_set_height(rid, profile.height)
	NavigationServer3D.agent_set_neighbor_distance(rid, 5.0 + 2.0 * profile.radius)
	NavigationServer3D.agent_set_max_neighbors(rid, 10)
	NavigationServer3D.agent_set_time_horizon_agents(rid, HORIZON)
	NavigationServer3D.agent_set_time_horizon_obstacles(rid, HORIZON / 4.0)
	NavigationServer3D.agent_set_avoidance_enabled(rid, true)
	NavigationServer3D.agent_set_avoidance_callback(rid, _on_safe_velocity)  # a lambda aborts at exit
	set_avoidance_priority(STANDING, 0.0)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		NavigationServer3D.free_rid(rid)


func fits(profile: DaisyProfile) -> bool:
	return _shape == Vector3(profile.radius, profile.height, int(profile.flies))


func set_avoidance_priority(priority: float, speed: float) -> void:
	if priority != _priority or speed != _speed:
		_priority = priority
		_speed = speed
		NavigationServer3D.agent_set_avoidance_priority(rid, priority)
		NavigationServer3D.agent_set_max_speed(rid, speed)


## Returns how Godot corrected the previous velocity. The answer to this one comes a tick later.
func exchange(feet: Vector3, velocity: Vector3) -> Vector3:
	var correction := safe - asked if _has_objected else Vector3.ZERO
	asked = velocity
	NavigationServer3D.agent_set_position(rid, feet)
	NavigationServer3D.agent_set_velocity(rid, velocity)
	return correction


func _on_safe_velocity(velocity: Vector3) -> void:
	safe = velocity
	var leeway := HEEDED * asked.length() if _priority == MOVING else 0.0  # none in a jam
	_has_objected = velocity.distance_to(asked) > leeway + 0.01
	if _has_objected:
		on_objection.call()
