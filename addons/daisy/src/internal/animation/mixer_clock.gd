extends RefCounted
## Steps a mixer at the rate that the NPC's tier allows, and reads its root motion.
## It takes the mixer over once and for all, because each change of mode restarts an AnimationTree.

var _mixer: AnimationMixer
var _own_mode: AnimationMixer.AnimationCallbackModeProcess
var _owed := 0.0  # seconds by which the mixer is behind
var _phase := 0.0  # spreads the steps of a crowd over the ticks


func _init(mixer: Node, row: int) -> void:
	_take_over(mixer)
	_phase = fposmod(row * 0.618, 1.0)


## Returns the seconds since the last step if the next is due at [param rate] steps a second, and
## otherwise 0.
func take_due(delta: float, rate: float) -> float:
	_owed += delta
	_phase += minf(rate * delta, 1.0)
	if _phase < 0.999:
		return 0.0
	_phase = maxf(_phase - 1.0, 0.0)
	var due := _owed
	_owed = 0.0
	return due


## Whether the game has set the mixer to run in each drawn frame, and not in each physics tick.
func runs_with_frames() -> bool:
	return _own_mode != AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS


## [param pace] multiplies the speed of the animation.
func step(seconds: float, pace := 1.0) -> void:
	if _mixer.active:
		_mixer.advance(seconds * pace)


## Lets the mixer run itself again.
func release() -> void:
	if is_instance_valid(_mixer):
		_mixer.callback_mode_process = _own_mode


## Returns how far the last step has moved the root, in global space.
func get_root_motion() -> Vector3:
	var track := _mixer.root_motion_track
	var root := _mixer.get_node_or_null(_mixer.root_node)
	var node := root.get_node_or_null(NodePath(track.get_concatenated_names())) if root else null
	if node is Node3D and track.get_subname_count() == 0:  # a node moves within its parent
		node = node.get_parent_node_3d()
	return node.global_basis * _mixer.get_root_motion_position() if node is Node3D else Vector3.ZERO


func _take_over(mixer: Node) -> void:
	_mixer = mixer
	_own_mode = _mixer.callback_mode_process
	_mixer.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
