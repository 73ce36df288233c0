@tool
@icon("../icons/profile.svg")
class_name DaisyProfile
extends Resource
## The figures that make one brain a fox, a rifleman or a heavy gunner.
##
## The defaults are light infantry. Changes take effect in a running game.

signal _tuned(figure: StringName, value: Variant)

enum ReportMode {
	AUTOMATIC,  ## After [member report_delay], at any distance.
	SHOUT,  ## After that delay it shouts, and the allies who hear it learn.
	MANUAL,  ## Only on [method NPCEntity.report].
}

const _Checks := preload("checks.gd")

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

@export_group("Sight")
## How far it sees in full light. 0 makes it blind.
@export_range(0.0, 100.0, 0.5, "or_greater", "suffix:m") var sight_range := 30.0:
	set(value):
		if _Checks.accepts(self, &"sight_range", value):
			sight_range = value
			_announce(&"sight_range")
## The full width of its cone, across the ground.
@export_range(1.0, 360.0, 1.0, "suffix:°") var sight_angle := 110.0:
	set(value):
		if _Checks.accepts(self, &"sight_angle", value, 0.0, 360.0):
			sight_angle = value
			_announce(&"sight_angle")
## The full height of its cone. With 180 it sees straight up and down.
@export_range(1.0, 180.0, 1.0, "suffix:°") var vertical_angle := 120.0:
	set(value):
		if _Checks.accepts(self, &"vertical_angle", value, 0.0, 180.0):
			vertical_angle = value
			_announce(&"vertical_angle")
## The full width of the middle of the cone, where sight is at full strength.
@export_range(0.0, 360.0, 1.0, "suffix:°") var focus_angle := 60.0:
	set(value):
		if _Checks.accepts(self, &"focus_angle", value, 0.0, 360.0):
			focus_angle = value
			_announce(&"focus_angle")
## The strength of sight at the edge of the cone.
@export_range(0.0, 1.0, 0.01) var peripheral_strength := 0.3:
	set(value):
		if _Checks.accepts(self, &"peripheral_strength", value, 0.0, 1.0):
			peripheral_strength = value
			_announce(&"peripheral_strength")
## How much farther it keeps sight of a subject than it would gain it.
@export_range(1.0, 2.0, 0.05, "or_greater", "suffix:×") var keep_range_factor := 1.2:
	set(value):
		if _Checks.accepts(self, &"keep_range_factor", value, 1.0):
			keep_range_factor = value
			_announce(&"keep_range_factor")
## How far it sees without any light.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m") var dark_range := 2.0:
	set(value):
		if _Checks.accepts(self, &"dark_range", value):
			dark_range = value
			_announce(&"dark_range")
## The share of the darkness that makes no difference to it.
@export_range(0.0, 1.0, 0.01) var night_vision := 0.0:
	set(value):
		if _Checks.accepts(self, &"night_vision", value, 0.0, 1.0):
			night_vision = value
			_announce(&"night_vision")

@export_group("Detection Meter")
## How long a still subject in plain view takes to fill the meter from right in front.
@export_range(0.05, 5.0, 0.05, "or_greater", "suffix:s") var fill_time_near := 0.3:
	set(value):
		if _Checks.accepts(self, &"fill_time_near", value, 0.01):
			fill_time_near = value
			_announce(&"fill_time_near")
## The same at the end of its range.
@export_range(0.05, 20.0, 0.05, "or_greater", "suffix:s") var fill_time_far := 3.0:
	set(value):
		if _Checks.accepts(self, &"fill_time_far", value, 0.01):
			fill_time_far = value
			_announce(&"fill_time_far")
## The share by which the meter fills faster for each m/s of the subject's speed, up to 6.
@export_range(0.0, 1.0, 0.01, "or_greater") var motion_gain := 0.15:
	set(value):
		if _Checks.accepts(self, &"motion_gain", value):
			motion_gain = value
			_announce(&"motion_gain")
## The level at which it gets an entry of low confidence. A full meter gives a certain one.
@export_range(0.05, 1.0, 0.01) var notice_threshold := 0.5:
	set(value):
		if _Checks.accepts(self, &"notice_threshold", value, 0.01, 1.0):
			notice_threshold = value
			_announce(&"notice_threshold")
## How long a full meter takes to empty while the subject is unseen.
@export_range(0.1, 30.0, 0.1, "or_greater", "suffix:s") var drain_time := 4.0:
	set(value):
		if _Checks.accepts(self, &"drain_time", value, 0.01):
			drain_time = value
			_announce(&"drain_time")
## How long a subject can be unseen before it has lost sight of it.
@export_range(0.0, 5.0, 0.05, "or_greater", "suffix:s") var lose_sight_time := 0.5:
	set(value):
		if _Checks.accepts(self, &"lose_sight_time", value):
			lose_sight_time = value
			_announce(&"lose_sight_time")

@export_group("Hearing")
## Scales the radius of every sound. 0 makes it deaf.
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:×") var hearing := 1.0:
	set(value):
		if _Checks.accepts(self, &"hearing", value):
			hearing = value
			_announce(&"hearing")
## The loudness that a sound must exceed. A sound is 1 at its source and 0 at its radius.
@export_range(0.0, 1.0, 0.01) var hearing_threshold := 0.02:
	set(value):
		if _Checks.accepts(self, &"hearing_threshold", value, 0.0, 1.0):
			hearing_threshold = value
			_announce(&"hearing_threshold")
## How far off its guess of where a sound came from can be, as a share of the distance.
@export_range(0.0, 1.0, 0.01) var hearing_error := 0.1:
	set(value):
		if _Checks.accepts(self, &"hearing_error", value, 0.0, 1.0):
			hearing_error = value
			_announce(&"hearing_error")

@export_group("Finding Bodies")
## How near a lit body in its cone must be.
@export_range(0.0, 30.0, 0.1, "or_greater", "suffix:m") var body_range := 8.0:
	set(value):
		if _Checks.accepts(self, &"body_range", value):
			body_range = value
			_announce(&"body_range")
## How long it must have such a body in view.
@export_range(0.1, 10.0, 0.05, "or_greater", "suffix:s") var body_time := 1.5:
	set(value):
		if _Checks.accepts(self, &"body_time", value, 0.01):
			body_time = value
			_announce(&"body_time")
## The least light in which a body counts as lit.
@export_range(0.0, 1.0, 0.01) var body_light := 0.3:
	set(value):
		if _Checks.accepts(self, &"body_light", value, 0.0, 1.0):
			body_light = value
			_announce(&"body_light")
## Within this it finds a body in any light and any direction.
@export_range(0.0, 5.0, 0.1, "or_greater", "suffix:m") var body_close_range := 1.5:
	set(value):
		if _Checks.accepts(self, &"body_close_range", value):
			body_close_range = value
			_announce(&"body_close_range")
## How long it must stay that close.
@export_range(0.1, 10.0, 0.05, "or_greater", "suffix:s") var body_close_time := 2.0:
	set(value):
		if _Checks.accepts(self, &"body_close_time", value, 0.01):
			body_close_time = value
			_announce(&"body_close_time")

@export_group("Memory and Awareness")
## How long an entry's confidence takes to run out.
@export_range(1.0, 300.0, 0.5, "or_greater", "suffix:s") var memory_time := 30.0:
	set(value):
		if _Checks.accepts(self, &"memory_time", value, 0.01):
			memory_time = value
			_announce(&"memory_time")
## It places an attacker in the right direction, but no farther off than this.
@export_range(0.0, 50.0, 0.5, "or_greater", "suffix:m") var damage_guess_distance := 10.0:
	set(value):
		if _Checks.accepts(self, &"damage_guess_distance", value):
			damage_guess_distance = value
			_announce(&"damage_guess_distance")
## How long it stays suspicious without a new cause.
@export_range(0.5, 120.0, 0.5, "or_greater", "suffix:s") var suspicious_time := 8.0:
	set(value):
		if _Checks.accepts(self, &"suspicious_time", value, 0.01):
			suspicious_time = value
			_announce(&"suspicious_time")
## How long it stays alert without a new cause.
@export_range(0.5, 120.0, 0.5, "or_greater", "suffix:s") var alert_time := 20.0:
	set(value):
		if _Checks.accepts(self, &"alert_time", value, 0.01):
			alert_time = value
			_announce(&"alert_time")
## How long it stays in combat without a new cause.
@export_range(0.5, 120.0, 0.5, "or_greater", "suffix:s") var combat_time := 10.0:
	set(value):
		if _Checks.accepts(self, &"combat_time", value, 0.01):
			combat_time = value
			_announce(&"combat_time")
## How dangerous it looks to others. Light infantry is 1.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:×") var threat := 1.0:
	set(value):
		if _Checks.accepts(self, &"threat", value):
			threat = value
			_announce(&"threat")

@export_group("Reporting")
## How its Commander and squad learn what it has noticed.
@export var report_mode := ReportMode.AUTOMATIC:
	set(value):
		if _Checks.accepts(self, &"report_mode", value, 0.0, ReportMode.MANUAL):
			report_mode = value
			_announce(&"report_mode")
## How long after noticing it reports or shouts. Silenced before that, it has told nobody.
@export_range(0.0, 10.0, 0.05, "or_greater", "suffix:s") var report_delay := 1.0:
	set(value):
		if _Checks.accepts(self, &"report_delay", value):
			report_delay = value
			_announce(&"report_delay")
## The radius of its shout.
@export_range(0.0, 100.0, 0.5, "or_greater", "suffix:m") var shout_radius := 25.0:
	set(value):
		if _Checks.accepts(self, &"shout_radius", value):
			shout_radius = value
			_announce(&"shout_radius")
## The least time between two shouts.
@export_range(0.5, 30.0, 0.1, "or_greater", "suffix:s") var shout_interval := 3.0:
	set(value):
		if _Checks.accepts(self, &"shout_interval", value, 0.1):
			shout_interval = value
			_announce(&"shout_interval")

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
