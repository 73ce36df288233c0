extends RefCounted
## The NPCs that crowds and populations put into the tree, and take out of it again.

const Spatial := preload("../engine/spatial.gd")


## Puts [param root], which is or holds an NPC, under [param host]. Returns the NPC, or null if
## there is none.
static func add(host: Node, root: Node, pose: Transform3D, key: int) -> Node:
	var type := "Node2D" if host is Node2D else "Node3D"
	var found := root.find_children("*", type, true, false) + [root] if root.is_class(type) else []
	var index := found.rfind_custom(
		func(node: Node) -> bool: return node.has_signal(&"order_stuck")
	)
	if index < 0:
		push_error(
			(
				"Daisy: the NPC Scene of %s holds no %s. Make its root one, or a body with one."
				% [host.name, "NPCEntity2D" if host is Node2D else "NPCEntity"]
			)
		)
		root.free()
		return null
	var npc: Node = found[index]
	npc.save_id = "%s#%d" % [host.get_path(), key]
	root.name = "%s%d" % [root.name, key]
	if root is Node2D:
		root.position = Spatial.Pixels.of(pose.origin)  # it stays upright, however the host is turned
		root.transform = host.global_transform.affine_inverse() * root.transform
	else:
		root.transform = host.global_transform.affine_inverse() * pose * Transform3D(root.basis)
	npc.set_meta(&"_daisy_root", root.get_instance_id())
	host.add_child(root, true)
	return npc


static func remove(npc: Node) -> void:
	var root := instance_from_id(npc.get_meta(&"_daisy_root")) as Node
	if root and root.is_inside_tree():
		root.get_parent().remove_child(root)
	if root:
		root.queue_free()


## Whether the NPC must stay, because it is important, unconscious, alarmed, out of the tree or on
## an order from the game. [param own] is an order that does not count.
static func is_needed(npc: Node3D, own: DaisyOrder = null) -> bool:
	if npc.importance != 0 or npc.is_unconscious or not npc.is_inside_tree():
		return true
	var order: DaisyOrder = npc.current_order
	return npc.awareness != 0 or (order and order != own and not order.is_from_commander)
