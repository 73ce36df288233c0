@tool
@icon("../icons/difficulty.svg")
class_name DaisyDifficulty
extends Resource
## Settings for how well NPCs fight and perceive. A difficulty never changes hit points or damage.
##
## Assign this resource to [member DaisyEncounter.difficulty], [code]Daisy.difficulty[/code] or
## [member DaisyWorld.difficulty], which take priority in that order. Changes take effect in a
## running game.

## The ready-made values for the settings under Aim, Tactics and Senses.
enum Preset {
	EASY,  ## NPCs react slowly, aim badly, perceive less, and do not coordinate.
	NORMAL,  ## NPCs have the default settings, which also apply without a difficulty.
	HARD,  ## NPCs react quickly, aim well, perceive more, and flank and throw more often.
	CUSTOM,  ## The settings have been changed one by one.
}

const _Checks := preload("internal/runtime/checks.gd")
const _Tuples := preload("internal/protocol/messages.gd").Tuples
## The value of each setting in the presets easy, normal and hard.
const _TABLE: Dictionary[StringName, Array] = {
	&"reaction_time": [0.8, 0.4, 0.2],
	&"accuracy_still": [0.3, 0.5, 0.7],
	&"accuracy_moving": [0.1, 0.25, 0.4],
	&"aim_sway": [15.0, 8.0, 4.0],
	&"aggression": [0.3, 0.5, 0.7],
	&"flank_chance": [0.1, 0.3, 0.6],
	&"grenade_frequency": [0.05, 0.15, 0.3],
	&"cover_preference": [0.9, 0.7, 0.5],
	&"perception_range": [0.7, 1.0, 1.3],
	&"_coordination": [0.0, 1.0, 1.0],
}
const _STEP := 0.1
const _MANY_DEATHS := 3
const _LITTLE_HEALTH_LOST := 0.1

## Choosing a preset sets every setting under Aim, Tactics and Senses. Changing one of those
## settings makes the preset Custom.
@export var preset := Preset.NORMAL:
	set(value):
		if _Checks.accepts(self, &"preset", value, 0.0, Preset.CUSTOM):
			if value != Preset.CUSTOM:
				_take(_TABLE.values().map(func(row: Array) -> float: return row[value]))
			preset = value
## Whether the difficulty adapts to the player. If true, each [DaisyEncounter] that is completed
## under this difficulty calls [method adapt].
@export var is_dynamic := false
## Behaviours that this difficulty replaces. Each key is a role's name, such as
## [code]soldier[/code], or the path of a behaviour file or Python script. Its value is the path of
## the file that runs in its place.
@export var variants: Dictionary[String, String] = {}:
	set(value):
		variants = value
		emit_changed()
## NPCs of these factions keep the settings of the normal preset, so that the player's companion is
## no worse on easy.
@export var exempt_factions: Array[StringName] = [&"player"]:
	set(value):
		exempt_factions = value
		emit_changed()

#region Generated settings. Edit daisy.protocol, then run `python3 run.py generate`.
@export_group("Aim")
## Seconds that an NPC waits before its first wind-up against a new target.
@export_range(0.0, 3.0, 0.01, "or_greater", "suffix:s") var reaction_time := 0.4:
	set(value):
		if value != reaction_time and _Checks.accepts(self, &"reaction_time", value):
			reaction_time = value
			_note_setting_change(&"reaction_time")
## The share of shots that are on target while the shooter and its target both stand still.
@export_range(0.0, 1.0, 0.01) var accuracy_still := 0.5:
	set(value):
		if value != accuracy_still and _Checks.accepts(self, &"accuracy_still", value, 0.0, 1.0):
			accuracy_still = value
			_note_setting_change(&"accuracy_still")
## The share of shots that are on target while the shooter or its target moves.
@export_range(0.0, 1.0, 0.01) var accuracy_moving := 0.25:
	set(value):
		if value != accuracy_moving and _Checks.accepts(self, &"accuracy_moving", value, 0.0, 1.0):
			accuracy_moving = value
			_note_setting_change(&"accuracy_moving")
## The greatest angle in degrees by which a shot strays if it is not on target.
@export_range(0.0, 45.0, 0.1, "suffix:°") var aim_sway := 8.0:
	set(value):
		if value != aim_sway and _Checks.accepts(self, &"aim_sway", value, 0.0, 45.0):
			aim_sway = value
			_note_setting_change(&"aim_sway")

@export_group("Tactics")
## How boldly soldiers fight, from 0 to 1. Bolder ones hide for less long, and charge from farther
## off.
@export_range(0.0, 1.0, 0.01) var aggression := 0.5:
	set(value):
		if value != aggression and _Checks.accepts(self, &"aggression", value, 0.0, 1.0):
			aggression = value
			_note_setting_change(&"aggression")
## The chance, from 0 to 1, that a soldier flanks each time that it chooses what to do.
@export_range(0.0, 1.0, 0.01) var flank_chance := 0.3:
	set(value):
		if value != flank_chance and _Checks.accepts(self, &"flank_chance", value, 0.0, 1.0):
			flank_chance = value
			_note_setting_change(&"flank_chance")
## The chance, from 0 to 1, that a soldier throws a grenade when it has a cluster of enemies to
## throw at.
@export_range(0.0, 1.0, 0.01) var grenade_frequency := 0.15:
	set(value):
		if (
			value != grenade_frequency
			and _Checks.accepts(self, &"grenade_frequency", value, 0.0, 1.0)
		):
			grenade_frequency = value
			_note_setting_change(&"grenade_frequency")
## The chance, from 0 to 1, that a soldier takes cover and does not fire from the open.
@export_range(0.0, 1.0, 0.01) var cover_preference := 0.7:
	set(value):
		if (
			value != cover_preference
			and _Checks.accepts(self, &"cover_preference", value, 0.0, 1.0)
		):
			cover_preference = value
			_note_setting_change(&"cover_preference")
## Whether a squad works together: one soldier suppresses while another flanks, and searchers split
## the area.
@export var squad_coordination := true:
	set(value):
		if value != squad_coordination:
			squad_coordination = value
			_note_setting_change(&"squad_coordination")

@export_group("Senses")
## Multiplies the sight range and the hearing of each NPC's profile.
@export_range(0.1, 3.0, 0.01, "or_greater", "suffix:×") var perception_range := 1.0:
	set(value):
		if (
			value != perception_range
			and _Checks.accepts(self, &"perception_range", value, 0.01, 100.0)
		):
			perception_range = value
			_note_setting_change(&"perception_range")
#endregion

# Squad coordination as a number, so that it can move by steps like the other settings.
var _coordination := 1.0:
	set(value):
		_coordination = value
		squad_coordination = value >= 0.5


## Adapts the difficulty to how the player did in a fight. After more than two [param deaths], each
## setting moves a tenth of the way to the easy preset. With no deaths and [param health_lost] under
## 0.1, each moves a tenth of the way to the hard preset. [param health_lost] is 1 for the player's
## whole health.
func adapt(deaths: int, health_lost: float) -> void:
	if deaths < _MANY_DEATHS and (deaths > 0 or health_lost >= _LITTLE_HEALTH_LOST):
		return
	var goal := Preset.EASY if deaths > 0 else Preset.HARD
	var values := []
	for setting in _TABLE:
		values.append(lerpf(get(setting), _TABLE[setting][goal], _STEP))
	_take(values)


func _preset_setting_values() -> Array:
	return _TABLE.keys().map(func(setting: StringName) -> float: return self[setting])


func _take(values: Array) -> void:
	for index in values.size():
		set(_TABLE.keys()[index], values[index])
	emit_changed()


func _tactics() -> Array:
	return _Tuples.make_difficulty(
		aggression, flank_chance, grenade_frequency, cover_preference, squad_coordination
	)


## Returns [param sources] (a role, a script and a behaviour file) with [member variants] applied.
func _vary(sources: PackedStringArray) -> PackedStringArray:
	var varied := sources.duplicate()
	for index in sources.size():
		var variant: String = variants.get(ResourceUID.ensure_path(sources[index]), "")
		if sources[index] and variant:
			var is_script := ResourceUID.ensure_path(variant).to_lower().ends_with(".py")
			varied[1 if is_script else 2] = variant
	return varied


func _note_setting_change(_setting: StringName) -> void:
	if squad_coordination != (_coordination >= 0.5):
		_coordination = float(squad_coordination)
	preset = Preset.CUSTOM
	emit_changed()
