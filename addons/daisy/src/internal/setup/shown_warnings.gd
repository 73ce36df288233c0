@tool
extends RefCounted
## The set-up warnings that the nodes of the edited scene show. editor/setup_watcher.gd finds them,
## so a running game has none here.

static var _texts: Dictionary[int, PackedStringArray] = {}  # by a node's instance id


static func of(node: Node) -> PackedStringArray:
	return _texts.get(node.get_instance_id(), PackedStringArray())


## Replaces them all, and refreshes only the nodes whose warnings have changed.
static func replace(texts: Dictionary[int, PackedStringArray]) -> void:
	var old := _texts
	_texts = texts
	for id: int in old.merged(texts):
		var node := instance_from_id(id) as Node
		if node and old.get(id) != texts.get(id):
			node.update_configuration_warnings()
