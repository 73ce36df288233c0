extends RefCounted
## One NPC's agent in Godot's avoidance. All sizes of body share the world's own map, where the
## game's agents and obstacles are too. An agent sleeps until NeighbourGrid wakes it.

## Avoidance priorities. An agent avoids only those whose priority is at least its own.
const STEPPING_BACK := 0.25
const MOVING := 0.5
const STANDING := 1.0
const PADDING := 0.04  # metres, so that bodies do not rub
const HORIZON := 1.0  # seconds
## The share of a velocity by which Godot must correct it for the correction to be used. A smaller
## correction grows if it matters, and the padding covers the delay.
const HEEDED := 0.04

static var _own: Dictionary[RID, bool] = {}

var rid := NavigationServer3D.agent_create()
## The velocity that was asked for on the last tick, and the safe velocity that Godot made of it.
var asked := Vector3.ZERO
var safe := Vector3.ZERO

## Called when Godot begins to change the velocity that was asked for.
var on_objection: Callable

var _is_awake := false
var _has_objected := false
var _is_heeded := false  # the last exchange passed an objection on
var _shape: Vector3
var _priority := -1.0
var _speed := -1.0


## The game's own agents and obstacles in that world, each as a position and a radius.
static func list_strangers(world: World3D) -> PackedVector4Array:
	var found := PackedVector4Array()
	var agents := NavigationServer3D.map_get_agents(world.navigation_map)
	if agents.size() != _own.size() or (agents and not _own.has(agents[0])):
		for agent in agents:
			if not _own.has(agent) and NavigationServer3D.agent_get_avoidance_enabled(agent):
				var at := NavigationServer3D.agent_get_position(agent)
				found.append(Vector4(at.x, at.y, at.z, NavigationServer3D.agent_get_radius(agent)))
	for obstacle in NavigationServer3D.map_get_obstacles(world.navigation_map):
		var radius := 0.0  # a round obstacle is among the agents
		for corner in NavigationServer3D.obstacle_get_vertices(obstacle):
			radius = maxf(radius, corner.length())
		if radius > 0.0 and NavigationServer3D.obstacle_get_avoidance_enabled(obstacle):
			var at := NavigationServer3D.obstacle_get_position(obstacle)
			found.append(Vector4(at.x, at.y, at.z, radius))
	return found


func _init(world: World3D, profile: DaisyProfile) -> void:
	_own[rid] = true
	_shape = Vector3(profile.radius, profile.height, int(profile.flies))
	NavigationServer3D.agent_set_map(rid, world.navigation_map)
	NavigationServer3D.agent_set_use_3d_avoidance(rid, profile.flies)
	NavigationServer3D.agent_set_radius(rid, profile.radius + PADDING)
	NavigationServer3D.agent_set_height(rid, profile.height)
	NavigationServer3D.agent_set_neighbor_distance(rid, 5.0 + 2.0 * profile.radius)
	NavigationServer3D.agent_set_max_neighbors(rid, 10)
	NavigationServer3D.agent_set_time_horizon_agents(rid, HORIZON)
	NavigationServer3D.agent_set_time_horizon_obstacles(rid, HORIZON / 4.0)
	NavigationServer3D.agent_set_avoidance_callback(rid, _on_safe_velocity)  # a lambda aborts at exit
	set_avoidance_priority(STANDING, 0.0)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_own.erase(rid)
		NavigationServer3D.free_rid(rid)


func fits(profile: DaisyProfile) -> bool:
	return _shape == Vector3(profile.radius, profile.height, int(profile.flies))


func wake(feet: Vector3) -> void:
	_is_awake = true
	place(feet)
	NavigationServer3D.agent_set_velocity(rid, asked)
	NavigationServer3D.agent_set_velocity_forced(rid, asked)
	NavigationServer3D.agent_set_avoidance_enabled(rid, true)


func sleep() -> void:
	_is_awake = false
	_has_objected = false
	NavigationServer3D.agent_set_avoidance_enabled(rid, false)


## Between two calls, Godot moves the agent on at its safe velocity.
func place(feet: Vector3) -> void:
	if _is_awake and feet.is_finite():
		NavigationServer3D.agent_set_position(rid, feet)


func set_avoidance_priority(priority: float, speed: float) -> void:
	if priority != _priority or speed != _speed:
		_priority = priority
		_speed = speed
		NavigationServer3D.agent_set_avoidance_priority(rid, priority)
		NavigationServer3D.agent_set_max_speed(rid, speed)


## Returns how Godot corrected the previous velocity. The answer to this one comes a tick later.
func exchange(feet: Vector3, velocity: Vector3) -> Vector3:
	var correction := safe - asked if _has_objected else Vector3.ZERO
	_is_heeded = _has_objected
	asked = velocity
	if _is_awake:
		NavigationServer3D.agent_set_position(rid, feet)
		NavigationServer3D.agent_set_velocity(rid, velocity)
	return correction


func _on_safe_velocity(velocity: Vector3) -> void:
	safe = velocity
	var leeway := HEEDED * asked.length() if _priority == MOVING else 0.0  # none in a jam
	_has_objected = _is_awake and velocity.distance_to(asked) > leeway + 0.01
	if _has_objected and not _is_heeded:
		on_objection.call()
