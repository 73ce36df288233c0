extends RefCounted
## The navmesh as plain polygons, for the overlay and for maps.

const Maps := preload("../engine/maps.gd")

## Ticks between two looks for a change. While there is no navmesh, it looks every time.
const INTERVAL := 120

## Rises with each change.
var revision := 0

var _maps: Maps
var _regions: Array[NavigationRegion3D] = []
var _looked_at := -INTERVAL
var _signature := []


func _init(maps: Maps) -> void:
	_maps = maps


## The region's polygons, in its own space.
static func polygons_of(region: NavigationRegion3D) -> Array[PackedVector3Array]:
	var found: Array[PackedVector3Array] = []
	var vertices := region.navigation_mesh.get_vertices()
	for index in region.navigation_mesh.get_polygon_count():
		var corners := PackedVector3Array()
		for corner in region.navigation_mesh.get_polygon(index):
			corners.append(vertices[corner])
		found.append(corners)
	return found


## Since it last said so. A region that only moves has not changed.
func has_changed(world: World3D) -> bool:
	if world == null or (_signature and Engine.get_physics_frames() - _looked_at < INTERVAL):
		return false
	_looked_at = Engine.get_physics_frames()
	_regions = _maps.regions_of(world)
	var signature := []
	for region in _regions:
		if region.navigation_mesh.get_polygon_count() > 0:
			signature.append(hash(region.navigation_mesh.get_vertices()))
	var is_new := signature != _signature
	_signature = signature
	revision += int(is_new)
	return is_new


## Right after [method has_changed]. Each polygon is x, z, x, z and so on.
func from_above() -> Array[PackedFloat64Array]:
	var found: Array[PackedFloat64Array] = []
	for region in _regions:
		for corners in polygons_of(region):
			var flat := PackedFloat64Array()
			for corner in region.global_transform * corners:
				flat.append_array([snappedf(corner.x, 0.01), snappedf(corner.z, 0.01)])
			found.append(flat)
	return found


func start_over() -> void:
	_signature = []
