extends RefCounted
## The target of an attack, as far as the NPC may know it. A target that is in sight, or that game
## code has named, is at its true position. Any other is at its last known position.

const Ballistics := preload("ballistics.gd")
const Bodies := preload("../perception/bodies.gd")
const Member := preload("../runtime/member.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const OrderRecord := preload("../runtime/order_record.gd")

const USUAL_HEIGHT := 1.8  # metres

var node: Node3D  # null if the target is a position
var member: Member  # null unless the node is a character
var subject := 0
## The target's position. It is not finite if the target is gone, down or unknown.
var feet := Vector3.INF
var is_exact := false


func _init(record: NpcRecord, bodies: Bodies) -> void:
	var order := record.order
	var is_attack := order.flags & OrderRecord.Flag.ATTACKS != 0
	var place: Variant = order.place if is_attack else order.fire_at
	var known: Variant = order.subject if is_attack else order.fire_subject
	is_exact = typeof(place) == TYPE_OBJECT
	if is_instance_valid(place if is_exact else known):
		node = place if is_exact else known
	if node and node.is_inside_tree():
		member = bodies.member_of(node)
		subject = bodies.subject_of(node)
		_locate(record, place)
	elif not is_exact:
		node = null
		feet = place


func is_lost() -> bool:
	return not feet.length() < OrderRecord.Schema.FARTHEST


## Returns the points to aim at, best first.
func points() -> Array[Vector3]:
	if member == null:
		return [feet + Vector3.UP * 0.1]
	var height := Ballistics.height_of(member) if is_exact else USUAL_HEIGHT
	return [
		feet + Vector3.UP * height * Ballistics.CHEST, feet + Vector3.UP * height * Ballistics.HEAD
	]


## Returns the metres from [param place] to the target's surface.
func metres_from(place: Vector3) -> float:
	return maxf(place.distance_to(feet) - (Ballistics.radius_of(member) if member else 0.0), 0.0)


func is_part(collider: Object) -> bool:
	return node and collider is Node and (collider == node or node.is_ancestor_of(collider))


func _locate(record: NpcRecord, place: Variant) -> void:
	if not is_exact:
		var is_known := false
		for kept: Array in record.knowledge.values():
			if kept[0].subject[kept[1]] == subject:
				is_known = true
				is_exact = is_exact or kept[0].in_sight[kept[1]] != 0
		for kept: Array in (
			record.commander.knowledge.values() if record.commander and not is_known else []
		):
			is_known = is_known or kept[0].subject[kept[1]] == subject
		if not is_exact:
			feet = place if is_known else Vector3.INF
	if is_exact and (member == null or member.condition == Member.Condition.AWAKE):
		feet = (member.node if member else node).global_position
	if member and member.body:
		node = member.body
