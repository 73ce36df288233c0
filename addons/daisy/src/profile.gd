@tool
@icon("../icons/profile.svg")
class_name DaisyProfile
extends Resource
## The figures that make one brain a fox, a rifleman or a heavy gunner.
##
## The defaults are light infantry. Changes take effect in a running game.

signal _tuned(figure: StringName, value: Variant)

@export_group("Movement")
## Speed at the walking pace, which orders use unless they say otherwise.
@export_range(0.1, 10.0, 0.05, "or_greater", "suffix:m/s") var walk_speed := 3.0:
	set(value):
		if _accepts(&"walk_speed", value):
			walk_speed = value
			_announce(&"walk_speed")
## Speed on an order whose pace is [constant DaisyOrder.PACE_RUN].
@export_range(0.1, 20.0, 0.05, "or_greater", "suffix:m/s") var run_speed := 6.0:
	set(value):
		if _accepts(&"run_speed", value):
			run_speed = value
			_announce(&"run_speed")
## Top speed on an order whose stance is [constant DaisyOrder.STANCE_CROUCH].
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:m/s") var crouch_speed := 1.5:
	set(value):
		if _accepts(&"crouch_speed", value):
			crouch_speed = value
			_announce(&"crouch_speed")
## How fast it turns to face its way.
@export_range(10.0, 1440.0, 1.0, "or_greater", "suffix:°/s") var turn_speed := 540.0:
	set(value):
		if _accepts(&"turn_speed", value):
			turn_speed = value
			_announce(&"turn_speed")
## Steer round other NPCs, agents and obstacles. Without it a plain node is several times cheaper.
@export var avoidance := true:
	set(value):
		avoidance = value
		_announce(&"avoidance")
## Skip the navmesh and gravity, and steer in open air.
@export var flies := false:
	set(value):
		flies = value
		_announce(&"flies")

@export_group("Body")
## The room that it keeps from others, and the size of navmesh that it walks on.
## A [CharacterBody3D] collides by its own shape, which should match.
@export_range(0.05, 3.0, 0.01, "or_greater", "suffix:m") var radius := 0.4:
	set(value):
		if _accepts(&"radius", value):
			radius = value
			_announce(&"radius")
## It passes under whatever is higher than this.
@export_range(0.1, 5.0, 0.01, "or_greater", "suffix:m") var height := 1.8:
	set(value):
		if _accepts(&"height", value):
			height = value
			_announce(&"height")
## The highest step that it walks up. Match the navmesh's Max Climb.
@export_range(0.05, 1.5, 0.01, "or_greater", "suffix:m") var step_height := 0.4:
	set(value):
		if _accepts(&"step_height", value):
			step_height = value
			_announce(&"step_height")
## The physics layers that a plain node stands on and is stopped by.
@export_flags_3d_physics var solid_mask := 1:
	set(value):
		solid_mask = value
		_announce(&"solid_mask")

@export_group("Navigation")
## The layers of regions and links that it may use. Daisy keeps 24 to 32 for itself.
@export_flags_3d_navigation var navigation_layers := 1:
	set(value):
		navigation_layers = value
		_announce(&"navigation_layers")
## Whether it may cross a [DaisyArea] of deep water.
@export var can_swim := false:
	set(value):
		can_swim = value
		_announce(&"can_swim")
## The highest ledge that it drops from, on a [DaisyNavRegion]. 0 for none.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m") var max_drop := 2.5:
	set(value):
		if _accepts(&"max_drop", value, true):
			max_drop = value
			_announce(&"max_drop")
## The widest gap that it jumps, on a [DaisyNavRegion]. 0 for none.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m") var max_jump := 0.0:
	set(value):
		if _accepts(&"max_jump", value, true):
			max_jump = value
			_announce(&"max_jump")
## How long it waits for [method NPCEntity.finish_link] before the link counts as refused.
@export_range(1.0, 60.0, 0.5, "or_greater", "suffix:s") var link_timeout := 10.0:
	set(value):
		if _accepts(&"link_timeout", value):
			link_timeout = value
			_announce(&"link_timeout")

@export_group("Arrival")
## It has arrived when its feet are this near to the goal, measured across the ground.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:m") var arrival_distance := 0.5:
	set(value):
		if _accepts(&"arrival_distance", value):
			arrival_distance = value
			_announce(&"arrival_distance")
## How far above or below its feet the goal may be. Keep it under the height of a storey.
@export_range(0.5, 5.0, 0.05, "or_greater", "suffix:m") var arrival_height := 1.5:
	set(value):
		if _accepts(&"arrival_height", value):
			arrival_height = value
			_announce(&"arrival_height")
## How near a follower stays, unless its order has an offset.
@export_range(0.5, 20.0, 0.1, "or_greater", "suffix:m") var follow_distance := 2.0:
	set(value):
		if _accepts(&"follow_distance", value):
			follow_distance = value
			_announce(&"follow_distance")
## How near it must be to interact.
@export_range(0.5, 5.0, 0.05, "or_greater", "suffix:m") var interact_reach := 1.5:
	set(value):
		if _accepts(&"interact_reach", value):
			interact_reach = value
			_announce(&"interact_reach")
## It faces a place when it is turned no farther from it than this.
@export_range(1.0, 45.0, 0.5, "or_greater", "suffix:°") var facing_tolerance := 5.0:
	set(value):
		if _accepts(&"facing_tolerance", value):
			facing_tolerance = value
			_announce(&"facing_tolerance")

@export_group("Getting Stuck")
## The progress along its route that it must make in each [member stuck_time].
@export_range(0.05, 2.0, 0.05, "or_greater", "suffix:m") var stuck_distance := 0.25:
	set(value):
		if _accepts(&"stuck_distance", value):
			stuck_distance = value
			_announce(&"stuck_distance")
## After this long without progress it looks for a new route. After as long again it is blocked.
@export_range(0.5, 10.0, 0.1, "or_greater", "suffix:s") var stuck_time := 2.0:
	set(value):
		if _accepts(&"stuck_time", value):
			stuck_time = value
			_announce(&"stuck_time")
## How long it queues behind other NPCs before that counts as no progress.
@export_range(1.0, 120.0, 0.5, "or_greater", "suffix:s") var crowd_patience := 30.0:
	set(value):
		if _accepts(&"crowd_patience", value):
			crowd_patience = value
			_announce(&"crowd_patience")

var _source: DaisyProfile  # what this is one NPC's copy of
@warning_ignore("unused_private_class_variable")
var _holder := 0  # in the editor, the instance id of the NPC that had it first


## A copy for one NPC. Changes to the original reach the copy, never the other way round.
func _personal_copy() -> DaisyProfile:
	var copy: DaisyProfile = duplicate()
	copy._source = _source if _source else self
	copy._source._tuned.connect(copy._follow)
	return copy


func _follow(figure: StringName, value: Variant) -> void:
	set(figure, value)


func _accepts(figure: StringName, value: float, or_zero := false) -> bool:
	if (value > 0.0 or (or_zero and value == 0.0)) and value < INF:
		return true
	push_error(
		(
			"Daisy: a profile's %s must be a number %s, not %s. It stays %s."
			% [figure, "from 0 up" if or_zero else "above 0", value, get(figure)]
		)
	)
	return false


func _announce(figure: StringName) -> void:
	_tuned.emit(figure, get(figure))
	emit_changed()
