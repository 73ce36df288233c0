extends "synchronizer.gd"
## Carries what players can see of one NPC or target from the authority to the other peers.

const Member := preload("../runtime/member.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Roster := preload("../runtime/roster.gd")
const SignalRelay := preload("signal_relay.gd")

## Seconds for which a body is extrapolated at its last velocity, and seconds in which it closes
## most of the gap to that position.
const COAST := 0.15
const EASE := 0.05
## A body that is more than this many metres from its position on the authority jumps there.
const SNAP := 4.0

static var _npc_config := make_config([^":motion"], [^":status", ^":activity"])
static var _target_config := make_config([^":exposure"], [])

var member: Member

## The body's position and rotation, its velocity, desired velocity and desired facing, and last a
## vector whose x is its look angle.
var motion: PackedVector3Array:
	get = _get_motion,
	set = _set_motion
## The NPC's state, stance, awareness and condition.
var status: PackedByteArray:
	get = _get_status,
	set = _set_status
var activity: String:
	get = _get_activity,
	set = _set_activity
## A target's light and detection.
var exposure: Vector2:
	get = _get_exposure,
	set = _set_exposure

var _motion := PackedVector3Array()
var _age := INF
var _roster: Roster


func _init(its_member: Member = null, with_combat := false, roster: Roster = null) -> void:
	super()
	_roster = roster
	member = its_member
	replication_config = _npc_config if member is NpcRecord else _target_config
	if member is NpcRecord:
		for signal_name in SignalRelay.EXPRESSION + (SignalRelay.COMBAT if with_combat else []):
			member.node.connect(signal_name, _relay.bind(signal_name))


func _ready() -> void:
	set_process(member is not NpcRecord)


## Moves the body toward the authority's pose. A client calls this in each physics tick.
func follow(delta: float, now: float) -> void:
	if _motion.is_empty() or member.mover == null:
		return
	var pose: Transform3D = member.mover.get_body_pose()
	_age += delta
	var goal := _motion[0] + _motion[2] * minf(_age, COAST)
	var coasted := pose.origin + _motion[2] * delta * float(_age < COAST)
	var share := 1.0 if coasted.distance_to(goal) > SNAP else 1.0 - exp(-delta / EASE)
	var turn := pose.basis.get_rotation_quaternion().slerp(Quaternion.from_euler(_motion[1]), share)
	member.mover.place_body(coasted.lerp(goal, share), turn)
	if member.mover.rigid:  # or gravity would build up between the corrections
		member.mover.rigid.set_velocity(Vector3.ZERO)
	member.mover.velocity = _motion[2]
	member.mover.desired_velocity = _motion[3]
	member.mover.desired_facing = _motion[4]
	if member.head or _motion[5].x != 0.0:
		member.turn_head(rad_to_deg(_motion[5].x), now)


func _relay(argument: Variant, signal_name: StringName) -> void:
	if _can_call_peers():
		_emit.rpc(signal_name, SignalRelay.pack(member.node, argument))


@rpc("authority", "reliable")
func _emit(signal_name: StringName, packed: Variant) -> void:
	if signal_name in SignalRelay.EXPRESSION or signal_name in SignalRelay.COMBAT:
		member.node.emit_signal(signal_name, SignalRelay.unpack(member.node, member.body, packed))


func _get_motion() -> PackedVector3Array:
	if member is not NpcRecord or member.mover == null:
		return []
	var pose: Transform3D = member.mover.get_body_pose()
	return [
		pose.origin,
		pose.basis.orthonormalized().get_euler(),
		member.mover.actual_velocity(),
		member.mover.desired_velocity,
		member.get_desired_facing(),
		Vector3(deg_to_rad(member.get_look_angle(_roster.now)), 0.0, 0.0)
	]


func _set_motion(value: PackedVector3Array) -> void:
	if value.size() == 6 and Array(value).all(func(each: Vector3) -> bool: return each.is_finite()):
		_motion = value
		_age = 0.0


func _get_status() -> PackedByteArray:
	if member is not NpcRecord:
		return []
	return [member.state, member.node.stance, member.awareness, member.condition]


func _set_status(value: PackedByteArray) -> void:
	if value.size() != 4:
		return
	if value[3] != member.condition:
		if value[3] != Member.Condition.DEAD:
			member.node.revive()
		if value[3] == Member.Condition.DEAD:
			member.node.die()
		elif value[3] == Member.Condition.UNCONSCIOUS:
			member.node.knock_out()
	member.node.state = value[0]
	member.node.stance = value[1]
	member.node.awareness = value[2]


func _get_activity() -> String:
	return member.script_state.activity if member and member.script_state else ""


func _set_activity(value: String) -> void:
	member.node.activity = value


func _get_exposure() -> Vector2:
	if member == null or member is NpcRecord:
		return Vector2.ZERO
	return Vector2(member.node.light, member.node.detection)


func _set_exposure(value: Vector2) -> void:
	member.light = value.x
	member.node._replicated_detection = value.y
