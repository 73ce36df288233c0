@tool
@icon("../icons/difficulty.svg")
class_name DaisyDifficulty
extends Resource
## How well NPCs fight and notice. It never changes hit points or damage.
##
## Give it to a [DaisyWorld], to a [DaisyEncounter] or to [code]Daisy.difficulty[/code].
## Changes take effect in a running game.

enum Preset { EASY, NORMAL, HARD, CUSTOM }

const _Checks := preload("checks.gd")
## For easy, normal and hard.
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
const _A_SCRATCH := 0.1

## Sets all the figures. Changing one of them makes it Custom.
@export var preset := Preset.NORMAL:
	set(value):
		if _Checks.accepts(self, &"preset", value, 0.0, Preset.CUSTOM):
			if value != Preset.CUSTOM:
				_take(_TABLE.values().map(func(row: Array) -> float: return row[value]))
			preset = value
## Each encounter that is completed under it calls [method adapt].
@export var is_dynamic := false
## From a role's name, such as [code]soldier[/code], or the path of a behaviour file or Python
## script, to the path of the file that runs in its place.
@export var variants: Dictionary[String, String] = {}:
	set(value):
		variants = value
		emit_changed()
## These factions keep normal's figures, so that a companion is no worse on easy.
@export var exempt_factions: Array[StringName] = [&"player"]:
	set(value):
		exempt_factions = value
		emit_changed()

@export_group("Aim")
## Before the first wind-up against a new target.
@export_range(0.0, 3.0, 0.01, "or_greater", "suffix:s") var reaction_time := 0.4:
	set(value):
		if value != reaction_time and _Checks.accepts(self, &"reaction_time", value):
			reaction_time = value
			_note_figure()
## The share of shots that go true, while the shooter and its target stand still.
@export_range(0.0, 1.0, 0.01) var accuracy_still := 0.5:
	set(value):
		if value != accuracy_still and _Checks.accepts(self, &"accuracy_still", value, 0.0, 1.0):
			accuracy_still = value
			_note_figure()
## The same while either moves.
@export_range(0.0, 1.0, 0.01) var accuracy_moving := 0.25:
	set(value):
		if value != accuracy_moving and _Checks.accepts(self, &"accuracy_moving", value, 0.0, 1.0):
			accuracy_moving = value
			_note_figure()
## The other shots stray by up to this.
@export_range(0.0, 45.0, 0.1, "suffix:°") var aim_sway := 8.0:
	set(value):
		if value != aim_sway and _Checks.accepts(self, &"aim_sway", value, 0.0, 45.0):
			aim_sway = value
			_note_figure()

@export_group("Tactics")
## Soldiers hide for less long, and charge from farther off.
@export_range(0.0, 1.0, 0.01) var aggression := 0.5:
	set(value):
		if value != aggression and _Checks.accepts(self, &"aggression", value, 0.0, 1.0):
			aggression = value
			_note_figure()
## That a soldier flanks, each time that it chooses what to do.
@export_range(0.0, 1.0, 0.01) var flank_chance := 0.3:
	set(value):
		if value != flank_chance and _Checks.accepts(self, &"flank_chance", value, 0.0, 1.0):
			flank_chance = value
			_note_figure()
## That it throws a grenade, if it has a cluster to throw at.
@export_range(0.0, 1.0, 0.01) var grenade_frequency := 0.15:
	set(value):
		if (
			value != grenade_frequency
			and _Checks.accepts(self, &"grenade_frequency", value, 0.0, 1.0)
		):
			grenade_frequency = value
			_note_figure()
## That it takes cover, and does not fire from the open.
@export_range(0.0, 1.0, 0.01) var cover_preference := 0.7:
	set(value):
		if (
			value != cover_preference
			and _Checks.accepts(self, &"cover_preference", value, 0.0, 1.0)
		):
			cover_preference = value
			_note_figure()
## One soldier suppresses while one flanks, and searches split the area.
@export var squad_coordination := true:
	get:
		return _coordination >= 0.5
	set(value):
		if value != squad_coordination:
			_coordination = float(value)
			_note_figure()

@export_group("Senses")
## Scales each profile's sight range and hearing.
@export_range(0.1, 3.0, 0.01, "or_greater", "suffix:×") var perception_range := 1.0:
	set(value):
		if (
			value != perception_range
			and _Checks.accepts(self, &"perception_range", value, 0.01, 100.0)
		):
			perception_range = value
			_note_figure()

var _coordination := 1.0  # a number, so that it can move by steps like the rest


## Moves each figure a tenth of the way to easy's after more than two [param deaths], or to hard's
## if the player lost under a tenth of their health. [param health_lost] is 1 for all of it.
func adapt(deaths: int, health_lost: float) -> void:
	if deaths < _MANY_DEATHS and (deaths > 0 or health_lost >= _A_SCRATCH):
		return
	var goal := Preset.EASY if deaths > 0 else Preset.HARD
	var figures := []
	for figure in _TABLE:
		figures.append(lerpf(get(figure), _TABLE[figure][goal], _STEP))
	_take(figures)


func _figures() -> Array:
	return _TABLE.keys().map(func(figure: StringName) -> float: return self[figure])


func _take(figures: Array) -> void:
	for index in figures.size():
		set(_TABLE.keys()[index], figures[index])
	emit_changed()


## As the server's [code]Difficulty[/code] has them.
func _tactics() -> Array:
	return [aggression, flank_chance, grenade_frequency, cover_preference, squad_coordination]


## A role, a script and a behaviour file, with the variants in their places.
func _vary(sources: PackedStringArray) -> PackedStringArray:
	var varied := sources.duplicate()
	for index in sources.size():
		var variant: String = variants.get(ResourceUID.ensure_path(sources[index]), "")
		if sources[index] and variant:
			var is_script := ResourceUID.ensure_path(variant).to_lower().ends_with(".py")
			varied[1 if is_script else 2] = variant
	return varied


func _note_figure() -> void:
	preset = Preset.CUSTOM
	emit_changed()
