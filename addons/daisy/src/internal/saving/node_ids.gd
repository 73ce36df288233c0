extends RefCounted
## How a save names nodes: by the nearest save_id and the path from there, or else by path.

const Member := preload("../runtime/member.gd")
const Roster := preload("../runtime/roster.gd")

## Why nothing can be saved or loaded, or "".
var problem := ""

var _by_id: Dictionary[String, Node] = {}
## Maps each node with a save_id, and its body, to that node.
var _anchors: Dictionary[Node, Node] = {}
var _members: Dictionary[Node, Member] = {}
var _listed: Array  # the members and the others that it was made of


## [param others] are the saved nodes that are no members, such as doors.
func _init(roster: Roster, others: Array) -> void:
	_listed = [roster.members.duplicate(), others]
	for member in roster.members:
		if member:
			_members[member.node] = member
			if member.node.save_id:
				_add(member.node, member.body)
	for node: Node in others:
		if "save_id" in node:
			_add(node, node.get_parent())


## Whether it was made of just these.
func is_of(roster: Roster, others: Array) -> bool:
	return _listed == [roster.members, others]


## Returns the node's name in a save: a save_id, which may be empty, and a path.
func name_of(node: Node) -> PackedStringArray:
	var above := node
	while above and not _anchors.has(above):
		above = above.get_parent()
	if above == null or not is_instance_valid(_anchors[above]):
		return ["", node.get_path()]
	return [_anchors[above].save_id, _anchors[above].get_path_to(node)]


func find(save_id: String, path: String) -> Node:
	var start: Variant = (
		_by_id.get(save_id) if save_id else (Engine.get_main_loop() as SceneTree).root
	)
	return start.get_node_or_null(path) if is_instance_valid(start) else null


func member_of(node: Node) -> Member:
	return _members.get(node)


func _add(node: Node, body: Node) -> void:
	var save_id: String = node.save_id
	if save_id.is_empty():
		return
	if _by_id.has(save_id):
		var paths := [_by_id[save_id].get_path(), node.get_path(), save_id]
		problem = "%s and %s both have the save_id %s. Give each its own." % paths
	_by_id[save_id] = node
	_anchors[node] = node
	if body:
		_anchors.get_or_add(body, node)
