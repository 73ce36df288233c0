@tool
extends RefCounted
## Finds navigation region nodes and reads their navmeshes, for code outside the seam.

const TileCatalogue := preload("2d/tile_catalogue.gd")


## Whether NPCs may walk on it. In 2D, a tile map counts too.
static func is_region(node: Node) -> bool:
	return node is NavigationRegion3D or node is NavigationRegion2D or node is TileMapLayer


## The regions among the descendants of [param root], and then that node if it is one.
static func find_in(root: Node) -> Array[Node]:
	var regions: Array[Node] = []
	for type: String in ["NavigationRegion3D", "NavigationRegion2D", "TileMapLayer"]:
		regions.append_array(root.find_children("*", type, true, false))
	if is_region(root):
		regions.append(root)
	return regions


## Whether the region has a navmesh with any polygon.
static func is_baked(region: Node) -> bool:
	if region is TileMapLayer:
		return (
			region.navigation_enabled
			and region.tile_set
			and TileCatalogue.new(region.tile_set).has_navigation
		)
	var mesh: Resource = region.navigation_polygon if region is Node2D else region.navigation_mesh
	return mesh != null and mesh.get_polygon_count() > 0


## Gives the region an empty navigation polygon if it has none. Godot warns of one without.
static func provide_polygon(region: NavigationRegion2D) -> void:
	if region.navigation_polygon == null:
		region.navigation_polygon = NavigationPolygon.new()


## The radius in metres of the bodies that the region's navmesh is for, or -1 without a navmesh.
## A 2D one serves any size.
static func radius_of(region: Node) -> float:
	if region is Node2D:
		return INF
	return region.navigation_mesh.agent_radius if region.navigation_mesh else -1.0


## A hash that changes when the vertices of the region's navmesh do.
static func signature_of(region: NavigationRegion3D) -> int:
	return hash(region.navigation_mesh.get_vertices())


## The corners of each polygon of the region's navmesh, in the region's own space.
static func polygons_of(region: NavigationRegion3D) -> Array[PackedVector3Array]:
	var found: Array[PackedVector3Array] = []
	var vertices := region.navigation_mesh.get_vertices()
	for index in region.navigation_mesh.get_polygon_count():
		var corners := PackedVector3Array()
		for corner in region.navigation_mesh.get_polygon(index):
			corners.append(vertices[corner])
		found.append(corners)
	return found
