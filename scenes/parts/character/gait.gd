extends Node
## Animates a character that is no NPC, such as the player, from how it moves. The legs turn the
## way it goes, while the chest keeps facing ahead.

## Metres per second at which each clip's feet do not slide.
const CLIP_SPEEDS: Dictionary[String, float] = {
	"walk": 1.6, "jog": 2.8, "run": 4.5, "crouch_walk": 1.2
}
const WALK_FROM := 0.25  # metres per second
const JOG_FROM := 2.2
const RUN_FROM := 3.7
const TELEPORT := 30.0
const FADE := 0.15  # seconds

## The clip that loops while the character stands.
var idle := "idle"

var _model: Node3D
var _player: AnimationPlayer
var _skeleton: Skeleton3D
var _target: DaisyTarget
var _place := Vector3.INF
var _velocity := Vector3.ZERO
var _twist := 0.0  # of the legs, in radians


## [param target] says whether the character crouches or is dead. It may be null.
func _init(
	model: Node3D, player: AnimationPlayer, skeleton: Skeleton3D, target: DaisyTarget
) -> void:
	_model = model
	_player = player
	_skeleton = skeleton
	_target = target
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL


func _physics_process(delta: float) -> void:
	var moved := (_model.global_position - _place) / delta
	_place = _model.global_position
	if moved.is_finite() and moved.length() < TELEPORT:
		_velocity = _velocity.lerp(moved * Vector3(1, 0, 1), minf(delta * 15.0, 1.0))
	var own := _model.global_basis.inverse() * _velocity
	var clip := _choose(own.length())
	if clip != _player.assigned_animation:
		_player.play(clip, FADE)
	var pace := 1.0
	var twist := 0.0
	if CLIP_SPEEDS.has(clip):
		var way := -1.0 if own.z > own.length() * 0.3 else 1.0  # backwards, or forwards
		pace = way * own.length() / CLIP_SPEEDS[clip]
		twist = atan2(-own.x * way, -own.z * way)
	_player.speed_scale = pace
	_player.advance(delta)
	_twist = lerpf(_twist, twist, minf(delta * 12.0, 1.0))
	_skeleton.set_bone_pose_rotation(_skeleton.find_bone("root"), Quaternion(Vector3.UP, _twist))
	if _player.is_playing():
		var spine := _skeleton.find_bone("spine")
		var back := Quaternion(Vector3.UP, -_twist)
		_skeleton.set_bone_pose_rotation(spine, back * _skeleton.get_bone_pose_rotation(spine))


func _choose(speed: float) -> String:
	if _target and _target.is_dead:
		return "die"
	if _target and _target.crouching:
		return "crouch_walk" if speed > WALK_FROM else "crouch_idle"
	if speed > JOG_FROM:
		return "run" if speed > RUN_FROM else "jog"
	return "walk" if speed > WALK_FROM else idle
