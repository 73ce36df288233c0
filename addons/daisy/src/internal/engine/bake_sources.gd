@tool
extends RefCounted
## Tells whether a bake of a region would find any geometry, mostly without parsing it.

## From the worst to the best.
enum Found { NOTHING, NO_COLLIDER, OTHER_LAYER, GEOMETRY }

const Colliders := preload("colliders.gd")
const LevelScanner := preload("2d/level_scanner.gd")


static func examine(region: Node) -> Found:
	if region is Node2D:
		return _examine_in_2d(region)
	var mesh: NavigationMesh = region.navigation_mesh
	if mesh == null or not region.is_inside_tree():
		return Found.GEOMETRY
	var waiting: Array[Node] = [region]
	if mesh.geometry_source_geometry_mode != NavigationMesh.SOURCE_GEOMETRY_ROOT_NODE_CHILDREN:
		waiting = region.get_tree().get_nodes_in_group(mesh.geometry_source_group_name)
	var best := Found.NOTHING
	while waiting and best != Found.GEOMETRY:
		var node: Node = waiting.pop_back()
		best = maxi(best, _offer_of(node, mesh)) as Found
		if not Colliders.is_character(node):
			waiting.append_array(node.get_children())
	# Other addons, such as terrains, can add parsers for nodes of their own.
	return best if best == Found.GEOMETRY or not _parses_any(region) else Found.GEOMETRY


## Whether there is a static collider below [param root].
static func has_solid(root: Node) -> bool:
	return ["StaticBody3D", "CSGShape3D", "GridMap", "StaticBody2D", "TileMapLayer"].any(
		func(type: String) -> bool: return not root.find_children("*", type, true, false).is_empty()
	)


static func _examine_in_2d(region: NavigationRegion2D) -> Found:
	var root: Node = region._get_root() if region.get_script().is_tool() else region.owner
	var polygon := region.navigation_polygon
	if root == null or (polygon and polygon.get_outline_count() > 0):
		return Found.GEOMETRY
	var nodes := [root] + root.find_children("*", "Node2D", true, false)
	return Found.GEOMETRY if nodes.any(LevelScanner.is_geometry) else Found.NOTHING


static func _offer_of(node: Node, mesh: NavigationMesh) -> Found:
	var type := mesh.geometry_parsed_geometry_type
	var is_drawn := node is GeometryInstance3D or node is GridMap
	if is_drawn and type != NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS:
		return Found.GEOMETRY
	var collides: bool = node is GridMap or (node is CSGShape3D and node.use_collision)
	if node is StaticBody3D:
		collides = Array(node.get_shape_owners()).any(node.shape_owner_get_shape_count)
	if collides:
		var is_read: bool = node.collision_layer & mesh.geometry_collision_mask != 0
		return Found.GEOMETRY if is_read else Found.OTHER_LAYER
	return Found.NO_COLLIDER if is_drawn or node is StaticBody3D else Found.NOTHING


static func _parses_any(region: NavigationRegion3D) -> bool:
	var source := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(region.navigation_mesh, source, region)
	return source.has_data()
