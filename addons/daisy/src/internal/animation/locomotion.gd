extends RefCounted
## Chooses the animation in which an NPC stands or moves, and sets the tree's parameters.

const Directions := preload("directions.gd")
const Mapping := preload("mapping.gd")
const Playable := preload("playable.gd")
const Schema := preload("../protocol/schema.gd")
const Spatial := preload("../engine/spatial.gd")

## Metres per second from which an NPC counts as moving, and under which it stands again.
const MOVING := Vector2(0.25, 0.1)
## The share of the speed for running by which an NPC that runs may fall short, and still run.
const RUN_MARGIN := 0.1
## Metres from the NPC's eyes at which its look target is held.
const LOOK_DISTANCE := 5.0

## The direction on screen that a 2D character faces. It is zero in 3D.
var front := Vector2.ZERO

var _animator: Node
var _mixer: Node
var _mapping: Mapping
var _velocity := Vector2.ZERO  # smoothed, with x to the NPC's right and y ahead
var _is_moving := false
var _is_running := false
var _direction := -1  # of a 2D character's tree


func _init(animator: Node, mixer: Node, mapping: Mapping) -> void:
	_animator = animator
	_mixer = mixer
	_mapping = mapping


## Takes the NPC's [param velocity] in global space, [param seconds] after the last call.
func update(npc: Node, velocity: Vector3, seconds: float, now: float) -> void:
	var mover: RefCounted = npc._record.mover
	var pose: Transform3D = mover.get_pose() if mover and mover.is_2d else Spatial.pose_of(npc)
	var own := pose.basis.orthonormalized().transposed() * velocity
	var share: float = 1.0 - exp(-seconds / _animator.smoothing) if _animator.smoothing else 1.0
	if own.is_finite():
		_velocity = _velocity.lerp(Vector2(own.x, -own.z), share)
	var profile: DaisyProfile = npc._record.profile
	var speed := _velocity.length()
	var run_from := (profile.walk_speed + profile.run_speed) / 2.0
	_is_moving = speed > (MOVING.y if _is_moving else MOVING.x)
	_is_running = speed > run_from * (1.0 - RUN_MARGIN if _is_running else 1.001)
	if npc._record.is_2d:
		_turn(-Spatial.Pixels.direction_of(pose.basis.z))
	if _mapping.parameters:
		var unit: float = profile.run_speed if _animator.relative_speed else 1.0
		_write(&"speed_parameter", speed / unit)
		_write(&"direction_parameter", _velocity / unit)
		_write_level(&"moving_parameter", float(_is_moving), 1.0)
		_write_level(&"standing_parameter", float(not _is_moving), 1.0)
		_write_level(&"crouch_parameter", float(npc.stance == DaisyOrder.STANCE_CROUCH), share)
		_write_level(&"awareness_parameter", npc.awareness / 3.0, share)
		_write_level(&"dead_parameter", float(npc._record.is_down()), 1.0)
		var turned: float = -npc._record.get_look_angle(now) / maxf(profile.max_look_angle, 1.0)
		_write_level(&"look_parameter", turned, share)
	var target: Variant = _animator.look_target
	if Spatial.is_placed(target) and target.is_inside_tree():
		var eye := pose.origin + Vector3.UP * profile.height * Schema.EYE
		Spatial.set_position(target, eye + npc._record.get_look_direction(now) * LOOK_DISTANCE)


## Returns null if the animator names nothing that fits.
func choose(npc: Node) -> Playable:
	if npc._record.is_down():
		var knocked_out: Playable = null if npc.is_dead else _mapping.first_of([&"knocked_out"])
		return knocked_out if knocked_out else _mapping.first_of([&"death"])
	var crouches: bool = npc.stance == DaisyOrder.STANCE_CROUCH
	var wanted: Array[StringName] = []
	if _is_moving:
		wanted.assign([&"run", &"walk"] if _is_running else [&"walk", &"run"])
		if crouches:
			wanted.push_front(&"crouch_walk")
		return _mapping.first_of(wanted + ([&"idle"] as Array[StringName]))
	var parts: PackedStringArray = npc.activity.split("/") if _animator.activities else []
	parts.reverse()
	for part in parts:
		if _animator.activities.has(part):
			return _mapping.catalogue.find(_animator.activities[part])
	wanted.assign([&"alert_idle", &"idle"] if npc.awareness > 0 else [&"idle"])
	if crouches:
		wanted.push_front(&"crouch_idle")
	var found := _mapping.first_of(wanted)
	var is_blended := _mapping.parameters.has(&"speed_parameter")
	is_blended = is_blended or _mapping.parameters.has(&"direction_parameter")
	return _mapping.first_of([&"walk"]) if found == null and is_blended else found


## Returns how fast [param playable] has to play for its feet not to slide.
func get_pace(playable: Playable) -> float:
	for setting: StringName in [&"walk", &"run", &"crouch_walk"]:
		var natural: float = _animator.get(setting + "_clip_speed")
		if natural > 0.0 and playable and playable == _mapping.playables.get(setting):
			return clampf(_velocity.length() / natural, 0.3, 3.0)
	return 1.0


func _turn(toward: Vector2) -> void:
	front = toward
	if _mapping.facing_parameters and _animator.directions != Directions.Count.AUTOMATIC:
		_direction = Directions.choose(Directions.list(_animator.directions), toward, _direction)
		toward = Directions.to_vector(_direction)
	for path in _mapping.facing_parameters:
		_mixer.set(path, toward if _mixer.get(path) is Vector2 else toward.x as Variant)


func _write(setting: StringName, value: Variant) -> void:
	if _mapping.parameters.has(setting):
		_mixer.set(_mapping.parameters[setting], value)


## A condition is true for any level above 0. A number eases toward the level.
func _write_level(setting: StringName, level: float, share: float) -> void:
	if _mapping.parameters.has(setting):
		var old: Variant = _mixer.get(_mapping.parameters[setting])
		if old is bool:
			_write(setting, level > 0.0)
		else:
			_write(setting, lerpf(old, level, share))
