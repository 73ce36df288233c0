extends RefCounted
## Gives a DaisyNavRegion2D a baked navigation polygon, for the game's own agents. NPCs do not use
## it, since each size of body has a MirroredMap.

const ChunkBaker := preload("chunk_baker.gd")
const MirroredMap := preload("mirrored_map.gd")
const NavRegions := preload("../nav_regions.gd")
const Pixels := preload("pixels.gd")

var _region_id: int
var _baker: ChunkBaker
var _sources := []
var _is_baking := false
var _mesh: ChunkBaker.Mesh2D


func _init(region: NavigationRegion2D) -> void:
	NavRegions.provide_polygon(region)
	var settings := region.navigation_polygon
	_region_id = region.get_instance_id()
	_baker = ChunkBaker.new(
		Vector2.ONE * (settings.agent_radius + 0.01),
		0xFFFFFFFF,
		settings.parsed_collision_mask,
		MirroredMap.CHUNK * Pixels.per_metre
	)


## Returns whether the path worker has to [method run] it.
func update(sources: Array) -> bool:
	if _is_baking or sources == _sources:
		return false
	_is_baking = true
	_sources = sources
	return true


func run() -> void:
	_mesh = ChunkBaker.Mesh2D.new()
	for part: ChunkBaker.Mesh2D in _baker.bake(_sources).values():
		for polygon in part.polygons:
			_mesh.add(Array(polygon).map(part.vertices.get))


## It changes a copy of the polygon, because other instances of the scene share the original.
func finish(_self: RefCounted) -> void:
	_is_baking = false
	var region := instance_from_id(_region_id) as NavigationRegion2D
	if region and region.is_inside_tree() and region.navigation_polygon:
		var polygon: NavigationPolygon = region.navigation_polygon.duplicate()
		polygon.vertices = region.global_transform.affine_inverse() * _mesh.vertices
		polygon.set("polygons", _mesh.polygons)
		region.navigation_polygon = polygon
		region.bake_finished.emit.call_deferred()
