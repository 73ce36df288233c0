extends RefCounted
## Which way a character faces. That is along its own -Z, or +X in 2D, unless its DaisyTarget says
## otherwise.

const Spatial := preload("../engine/spatial.gd")

## The targets in the tree that have a facing node or use their model's front.
static var turned: Dictionary[Node, bool] = {}


## Call this when a target enters or leaves the tree, or one of its settings for facing changes.
static func note(target: Node, is_in_tree: bool) -> void:
	if is_in_tree and (is_instance_valid(target.facing_node) or _is_reversed(target)):
		turned[target] = true
	else:
		turned.erase(target)


## Returns the direction opposite to the one that [param node] faces, in global space and of any
## length. The node may be a target or its parent.
static func back_of(node: Node) -> Vector3:
	var target := _target_of(node)
	if target == null:
		return _find_pose(node).basis.z
	var has_model: bool = (
		is_instance_valid(target.facing_node) and target.facing_node.is_inside_tree()
	)
	var model: Node = target.facing_node if has_model else target
	return Spatial.pose_of(model).basis.z * (-1.0 if _is_reversed(target) else 1.0)


## Returns the angle about the Y axis by which [param node] is turned from -Z, in radians.
static func yaw_of(node: Node) -> float:
	if node is Node3D and _target_of(node) == null:
		return node.global_rotation.y
	var back := back_of(node)
	return atan2(back.x, back.z)


## Corrects the rows of those targets in a frame's table of transforms.
static func correct(transforms: Dictionary) -> void:
	for target in turned:
		var index: int = transforms.row.find(target._member.row)
		if index >= 0:
			transforms.back[index] = back_of(target)


static func _is_reversed(target: Node) -> bool:
	return target is Node3D and target.use_model_front


## A 2D NPC may look another way than its node or its body does.
static func _find_pose(node: Node) -> Transform3D:
	for each: Node in [node] + node.get_children() if node is Node2D else []:
		if each.has_signal(&"order_stuck") and each._record.mover:
			if node in [each, each._record.body]:
				return each._record.mover.get_pose()
	return Spatial.pose_of(node)


static func _target_of(node: Node) -> Node:
	for target in turned:
		if target == node or target.get_parent() == node:
			return target
	return null
