extends RefCounted
## Tells characters from other nodes.

const Colliders := preload("../engine/colliders.gd")

const USUAL_RADIUS := 0.4


## The radius of the character that [param node] is or belongs to, or 0 if it is none.
static func radius_of(node: Node) -> float:
	if node == null:
		return 0.0
	var is_body := Colliders.is_character(node)
	for each: Node in [node] + (node.get_children() if is_body else []):
		if each.has_signal(&"order_stuck"):
			return each._record.profile.radius
		if each.has_method(&"get_watchers"):
			return each.radius
	return Colliders.radius_of(node, USUAL_RADIUS) if is_body else 0.0
