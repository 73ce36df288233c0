# Generated from ../viewer.gd. Do not edit it: run `python3 run.py generate`.
@tool
@icon("../../icons/2d/viewer.svg")
class_name DaisyViewer2D
extends Node2D
## A point from which a player watches. NPCs near a viewer or in its view get a higher level of
## detail.
##
## The window's current camera is a viewer already. Put this node under each other camera of a split
## screen, or on a game server under each remote player, where it looks along its own +X.

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")

## Whether this viewer raises the level of detail of NPCs. Switch it off while its screen is not
## shown.
@export var enabled := true
## Horizontal field of view in degrees. Above 180 the viewer sees all round. Under a [Camera2D],
## that camera's screen is used instead.
@export_range(1.0, 360.0, 1.0, "suffix:°") var field_of_view := 360.0:
	set(value):
		if _Checks.accepts(self, &"field_of_view", value, 1.0, 360.0):
			field_of_view = value


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.tiers.viewers.set_viewer(self, what == NOTIFICATION_ENTER_TREE)
