@tool
@icon("../icons/world.svg")
class_name DaisyWorld
extends Node
## What holds for all senses in a level: the light, what blocks sight and sound, and who is hostile.
##
## Add one to a level. Without it the defaults apply. [code]Daisy.world[/code] is the one in force,
## which is the last to have entered the tree. Changes take effect in a running game.

## [member time_of_day] has come into that hour, from 0 to 23.
signal hour_struck(hour: int)

enum Lights {
	NONE,  ## Only the ambient light and zones count.
	GROUP,  ## So do omni and spot lights in the group [code]daisy_lights[/code].
	ALL,  ## So do all omni and spot lights.
}

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")

## The physics layers that block sight, sound and lamplight. Put glass on another one.
## The bodies of NPCs and targets never block.
@export_flags_3d_physics var occlusion_mask := 1
## Exceptions to the rule that different factions are hostile. A later one outranks an earlier one.
@export var relations: Array[DaisyRelation] = []
## For the level's NPCs, unless their encounter or [code]Daisy.difficulty[/code] has one.
## If empty: normal.
@export var difficulty: DaisyDifficulty

@export_group("Light")
## The light where no zone or lamp says otherwise. At 0 nobody is seen beyond arm's length.
@export_range(0.0, 1.0, 0.01) var ambient_light := 1.0:
	set(value):
		if _Checks.accepts(self, &"ambient_light", value, 0.0, 1.0):
			ambient_light = value
			update_configuration_warnings()
## Which of the scene's own lights add to that. Hiding, dimming or freeing one puts it out.
@export var scene_lights := Lights.NONE
## Scales what those lights add.
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:×") var scene_light_strength := 1.0:
	set(value):
		if _Checks.accepts(self, &"scene_light_strength", value):
			scene_light_strength = value

@export_group("Time of Day")
## What schedules and needs go by. It wraps round at 24. In a running game, setting it back by more
## than an hour skips ahead to that time of the next day.
@export_range(0.0, 24.0, 0.05, "suffix:h") var time_of_day := 12.0:
	set(value):
		if _Checks.accepts(self, &"time_of_day", value, -1e9, 1e9):
			var was := time_of_day
			time_of_day = fposmod(value, 24.0)
			if is_node_ready() and not Engine.is_editor_hint():
				day = maxi(day + floori(value / 24.0) + int(value >= 0.0 and value < was - 1.0), 0)
				if floori(was) != floori(time_of_day):
					hour_struck.emit(floori(time_of_day))
## Midnights that have passed.
@export_range(0, 1000, 1, "or_greater") var day := 0:
	set(value):
		if _Checks.accepts(self, &"day", value):
			day = value
## The time in which that goes round once. At 0 it stands still, for your own clock to set.
@export_range(0.0, 3600.0, 1.0, "or_greater", "suffix:s") var day_length := 0.0:
	set(value):
		if _Checks.accepts(self, &"day_length", value):
			day_length = value

@export_group("Sound")
## What each wall leaves of a sound.
@export_range(0.0, 1.0, 0.01) var wall_factor := 0.5:
	set(value):
		if _Checks.accepts(self, &"wall_factor", value, 0.0, 1.0):
			wall_factor = value
## Metres, by kind, for [code]Daisy.emit_sound()[/code] without a radius of its own.
@export var sound_radii: Dictionary[StringName, float] = {
	&"noise": 10.0, &"shout": 25.0, &"gunshot": 80.0, &"explosion": 200.0
}
## The kinds that make a listener alert. Others make it suspicious.
@export var alarming_sounds: Array[StringName] = [&"shout", &"gunshot", &"explosion"]

## The game's clock in hours, since the start of day 0.
var hours: float:
	get:
		return day * 24.0 + time_of_day
	set(_value):
		_Checks.refuse_write(self, "hours", "day and time_of_day")


func _notification(what: int) -> void:
	var core: _Core = _Core.current
	if core and what == NOTIFICATION_ENTER_TREE:
		core.senses.scenery.worlds.add(self)
	elif core and what == NOTIFICATION_EXIT_TREE:
		core.senses.scenery.worlds.remove(self)


func _get_configuration_warnings() -> PackedStringArray:
	var found := PackedStringArray()
	if null in relations:
		found.append("An element of Relations is empty. Make it a new DaisyRelation, or remove it.")
	if scene_lights != Lights.NONE and ambient_light == 1.0:
		found.append("Scene lights add nothing to full light. Lower Ambient Light.")
	if occlusion_mask == 0:
		found.append("NPCs see and hear through everything. Set a layer in Occlusion Mask.")
	return found


## Sets how [param faction] regards [param other], to [constant DaisyRelation.ALLIED],
## [constant DaisyRelation.NEUTRAL] or [constant DaisyRelation.HOSTILE].
func set_relation(faction: StringName, other: StringName, relation: int, mutual := true) -> void:
	if relation < DaisyRelation.ALLIED or relation > DaisyRelation.HOSTILE:
		push_error(
			"Daisy: a relation is DaisyRelation.ALLIED, NEUTRAL or HOSTILE, not %d." % relation
		)
		return
	var added := DaisyRelation.new()
	added.faction = faction
	added.other = other
	added.relation = relation
	added.mutual = mutual
	var kept: Array[DaisyRelation] = []
	for each in relations:
		if each and not (each.faction == faction and each.other == other and each.mutual == mutual):
			kept.append(each)
	kept.append(added)
	relations = kept


## How [param faction] regards [param other].
func get_relation(faction: StringName, other: StringName) -> int:
	var usual := DaisyRelation.ALLIED if faction == other else DaisyRelation.HOSTILE
	return _relation_table().get([faction, other], usual) if relations else usual


func _relation_table() -> Dictionary[Array, int]:
	var table: Dictionary[Array, int] = {}
	for each in relations:
		if each:
			table[[each.faction, each.other]] = each.relation
			if each.mutual:
				table[[each.other, each.faction]] = each.relation
	return table
