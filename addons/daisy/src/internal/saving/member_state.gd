extends RefCounted
## One member's share of a save. It is copied at the instant of the save, which is quick, and
## encoded later, which is not.

const Checks := preload("../runtime/checks.gd")
const Member := preload("../runtime/member.gd")
const Motion := preload("../motion/motion.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const OrderCodec := preload("../scripting/order_codec.gd")
const Values := preload("../scripting/values.gd")

## Number of a route's waypoints that are saved. The NPC walks them after a load, until it has a new
## path.
const WAYPOINTS := 3


## Returns the member's state as [method encode] takes it: its node's id, then an NPC's own state,
## then that of its scripts. Whatever names a node is encoded at once, since that may be freed.
## [param events] are those that the server's part lacks.
static func copy(
	member: Member, motion: Motion, values: Values, now: float, events: Array
) -> Array:
	var npc := _copy_npc(member, motion, values, now) if member.role == Member.Role.NPC else []
	var state := member.script_state
	if state == null:
		return [member.node.get_instance_id(), npc, []]
	var board := []
	for key: StringName in state.board._values:
		board.append([key, values.encode(state.board.get_value(key))])
	var scripts := [
		board,
		state.board._written.keys(),
		state.is_suspended,
		state.get_home() if state.home else [],
		state.decisions.duplicate(),
		state.endings.duplicate(),
		events
	]
	return [member.node.get_instance_id(), npc, scripts]


## Returns what [method copy] gave at the time [param now], as a save holds it.
static func encode(copied: Array, values: Values, now: float) -> Dictionary:
	var data := {"node": str(copied[0]), "npc": null, "script_state": null}
	if copied[1]:
		data.npc = _encode_npc(copied[1], values)
	if copied[2]:
		data.script_state = _encode_scripts(copied[2], values, now)
	return data


static func _copy_npc(record: NpcRecord, motion: Motion, values: Values, now: float) -> Array:
	var mover := record.mover
	var pose := []
	if mover:
		var place := mover.body.get_global_transform()
		if mover.link:
			place.origin += motion.crossings.rest_of_leap(mover)
		var is_plain_route := mover.links.is_empty() and not is_instance_valid(mover.found_deck)
		pose = [
			place,
			mover.character.get_velocity() if mover.character else mover.momentum,
			mover.route if is_plain_route and mover.is_under_way() else PackedVector3Array(),
			mover.cursor,
			mover.speed
		]
	var sleep := record.wakes_at - record.own_time(now) if record.wakes_at < INF else INF
	var order := OrderCodec.copy_fields(record.order, values) if record.order else []
	return [
		record.condition, sleep, record.state, record.stance, pose, order, record.time_spent(now)
	]


static func _encode_npc(copied: Array, values: Values) -> Dictionary:
	var npc := {
		"condition": copied[0],
		"sleep": values.encode(maxf(copied[1], 0.0)),
		"state": copied[2],
		"stance": copied[3],
		"pose": null,
		"order": null,
		"route": null
	}
	var pose: Array = copied[4]
	if pose and Checks.is_in_bounds(pose[0].origin):
		var turn: Quaternion = pose[0].basis.get_rotation_quaternion()
		npc.pose = {
			"position": values.encode(pose[0].origin),
			"turn": [turn.x, turn.y, turn.z, turn.w],
			"velocity": values.encode(pose[1] if pose[1].length() < 1e6 else Vector3.ZERO)
		}
		if pose[2]:
			var points := Array(pose[2].slice(pose[3] - 1, pose[3] + WAYPOINTS))
			npc.route = {"points": values.encode(points), "speed": minf(pose[4], 1e5)}
	if copied[5]:
		npc.order = OrderCodec.write_fields(copied[5], values)
		npc.order.spent = copied[6]
	return npc


## Knowledge entries on the blackboard are left to the server, which has the originals.
static func _encode_scripts(copied: Array, values: Values, now: float) -> Dictionary:
	var decisions := []
	for kept: Array in copied[4]:
		decisions.append([now - kept[0]] + kept.slice(1))
	var is_at_home: bool = copied[3] and Checks.is_in_bounds(copied[3][0])
	return {
		"board": copied[0],
		"written": copied[1],
		"is_suspended": copied[2],
		"home": values.encode(copied[3]) if is_at_home else [],
		"decisions": decisions,
		"endings": copied[5],
		"events": copied[6]
	}
