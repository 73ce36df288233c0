@tool
extends RefCounted
## Tells what kind of physics object a node is, and reads its collision shapes.
## Each [code]is_[/code] function accepts any object, and null.

const Pixels := preload("2d/pixels.gd")
const Shapes2D := preload("2d/shapes_2d.gd")
const Spatial := preload("spatial.gd")

## Metres of length beyond which a rigid body is taken for a vehicle, unless its NPC is as large.
const LONGEST_BODY := 3.0


## Whether it is a character body, or a rigid body that an NPCEntity right under it drives.
static func is_character(object: Object) -> bool:
	if object is CharacterBody3D or object is CharacterBody2D:
		return true
	if object is RigidBody3D or object is RigidBody2D:
		for child: Node in object.get_children():
			if child.has_signal(&"order_stuck"):
				var record: RefCounted = child.get(&"_record")  # null in the editor without @tool
				if (
					record == null
					or (record.body if record.row >= 0 else child._chosen_body()) == object
				):
					return true
	return false


## Whether [param npc], which is [param radius] metres in radius, is a passenger of the rigid body
## that is its parent: that is a vehicle, is far longer than the NPC, or lies under its feet.
static func is_passenger(npc: Node, radius: float) -> bool:
	if npc is Node2D:
		var body: Node2D = npc.get_parent()
		var length := 2.0 * Shapes2D.reach_of(body, body.global_position) / Pixels.per_metre
		return length > maxf(LONGEST_BODY, radius * 6.0)
	var boxes: Array[AABB] = []
	for child in npc.get_parent().get_children():
		if child is CollisionShape3D and child.shape and not child.disabled:
			boxes.append(child.transform * child.shape.get_debug_mesh().get_aabb())
	if boxes.is_empty() or npc.get_parent() is VehicleBody3D:
		return npc.get_parent() is VehicleBody3D
	var box: AABB = boxes.reduce(func(all: AABB, each: AABB) -> AABB: return all.merge(each))
	var is_long := maxf(box.size.x, box.size.z) > maxf(LONGEST_BODY, radius * 6.0)
	return is_long or npc.position.y >= box.end.y - 0.01


## Whether it is a rigid body, which the physics engine moves.
static func is_rigid(object: Object) -> bool:
	return object is RigidBody3D or object is RigidBody2D


## Whether it is a character body, which moves only when it is told to.
static func is_character_body(object: Object) -> bool:
	return object is CharacterBody3D or object is CharacterBody2D


## Whether it is a physics body of any kind.
static func is_body(object: Object) -> bool:
	return object is PhysicsBody3D or object is PhysicsBody2D


## The physics layers that stop a body.
static func mask_of(body: Node) -> int:
	return body.collision_mask


## Whether it is a moving platform, which carries what stands on it.
static func is_platform(object: Object) -> bool:
	return object is AnimatableBody3D


## Whether it is a kind of node that can stop a ray. A tile map is left out: characters are put
## below one to be sorted, not to be carried.
static func is_solid(object: Object) -> bool:
	return is_body(object) or object is CSGShape3D or object is GridMap


## Whether it is a physics body or an area.
static func is_collision_object(object: Object) -> bool:
	return object is CollisionObject3D or object is CollisionObject2D


## The velocity of the platform that carries a character body. It is zero for any other node.
static func carried_velocity(node: Node) -> Vector3:
	var body := node as CharacterBody3D
	return body.get_platform_velocity() if body else Vector3.ZERO


## The RIDs of the collision objects among [param node] and its descendants.
static func rids_in(node: Node) -> Array[RID]:
	var rids: Array[RID] = []
	var type := "CollisionObject2D" if node is Node2D else "CollisionObject3D"
	if node.is_class(type):
		rids.append(node.get_rid())
	for child in node.find_children("*", type, true, false):
		rids.append(child.get_rid())
	return rids


## The box of each enabled collision shape at or below [param node], as the transform that takes the
## cube from -0.5 to 0.5 there, in global space.
static func boxes_in(node: Node) -> Array[Transform3D]:
	var boxes: Array[Transform3D] = []
	for each: Node in [node] + node.find_children("*", "", true, false):
		var box := AABB()
		if each is CollisionShape3D and each.shape and not each.disabled:
			box = (
				each.shape.get_debug_mesh().get_aabb()
				if each.get_parent() is PhysicsBody3D
				else box
			)
		elif each is CSGShape3D and each.is_root_shape() and each.use_collision:
			box = AABB(-each.size / 2.0, each.size) if each is CSGBox3D else each.get_aabb()
		elif each is Node2D:
			box = Shapes2D.box_of(each)
		if box.has_surface():
			var size := box.size.maxf(0.01)
			var frame := Spatial.frame_of(each)
			boxes.append(frame * Transform3D(Basis.from_scale(size), box.get_center()))
	return boxes


## The radius in metres of the body's first round shape, or [param fallback] if it has none.
static func radius_of(body: Node, fallback: float) -> float:
	for child in body.get_children():
		if child is CollisionShape3D and child.shape and "radius" in child.shape:
			return child.shape.radius
		if child is CollisionShape2D and child.shape and "radius" in child.shape:
			return child.shape.radius * absf(child.global_scale.x) / Pixels.per_metre
	return fallback


## The global height of the lowest point of the body's enabled shapes. It is INF if there are none,
## and NAN if the body has a collision polygon, which is not measured.
static func bottom_of(body: Node) -> float:
	var lowest := INF
	for child in body.get_children():
		if child is CollisionPolygon3D:
			return NAN
		if child is CollisionShape3D and child.shape and not child.disabled:
			var box: AABB = child.global_transform * child.shape.get_debug_mesh().get_aabb()
			lowest = minf(lowest, box.position.y)
	return lowest
