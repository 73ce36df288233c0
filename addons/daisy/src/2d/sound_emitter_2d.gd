# Generated from ../sound_emitter.gd. Do not edit it: run `python3 run.py generate`.
@tool
@icon("../../icons/2d/sound_emitter.svg")
class_name DaisySoundEmitter2D
extends Node2D
## Makes a sound that NPCs can hear, with no code. It plays no audio.
##
## Tick [member emitting] in the inspector or key it in an animation, call [method play] from a Call
## Method track, or connect any signal to [method play]. The sound comes from this node's position.

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")
const _ShownWarnings := preload("../internal/setup/shown_warnings.gd")

## The kind of sound, which behaviours test for with words such as [code]heard[/code]. The kinds in
## [member DaisyWorld.alarming_sounds] make NPCs alert, and others make them suspicious.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "noise,shout,gunshot,explosion") var kind := &"noise"
## The distance in metres at which the sound fades to nothing. At 0, the radius that
## [member DaisyWorld.sound_radii] lists for the kind is used.
@export_range(0.0, 200.0, 0.5, "or_greater", "suffix:m") var radius := 0.0:
	set(value):
		if _Checks.accepts(self, &"radius", value):
			radius = value
## Turning this on makes the sound, and repeats it every [member interval] until it is turned off.
## If it is on when the scene starts, the sound is made then.
@export var emitting := false:
	set(value):
		if value and not emitting:
			_wait = 0.0
			set_physics_process(true)
		emitting = value
## Seconds between two sounds while [member emitting] is on. At 0, the sound is made only once each
## time that [member emitting] is turned on.
@export_range(0.0, 30.0, 0.05, "or_greater", "suffix:s") var interval := 0.0:
	set(value):
		if _Checks.accepts(self, &"interval", value):
			interval = value
			if emitting and interval > 0.0:
				_wait = minf(_wait, interval)
				set_physics_process(true)
## The character that makes the sound. That character and its allies do not notice it. If this is
## empty, it is the NPC or the target that the emitter is below in the tree, if there is one.
@export var source: Node2D

## Seconds until the next sound. It is INF when none is due.
var _wait := INF


func _ready() -> void:
	set_physics_process(_wait < INF)


func _physics_process(delta: float) -> void:
	if _wait <= 0.0:
		play()
		_wait = interval if interval > 0.0 else INF
	_wait = _wait - delta if emitting else INF
	set_physics_process(_wait < INF)


func _get_configuration_warnings() -> PackedStringArray:
	return _ShownWarnings.of(self)


## Makes the sound once, now. It ignores its arguments, so that any signal can be connected to it.
func play(..._ignored: Array) -> void:
	if _Core.current == null or not is_inside_tree():
		return
	var daisy := get_node(^"/root/Daisy")
	var maker := source if is_instance_valid(source) else null
	if maker == null and _Core.current.senses.bodies.member_of(self):
		maker = self
	daisy.emit_sound(global_position, radius if radius > 0.0 else daisy.BY_KIND, kind, maker)
