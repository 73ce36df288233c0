@tool
extends RefCounted
## Tells which of Daisy's classes a node is. It goes by the names of scripts, so that it loads none.
## A 2D class goes by the name of its 3D namesake.

const Colliders := preload("../engine/colliders.gd")
const NavRegions := preload("../engine/nav_regions.gd")

## A navigation region that is no DaisyNavRegion.
const PLAIN_REGION := &"region"
const CAMERA := &"camera"
## A character body that is called a player, by its name or by a group, or any node "Player" that
## has a place.
const NAMED_PLAYER := &"named_player"

const _SOURCES := "res://addons/daisy/src/"

static var _classes: Dictionary[int, StringName] = {}  # by the id of a script


## Returns the name of the node's Daisy class, or one of the constants above, or an empty name.
static func of(node: Node) -> StringName:
	var kind := of_script(node.get_script())
	if kind:
		return kind
	if node is Camera3D or node is Camera2D:
		return CAMERA
	if Colliders.is_character(node):
		return NAMED_PLAYER if node.name.containsn("player") or node.is_in_group(&"player") else &""
	if Colliders.Spatial.is_placed(node) and node.name == &"Player":
		return NAMED_PLAYER
	return PLAIN_REGION if NavRegions.is_region(node) else &""


## Returns the name of the Daisy class that [param script] is or extends, or an empty name.
static func of_script(script: Script) -> StringName:
	if script == null:
		return &""
	if not _classes.has(script.get_instance_id()):
		var base := script
		while base and not base.resource_path.begins_with(_SOURCES):
			base = base.get_base_script()
		if Engine.is_editor_hint() and base != script:  # a game's script may be given another base
			return _name_of(base)
		_classes[script.get_instance_id()] = _name_of(base)
	return _classes[script.get_instance_id()]


## Returns the nearest node above [param node] that is of that kind, or null.
static func find_above(node: Node, kind: StringName) -> Node:
	var above := node.get_parent()
	while above and of_script(above.get_script()) != kind:
		above = above.get_parent()
	return above


## Whether [param node] is of that kind, or has a child that is.
static func is_or_has(node: Node, kind: StringName) -> bool:
	return ([node] + node.get_children()).any(func(each: Node) -> bool: return of(each) == kind)


static func _name_of(script: Script) -> StringName:
	return script.get_global_name().trim_suffix("2D") if script else ""
