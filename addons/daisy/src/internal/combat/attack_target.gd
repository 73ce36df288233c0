extends RefCounted
## The target of an attack, as far as the NPC may know it. A target that is in sight, or that game
## code has named, is at its true position. Any other is at its last known position.

const Ballistics := preload("ballistics.gd")
const Bodies := preload("../perception/bodies.gd")
const Member := preload("../runtime/member.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const OrderRecord := preload("../runtime/order_record.gd")
const Spatial := preload("../engine/spatial.gd")

const USUAL_HEIGHT := 1.8  # metres

var node: Node  # null if the target is a position
var member: Member  # null unless the node is a character
var subject := 0
## The target's position. It is not finite if the target is gone, down or unknown.
var feet := Vector3.INF
var is_exact := false

var _aimed_at: Variant  # the node from which [member member] and [member subject] were found
var _life := 0  # of that member then


func _init(record: NpcRecord, bodies: Bodies) -> void:
	update(record, bodies)


## Finds the target of the NPC's present order again.
func update(record: NpcRecord, bodies: Bodies) -> void:
	var order := record.order
	var is_attack := order.flags & OrderRecord.Flag.ATTACKS != 0
	var place: Variant = order.place if is_attack else order.fire_at
	is_exact = typeof(place) == TYPE_OBJECT
	var named: Variant = place if is_exact else order.subject if is_attack else order.fire_subject
	feet = Vector3.INF
	node = named if is_instance_valid(named) else null
	if node and node.is_inside_tree():
		if not (member and member.life == _life and is_same(named, _aimed_at)):
			member = bodies.member_of(node)
			subject = bodies.subject_of(node)
			_aimed_at = named
			_life = member.life if member else 0
		_locate(record, place)
		return
	member = null
	subject = 0
	if not is_exact:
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
		is_exact = record.knowledge.has_in_sight(subject)
		var is_known := record.knowledge.knows_of(subject)
		if (
			not is_exact
			and (is_known or (record.commander and record.commander.knowledge.knows_of(subject)))
		):
			feet = place
	if is_exact and (member == null or member.condition == Member.Condition.AWAKE):
		feet = Spatial.position_of(member.node if member else node)
	if member and member.body:
		node = member.body
