@tool
@icon("../icons/viewer.svg")
class_name DaisyViewer
extends Node3D
## A place from which a player watches. NPCs near it or in its view get more detail.
##
## The window's current camera is one already. Put this under each other camera of a split screen,
## or on a server under each remote player, where it looks along its own -Z.

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")

## Switch it off while its screen is not shown.
@export var enabled := true
## How wide it sees. Above 180 it sees all round. Under a [Camera3D], that camera's view counts.
@export_range(1.0, 360.0, 1.0, "suffix:°") var field_of_view := 360.0:
	set(value):
		if _Checks.accepts(self, &"field_of_view", value, 1.0, 360.0):
			field_of_view = value


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.tiers.viewers.set_viewer(self, what == NOTIFICATION_ENTER_TREE)
