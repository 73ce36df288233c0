@icon("../icons/interest.svg")
class_name DaisyInterest
extends Node3D
## Something that a companion calls out once, when it is near and has a clear line to it.

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")

## The [code]kind[/code] of the callout.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "resource,point_of_interest") var kind := &"resource"
## How near a companion has to be.
@export_range(1.0, 100.0, 0.5, "or_greater", "suffix:m") var radius := 12.0:
	set(value):
		if _Checks.accepts(self, &"radius", value):
			radius = value


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.combat.set_interest(self, what == NOTIFICATION_ENTER_TREE)
