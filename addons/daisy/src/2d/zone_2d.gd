# Generated from ../zone.gd. Do not edit it: run `python3 run.py generate`.
@tool
@icon("../../icons/2d/zone.svg")
class_name DaisyZone2D
extends Node2D
## A rectangle, centred on this node, that is dark, lit, foggy or quiet to the senses of NPCs.
##
## A character is inside the zone when its feet are. A zone may move and turn.

## The ready-made kinds of zone.
enum Preset {
	CUSTOM,  ## The zone's values match none of the other presets.
	SHADOW,  ## There is no light inside the zone, other than that of lamps.
	LIT,  ## There is full light inside the zone, however dark the world is.
	FOG,  ## Sight reaches a fifth as far inside the zone.
	QUIET,  ## No sound is made or heard inside the zone. Sight is not affected.
}

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")
const _PRESETS := {  # light, brightens, fog, sound
	Preset.SHADOW: [0.0, false, 0.0, 1.0],
	Preset.LIT: [1.0, true, 0.0, 1.0],
	Preset.FOG: [1.0, false, 0.8, 1.0],
	Preset.QUIET: [1.0, false, 0.0, 0.0],
}

## Choosing a preset sets [member light], [member brightens], [member fog] and [member sound] at
## once.
@export var preset := Preset.CUSTOM:
	get:
		var found: Variant = _PRESETS.find_key([light, brightens, fog, sound])
		return found if found else Preset.CUSTOM
	set(value):
		if _PRESETS.has(value):
			light = _PRESETS[value][0]
			brightens = _PRESETS[value][1]
			fog = _PRESETS[value][2]
			sound = _PRESETS[value][3]
## Size in pixels, centred on this node.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var size := Vector2(128, 128):
	set(value):
		if value.is_finite():
			size = value.abs()
			_note_change()
		else:
			push_error("Daisy: size of %s must be finite, not %s." % [name, value])
## The maximum light level inside the zone, from 0 to 1, before lamps are added. Where zones
## overlap, the darkest counts. With [member brightens], this is the minimum level instead.
@export_range(0.0, 1.0, 0.01) var light := 1.0:
	set(value):
		if _Checks.accepts(self, &"light", value, 0.0, 1.0):
			light = value
			_note_change()
## Whether [member light] is the minimum light level inside the zone and not the maximum, as in a
## lit room on a dark night.
@export var brightens := false:
	set(value):
		brightens = value
		_note_change()
## The share of its range that sight loses inside the zone, from 0 for clear air to 1 for the
## thickest fog.
@export_range(0.0, 1.0, 0.01) var fog := 0.0:
	set(value):
		if _Checks.accepts(self, &"fog", value, 0.0, 1.0):
			fog = value
			_note_change()
## Multiplies the loudness of sounds that are made or heard inside the zone. With 0 the zone is
## silent.
@export_range(0.0, 1.0, 0.01) var sound := 1.0:
	set(value):
		if _Checks.accepts(self, &"sound", value, 0.0, 1.0):
			sound = value
			_note_change()


func _notification(what: int) -> void:
	var core: _Core = _Core.current
	match what:
		NOTIFICATION_ENTER_TREE when core:
			set_notify_transform(true)
			core.senses.scenery.set_zone(self, true)
		NOTIFICATION_EXIT_TREE when core:
			core.senses.scenery.set_zone(self, false)
		NOTIFICATION_TRANSFORM_CHANGED:
			_note_change()


func _validate_property(property: Dictionary) -> void:
	if property.name == "preset":
		property.usage &= ~PROPERTY_USAGE_STORAGE


func _get_configuration_warnings() -> PackedStringArray:
	if light == float(not brightens) and fog == 0.0 and sound == 1.0:
		return ["This zone changes nothing. Choose a Preset, or set Light, Fog or Sound."]
	return []


func _note_change() -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
	elif _Core.current and is_inside_tree():
		_Core.current.senses.scenery.are_zones_stale = true
