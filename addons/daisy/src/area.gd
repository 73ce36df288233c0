@tool
@icon("../icons/area.svg")
class_name DaisyArea
extends Node3D
## A box that changes the pathfinding cost of the ground inside it.
##
## Put the area under the same node as the level's geometry, or under a [DaisyNavRegion]. Where two
## areas overlap, the later one in the tree counts.

## The kinds of ground, each with its pathfinding cost.
enum Kind {
	ROAD,  ## A road costs 0.5 per metre, so NPCs prefer it.
	GROUND,  ## Plain ground costs 1 per metre.
	SHALLOW_WATER,  ## Shallow water costs 2 per metre.
	MUD,  ## Mud costs 3 per metre.
	DANGER,  ## Dangerous ground costs 10 per metre.
	DEEP_WATER,  ## Deep water costs 4 per metre, and needs [member DaisyProfile.can_swim].
}

const _BoxPreview := preload("../editor/box_preview.gd")
const _COSTS: PackedFloat64Array = [0.5, 1.0, 2.0, 3.0, 10.0, 4.0]
const _GROUP := &"_daisy_areas"

## The kind of ground, which sets the pathfinding cost per metre: road 0.5, ground 1, shallow water
## 2, mud 3, danger 10. Deep water costs 4, and is closed to NPCs without
## [member DaisyProfile.can_swim].
@export var kind := Kind.MUD
## Size of the box in metres, centred on this node. The box must reach up to the navmesh, which
## floats above the floor.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector3(4, 2, 4):
	set(value):
		size = value.abs()
		if _preview:
			_preview.resize(size)
## Pathfinding cost per metre inside the box, where plain ground costs 1. With 0, the cost of
## [member kind] applies.
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:×") var cost := 0.0

var _preview: _BoxPreview


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		add_to_group(_GROUP)
		if Engine.is_editor_hint() and _preview == null:
			_preview = _BoxPreview.new(self, Color(1.0, 0.8, 0.3))
			_preview.resize(size)


func _get_configuration_warnings() -> PackedStringArray:
	for region in get_tree().get_nodes_in_group(&"_daisy_regions"):
		if region._covers(self):
			return []
	return ["This area does nothing here. Put it under a DaisyNavRegion or under its Source."]


func _travel_cost() -> float:
	return cost if cost > 0.0 else _COSTS[kind]
