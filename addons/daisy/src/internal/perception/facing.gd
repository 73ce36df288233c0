extends RefCounted
## Which way a character faces. That is along its own -Z, unless its DaisyTarget says otherwise.

## The targets in the tree that have a facing node or use their model's front.
static var turned: Dictionary[Node3D, bool] = {}


## Call this when a target enters or leaves the tree, or one of its settings for facing changes.
static func note(target: Node3D, is_in_tree: bool) -> void:
	if is_in_tree and (is_instance_valid(target.facing_node) or target.use_model_front):
		turned[target] = true
	else:
		turned.erase(target)


## Returns the direction opposite to the one that [param node] faces, in global space and of any
## length. The node may be a target or its parent.
static func back_of(node: Node3D) -> Vector3:
	var target := _target_of(node)
	if target == null:
		return node.global_basis.z
	var has_model: bool = (
		is_instance_valid(target.facing_node) and target.facing_node.is_inside_tree()
	)
	var model: Node3D = target.facing_node if has_model else target
	return -model.global_basis.z if target.use_model_front else model.global_basis.z


## Returns the angle about the Y axis by which [param node] is turned from -Z, in radians.
static func yaw_of(node: Node3D) -> float:
	if _target_of(node) == null:
		return node.global_rotation.y
	var back := back_of(node)
	return atan2(back.x, back.z)


## Corrects the rows of those targets in a frame's table of transforms.
static func correct(transforms: Dictionary) -> void:
	for target in turned:
		var index: int = transforms.row.find(target._member.row)
		if index >= 0:
			transforms.back[index] = back_of(target)


static func _target_of(node: Node3D) -> Node3D:
	for target in turned:
		if target == node or target.get_parent() == node:
			return target
	return null
