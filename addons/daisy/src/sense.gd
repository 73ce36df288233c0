@tool
@icon("../icons/sense.svg")
class_name DaisySense
extends Resource
## A sense of the game's own, such as smell or touch.
##
## List it in [member DaisyWorld.senses], and emit its stimuli with a [DaisyStimulusEmitter] or
## [code]Daisy.emit_stimulus()[/code]. The folder [code]addons/daisy/senses[/code] has two that are
## ready to use.

const _Checks := preload("internal/runtime/checks.gd")

## The name by which emitters, profiles and behaviours refer to the sense, in lower case, such as
## [code]smell[/code].
@export var name := &""
## Path of a Python file with a subclass of [code]daisy.Sense[/code], which may set any of the
## settings below and decide how strongly a stimulus is perceived. It may be empty.
@export_file_path("*.py") var python_script := ""

#region Generated settings. Edit daisy.protocol, then run `python3 run.py generate`.
## Distance in metres at which a stimulus fades to nothing, for an NPC whose keenness is 1. A
## stimulus may have a radius of its own.
@export_range(0.05, 100.0, 0.05, "or_greater", "suffix:m") var radius := 5.0:
	set(value):
		if _Checks.accepts_positive(self, &"radius", value):
			radius = value
			_note_setting_change(&"radius")
## Seconds in which a stimulus fades away. With 0 it lasts only an instant, like a sound.
@export_range(0.0, 300.0, 0.5, "or_greater", "suffix:s") var lifetime := 0.0:
	set(value):
		if _Checks.accepts(self, &"lifetime", value):
			lifetime = value
			_note_setting_change(&"lifetime")
## The keenness of each NPC whose [member DaisyProfile.keenness] does not list this sense. With 0,
## only NPCs that list the sense have it.
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:×") var default_keenness := 1.0:
	set(value):
		if _Checks.accepts(self, &"default_keenness", value, 0.0, 1000.0):
			default_keenness = value
			_note_setting_change(&"default_keenness")
## Whether the stimuli of one source form a trail. An entry then lies at the freshest that the NPC
## has perceived, not the strongest, and the word [code]follow_trail[/code] can follow it. A trail
## needs a [member lifetime] above 0.
@export var is_trail := false:
	set(value):
		is_trail = value
		_note_setting_change(&"is_trail")

@export_group("Perceiving")
## The share of the radius that is left when something that blocks sight is in the way. With 0 walls
## stop the sense. With 1 they do not matter, and no rays are cast.
@export_range(0.0, 1.0, 0.01) var wall_factor := 0.5:
	set(value):
		if _Checks.accepts(self, &"wall_factor", value, 0.0, 1.0):
			wall_factor = value
			_note_setting_change(&"wall_factor")
## The intensity, from 0 to 1, above which a stimulus is perceived.
@export_range(0.0, 1.0, 0.01) var threshold := 0.05:
	set(value):
		if _Checks.accepts(self, &"threshold", value, 0.0, 1.0):
			threshold = value
			_note_setting_change(&"threshold")
## Whether each conscious NPC and [DaisyTarget] is a stimulus by itself, with no emitter, as for
## touch. The distance is then the gap between the two bodies.
@export var senses_characters := false:
	set(value):
		senses_characters = value
		_note_setting_change(&"senses_characters")
## Whether the stimuli of allies are perceived too. They raise no awareness. An NPC never perceives
## its own.
@export var senses_allies := false:
	set(value):
		senses_allies = value
		_note_setting_change(&"senses_allies")

@export_group("Entries")
## Whether an entry names the character that the stimulus came from, and its faction. Otherwise it
## has no subject, like that of a sound.
@export var identifies_source := false:
	set(value):
		identifies_source = value
		_note_setting_change(&"identifies_source")
## The intensity, from 0 to 1, from which an entry is certain.
@export_range(0.0, 1.0, 0.01) var certain_from := 0.5:
	set(value):
		if _Checks.accepts(self, &"certain_from", value, 0.0, 1.0):
			certain_from = value
			_note_setting_change(&"certain_from")
## The awareness to which a certain entry raises the NPC, if its source is hostile or unknown. An
## entry that is not certain makes the NPC suspicious at most.
@export_enum("Unaware", "Suspicious", "Alert", "Combat") var alarm := 1:
	set(value):
		if _Checks.accepts(self, &"alarm", value, 0.0, 3.0):
			alarm = value
			_note_setting_change(&"alarm")
#endregion


func _note_setting_change(_setting: StringName) -> void:
	emit_changed()
