extends RefCounted
## Runs all that stands in for NPCs: crowds, populations, flocks and traffic. It also keeps the time
## of day and the influence maps' sources.

const Bindings := preload("../scripting/bindings.gd")
const CrowdRuntime := preload("crowd_runtime.gd")
const Influences := preload("../scripting/influences.gd")
const Ledger := preload("../runtime/ledger.gd")
const PrecomputedRoutes := preload("../engine/precomputed_routes.gd")
const Senses := preload("../perception/senses.gd")
const Tiers := preload("../lod/tiers.gd")
const Wire := preload("../protocol/wire.gd")

## Seconds between two updates of the populations' counts.
const COUNT_INTERVAL := 0.5
## Seconds without a viewer after which a warning is printed.
const PATIENCE := 2.0

var influences: Influences

var _ledger: Ledger
var _undrawn := {}  # the reply of this tick, if it has views of crowds
var _senses: Senses
var _clock: Bindings.GameClock
var _tiers: Tiers
var _precomputed_routes: PrecomputedRoutes
var _crowds: Dictionary[int, CrowdRuntime] = {}  # by the node's id
var _members: Dictionary[StringName, Array] = {&"populations": [], &"swarms": []}
var _left: Array[Dictionary] = []  # the plans that tell the server of crowds that have gone
var _uncounted := 0.0
var _unviewed_for := 0.0


func _init(
	ledger: Ledger,
	senses: Senses,
	bindings: Bindings,
	tiers: Tiers,
	precomputed_routes: PrecomputedRoutes
) -> void:
	_ledger = ledger
	_senses = senses
	_clock = bindings.clock
	_tiers = tiers
	_precomputed_routes = precomputed_routes
	influences = Influences.new(ledger.roster, senses, bindings.layers)


func set_crowd(runtime: CrowdRuntime, is_present: bool) -> void:
	runtime.has_unsent_settings = true
	if is_present:
		_crowds[runtime.crowd.get_instance_id()] = runtime
	else:
		_crowds.erase(runtime.crowd.get_instance_id())
		_left.append(runtime.plan(0, 1))


func set_member(node: Node3D, kind: StringName, is_present: bool) -> void:
	_members[kind] = _members[kind].filter(func(each: Node3D) -> bool: return each != node)
	if is_present:
		_members[kind].append(node)


## Returns the world of any crowd, population, flock or traffic, or null.
func get_world() -> World3D:
	var node := _any_node()
	return node.get_world_3d() if node else null


func count_members() -> int:
	var count := 0
	for runtime: CrowdRuntime in _crowds.values():
		count += runtime.crowd.count
	return count


func is_laying_out() -> bool:
	return _crowds.values().any(func(runtime: CrowdRuntime) -> bool: return runtime.is_laying_out())


func start_over() -> void:
	influences.is_stale = true
	for runtime: CrowdRuntime in _crowds.values():
		runtime.has_unsent_settings = true


## Crowds are drawn in [method advance], once the NPCs that they must avoid have moved.
func apply(reply: Dictionary) -> void:
	if reply.has("crowd_views"):
		_undrawn = reply


func advance(delta: float) -> void:
	if _undrawn:
		_draw(_undrawn)
		_undrawn = {}
	var world := _senses.scenery.world
	_clock.rate = 0.0
	if world.day_length > 0.0 and _runs(world) and not world.get_tree().paused:
		_clock.rate = 24.0 / world.day_length
		world.time_of_day += _clock.rate * delta
	_look_for_viewers(delta)
	for swarm: Node3D in _members.swarms:
		swarm._advance(delta if _runs(swarm) else 0.0, _tiers.viewers)
	for runtime: CrowdRuntime in [] if _ledger.roster.is_client else _crowds.values():
		if is_instance_valid(runtime.crowd) and runtime.crowd.is_inside_tree():
			runtime.lay_out(delta, _precomputed_routes, world.occlusion_mask)
			if runtime.is_populated() and _runs(runtime.crowd) and not _ledger.roster.is_held:
				runtime.crowd._time += delta
				runtime.promotions.advance(_tiers.viewers)
	if _members.populations and not _ledger.roster.is_held:
		_advance_populations(delta, world)


func add_to(frame: Dictionary) -> void:
	if influences.is_stale and frame.has("rounds"):
		influences.add_to(frame)
	for plan in _left:
		CrowdRuntime.Tables.add_row(frame, "crowd_plans", plan)
		CrowdRuntime.Tables.add_row(frame, "crowd_colors", {"value": Vector3.ONE})
	_left.clear()
	for runtime: CrowdRuntime in _crowds.values():
		runtime.add_to(frame, _ledger.roster.delta if _runs(runtime.crowd) else 0.0)
	if frame.has("crowd_clocks"):
		_tiers.viewers.add_to(frame)


## Returns this system's part of a save. [param refer_to] gives the name by which the save knows a
## node.
func save(refer_to: Callable) -> Dictionary:
	var state := {"crowds": [], "populations": [], "swarms": [], "marks": influences.save()}
	state.time_of_day = _senses.scenery.world.time_of_day
	state.day = _senses.scenery.world.day
	for runtime: CrowdRuntime in _crowds.values():
		state.crowds.append([refer_to.call(runtime.crowd), runtime.save()])
	for region: Node3D in _members.populations:
		state.populations.append([refer_to.call(region), region._population_spawner.save()])
	for swarm: Node3D in _members.swarms:
		state.swarms.append([refer_to.call(swarm), swarm._time, swarm._metres])
	return state


## Restores this system's part of a save, and spawns its NPCs. [param nodes] has the present node
## for each saved name.
func restore(state: Dictionary, nodes: Dictionary) -> void:
	if state.time_of_day != null:
		_senses.scenery.world.time_of_day = state.time_of_day
		_senses.scenery.world.day = int(state.day)
	influences.restore(state.marks)
	for saved: Array in state.crowds:
		var node: Variant = nodes.get(saved[0])
		if is_instance_valid(node) and _crowds.has(node.get_instance_id()):
			_crowds[node.get_instance_id()].restore(saved[1])
	for saved: Array in state.populations:
		if nodes.get(saved[0]) in _members.populations:
			nodes[saved[0]]._population_spawner.restore(saved[1])
	for saved: Array in state.swarms:
		if nodes.get(saved[0]) in _members.swarms:
			nodes[saved[0]]._time = saved[1]
			nodes[saved[0]]._metres = saved[2]


func _any_node() -> Node3D:
	for runtime: CrowdRuntime in _crowds.values() if _crowds else []:
		return runtime.crowd
	for kind in _members:
		for node: Node3D in _members[kind]:
			return node
	return null


## Warns if no viewer is in the nodes' world. A game with no camera at all, such as a dedicated
## server, gets no warning.
func _look_for_viewers(delta: float) -> void:
	var node := _any_node() if _tiers.viewers.positions.is_empty() else null
	var was_overdue := _unviewed_for > PATIENCE
	_unviewed_for = _unviewed_for + delta if node else 0.0
	if _unviewed_for > PATIENCE and not was_overdue and _has_camera(node.get_tree()):
		var fix := "Give that World3D a current camera, or a DaisyViewer."
		push_warning(
			"Daisy: %s shows nothing, since no viewer is in its world. %s" % [node.name, fix]
		)


func _has_camera(tree: SceneTree) -> bool:
	var cameras := Tiers.Viewers.find_cameras(tree.root, null)
	return _tiers.details.latest.use_camera and not cameras.is_empty()


func _advance_populations(delta: float, world: Node) -> void:
	_uncounted += delta
	for region: Variant in _members.populations:
		if is_instance_valid(region) and region.is_inside_tree() and _runs(region):
			if _uncounted >= COUNT_INTERVAL:
				region.pass_time(_uncounted)
			region._population_spawner.viewers = _tiers.viewers
			region._population_spawner.reach = _tiers.details.latest.low_distance
			region._population_spawner.occlusion = world.occlusion_mask
			region._population_spawner.advance(_precomputed_routes)
	if _uncounted >= COUNT_INTERVAL:
		_uncounted = 0.0


func _runs(node: Node) -> bool:
	return _tiers.frozen_from == Tiers.NOBODY_FROZEN and node.can_process()


func _draw(reply: Dictionary) -> void:
	var views: Dictionary = reply.crowd_views
	var data: PackedByteArray = reply.instances.data if reply.has("instances") else []
	var end := 0
	for index: int in views.crowd.size():
		var start := end
		end += views.count[index] * Wire.INSTANCE
		var runtime: CrowdRuntime = _crowds.get(views.crowd[index])
		if runtime:
			runtime.show(views.lane[index], data.slice(start, end).to_float32_array())
	for runtime: CrowdRuntime in _crowds.values():
		runtime.promotions.free_demoted()
	var near: Dictionary = reply.get("approaches", {"crowd": []})
	for index: int in near.crowd.size():
		var runtime: CrowdRuntime = _crowds.get(near.crowd[index])
		var member: int = near.member[index]
		if (
			runtime
			and runtime.is_populated()
			and _runs(runtime.crowd)
			and not _ledger.roster.is_held
		):
			if member >= 0 and member < runtime.crowd.count:
				runtime.promotions.offer(
					member, near.distance[index], _tiers.viewers, _ledger.motion
				)
