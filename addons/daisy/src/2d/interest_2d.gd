# Generated from ../interest.gd. Do not edit it: run `python3 run.py generate`.
@icon("../../icons/2d/interest.svg")
class_name DaisyInterest2D
extends Node2D
## A point of interest that a companion calls out once, when it is near and has a line of sight.
##
## A companion is an NPC whose [DaisyCommander2D] has the Companion role. The callout arrives
## through [signal NPCEntity2D.announced].

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")

## The label that the companion's callout carries as its [code]kind[/code], so that the game can
## choose a line to say.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "resource,point_of_interest") var kind := &"resource"
## Metres within which a companion must be to call out this point of interest.
@export_range(1.0, 100.0, 0.5, "or_greater", "suffix:m") var radius := 12.0:
	set(value):
		if _Checks.accepts(self, &"radius", value):
			radius = value


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.combat.set_interest(self, what == NOTIFICATION_ENTER_TREE)
