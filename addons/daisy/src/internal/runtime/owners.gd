@tool
extends RefCounted
## Finds the NPC or the Commander that a helper node, such as an animator, belongs to.

const Colliders := preload("../engine/colliders.gd")
const NodeKinds := preload("../setup/node_kinds.gd")


## Returns the nearest node of one of those classes that is above [param node], or that is the only
## such child of a node above it. The search ends where a character does. Returns null if there is
## none.
static func find(node: Node, kinds: Array[StringName]) -> Node:
	var is_wanted := func(each: Node) -> bool: return NodeKinds.of(each) in kinds
	var above := node.get_parent()
	while above:
		if is_wanted.call(above):
			return above
		var is_body := (
			Colliders.is_solid(above) or above == node.get_parent() or above == node.owner
		)
		var children := above.get_children().filter(is_wanted) if is_body else []
		if children.size() == 1:
			return children[0]
		if Colliders.is_solid(above) or children:
			break
		above = above.get_parent()
	return null
