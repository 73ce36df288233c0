extends "nav_map.gd"
## A copy of a map without some of its links and doorways, for an NPC that cannot pass them.
## Godot 4.6 cannot leave one link out of a search: excluding anything switches off every link.

const AreaCutter := preload("area_cutter.gd")
const NavMap := preload("nav_map.gd")

const CUBE := AABB(Vector3.ONE * -0.5, Vector3.ONE)

## The original of each region and link.
var originals: Dictionary[RID, RID] = {}
var original_iteration: int


## Each of [param doorways] takes the cube from -0.5 to 0.5 to the box that is cut out.
func _init(original: NavMap, without: Array[RID], doorways: Array[Transform3D]) -> void:
	super(original.world)
	original_iteration = original.iteration
	NavigationServer3D.map_set_cell_size(rid, NavigationServer3D.map_get_cell_size(original.rid))
	NavigationServer3D.map_set_cell_height(
		rid, NavigationServer3D.map_get_cell_height(original.rid)
	)
	var margin := NavigationServer3D.map_get_edge_connection_margin(original.rid)
	NavigationServer3D.map_set_edge_connection_margin(rid, margin)
	for each in NavigationServer3D.map_get_regions(original.rid):
		var node := instance_from_id(NavigationServer3D.region_get_owner_id(each))
		if node is NavigationRegion3D:
			var copy := _copy("region", each, ["transform", "use_edge_connections"])
			NavigationServer3D.region_set_navigation_mesh(
				copy, _cut(each, node.navigation_mesh, doorways)
			)
	for each in NavigationServer3D.map_get_links(original.rid):
		if each not in without and not doorways.any(_is_crossed_by.bind(each)):
			var copy := _copy("link", each, ["start_position", "end_position"])
			var both_ways := NavigationServer3D.link_is_bidirectional(each)
			NavigationServer3D.link_set_bidirectional(copy, both_ways)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for copy in originals:
			NavigationServer3D.free_rid(copy)


func _cut(region: RID, mesh: NavigationMesh, doorways: Array[Transform3D]) -> NavigationMesh:
	var to_region := NavigationServer3D.region_get_transform(region).affine_inverse()
	var boxes: Array[AreaCutter.Box] = []
	for doorway in doorways if mesh else []:
		if (doorway * CUBE).intersects(NavigationServer3D.region_get_bounds(region).grow(0.01)):
			var own: Transform3D = to_region * doorway
			boxes.append(
				AreaCutter.Box.new(own.orthonormalized(), own.basis.get_scale().abs(), Vector2.ZERO)
			)
	return AreaCutter.cut(mesh, boxes).get(AreaCutter.OUTSIDE) if boxes else mesh


func _is_crossed_by(doorway: Transform3D, link: RID) -> bool:
	var start := doorway.affine_inverse() * NavigationServer3D.link_get_start_position(link)
	var end := doorway.affine_inverse() * NavigationServer3D.link_get_end_position(link)
	return CUBE.intersects_segment(start, end) != null


func _copy(kind: String, original: RID, own_settings: Array[String]) -> RID:
	var copy: RID = NavigationServer3D.call(kind + "_create")
	for setting: String in (
		own_settings + ["enabled", "navigation_layers", "enter_cost", "travel_cost", "owner_id"]
	):
		var value: Variant = NavigationServer3D.call("%s_get_%s" % [kind, setting], original)
		NavigationServer3D.call("%s_set_%s" % [kind, setting], copy, value)
	NavigationServer3D.call(kind + "_set_map", copy, rid)
	originals[copy] = original
	return copy
