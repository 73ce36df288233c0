extends "nav_map.gd"
## A copy of a map without some of its links, for an NPC that the game has refused them.
## Godot 4.6 cannot leave one link out of a search: excluding anything switches off every link.

const NavMap := preload("nav_map.gd")

## The original of each region and link.
var originals: Dictionary[RID, RID] = {}
var original_iteration: int


func _init(original: NavMap, without: Array[RID]) -> void:
	super(original.world)
	original_iteration = original.iteration
	NavigationServer3D.map_set_cell_size(rid, NavigationServer3D.map_get_cell_size(original.rid))
	NavigationServer3D.map_set_cell_height(
		rid, NavigationServer3D.map_get_cell_height(original.rid)
	)
	for each in NavigationServer3D.map_get_regions(original.rid):
		var node := instance_from_id(NavigationServer3D.region_get_owner_id(each))
		if node is NavigationRegion3D:
			var copy := _copy("region", each, ["transform", "use_edge_connections"])
			NavigationServer3D.region_set_navigation_mesh(copy, node.navigation_mesh)
	for each in NavigationServer3D.map_get_links(original.rid):
		if each not in without:
			var copy := _copy("link", each, ["start_position", "end_position"])
			var both_ways := NavigationServer3D.link_is_bidirectional(each)
			NavigationServer3D.link_set_bidirectional(copy, both_ways)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for copy in originals:
			NavigationServer3D.free_rid(copy)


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
