@tool
@icon("../icons/stimulus_emitter.svg")
class_name DaisyStimulusEmitter
extends Node3D
## Emits stimuli for one of the game's own senses, with no code. Under a character that moves, it
## lays a trail.
##
## The sense must be listed in [member DaisyWorld.senses].

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _ShownWarnings := preload("internal/setup/shown_warnings.gd")
const _Spatial := preload("internal/engine/spatial.gd")

## The name of the [DaisySense] that perceives the stimuli.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "smell") var sense := &"smell"
## The kind that entries of the stimuli have, such as [code]blood[/code]. It may be empty.
@export var kind := &""
## How strong each stimulus is, where 1 is usual.
@export_range(0.0, 4.0, 0.05, "or_greater") var strength := 1.0:
	set(value):
		if _Checks.accepts(self, &"strength", value, 0.0, 1e6):
			strength = value
## The distance in metres at which a stimulus fades to nothing. At 0, the sense's radius is used.
@export_range(0.0, 50.0, 0.1, "or_greater", "suffix:m") var radius := 0.0:
	set(value):
		if _Checks.accepts(self, &"radius", value, 0.0, 1e6):
			radius = value
## Whether it emits by itself: once when it is turned on, and then by [member spacing] and
## [member interval].
@export var emitting := true
## Metres that the emitter moves between two stimuli. At 0, moving emits none.
@export_range(0.0, 5.0, 0.05, "or_greater", "suffix:m") var spacing := 0.75:
	set(value):
		if _Checks.accepts(self, &"spacing", value):
			spacing = value
## The most seconds between two stimuli. At 0, an emitter that stands still emits none.
@export_range(0.0, 10.0, 0.05, "or_greater", "suffix:s") var interval := 1.0:
	set(value):
		if _Checks.accepts(self, &"interval", value):
			interval = value

var _last_place := Vector3.INF
var _waited := 0.0


func _ready() -> void:
	set_physics_process(_Core.current != null)


func _physics_process(delta: float) -> void:
	_waited += delta
	if not emitting:
		_last_place = Vector3.INF
	elif (
		not _last_place.is_finite()
		or (spacing > 0.0 and _Spatial.position_of(self).distance_to(_last_place) >= spacing)
		or (interval > 0.0 and _waited >= interval - 1e-6)
	):
		_last_place = _Spatial.position_of(self)
		_waited = 0.0
		emit()


func _get_configuration_warnings() -> PackedStringArray:
	return _ShownWarnings.of(self)


## Emits one stimulus now. Its source is the character that the emitter is below in the tree, or
## else the emitter. It ignores its arguments, so that any signal can be connected to it.
func emit(..._ignored: Array) -> void:
	if _Core.current and is_inside_tree():
		_Core.current.use_game_senses().emit(
			sense, _Spatial.position_of(self), strength, kind, self, radius
		)
