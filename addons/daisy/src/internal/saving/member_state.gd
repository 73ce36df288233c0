extends RefCounted
## One member's share of a save. It is first copied, which is quick, and encoded later, which is
## not.

## The places in a copy. A Commander's ends before CONDITION.
enum Field {
	NODE,
	EVENTS,  ## Null if it has no script state, and then the next five mean nothing.
	BOARD,
	IS_SUSPENDED,
	HOME,
	DECISIONS,
	ENDINGS,
	CONDITION,
	SLEEP,
	STATE,
	STANCE,
	ORDER,
	SPENT,
	TRANSFORM,  ## Null if it has no body.
	VELOCITY,
	ROUTE,
	CURSOR,
	SPEED,
}

const Checks := preload("../runtime/checks.gd")
const Member := preload("../runtime/member.gd")
const Motion := preload("../motion/motion.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const OrderCodec := preload("../scripting/order_codec.gd")
const Values := preload("../scripting/values.gd")

## Number of a route's waypoints that are saved. The NPC walks them after a load, until it has a new
## path.
const WAYPOINTS := 3


## Returns the state of the member's scripts in one flat array, with room for [method add_npc].
## Nodes are held by their ids, since they may be freed. [param events] are those that the server's
## part lacks.
static func copy_scripts(member: Member, events: Array) -> Array:
	var copied := [member.node.get_instance_id()]
	copied.resize(Field.size() if member is NpcRecord else Field.CONDITION)
	var state := member.script_state
	if state:
		var board := state.board
		if board._values or board._written:
			copied[Field.BOARD] = var_to_bytes([board._values, board._written])
		copied[Field.EVENTS] = events
		copied[Field.IS_SUSPENDED] = state.is_suspended
		copied[Field.HOME] = state.get_home()
		copied[Field.DECISIONS] = state.decisions.duplicate()
		copied[Field.ENDINGS] = state.endings.duplicate()
	return copied


## Adds an NPC's own state to what [method copy_scripts] gave.
static func add_npc(
	copied: Array, record: NpcRecord, motion: Motion, values: Values, now: float
) -> void:
	copied[Field.CONDITION] = record.condition
	copied[Field.SLEEP] = record.wakes_at - record.own_time(now) if record.wakes_at < INF else INF
	copied[Field.STATE] = record.state
	copied[Field.STANCE] = record.stance
	if record.order:
		copied[Field.ORDER] = OrderCodec.copy_fields(record.order, values)
		copied[Field.SPENT] = record.time_spent(now)
	if record.mover:
		_add_pose(copied, record.mover, motion)


## Returns a copy that was made at the time [param now], as a save holds it.
static func encode(copied: Array, values: Values, now: float) -> Dictionary:
	var data := {"node": str(copied[Field.NODE]), "npc": null, "script_state": null}
	if copied.size() > Field.CONDITION:
		data.npc = _encode_npc(copied, values)
	if copied[Field.EVENTS] != null:
		data.script_state = _encode_scripts(copied, values, now)
	return data


static func _add_pose(copied: Array, mover: Motion.Mover, motion: Motion) -> void:
	var place := mover.get_body_pose()
	if mover.link:
		place.origin += motion.crossings.rest_of_leap(mover)
	copied[Field.TRANSFORM] = place
	copied[Field.VELOCITY] = mover.character.get_velocity() if mover.character else mover.momentum
	if mover.is_under_way() and mover.links.is_empty() and not is_instance_valid(mover.found_deck):
		copied[Field.ROUTE] = mover.route
		copied[Field.CURSOR] = mover.cursor
		copied[Field.SPEED] = mover.speed


static func _encode_npc(copied: Array, values: Values) -> Dictionary:
	var npc := {
		"condition": copied[Field.CONDITION],
		"sleep": values.encode(maxf(copied[Field.SLEEP], 0.0)),
		"state": copied[Field.STATE],
		"stance": copied[Field.STANCE],
		"pose": null,
		"order": null,
		"route": null
	}
	if copied[Field.TRANSFORM] != null and Checks.is_in_bounds(copied[Field.TRANSFORM].origin):
		var place: Transform3D = copied[Field.TRANSFORM]
		var velocity: Vector3 = copied[Field.VELOCITY]
		var turn := place.basis.get_rotation_quaternion()
		npc.pose = {
			"position": values.encode(place.origin),
			"turn": [turn.x, turn.y, turn.z, turn.w],
			"velocity": values.encode(velocity if velocity.length() < 1e6 else Vector3.ZERO)
		}
		if copied[Field.ROUTE]:
			var cursor: int = copied[Field.CURSOR]
			var points := Array(copied[Field.ROUTE].slice(cursor - 1, cursor + WAYPOINTS))
			npc.route = {"points": values.encode(points), "speed": minf(copied[Field.SPEED], 1e5)}
	if copied[Field.ORDER]:
		npc.order = OrderCodec.write_fields(copied[Field.ORDER], values)
		npc.order.spent = copied[Field.SPENT]
	return npc


## Knowledge entries on the blackboard are left to the server, which has the originals.
static func _encode_scripts(copied: Array, values: Values, now: float) -> Dictionary:
	var decisions := []
	for kept: Array in copied[Field.DECISIONS]:
		decisions.append([now - kept[0]] + kept.slice(1))
	var board: Array = bytes_to_var(copied[Field.BOARD]) if copied[Field.BOARD] else [{}, {}]
	var pairs := []
	for key: StringName in board[0]:
		pairs.append([key, values.encode(board[0][key])])
	var home: Array = copied[Field.HOME]
	return {
		"board": pairs,
		"written": board[1].keys(),
		"is_suspended": copied[Field.IS_SUSPENDED],
		"home": values.encode(home) if home and Checks.is_in_bounds(home[0]) else [],
		"decisions": decisions,
		"endings": copied[Field.ENDINGS],
		"events": copied[Field.EVENTS]
	}
