extends RefCounted
## A 2D world's navmesh for one size of body, kept as regions and links of a 3D navigation map, so
## that all of Daisy's path searches serve 2D too.

const AreaCutter := preload("../area_cutter.gd")
const ChunkBaker := preload("chunk_baker.gd")
const LevelScanner := preload("level_scanner.gd")
const NavMap := preload("../nav_map.gd")
const Pixels := preload("pixels.gd")

const CHUNK := 12.0  # metres
## The map's cell size in metres. It keeps apart corners that are a tenth of a pixel from each
## other.
const CELL := 0.01
## Metres across which the edges of two regions are joined.
const JOIN := 0.03


## One bake, for the path worker.
class Job:
	var baker: ChunkBaker
	var sources: Array
	var boxes: Array[AreaCutter.Box]
	var scale: float  # pixels per metre
	## By travel cost, enter cost, and 1 for deep water or else 0.
	var meshes: Dictionary[Vector3, NavigationMesh] = {}

	func run() -> void:
		var baked := baker.bake(sources)
		for costs in baked:
			var whole := _lift(baked[costs])
			var parts := AreaCutter.cut(whole, boxes) if boxes else {AreaCutter.OUTSIDE: whole}
			for key: Vector2 in parts:
				var terms := Vector3(costs.x * key.x, costs.y, key.y)
				while meshes.has(terms):
					terms.y += 1e-3
				meshes[terms] = parts[key]

	func _lift(flat: ChunkBaker.Mesh2D) -> NavigationMesh:
		var vertices := PackedVector3Array()
		for point in flat.vertices:
			vertices.append(Vector3(point.x, 0.0, point.y) / scale)
		var mesh := NavigationMesh.new()
		mesh.cell_size = CELL
		mesh.cell_height = CELL
		mesh.vertices = vertices
		mesh.set("polygons", flat.polygons)
		return mesh


var map: NavMap
## The ids of the movers that have been given this map.
var users: Dictionary[int, bool] = {}

var _host: Node
var _layers: int
var _mask: int
var _baker: ChunkBaker
var _job: Job  # the one that the path worker has
var _baked_from := []
var _regions: Array[NavigationRegion3D] = []
var _links: Dictionary[int, Array] = {}  # by the id of a NavigationLink2D: its copy, and its state


## The regions become children of [param host]. See ChunkBaker for the other arguments.
func _init(world: World3D, host: Node, clearance: Vector2, layers: int, mask: int) -> void:
	_host = host
	_layers = layers
	_mask = mask
	_baker = ChunkBaker.new(clearance, layers, mask, CHUNK * Pixels.per_metre)
	map = NavMap.new(world)
	map.wants_outlines = true
	map.is_awaiting_bake = true
	map.is_outdated = true
	NavigationServer3D.map_set_cell_size(map.rid, CELL)
	NavigationServer3D.map_set_cell_height(map.rid, CELL)
	NavigationServer3D.map_set_edge_connection_margin(map.rid, JOIN)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for link: Array in _links.values():
			NavigationServer3D.free_rid(link[0])
		for region: Variant in _regions:
			if is_instance_valid(region):
				region.free()


## Follows the level. Returns a bake for the path worker if one is due, and otherwise null.
func update(level: LevelScanner) -> Job:
	_copy_links(level.links)
	var boxes: Array[AreaCutter.Box] = []
	var state := [level.sources]
	for area in level.areas:
		boxes.append(AreaCutter.box_of(area, Transform3D.IDENTITY))
		state.append(boxes[-1].get_stamp())
	if state == _baked_from:
		return null
	map.is_awaiting_bake = true
	map.is_outdated = true
	map.is_busy = true
	if _job:
		return null
	_baked_from = state
	_job = Job.new()
	_job.baker = _baker
	_job.sources = level.sources
	_job.boxes = boxes
	_job.scale = Pixels.per_metre
	return _job


func is_baking() -> bool:
	return _job != null


func finish(job: Job) -> void:
	_job = null
	map.is_awaiting_bake = false
	while _regions.size() > job.meshes.size():
		_regions.pop_back().free()
	for index in job.meshes.size():
		_set_region(index, job.meshes.keys()[index], job.meshes.values()[index])
	# Looking for edges to join is slow, and one region has none.
	NavigationServer3D.map_set_use_edge_connections(map.rid, _regions.size() > 1)


func _set_region(index: int, terms: Vector3, mesh: NavigationMesh) -> void:
	if index == _regions.size():
		_regions.append(NavigationRegion3D.new())
		_regions[index].set_navigation_map(map.rid)
		_host.add_child(_regions[index], false, Node.INTERNAL_MODE_BACK)
	mesh.geometry_collision_mask = _mask
	_regions[index].travel_cost = terms.x
	_regions[index].enter_cost = terms.y
	_regions[index].navigation_layers = NavMap.SWIMMERS if terms.z > 0.0 else _layers
	_regions[index].navigation_mesh = mesh


func _copy_links(links: Array[NavigationLink2D]) -> void:
	var unused := _links
	_links = {}
	for link in links:
		var id := link.get_instance_id()
		var state := {
			"start_position": Pixels.to_metres(link.get_global_start_position()),
			"end_position": Pixels.to_metres(link.get_global_end_position()),
			"owner_id": id,
			"map": map.rid,
		}
		for setting: String in [
			"enabled", "bidirectional", "navigation_layers", "enter_cost", "travel_cost"
		]:
			state[setting] = link.get(setting)
		var known: Array = unused[id] if unused.has(id) else [NavigationServer3D.link_create(), {}]
		for setting: String in state if state != known[1] else {}:
			map.is_busy = true
			NavigationServer3D.call("link_set_" + setting, known[0], state[setting])
		unused.erase(id)
		_links[id] = [known[0], state]
	for link: Array in unused.values():
		NavigationServer3D.free_rid(link[0])
