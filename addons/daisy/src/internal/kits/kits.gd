extends RefCounted
## The kits' nodes that are in the tree, and their share of a save.

## Sets of nodes, by the name of their part of a save. Other kinds join when a game first uses them.
var members: Dictionary[StringName, Dictionary] = {
	&"objects": {}, &"jobs": {}, &"economies": {}, &"drivers": {}
}


func set_member(node: Node, kind: StringName, is_present: bool) -> void:
	if is_present:
		members.get_or_add(kind, {})[node] = true
	else:
		members[kind].erase(node)


func list_members() -> Array:
	var nodes := []
	for kind in members:
		nodes.append_array(members[kind].keys())
	return nodes


## [param refer_to] gives the name by which the save knows a node.
func save(refer_to: Callable) -> Dictionary:
	var state := {}
	for kind in members:
		state[kind] = []
		for node: Node in members[kind]:
			state[kind].append([refer_to.call(node), node._save()])
	return state


## Also spawns what economies had built. [param nodes] has the present node for each saved name.
func restore(state: Dictionary, nodes: Dictionary) -> void:
	for kind in members:
		for saved: Array in state.get(kind, []):
			var node: Variant = nodes.get(saved[0])
			if is_instance_valid(node) and members[kind].has(node):
				node._restore_saved_state(saved[1])
