extends RefCounted
## The nodes of one kind of which the last to have entered the tree is in force.

var latest: Node

var _nodes: Array[Node] = []


## The first to be added holds the defaults, and stays.
func add(node: Node) -> void:
	if node not in _nodes:
		_nodes.append(node)
		latest = node


func remove(node: Node) -> void:
	if _nodes.find(node) > 0:
		_nodes.erase(node)
		latest = _nodes[-1]
