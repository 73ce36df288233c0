@tool
extends RefCounted
## One mistake in how a scene is set up.

## The cause and the fix.
var text: String
## The instance ids of the nodes that show it. A mistake in a call of game code has none.
var nodes: Array[int]
## Mistakes that have the same key share a line in a running game.
var key: String


func _init(its_text: String, its_nodes: Array[int], its_key := "") -> void:
	text = its_text
	nodes = its_nodes
	key = its_key if its_key else its_text


## Returns the text after the first node's path from [param root], and the number of the others.
func describe(root: Node) -> String:
	if nodes.is_empty():
		return text
	var node := instance_from_id(nodes[0]) as Node
	var title := str(root.get_path_to(node) if root and root.is_ancestor_of(node) else node.name)
	return (
		"%s%s: %s" % [title, " and %d more" % (nodes.size() - 1) if nodes.size() > 1 else "", text]
	)
