extends RefCounted
## A stack of nodes of one kind. The last to have entered the tree is in force.

var latest: Node

var _nodes: Array[Node] = []


## The first node to be added holds the defaults, and is never removed.
func add(node: Node) -> void:
	if node not in _nodes:
		_nodes.append(node)
		latest = node


func get_default() -> Node:
	return _nodes[0]


func remove(node: Node) -> void:
	if _nodes.find(node) > 0:
		_nodes.erase(node)
		latest = _nodes[-1]
