extends RefCounted
## Runs one animator in a game: the NPC's locomotion, and one action at a time on top of it.

## An action that [method request] began has ended.
signal request_ended(action: Action)

const Action := preload("action.gd")
const Core := preload("../runtime/core.gd")
const Locomotion := preload("locomotion.gd")
const Mapping := preload("mapping.gd")
const MixerClock := preload("mixer_clock.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Playable := preload("playable.gd")
const SpriteClock := preload("sprite_clock.gd")

## Seconds for which an NPC wants to walk without any root motion before that is reported.
const NO_ROOT_MOTION := 1.0
## Seconds by which a mixer is advanced to show the end of a fall at once.
const WHOLE_FALL := 10.0
## Seconds for which a fall waits for a state machine's transitions, such as for an attack's end.
const FALL_DELAY := 0.2
const NOT_PICKED := (
	"Daisy: %s has no animation for %s. Pick one in its DaisyAnimator, "
	+ "or switch off Match Names."
)

var record: NpcRecord
## An AnimationMixer or an AnimatedSprite2D.
var mixer: Node
var mapping: Mapping
var action: Action
var cues := NpcRecord.StrikeCues.new()

var _animator: Node
var _core: Core:
	get:
		return Core.current
var _clock: MixerClock
var _locomotion: Locomotion
var _base: Playable  # what was last shown under the actions
var _was_down := false
var _unseen_updates := 1  # those in which a fall is old news, as at the start and after a load
var _rootless_for := 0.0
var _down_for := 0.0
var _missed: Dictionary[String, bool] = {}  # the settings that it has warned of


func _init(animator: Node, npc: Node, its_mixer: Node) -> void:
	_animator = animator
	record = npc._record
	mixer = its_mixer
	mapping = Mapping.new(animator, mixer)
	var clock: Script = SpriteClock if mixer is AnimatedSprite2D else MixerClock
	_clock = clock.new(mixer, record.row)
	_locomotion = Locomotion.new(animator, mixer, mapping)
	record.strike_cues = cues
	npc.attack_started.connect(_on_attack_started)
	npc.attack_cancelled.connect(_on_attack_cancelled)
	npc.reload_started.connect(_on_reload_started)
	npc.damage_perceived.connect(_on_damage_perceived)
	npc.animate_started.connect(_on_animate_started)
	npc.animate_ended.connect(_on_animate_ended)


## Gives the mixer and the body back.
func release() -> void:
	if is_instance_valid(mixer):
		_end("the animator was changed")
	elif action:
		action.failure = "the animator has lost its mixer"
		request_ended.emit(action)
	_clock.release()
	_animator.set_process(false)
	record.strike_cues = null
	if record.mover and _core:
		record.mover.is_propped = false
		_core.motion.set_root_velocity(record.mover, Vector3.INF)


func update(delta: float) -> void:
	if _core.saves.is_loading():
		_unseen_updates = 2
	var mover := record.mover
	var is_rooted: bool = _animator.root_motion and mover and not _core.network.is_client
	is_rooted = (
		is_rooted and not (mover.is_far or mover.profile.flies or mover.is_manual or mover.is_2d)
	)
	var rate: float = INF if action or is_rooted else _animator._get_rate(record.tier)
	var is_falling := _was_down and _down_for < FALL_DELAY
	var seconds := _clock.take_due(
		delta, INF if is_falling or record.is_down() != _was_down else rate
	)
	if seconds == 0.0:
		_animator.set_process(false)
		return
	var velocity := Vector3.ZERO
	if mover and not mover.is_knocked:
		velocity = mover.desired_velocity if is_rooted else mover.actual_velocity()
	_locomotion.update(record.node, velocity, seconds, _core.roster.now)
	_show_base()
	if record.is_2d and (action or _base):
		(action.playable if action else _base).face(_locomotion.front, true)
	_finish_fall(seconds)
	_unseen_updates = maxi(_unseen_updates - 1, 0)
	var is_smooth := rate == INF and not is_rooted and _clock.runs_with_frames()
	_animator.set_process(is_smooth)
	if not is_smooth:
		step(seconds)
	if mover:
		_move(_clock.get_root_motion() / seconds if is_rooted else Vector3.INF, seconds)


## Advances the mixer. At full detail, the animator calls this in each drawn frame.
func step(seconds: float) -> void:
	_clock.step(seconds, 1.0 if action else _locomotion.get_pace(_base))
	if action:
		var goes_on := action.advance(seconds)
		cues.received += action.take_cues()
		if not goes_on:
			_end(action.failure)


## Begins an animation by name. Returns null if there is none of that name.
func request(title: String, duration: float) -> Action:
	var playable := mapping.catalogue.find(title)
	if playable == null:
		return null
	var requested := Action.new(Action.Kind.REQUESTED, playable)
	requested.title = title
	requested.duration = duration
	_begin(requested)
	return requested


func stop_request() -> void:
	if action and action.kind == Action.Kind.REQUESTED:
		_end("it was stopped")


func _show_base() -> void:
	var is_down := record.is_down()
	if is_down:
		_end("the NPC has fallen")
	var wanted := _locomotion.choose(record.node)
	if wanted != _base and (action == null or action.playable.is_layered):
		if _base and (wanted == null or _base.is_layered):
			_base.stop()
		_base = wanted
		if wanted:
			wanted.face(_locomotion.front, false)
			wanted.start(false, 0.0 if _unseen_updates else _animator.fade_time)
		if wanted and is_down:
			wanted.hold_end(_unseen_updates > 0)
		for _step in 3 if wanted and is_down and _unseen_updates else 0:
			_clock.step(WHOLE_FALL)
	if is_down and not _was_down and wanted == null:
		if not mapping.parameters.has(&"dead_parameter"):
			_warn_of_missing("Death")
	_was_down = is_down


func _finish_fall(seconds: float) -> void:
	var is_shown := _was_down and (_base != null or mapping.parameters.has(&"dead_parameter"))
	if record.mover:
		record.mover.is_propped = is_shown
	if _was_down and _base and _down_for < FALL_DELAY and _down_for + seconds >= FALL_DELAY:
		_base.cut_to()
	_down_for = _down_for + seconds if _was_down else 0.0


func _warn_of_missing(setting: String) -> void:
	if _animator.match_names and not _missed.has(setting):
		_missed[setting] = true
		push_warning(NOT_PICKED % [record.get_title(), setting])


func _move(velocity: Vector3, seconds: float) -> void:
	_core.motion.set_root_velocity(record.mover, velocity)
	record.mover.is_root_free = action != null
	var is_stuck := velocity.is_zero_approx() and record.mover.desired_velocity and not action
	var was_known := _rootless_for > NO_ROOT_MOTION
	_rootless_for = _rootless_for + seconds if is_stuck or was_known else 0.0
	if _rootless_for > NO_ROOT_MOTION and not was_known:
		var fix := "Choose clips that move the root, or switch off Root Motion on its animator."
		push_warning("Daisy: the walk of %s has no root motion. %s" % [record.get_title(), fix])


func _begin(next: Action) -> void:
	_end("'%s' has taken its place" % next.title if next.title else "a fight has cut it short")
	action = next
	next.playable.face(_locomotion.front, false)
	next.playable.start(true, _animator.fade_time)


func _end(failure: String) -> void:
	if action == null:
		return
	var ended := action
	action = null
	ended.failure = failure
	if failure or ended.duration > 0.0 or not ended.playable.is_layered:
		ended.playable.stop()
	if not ended.playable.is_layered:
		_base = null
	if ended.kind == Action.Kind.REQUESTED:
		request_ended.emit(ended)


func _on_attack_started(attack: DaisyAttack) -> void:
	var playable := mapping.attack_with(_animator, attack.weapon)
	if playable and not record.is_down():
		_begin(Action.new(Action.Kind.ATTACK, playable))
		action.cues = playable.find_markers(_animator.strike_marker)
		cues.expected = action.cues.size() + playable.count_calls(&"strike")
	elif playable == null:
		_warn_of_missing("Attack")


func _on_attack_cancelled(_attack: DaisyAttack) -> void:
	if action and action.kind == Action.Kind.ATTACK:
		_end("the attack was called off")


func _on_reload_started(_weapon: DaisyWeapon) -> void:
	if mapping.playables.has(&"reload") and not record.is_down():
		_begin(Action.new(Action.Kind.RELOAD, mapping.playables[&"reload"]))


func _on_damage_perceived(_amount: float) -> void:
	var playable: Playable = mapping.playables.get(&"hit")
	if playable == null or record.is_down():
		return
	if playable.is_layered:
		playable.start(true, _animator.fade_time)
	elif action == null or action.kind != Action.Kind.ATTACK:
		_begin(Action.new(Action.Kind.HIT, playable))


# On a client, these two signals come from the authority.
func _on_animate_started(title: String) -> void:
	if _core.network.is_client:
		request(title, INF)


func _on_animate_ended(title: String) -> void:
	if _core.network.is_client and action and action.title == title:
		stop_request()
