# Generated from ../area.gd. Do not edit it: run `python3 run.py generate`.
@tool
@icon("../../icons/2d/area.svg")
class_name DaisyArea2D
extends Node2D
## A rectangle that changes the pathfinding cost of the ground inside it.
##
## Where two areas overlap, the later one in the tree counts.

## The kinds of ground, each with its pathfinding cost.
enum Kind {
	ROAD,  ## A road costs 0.5 per metre, so NPCs prefer it.
	GROUND,  ## Plain ground costs 1 per metre.
	SHALLOW_WATER,  ## Shallow water costs 2 per metre.
	MUD,  ## Mud costs 3 per metre.
	DANGER,  ## Dangerous ground costs 10 per metre.
	DEEP_WATER,  ## Deep water costs 4 per metre, and needs [member DaisyProfile.can_swim].
}

const _COSTS: PackedFloat64Array = [0.5, 1.0, 2.0, 3.0, 10.0, 4.0]

## The kind of ground, which sets the pathfinding cost per metre: road 0.5, ground 1, shallow water
## 2, mud 3, danger 10. Deep water costs 4, and is closed to NPCs without
## [member DaisyProfile.can_swim].
@export var kind := Kind.MUD
## Size in pixels, centred on this node.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var size := Vector2(128, 128):
	set(value):
		size = value.abs()
## Pathfinding cost per metre inside the area, where plain ground costs 1. With 0, the cost of
## [member kind] applies.
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:×") var cost := 0.0


func _travel_cost() -> float:
	return cost if cost > 0.0 else _COSTS[kind]
