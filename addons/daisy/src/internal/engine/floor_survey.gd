extends RefCounted
## Lists the navmesh around a point, from which the server makes a squad's search map.

const Mover := preload("../motion/mover.gd")
const NavMap := preload("nav_map.gd")

## Metres by which a navmesh may float above its floor.
const HIGHEST_LIFT := 0.8
## Number of triangles under which the floor is looked for, to measure that.
const LIFT_SAMPLES := 7


## Returns the corners of the triangles and the ends of the links that the mover can use within
## [param radius], each as x, y, z, x and so on. Both are empty for a flier, and where a region
## moves.
static func around(mover: Mover, centre: Vector3, radius: float) -> Array:
	if mover == null or mover.map == null or mover.profile.flies:
		return [[], []]
	var area := AABB(centre, Vector3.ZERO).grow(radius)
	var corners := PackedVector3Array()
	for region: NavMap.Region in mover.map.regions.values():
		var is_near := region.bounds.grow(0.1).intersects(area)
		if is_near and region.layers & mover.layers != 0 and is_instance_valid(region.node):
			if region.has_moved:
				return [[], []]
			_add_triangles(region, area, corners)
	var lift := Vector3.UP * _measure_lift(mover, corners)
	return [_flatten(corners, lift), _flatten(_link_ends(mover, area), lift)]


static func _add_triangles(region: NavMap.Region, area: AABB, corners: PackedVector3Array) -> void:
	var mesh := region.node.navigation_mesh
	if mesh == null:
		return
	var vertices := region.place * mesh.get_vertices()
	for polygon: PackedInt32Array in mesh.get("polygons"):
		for index in range(2, polygon.size()):
			var first := vertices[polygon[0]]
			var second := vertices[polygon[index - 1]]
			var third := vertices[polygon[index]]
			if AABB(first, Vector3.ZERO).expand(second).expand(third).intersects(area):
				corners.append_array([first, second, third])


static func _link_ends(mover: Mover, area: AABB) -> PackedVector3Array:
	var ends := PackedVector3Array()
	for link in NavigationServer3D.map_get_links(mover.map.rid):
		var start := NavigationServer3D.link_get_start_position(link)
		var layers := NavigationServer3D.link_get_navigation_layers(link)
		if (
			area.has_point(start)
			and layers & mover.layers
			and NavigationServer3D.link_get_enabled(link)
		):
			ends.append_array([start, NavigationServer3D.link_get_end_position(link)])
	return ends


## The median height of the navmesh above the floor.
static func _measure_lift(mover: Mover, corners: PackedVector3Array) -> float:
	var lifts := PackedFloat64Array()
	var stride := 3 * maxi(floori(corners.size() / (3.0 * LIFT_SAMPLES)), 1)
	for index in range(0, corners.size(), stride):
		var middle := (corners[index] + corners[index + 1] + corners[index + 2]) / 3.0
		var hit := mover.probe().ray(
			middle + Vector3.UP * 0.1, middle + Vector3.DOWN * HIGHEST_LIFT
		)
		if hit:
			lifts.append(middle.y - hit.position.y)
	lifts.sort()
	return lifts[lifts.size() >> 1] if lifts else 0.0


static func _flatten(points: PackedVector3Array, lift: Vector3) -> Array:
	var numbers := []
	for point in points:
		numbers.append_array(
			[snappedf(point.x, 0.001), snappedf(point.y - lift.y, 0.001), snappedf(point.z, 0.001)]
		)
	return numbers
