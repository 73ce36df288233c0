@tool
@icon("../icons/influence.svg")
class_name DaisyInfluence
extends Node3D
## A source on an influence map, such as a minefield, a stronghold or a berry patch.
##
## Its value is [member strength] here and falls evenly to 0 at [member radius]. Commanders read the
## sum of all sources that they know of. It may move.

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")

## The map that it is on: threat, territory, resources, or a name of your own.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "threat,territory,resources") var layer := &"threat":
	set(value):
		layer = value
		_note_change()
## Its value at its own place. Set 0 to switch it off.
@export_range(-10.0, 10.0, 0.05, "or_greater", "or_less") var strength := 1.0:
	set(value):
		if _Checks.accepts(self, &"strength", value, -1000000000.0, 1000000000.0):
			strength = value
			_note_change()
## How far it reaches across the ground.
@export_range(0.1, 100.0, 0.1, "or_greater", "suffix:m") var radius := 10.0:
	set(value):
		if _Checks.accepts(self, &"radius", value, 0.01):
			radius = value
			_note_change()
## Only this faction and its allies know of it. If empty, everybody does; but below an NPC or a
## target only that one's allies do, so that it gives nobody away.
@export var known_to := &"":
	set(value):
		known_to = value
		_note_change()

var _preview: MeshInstance3D


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		set_notify_transform(true)
		_Core.current.ambient.influences.set_source(self, what == NOTIFICATION_ENTER_TREE)
	elif what == NOTIFICATION_ENTER_TREE and Engine.is_editor_hint() and _preview == null:
		_preview = MeshInstance3D.new()
		_preview.mesh = TorusMesh.new()
		add_child(_preview, false, INTERNAL_MODE_BACK)
		_note_change()
	elif what == NOTIFICATION_TRANSFORM_CHANGED:
		_note_change()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if layer else ["It is on no map. Give Layer a name, such as threat."]


func _note_change() -> void:
	if _preview:
		_preview.mesh.inner_radius = maxf(radius - 0.15, 0.001)
		_preview.mesh.outer_radius = radius
		update_configuration_warnings()
		update_gizmos()
	elif _Core.current and is_inside_tree():
		_Core.current.ambient.influences.is_stale = true
