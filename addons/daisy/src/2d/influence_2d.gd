# Generated from ../influence.gd. Do not edit it: run `python3 run.py generate`.
@tool
@icon("../../icons/2d/influence.svg")
class_name DaisyInfluence2D
extends Node2D
## A source on an influence map, such as a minefield, a stronghold or a berry patch.
##
## The influence is [member strength] at this node and falls linearly to 0 at [member radius]. A
## behaviour reads the sum of all sources that its faction knows of. The node may move.

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")
const _ShownWarnings := preload("../internal/setup/shown_warnings.gd")

## Name of the influence map that this source adds to: threat, territory, resources, or a name of
## your own.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "threat,territory,resources") var layer := &"threat":
	set(value):
		layer = value
		_note_change()
## The influence at this node's position. A negative value subtracts from the map, and 0 switches
## the source off.
@export_range(-10.0, 10.0, 0.05, "or_greater", "or_less") var strength := 1.0:
	set(value):
		if _Checks.accepts(self, &"strength", value, -1000000000.0, 1000000000.0):
			strength = value
			_note_change()
## Metres, measured across the ground, at which the influence has fallen to 0.
@export_range(0.1, 100.0, 0.1, "or_greater", "suffix:m") var radius := 10.0:
	set(value):
		if _Checks.accepts(self, &"radius", value, 0.01):
			radius = value
			_note_change()
## Only this faction and its allies know of the source. If empty, every faction does, unless the
## source is below an NPC or a [DaisyTarget2D]. Then only that character's allies do, so that the
## source does not give the character away.
@export var known_to := &"":
	set(value):
		known_to = value
		_note_change()


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		set_notify_transform(true)
		_Core.current.ambient.influences.set_source(self, what == NOTIFICATION_ENTER_TREE)
	elif what == NOTIFICATION_TRANSFORM_CHANGED:
		_note_change()


func _get_configuration_warnings() -> PackedStringArray:
	if layer.is_empty():
		return ["It is on no map. Give Layer a name, such as threat."]
	return _ShownWarnings.of(self)


func _note_change() -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
	elif _Core.current and is_inside_tree():
		_Core.current.ambient.influences.is_stale = true
