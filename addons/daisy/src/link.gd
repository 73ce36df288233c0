class_name DaisyLink
extends RefCounted
## A navigation link that an NPC is about to cross. See [signal NPCEntity.link_reached].
##
## In 2D, each point of this class is a [Vector2] in pixels, and each node a [Node2D]. Their
## declared types stay the 3D ones, so in typed 2D code use the properties that end in
## [code]_2d[/code].

const _Pixels := preload("internal/engine/2d/pixels.gd")

## The kind of link: [code]&"drop"[/code] or [code]&"jump"[/code] for one that a [DaisyNavRegion]
## has generated, and [code]&"link"[/code] for any other.
var kind := &"link"
## The link's node, or null if it has none.
var node: NavigationLink3D:
	get = _get_node,
	set = _set_node
## The point on the navmesh at which the NPC enters the link, in global space.
var start: Vector3:
	get = _get_start,
	set = _set_start
## The point on the navmesh at which the NPC leaves the link, in global space.
var end: Vector3:
	get = _get_end,
	set = _set_end
## [member node] as a [NavigationLink2D], or null in 3D.
var node_2d: NavigationLink2D:
	get:
		return _get_node() if _is_2d else null
## [member start] as a [Vector2] in pixels, for 2D.
var start_2d: Vector2:
	get:
		return _Pixels.of(_start)
## [member end] as a [Vector2] in pixels, for 2D.
var end_2d: Vector2:
	get:
		return _Pixels.of(_end)

# The points are kept in metres, whichever way the game reads them.
var _is_2d := false
var _node_id := 0
var _start := Vector3.ZERO
var _end := Vector3.ZERO
@warning_ignore("unused_private_class_variable")
var _rid: RID


func _get_node() -> Variant:
	return instance_from_id(_node_id)


func _set_node(value: NavigationLink3D) -> void:
	_node_id = value.get_instance_id() if value else 0


func _get_start() -> Variant:
	return _choose(_start, start_2d)


func _set_start(value: Vector3) -> void:
	_start = value


func _get_end() -> Variant:
	return _choose(_end, end_2d)


func _set_end(value: Vector3) -> void:
	_end = value


func _choose(in_3d: Variant, in_2d: Variant) -> Variant:
	return in_2d if _is_2d else in_3d
