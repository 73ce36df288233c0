extends RefCounted
## The working part of a DaisyCrowd: its share of each frame and reply, and of a save.

const Checks := preload("../runtime/checks.gd")
const InstancedMeshes := preload("instanced_meshes.gd")
const Loops := preload("loops.gd")
const PrecomputedRoutes := preload("../engine/precomputed_routes.gd")
const Promotions := preload("promotions.gd")
const RouteMaker := preload("route_maker.gd")
const Schema := preload("../protocol/schema.gd")
const Tables := preload("../protocol/tables.gd")

## Number of MultiMeshes: one for each of the server's lanes, and one for the members that are near.
const MODELS := Schema.CROWD_LANES + 1

var crowd: Node3D
var loops: Loops
var promotions: Promotions
var models: Array[MultiMeshInstance3D] = []
## Whether the crowd's settings have to be sent to the server.
var has_unsent_settings := false

var _maker: RouteMaker


func _init(its_crowd: Node3D) -> void:
	crowd = its_crowd
	loops = Loops.new(crowd)
	promotions = Promotions.new(crowd, loops)
	_maker = RouteMaker.new(crowd, loops)


func is_populated() -> bool:
	return _maker == null and not loops.routes.is_empty()


func is_laying_out() -> bool:
	return _maker and _maker.problem.is_empty()


func lay_out_again() -> void:
	_maker = RouteMaker.new(crowd, loops)
	has_unsent_settings = true
	blank()


func blank() -> void:
	for model in models:
		InstancedMeshes.show(model.multimesh, [])


func lay_out(delta: float, precomputed_routes: PrecomputedRoutes, ground: int) -> void:
	if _maker == null:
		return
	var had_problem := not _maker.problem.is_empty()
	var is_finished := _maker.advance(delta, precomputed_routes, ground)
	if _maker.problem and not had_problem:
		push_error("Daisy: the crowd %s has nowhere to walk. %s" % [crowd.name, _maker.problem])
	if is_finished:
		_maker = null
		has_unsent_settings = true
		if loops.routes:
			_make_models()
			crowd.populated.emit()


func add_plan(frame: Dictionary) -> void:
	has_unsent_settings = false
	var routes: Array = loops.routes if is_populated() else []
	var colors: PackedColorArray = crowd._palette()
	Tables.add_row(frame, "crowd_plans", plan(routes.size(), colors.size()))
	for color in colors:
		Tables.add_row(frame, "crowd_colors", {"value": Vector3(color.r, color.g, color.b)})
	for route: PackedVector3Array in routes:
		Tables.add_row(frame, "crowd_routes", {"count": route.size()})
		Tables.open(frame, "crowd_points").value.append_array(route)
	for members: Dictionary in [loops.shifts, promotions.promoted, promotions.gone]:
		for member: int in members:
			promotions.edited[member] = true


func add_to(frame: Dictionary, ahead: float) -> void:
	if has_unsent_settings:
		add_plan(frame)
	if not is_populated():
		return
	var id := crowd.get_instance_id()
	for member in promotions.edited:
		var is_absent := promotions.promoted.has(member) or promotions.gone.has(member)
		var shift: float = loops.shifts.get(member, 0.0)
		var edit := {"crowd": id, "member": member, "shift": shift, "is_absent": is_absent}
		Tables.add_row(frame, "crowd_edits", edit)
	promotions.edited.clear()
	if crowd.is_visible_in_tree():
		var clock := {
			"crowd": id, "time": crowd._time + ahead, "draw_distance": crowd.draw_distance
		}
		clock.promote_distance = crowd.promote_distance if crowd.most_promoted > 0 else -1.0
		Tables.add_row(frame, "crowd_clocks", clock)


func show(lane: int, buffer: PackedFloat32Array) -> void:
	if is_populated() and lane >= 0 and lane < models.size():
		InstancedMeshes.show(models[lane].multimesh, buffer)


func save() -> Dictionary:
	var state := {"time": crowd._time, "shifts": [], "gone": promotions.gone.keys(), "npcs": []}
	for member in loops.shifts:
		state.shifts.append([member, loops.shifts[member]])
	for member in promotions.promoted:
		var npc := promotions.npc_of(member)
		if npc and npc.is_inside_tree() and Checks.is_in_bounds(npc.global_position):
			var feet := npc.global_position
			state.npcs.append([member, promotions.promoted[member].is_held, feet.x, feet.y, feet.z])
		elif npc == null:
			state.gone.append(member)
	return state


func restore(state: Dictionary) -> void:
	promotions.clear()
	loops.shifts.clear()
	crowd._time = state.time
	has_unsent_settings = true
	for pair: Array in state.shifts:
		loops.shifts[int(pair[0])] = pair[1]
	for member: float in state.gone:
		promotions.gone[int(member)] = true
	for saved: Array in state.npcs:
		if saved[0] < crowd.count and not promotions.promoted.has(int(saved[0])):
			var pose := Transform3D(Basis.IDENTITY, Vector3(saved[2], saved[3], saved[4]))
			var promotion := promotions.add(int(saved[0]), pose, null)
			if promotion:
				promotion.is_held = saved[1]


func plan(routes: int, colors: int) -> Dictionary:
	return {
		"crowd": crowd.get_instance_id(),
		"count": crowd.count,
		"seed": crowd.crowd_seed,
		"slowest": crowd.slowest,
		"fastest": crowd.fastest,
		"spread": crowd.spread,
		"routes": routes,
		"colors": colors
	}


func _make_models() -> void:
	var box := loops.bounds[0]
	for each in loops.bounds:
		box = box.merge(each)
	while models.size() < MODELS:
		models.append(InstancedMeshes.make(crowd._member_mesh()))
		models[-1].top_level = true
		# Interpolation is off because an instance slot may hold another member on the next tick.
		models[-1].physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
		crowd.add_child(models[-1], false, Node.INTERNAL_MODE_BACK)
	for model in models:
		model.multimesh.custom_aabb = box.grow(crowd.spread + 10.0)
