@tool
@icon("../icons/world.svg")
class_name DaisyWorld
extends Node
## The level-wide settings for NPCs: the light, the time of day, what blocks sight and sound, and
## which factions are hostile.
##
## Add one of these nodes to a level. Without one, the defaults apply. The last to have entered the
## tree is in force, and is [code]Daisy.world[/code]. Changes take effect in a running game.

## Emitted when [member time_of_day] enters a new [param hour], from 0 to 23.
signal hour_struck(hour: int)

## The choices of which scene lights count for the NPCs' sight.
enum Lights {
	NONE,  ## Only [member ambient_light] and [DaisyZone]s light characters.
	GROUP,  ## The lamps in the group [code]daisy_lights[/code] also light characters.
	ALL,  ## All omni, spot and 2D point lights also light characters.
}

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _SenseList := preload("internal/perception/sense_list.gd")
const _ShownWarnings := preload("internal/setup/shown_warnings.gd")

## The physics layers that block sight, sound and lamplight. Put glass on another layer. The bodies
## of NPCs and targets never block.
@export_flags_3d_physics var occlusion_mask := 1
## Exceptions to the rule that different factions are hostile. A later relation overrides an earlier
## one for the same factions.
@export var relations: Array[DaisyRelation] = []
## The difficulty for the level's NPCs, unless their [DaisyEncounter] or
## [code]Daisy.difficulty[/code] has one. If empty, the normal preset applies.
@export var difficulty: DaisyDifficulty
## The game's own senses, which NPCs have besides sight and hearing. The folder
## [code]addons/daisy/senses[/code] has smell and touch.
@export var senses: Array[DaisySense] = []:
	set(value):
		senses = value
		update_configuration_warnings()

@export_group("Light")
## The light level, from 0 to 1, wherever no [DaisyZone] or lamp changes it. At 0, an NPC without
## night vision sees no farther than its [member DaisyProfile.dark_range].
@export_range(0.0, 1.0, 0.01) var ambient_light := 1.0:
	set(value):
		if _Checks.accepts(self, &"ambient_light", value, 0.0, 1.0):
			ambient_light = value
			update_configuration_warnings()
## Which of the scene's own lights add to [member ambient_light] when NPCs look at a character. A
## light that is hidden, dimmed to 0 or freed adds nothing. In 2D, any choice but None also lets a
## [CanvasModulate] dim the ambient light.
@export var scene_lights := Lights.NONE
## Multiplies the light that [member scene_lights] add.
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:×") var scene_light_strength := 1.0:
	set(value):
		if _Checks.accepts(self, &"scene_light_strength", value):
			scene_light_strength = value

@export_group("Low Cover in 2D")
## The 2D physics layers of low cover, such as crates and hedges. A collider on one of them hides a
## character that crouches behind it, and is seen and fired over otherwise. It does not matter in
## 3D.
@export_flags_2d_physics var low_cover_mask := 0
## The height in metres of the colliders on [member low_cover_mask]. A standing character is 1.8 m
## tall by default, and a crouching one 1 m.
@export_range(0.1, 3.0, 0.05, "or_greater", "suffix:m") var low_cover_height := 1.2:
	set(value):
		if _Checks.accepts(self, &"low_cover_height", value, 0.01):
			low_cover_height = value

@export_group("Time of Day")
## The hour on the game's clock, which schedules and needs follow. It wraps round at 24. In a
## running game, setting it back by more than an hour skips ahead to that time of the next day.
@export_range(0.0, 24.0, 0.05, "suffix:h") var time_of_day := 12.0:
	set(value):
		if _Checks.accepts(self, &"time_of_day", value, -1e9, 1e9):
			var was := time_of_day
			time_of_day = fposmod(value, 24.0)
			if is_node_ready() and not Engine.is_editor_hint():
				day = maxi(day + floori(value / 24.0) + int(value >= 0.0 and value < was - 1.0), 0)
				if floori(was) != floori(time_of_day):
					hour_struck.emit(floori(time_of_day))
## Number of the present day, from 0. It rises each time that [member time_of_day] passes midnight.
@export_range(0, 1000, 1, "or_greater") var day := 0:
	set(value):
		if _Checks.accepts(self, &"day", value):
			day = value
## Seconds in which [member time_of_day] advances by 24 hours. With 0 it stands still, so that the
## game's own clock can set it.
@export_range(0.0, 3600.0, 1.0, "or_greater", "suffix:s") var day_length := 0.0:
	set(value):
		if _Checks.accepts(self, &"day_length", value):
			day_length = value

@export_group("Sound")
## The share of a sound's range that is left after each wall that it passes through.
@export_range(0.0, 1.0, 0.01) var wall_factor := 0.5:
	set(value):
		if _Checks.accepts(self, &"wall_factor", value, 0.0, 1.0):
			wall_factor = value
## Maps each kind of sound to its radius in metres. [code]Daisy.emit_sound()[/code] and weapons use
## this radius unless they give their own.
@export var sound_radii: Dictionary[StringName, float] = {
	&"noise": 10.0, &"shout": 25.0, &"gunshot": 80.0, &"explosion": 200.0
}
## The kinds of sound that make an NPC alert when it hears them. Other kinds only make it
## suspicious.
@export var alarming_sounds: Array[StringName] = [&"shout", &"gunshot", &"explosion"]

## The game's clock in hours since the start of day 0: [member day] times 24, plus
## [member time_of_day]. Read-only.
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


func _validate_property(property: Dictionary) -> void:
	if property.name == "occlusion_mask" and get_parent() is CanvasItem:
		property.hint = PROPERTY_HINT_LAYERS_2D_PHYSICS


func _get_configuration_warnings() -> PackedStringArray:
	var found := PackedStringArray()
	if null in relations:
		found.append("An element of Relations is empty. Make it a new DaisyRelation, or remove it.")
	if scene_lights != Lights.NONE and ambient_light == 1.0 and not _is_canvas_dimmed():
		found.append("Scene lights add nothing to full light. Lower Ambient Light.")
	if occlusion_mask == 0:
		found.append("NPCs see and hear through everything. Set a layer in Occlusion Mask.")
	return found + _SenseList.check(senses) + _ShownWarnings.of(self)


## Sets how [param faction] regards [param other]: [constant DaisyRelation.ALLIED],
## [constant DaisyRelation.NEUTRAL] or [constant DaisyRelation.HOSTILE]. If [param mutual] is true,
## [param other] has the same attitude in return.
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


## Returns how [param faction] regards [param other]: [constant DaisyRelation.ALLIED],
## [constant DaisyRelation.NEUTRAL] or [constant DaisyRelation.HOSTILE].
func get_relation(faction: StringName, other: StringName) -> int:
	var usual := DaisyRelation.ALLIED if faction == other else DaisyRelation.HOSTILE
	return _relation_table().get([faction, other], usual) if relations else usual


func _is_canvas_dimmed() -> bool:
	return owner != null and not owner.find_children("*", "CanvasModulate", true, false).is_empty()


func _relation_table() -> Dictionary[Array, int]:
	var table: Dictionary[Array, int] = {}
	for each in relations:
		if each:
			table[[each.faction, each.other]] = each.relation
			if each.mutual:
				table[[each.other, each.faction]] = each.relation
	return table
