@tool
extends RefCounted
## Puts one DaisyNavRegion on its navigation map, either whole or cut into parts.
## Godot's costs and layers are per region, so each kind of DaisyArea needs a region of its own.

const AreaCutter := preload("area_cutter.gd")
const NavMap := preload("nav_map.gd")

var _region: NavigationRegion3D
var _parts: Array[NavigationRegion3D] = []  # they stand in for the region while it has areas


func _init(region: NavigationRegion3D) -> void:
	_region = region


func is_cut() -> bool:
	return not _parts.is_empty()


## Puts the whole region on [param map].
func put_region(map: RID) -> void:
	NavigationServer3D.region_set_map(_region.get_rid(), map)


## Puts one of the region's own link nodes on [param map].
func put_link(link: NavigationLink3D, map: RID) -> void:
	link.set_navigation_map(map)


## Replaces the region on [param map] with its parts, or puts it back if there are no
## [param boxes]. A box's key is its factor of the travel cost, and 1 for deep water or else 0.
func cut(boxes: Array[AreaCutter.Box], map: RID) -> void:
	var meshes := AreaCutter.cut(_region.navigation_mesh, boxes) if boxes else {}
	while _parts.size() > meshes.size():
		_parts.pop_back().free()
	for index in meshes.size():
		_set_part(index, meshes.keys()[index], meshes.values()[index], map)
	put_region(RID() if _parts else map)


func _set_part(index: int, key: Vector2, mesh: NavigationMesh, map: RID) -> void:
	if index == _parts.size():
		_parts.append(NavigationRegion3D.new())
		_parts[index].set_meta(NavMap.PART, true)
		_region.add_child(_parts[index], false, Node.INTERNAL_MODE_BACK)
	var part := _parts[index]
	part.set_navigation_map(map)
	part.enabled = _region.enabled
	part.travel_cost = _region.travel_cost * key.x
	part.navigation_layers = NavMap.SWIMMERS if key.y > 0.0 else _region.navigation_layers
	part.navigation_mesh = mesh
