extends RefCounted
## The navmesh as plain polygons, for the overlay and for maps.

const Maps := preload("../engine/maps.gd")
const NavRegions := preload("../engine/nav_regions.gd")

## Ticks between two checks for a change. While there is no navmesh, every call checks.
const INTERVAL := 120

## Rises with each change.
var revision := 0

var _maps: Maps
var _regions: Array[Node3D] = []
var _looked_at := -INTERVAL
var _signature := []


func _init(maps: Maps) -> void:
	_maps = maps


## Whether the navmesh has changed since this last returned true. A region that only moves has not
## changed.
func has_changed(world: World3D) -> bool:
	if world == null or (_signature and Engine.get_physics_frames() - _looked_at < INTERVAL):
		return false
	_looked_at = Engine.get_physics_frames()
	_regions.assign(_maps.regions_of(world))
	var signature := []
	for region in _regions:
		if NavRegions.is_baked(region):
			signature.append(NavRegions.signature_of(region))
	var is_new := signature != _signature
	_signature = signature
	revision += int(is_new)
	return is_new


## Returns each polygon as x, z, x, z and so on. Call this right after [method has_changed].
func from_above() -> Array[PackedFloat64Array]:
	var found: Array[PackedFloat64Array] = []
	for region in _regions:
		for corners in NavRegions.polygons_of(region):
			var flat := PackedFloat64Array()
			for corner in region.global_transform * corners:
				flat.append_array([snappedf(corner.x, 0.01), snappedf(corner.z, 0.01)])
			found.append(flat)
	return found


func start_over() -> void:
	_signature = []
