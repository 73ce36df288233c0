@tool
@icon("../../icons/2d/nav_region.svg")
class_name DaisyNavRegion2D
extends NavigationRegion2D
## A [NavigationRegion2D] that bakes itself from colliders and tiles, and again when they change.
##
## The floor is the outline that you draw for this region. Without one it is the tiles that the
## region covers, or the rectangle around its colliders if it covers only walls. Each NPC keeps as
## far from the colliders as its own body needs. A tile map whose tiles have navigation polygons
## does not need this node.

const _Core := preload("../internal/runtime/core.gd")
const _NavRegions := preload("../internal/engine/nav_regions.gd")
const _ShownWarnings := preload("../internal/setup/shown_warnings.gd")

## The node whose tile maps, static bodies and obstacles are baked. If empty, this node's children
## are baked, or the whole of its parent if it has none.
@export var source: Node:
	set(value):
		source = value
		update_configuration_warnings()


func _notification(what: int) -> void:
	if what != NOTIFICATION_ENTER_TREE:
		return
	_NavRegions.provide_polygon(self)
	if _Core.current:
		_Core.current.maps.all_in(_Core.Mover.Spatial.world_of(self))


func _get_configuration_warnings() -> PackedStringArray:
	return _ShownWarnings.of(self)


func _get_root() -> Node:
	if is_instance_valid(source):
		return source
	return self if get_child_count() > 0 or get_parent() == null else get_parent()


func _covers(node: Node) -> bool:
	var root := _get_root()
	return node == self or node == root or root.is_ancestor_of(node) or is_ancestor_of(node)
