extends RefCounted
## Which character a node is or belongs to.

const Colliders := preload("../engine/colliders.gd")
const Member := preload("../runtime/member.gd")
const NavRegions := preload("../engine/nav_regions.gd")
const Spatial := preload("../engine/spatial.gd")

## The ids of colliders that were found to belong to nobody, and to carry nobody.
var solids: Dictionary[int, bool] = {}
## The colliders that were found to belong to characters.
var colliders: Dictionary[RID, bool] = {}
## Rises whenever [member colliders] changes.
var revision := 0

var _members: Dictionary[Node, Member] = {}  # each member, by its own node and by its body
## By a collider's id, how many members are below it in the tree.
var _riders: Dictionary[int, int] = {}
## By member, the ids of the colliders that are above it in the tree.
var _carriers: Dictionary[Member, PackedInt64Array] = {}
## The targets whose body is chosen later, once the rest of their scene has entered the tree.
var _unsettled: Dictionary[Member, bool] = {}


func add(member: Member) -> void:
	_members[member.node] = member
	if member.role == Member.Role.TARGET:
		_unsettled[member] = true
	_note_carriers(member)
	solids.clear()


func remove(member: Member) -> void:
	set_body(member, null)
	_members.erase(member.node)
	_unsettled.erase(member)
	for id: int in _carriers.get(member, []):
		_riders[id] -= 1
		if _riders[id] == 0:
			_riders.erase(id)
	_carriers.erase(member)


func set_body(member: Member, body: Node) -> void:
	if member.body != member.node and member.body and _members.get(member.body) == member:
		_members.erase(member.body)
	member.body = body
	if body and (member.role == Member.Role.NPC or not _members.has(body)):
		_members[body] = member
	forget_colliders()


func forget_colliders() -> void:
	solids.clear()
	if colliders:
		colliders.clear()
		revision += 1


## Returns the NPC or target that [param node] is, is the body of, or is below in the tree.
## Otherwise null.
func member_of(node: Node) -> Member:
	settle()
	while node and not _members.has(node):
		node = node.get_parent()
	var member: Member = _members.get(node)
	return _members.get(member.body, member) if member else null


## What the server knows [param node] by: the id of its NPCEntity or DaisyTarget, or else its own.
func subject_of(node: Node) -> int:
	var member := member_of(node)
	return (member.node if member else node).get_instance_id() if node else 0


## The game's own node for a subject, or null.
func node_of(subject: int) -> Node:
	var node := Spatial.as_placed(instance_from_id(subject)) if subject > 0 else null
	if node == null:
		return null
	var member: Member = (
		node.get(&"_record" if node.has_signal(&"order_stuck") else &"_member") as Member
	)
	if member and member.body:
		return member.body
	return node.get_parent() if member and Colliders.is_character(node.get_parent()) else node


## Whether a ray's [param hit] is on a character.
func is_character(hit: Dictionary) -> bool:
	if solids.has(hit.collider_id):
		return false
	if member_of(hit.collider as Node):
		revision += int(not colliders.has(hit.rid))
		colliders[hit.rid] = true
		return true
	if not is_carrier(hit.collider_id):
		solids[hit.collider_id] = true
	return false


## Whether an NPC or a target is below that collider in the tree.
func is_carrier(id: int) -> bool:
	return _riders.has(id)


func settle() -> void:
	if _unsettled:
		var targets := _unsettled.keys()
		_unsettled.clear()
		for target: Member in targets:
			var parent := Spatial.as_placed(target.node.get_parent())
			set_body(
				target, parent if parent and not _is_level(parent, target.node) else target.node
			)


func _note_carriers(member: Member) -> void:
	var above := member.node.get_parent()
	while above:
		if Colliders.is_solid(above):
			var id := above.get_instance_id()
			_carriers.get_or_add(member, PackedInt64Array()).append(id)
			_riders[id] = _riders.get(id, 0) + 1
		above = above.get_parent()


## Whether [param parent] is a level and not a character. A target directly under a level is its own
## body.
func _is_level(parent: Node, target: Node) -> bool:
	if Colliders.is_collision_object(parent) or _members.has(parent):
		return false
	if parent == parent.get_tree().current_scene or parent.get_parent() is Viewport:
		return true
	var below: Array[Node] = [parent]
	while below:
		var node: Node = below.pop_back()
		if NavRegions.is_region(node) or (node != target and _members.has(node)):
			return true
		below.append_array(node.get_children())
	return false
