extends RefCounted
## Carries out the calls that a game makes on an NPCEntity or an NPCEntity2D, whose help describes
## them.

const Checks := preload("checks.gd")
const Core := preload("core.gd")
const DebugQuestion := preload("../protocol/messages.gd").DebugQuestion
const NpcRecord := preload("npc_record.gd")
const Objects := preload("../objects/suspicious_objects.gd")
const OrderCodec := preload("../scripting/order_codec.gd")
const ScriptProperties := preload("../scripting/script_properties.gd")

const Condition := NpcRecord.Condition
const OTHER_DIMENSION := "it leads to a place in %dD, and the NPC is in %dD. Give it a %s"


static func receive_order(record: NpcRecord, order: DaisyOrder) -> DaisyOrder:
	if order == null:
		push_error(
			(
				"Daisy: %s was given null as an order. Use cancel_order() to stop it."
				% record.node.name
			)
		)
		return _refuse(DaisyOrder.new(), &"invalid_order")
	if order._record.id != 0 or order.outcome != DaisyOrder.PENDING:
		order = OrderCodec.copy(order._record)
	var fault := order._record.fault()
	fault = fault if fault else _find_other_dimension(record, order._record)
	if fault:
		push_error("Daisy: %s refuses %s: %s." % [record.node.name, order, fault])
		return _refuse(order, &"invalid_order")
	if record.is_down() or record.being_freed:
		return _refuse(order, &"unconscious" if record.node.is_unconscious else &"dead")
	if Core.current == null or Core.current.network.is_client:
		return _refuse(order, &"not_authority" if Core.current else &"no_server")
	Core.current.ledger.accept(record, order)
	return order


## Ends the current order, unless [param order] is given and is another.
static func end(record: NpcRecord, order: DaisyOrder, outcome: int, reason: StringName) -> void:
	if Core.current and (order == null or order == record.order_handle):
		Core.current.ledger.end(record, outcome, reason)


static func suspend_commander(record: NpcRecord, is_suspended: bool) -> void:
	record.get_script_state().is_suspended = is_suspended
	if is_suspended and record.order and record.order.command != 0:
		end(record, null, DaisyOrder.CANCELLED, &"borrowed")
	ScriptProperties.note(record)


## Asks the server for an explanation. Call it with [code]await[/code].
static func why(record: NpcRecord, about: String, what: Variant) -> String:
	var answer: Variant = null
	if Core.current:
		var question := DebugQuestion.make_why(record.node.get_instance_id(), about, what)
		answer = await Core.current.debug_service.ask(question).answered
	return answer if answer is String else "There is no server to ask."


static func explain_noticing(record: NpcRecord, character: Node) -> String:
	if character == null or not character.is_inside_tree() or Core.current == null:
		return "That character is not in the tree."
	var member := Core.current.senses.bodies.member_of(character) as Core.Member
	var objects: Object = Core.current.find_used(Objects) if member == null else null
	if objects and objects.find_subject(character):
		return await why(record, "noticing", objects.find_subject(character))
	if member == null:
		var fix := "Add one under it, or a DaisySuspiciousObject if it is no character."
		return "%s cannot be noticed: it has no DaisyTarget. %s" % [character.name, fix]
	return await why(record, "noticing", member.node.get_instance_id())


static func prepare_route(record: NpcRecord, stops: PackedVector3Array) -> void:
	if record.mover:
		Core.current.paths.precomputed_routes.compute_ahead(record.mover, stops)
	else:
		push_error("Daisy: %s cannot prepare a route. Add it to the tree first." % record.node.name)


static func perceive_sight(record: NpcRecord, source: Node) -> void:
	if source == null or not source.is_inside_tree():
		push_error(
			"Daisy: %s cannot be shown a node that is null or not in the tree." % record.node.name
		)
	elif _can_perceive(record):
		Core.current.senses.stimuli.plant_sight(record, source)


static func perceive_hearing(record: NpcRecord, place: Variant, kind: StringName) -> void:
	if not Checks.is_in_bounds(Checks.to_point(place)):
		push_error(
			"Daisy: %s cannot hear a sound at %s. Give a finite place." % [record.node.name, place]
		)
	elif _can_perceive(record):
		Core.current.named_calls.note_sound(kind, "perceive_hearing()")
		Core.current.senses.stimuli.plant_sound(record, Checks.to_point(place), kind)


static func perceive_damage(record: NpcRecord, amount: float, source: Node) -> void:
	if not amount >= 0.0:
		push_error("Daisy: damage to %s must be 0 or more, not %s." % [record.node.name, amount])
	elif _can_perceive(record):
		Core.current.senses.stimuli.plant_damage(record, amount, source)
		if amount > 0.0 and record.node.has_connections(&"damage_perceived"):
			Core.current.ledger.announce(record, &"damage_perceived", amount)
		if amount > 0.0 and record.order and record.order.is_channelling:
			Core.current.roster.hurt[record.row] = true
		if amount > 0.0 and record.order and record.order.is_attacking():
			Core.current.use_attacks().interrupt(record)


static func report(record: NpcRecord) -> void:
	if _can_perceive(record):
		Core.current.senses.stimuli.call_in(record)


static func teleport_if_unseen(record: NpcRecord, place: Vector3) -> bool:
	var core: Core = Core.current
	var mover := record.mover
	if mover == null or not Checks.is_in_bounds(place):
		return false
	for feet: Vector3 in [mover.get_feet(), place]:
		if not core.tiers.viewers.hides(
			feet, mover.world, core.senses.scenery.world.occlusion_mask
		):
			return false
	core.motion.teleport(mover, place)
	record.note_order()
	return true


static func die(record: NpcRecord) -> void:
	if record.condition != Condition.DEAD:
		_fall(record, Condition.DEAD, INF, &"died", &"died")


static func knock_out(record: NpcRecord, seconds: float) -> void:
	if not seconds >= 0.0:
		push_error(
			(
				"Daisy: %s can be knocked out for 0 or more seconds, not %s."
				% [record.node.name, seconds]
			)
		)
	elif record.condition != Condition.DEAD:
		_fall(record, Condition.UNCONSCIOUS, seconds, &"unconscious", &"knocked_out")


static func revive(record: NpcRecord) -> void:
	if Core.current:
		Core.current.sleepers.set_condition(record, Condition.AWAKE)
	record.condition = Condition.AWAKE


static func _fall(
	record: NpcRecord,
	condition: Condition,
	seconds: float,
	reason: StringName,
	signal_name: StringName
) -> void:
	end(record, null, DaisyOrder.CANCELLED, reason)
	if Core.current:
		if record.condition != condition:
			Core.current.ledger.announce(record, signal_name)
		Core.current.sleepers.set_condition(record, condition, seconds)
	record.condition = condition


## A 2D NPC does take a Vector3, which is then in metres, as behaviours give it.
static func _find_other_dimension(record: NpcRecord, order: NpcRecord.OrderRecord) -> String:
	if order.is_2d and not record.is_2d:
		return OTHER_DIMENSION % [2, 3, "Vector3 or a Node3D"]
	if record.is_2d and order.get_target() is Node3D:
		return OTHER_DIMENSION % [3, 2, "Vector2 or a Node2D"]
	return ""


static func _can_perceive(record: NpcRecord) -> bool:
	return record.mover != null and not record.is_down()


static func _refuse(order: DaisyOrder, reason: StringName) -> DaisyOrder:
	order._record.outcome = Core.Schema.Outcome.REFUSED
	order._record.reason = reason
	return order
