@tool
extends RefCounted
## Finds navigation region nodes and reads their navmeshes, for code outside the seam.


static func is_region(node: Node) -> bool:
	return node is NavigationRegion3D


## The regions among the descendants of [param root], and then that node if it is one.
static func find_in(root: Node) -> Array[Node]:
	var regions := root.find_children("*", "NavigationRegion3D", true, false)
	if root is NavigationRegion3D:
		regions.append(root)
	return regions


## Whether the region has a navmesh with any polygon.
static func is_baked(region: NavigationRegion3D) -> bool:
	return region.navigation_mesh != null and region.navigation_mesh.get_polygon_count() > 0


## The radius in metres of the bodies that the region's navmesh is for, or -1 without a navmesh.
static func radius_of(region: NavigationRegion3D) -> float:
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
