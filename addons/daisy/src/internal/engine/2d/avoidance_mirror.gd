extends RefCounted
## Copies the game's own 2D avoidance agents and obstacles onto the map of the NPCs' agents, so that
## NPCs avoid them.

const Pixels := preload("pixels.gd")
const PlanarWorld := preload("planar_world.gd")

const HEIGHT := 2.0  # metres

var _world: PlanarWorld
var _agents: Dictionary[RID, RID] = {}  # the copy of each
var _obstacles: Dictionary[RID, RID] = {}
var _outlines: Dictionary[RID, Array] = {}  # each obstacle's position and corners, as copied


func _init(world: PlanarWorld) -> void:
	_world = world


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for copy: RID in _agents.values() + _obstacles.values():
			NavigationServer3D.free_rid(copy)


## Call it a few times a second. Between two calls, Godot moves each copy on at its velocity. A
## round obstacle is among the agents, as it is in Godot.
func update() -> void:
	var map := _world.world_2d.navigation_map
	var agents := NavigationServer2D.map_get_agents(map)
	var obstacles := NavigationServer2D.map_get_obstacles(map)
	if not (agents or obstacles or _agents or _obstacles):
		return
	agents = agents.filter(NavigationServer2D.agent_get_avoidance_enabled)
	obstacles = obstacles.filter(NavigationServer2D.obstacle_get_avoidance_enabled)
	_agents = _match(_agents, agents, _make_agent)
	_obstacles = _match(_obstacles, obstacles, _make_obstacle)
	for agent in _agents:
		_copy_agent(agent, _agents[agent])
	for obstacle in _obstacles:
		_copy_obstacle(obstacle, _obstacles[obstacle])


func _match(
	copies: Dictionary[RID, RID], originals: Array[RID], make: Callable
) -> Dictionary[RID, RID]:
	var kept: Dictionary[RID, RID] = {}
	for original in originals:
		kept[original] = copies[original] if copies.has(original) else make.call()
		copies.erase(original)
	for original in copies:
		NavigationServer3D.free_rid(copies[original])
		_outlines.erase(original)
	return kept


func _make_agent() -> RID:
	var copy := NavigationServer3D.agent_create()
	NavigationServer3D.agent_set_map(copy, _world.navigation_map)
	NavigationServer3D.agent_set_height(copy, HEIGHT)
	NavigationServer3D.agent_set_avoidance_mask(copy, 0)
	NavigationServer3D.agent_set_max_speed(copy, 100.0)
	NavigationServer3D.agent_set_avoidance_enabled(copy, true)
	return copy


func _make_obstacle() -> RID:
	var copy := NavigationServer3D.obstacle_create()
	NavigationServer3D.obstacle_set_map(copy, _world.navigation_map)
	NavigationServer3D.obstacle_set_height(copy, HEIGHT)
	NavigationServer3D.obstacle_set_avoidance_enabled(copy, true)
	return copy


func _copy_agent(agent: RID, copy: RID) -> void:
	var velocity := Pixels.to_metres(NavigationServer2D.agent_get_velocity(agent))
	var place := Pixels.to_metres(NavigationServer2D.agent_get_position(agent))
	var radius := NavigationServer2D.agent_get_radius(agent) / Pixels.per_metre
	var layers := NavigationServer2D.agent_get_avoidance_layers(agent)
	NavigationServer3D.agent_set_position(copy, place)
	NavigationServer3D.agent_set_velocity(copy, velocity)
	NavigationServer3D.agent_set_radius(copy, radius)
	NavigationServer3D.agent_set_avoidance_layers(copy, layers)


## Setting an obstacle makes Godot rebuild its index, so one that is unchanged is left alone.
func _copy_obstacle(obstacle: RID, copy: RID) -> void:
	var place := NavigationServer2D.obstacle_get_position(obstacle)
	var corners := NavigationServer2D.obstacle_get_vertices(obstacle)
	if _outlines.get(obstacle, []) != [place, corners]:
		_outlines[obstacle] = [place, corners]
		NavigationServer3D.obstacle_set_position(copy, Pixels.to_metres(place))
		NavigationServer3D.obstacle_set_vertices(copy, Array(corners).map(Pixels.to_metres))
