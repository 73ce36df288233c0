extends RefCounted
## Tells characters from other nodes.

const USUAL_RADIUS := 0.4


## The radius of the character that [param node] is or belongs to, or 0 if it is none.
static func radius_of(node: Node3D) -> float:
	if node == null:
		return 0.0
	for each: Node in [node] + (node.get_children() if node is CharacterBody3D else []):
		if each.has_signal(&"order_stuck"):
			return each._record.profile.radius
		if each.has_method(&"get_watchers"):
			return each.radius
	if node is not CharacterBody3D:
		return 0.0
	for child in node.get_children():
		if child is CollisionShape3D and child.shape and "radius" in child.shape:
			return child.shape.radius
	return USUAL_RADIUS
