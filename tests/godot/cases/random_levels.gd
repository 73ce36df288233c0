extends "../case.gd"
## Run by test_random_levels.py. What is reachable is worked out here, from the navmesh's polygons.

const KINDS := ["soldier", "soldier", "heavy_gunner", "villager", "villager", "fox"]
const TRIPS := 3
const LIMIT := 90.0
## Levels that are played side by side, because most of a tick's cost does not grow with its NPCs.
const AT_ONCE := 5
const SPACING := 60.0

var _walking := 0


func tour():
	var first = int(OS.get_environment("FIRST_LEVEL"))
	for start in range(first, first + int(OS.get_environment("LEVELS")), AT_ONCE):
		var levels = range(start, start + AT_ONCE).map(_build)
		await ticks(5)
		for each in levels:
			var spots = _find_spots(each)
			for index in KINDS.size():
				_travel(index, each.level_seed, spots)
		while _walking > 0:
			await ticks(10)
		for each in levels:
			each.free()


func _build(level_seed):
	var built = load("res://scenes/movement/random_level.tscn").instantiate()
	built.level_seed = level_seed
	built.position.x = SPACING * (level_seed % AT_ONCE)
	add_child(built)
	return built


func _travel(index, level_seed, spots):
	_walking += 1
	var random = RandomNumberGenerator.new()
	random.seed = level_seed * KINDS.size() + index
	var here = spots.pop_at(random.randi() % spots.size())
	var npc = spawn(here[0] + Vector3.UP * 0.1, KINDS[index])
	npc.profile.avoidance = index != 4
	for trip in TRIPS:
		var there = spots[random.randi() % spots.size()]
		while there[1] != here[1] and _is_borderline(npc.global_position, there[0]):
			there = spots[random.randi() % spots.size()]
		var from = npc.global_position
		var order = npc.receive_order(DaisyOrder.move_to(there[0]))
		order.pace = random.randi() % 2
		var began = now()
		var lowest = 0.0
		while order.outcome == DaisyOrder.PENDING and now() - began < LIMIT:
			await ticks(5)
			lowest = minf(lowest, npc.global_position.y)
		var ending = "hung" if order.outcome == DaisyOrder.PENDING else String(order.reason)
		var offset = there[0] - npc.global_position
		if order.outcome == DaisyOrder.COMPLETED:
			ending = (
				"arrived"
				if across(offset, Vector3.ZERO) < 1.5 and absf(offset.y) < 1.5
				else "astray"
			)
		var record = {"level": level_seed, "npc": index, "reachable": here[1] == there[1]}
		record.merge({"ending": "fell" if lowest < -0.2 else ending, "from": from, "to": there[0]})
		record.at = npc.global_position
		note("trip", record)
		checks += 1
		if here[1] == there[1] and ending != "arrived":
			break  # there is no knowing which island it is on now
	body_of(npc).free()
	_walking -= 1


## On another island, but so near to this one that it could count as arrived.
func _is_borderline(from, to):
	var end = NavigationServer3D.map_get_path(get_world_3d().navigation_map, from, to, true)[-1]
	return across(end, to) < 0.7 and absf(end.y - to.y) < 2.3


## Returns pairs of a place on the floor and its island.
func _find_spots(region):
	var mesh = region.navigation_mesh
	var vertices = region.transform * mesh.vertices
	var islands = range(mesh.get_polygon_count())
	var edges = {}
	for index in islands.size():
		var polygon = mesh.get_polygon(index)
		for corner in polygon.size():
			var edge = [polygon[corner], polygon[corner - 1]]
			edge.sort()
			islands[_root(islands, edges.get_or_add(edge, index))] = _root(islands, index)
	var spots = []
	var space = get_world_3d().direct_space_state
	var room = PhysicsShapeQueryParameters3D.new()
	room.shape = CapsuleShape3D.new()
	for index in islands.size():
		var corners = Array(mesh.get_polygon(index)).map(func(each): return vertices[each])
		var middle = (corners[0] + corners[1] + corners[2]) / 3
		var ray = PhysicsRayQueryParameters3D.create(
			middle + Vector3.UP * 0.2, middle + Vector3.DOWN
		)
		var ground = space.intersect_ray(ray)
		if ground and (corners[1] - corners[0]).cross(corners[2] - corners[0]).length() > 1.0:
			room.transform.origin = ground.position + Vector3.UP * 1.15
			if space.intersect_shape(room, 1).is_empty():
				spots.append([ground.position, _root(islands, index)])
	return spots


func _root(islands, index):
	while islands[index] != index:
		index = islands[index]
	return index
