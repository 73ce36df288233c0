@tool
@icon("../icons/profile.svg")
class_name DaisyProfile
extends Resource
## An NPC's speeds, size, senses and memory: the settings that make it a fox, a rifleman or a heavy
## gunner.
##
## The defaults describe light infantry. Changes take effect in a running game.

signal _tuned(setting: StringName, value: Variant)

## The ways in which an NPC passes on what it has noticed.
enum ReportMode {
	## The NPC tells its [DaisyCommander] and squad after [member report_delay], at any distance.
	AUTOMATIC,
	## The NPC shouts after [member report_delay], and the allies who hear the shout learn what it
	## knows.
	SHOUT,
	## The NPC reports only when the game calls [method NPCEntity.report].
	MANUAL,
}

const _Checks := preload("internal/runtime/checks.gd")

#region Generated settings. Edit daisy.protocol, then run `python3 run.py generate`.
@export_group("Movement")
## Walking speed in metres per second. Orders use it unless they ask for another pace.
@export_range(0.1, 10.0, 0.05, "or_greater", "suffix:m/s") var walk_speed := 3.0:
	set(value):
		if _Checks.accepts_positive(self, &"walk_speed", value):
			walk_speed = value
			_note_setting_change(&"walk_speed")
## Speed in metres per second on an order whose pace is [constant DaisyOrder.PACE_RUN].
@export_range(0.1, 20.0, 0.05, "or_greater", "suffix:m/s") var run_speed := 6.0:
	set(value):
		if _Checks.accepts_positive(self, &"run_speed", value):
			run_speed = value
			_note_setting_change(&"run_speed")
## Top speed in metres per second on an order whose stance is [constant DaisyOrder.STANCE_CROUCH].
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:m/s") var crouch_speed := 1.5:
	set(value):
		if _Checks.accepts_positive(self, &"crouch_speed", value):
			crouch_speed = value
			_note_setting_change(&"crouch_speed")
## How hard the NPC speeds up and brakes, in metres per second squared. With 0 it reaches any speed
## in 0.2 s, and a [RigidBody3D] uses 30. A rigid body pushes with this times its mass. It does not
## apply to a body that the game or root motion moves.
@export_range(0.0, 100.0, 0.5, "or_greater", "suffix:m/s²") var acceleration := 0.0:
	set(value):
		if _Checks.accepts(self, &"acceleration", value):
			acceleration = value
			_note_setting_change(&"acceleration")
## Radius in metres of the curve in which the NPC takes a corner at full speed, where the navmesh
## has room. With 0 it changes direction at once. It does not apply to a flier, a [RigidBody3D], or
## a body that the game or root motion moves.
@export_range(0.0, 3.0, 0.05, "or_greater", "suffix:m") var corner_radius := 0.5:
	set(value):
		if _Checks.accepts(self, &"corner_radius", value):
			corner_radius = value
			_note_setting_change(&"corner_radius")
## How fast the NPC turns, in degrees per second.
@export_range(10.0, 1440.0, 1.0, "or_greater", "suffix:°/s") var turn_speed := 540.0:
	set(value):
		if _Checks.accepts_positive(self, &"turn_speed", value):
			turn_speed = value
			_note_setting_change(&"turn_speed")
## Whether the NPC steers round other NPCs, agents and obstacles. Without avoidance, a plain node
## costs several times less.
@export var avoidance := true:
	set(value):
		avoidance = value
		_note_setting_change(&"avoidance")
## Whether the NPC ignores the navmesh and gravity, and steers through open air.
@export var flies := false:
	set(value):
		flies = value
		_note_setting_change(&"flies")
## Metres that a flier keeps between its feet and the ground or roof below, where there is room. A
## lower goal counts as reached from this height. With 0 it flies as low as its goal.
@export_range(0.0, 30.0, 0.1, "or_greater", "suffix:m") var min_flight_height := 0.0:
	set(value):
		if _Checks.accepts(self, &"min_flight_height", value):
			min_flight_height = value
			_note_setting_change(&"min_flight_height")
## Metres above the ground or roof below that a flier stays under, where it can. A higher goal
## counts as reached from this height. With 0 there is no limit.
@export_range(0.0, 30.0, 0.1, "or_greater", "suffix:m") var max_flight_height := 0.0:
	set(value):
		if _Checks.accepts(self, &"max_flight_height", value):
			max_flight_height = value
			_note_setting_change(&"max_flight_height")

@export_group("Body")
## Radius of the NPC in metres. It sets the room that the NPC keeps from others, and the size of
## navmesh that it walks on. A physics body collides by its own shape, which should match.
@export_range(0.05, 3.0, 0.01, "or_greater", "suffix:m") var radius := 0.4:
	set(value):
		if _Checks.accepts_positive(self, &"radius", value):
			radius = value
			_note_setting_change(&"radius")
## Height of the NPC in metres. It passes under anything that is higher.
@export_range(0.1, 5.0, 0.01, "or_greater", "suffix:m") var height := 1.8:
	set(value):
		if _Checks.accepts_positive(self, &"height", value):
			height = value
			_note_setting_change(&"height")
## Height in metres of the highest step that the NPC walks up. Match the navmesh's Max Climb.
@export_range(0.05, 1.5, 0.01, "or_greater", "suffix:m") var step_height := 0.4:
	set(value):
		if _Checks.accepts_positive(self, &"step_height", value):
			step_height = value
			_note_setting_change(&"step_height")
## The physics layers that an NPC without a physics body stands on and is stopped by.
@export_flags_3d_physics var solid_mask := 1:
	set(value):
		solid_mask = value
		_note_setting_change(&"solid_mask")

@export_group("Navigation")
## Whether the NPC opens and closes a [DaisyDoor]. Switch it off for an animal, which then passes
## only doors that stand open.
@export var opens_doors := true:
	set(value):
		opens_doors = value
		_note_setting_change(&"opens_doors")
## The layers of the navigation regions and links that the NPC may use. Daisy keeps layers 24 to 32
## for itself.
@export_flags_3d_navigation var navigation_layers := 1:
	set(value):
		navigation_layers = value
		_note_setting_change(&"navigation_layers")
## Whether the NPC may cross a [DaisyArea] of deep water.
@export var can_swim := false:
	set(value):
		can_swim = value
		_note_setting_change(&"can_swim")
## Height in metres of the highest ledge that the NPC drops from, on a [DaisyNavRegion]. With 0 it
## never drops.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m") var max_drop := 2.5:
	set(value):
		if _Checks.accepts(self, &"max_drop", value):
			max_drop = value
			_note_setting_change(&"max_drop")
## Width in metres of the widest gap that the NPC jumps, on a [DaisyNavRegion]. With 0 it never
## jumps.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m") var max_jump := 0.0:
	set(value):
		if _Checks.accepts(self, &"max_jump", value):
			max_jump = value
			_note_setting_change(&"max_jump")
## Seconds that the NPC waits for [method NPCEntity.finish_link] before the link counts as refused.
@export_range(1.0, 60.0, 0.5, "or_greater", "suffix:s") var link_timeout := 10.0:
	set(value):
		if _Checks.accepts_positive(self, &"link_timeout", value):
			link_timeout = value
			_note_setting_change(&"link_timeout")

@export_group("Arrival")
## The NPC has arrived when its feet are within this many metres of the goal, measured across the
## ground.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:m") var arrival_distance := 0.5:
	set(value):
		if _Checks.accepts_positive(self, &"arrival_distance", value):
			arrival_distance = value
			_note_setting_change(&"arrival_distance")
## Metres that the goal may be above or below the NPC's feet when it arrives. Keep this under the
## height of a storey.
@export_range(0.5, 5.0, 0.05, "or_greater", "suffix:m") var arrival_height := 1.5:
	set(value):
		if _Checks.accepts_positive(self, &"arrival_height", value):
			arrival_height = value
			_note_setting_change(&"arrival_height")
## Metres within which a follower stays of its leader, unless its order has an offset.
@export_range(0.5, 20.0, 0.1, "or_greater", "suffix:m") var follow_distance := 2.0:
	set(value):
		if _Checks.accepts_positive(self, &"follow_distance", value):
			follow_distance = value
			_note_setting_change(&"follow_distance")
## Metres within which the NPC must be of a thing to interact with it.
@export_range(0.5, 5.0, 0.05, "or_greater", "suffix:m") var interact_reach := 1.5:
	set(value):
		if _Checks.accepts_positive(self, &"interact_reach", value):
			interact_reach = value
			_note_setting_change(&"interact_reach")
## The NPC counts as facing a place when it is turned no more than this many degrees from it.
@export_range(1.0, 45.0, 0.5, "or_greater", "suffix:°") var facing_tolerance := 5.0:
	set(value):
		if _Checks.accepts_positive(self, &"facing_tolerance", value):
			facing_tolerance = value
			_note_setting_change(&"facing_tolerance")

@export_group("Getting Stuck")
## Metres that the NPC must advance along its route in each [member stuck_time], or it counts as
## making no progress.
@export_range(0.05, 2.0, 0.05, "or_greater", "suffix:m") var stuck_distance := 0.25:
	set(value):
		if _Checks.accepts_positive(self, &"stuck_distance", value):
			stuck_distance = value
			_note_setting_change(&"stuck_distance")
## Seconds without progress after which the NPC looks for a new route. After as long again, its
## order ends as blocked.
@export_range(0.5, 10.0, 0.1, "or_greater", "suffix:s") var stuck_time := 2.0:
	set(value):
		if _Checks.accepts_positive(self, &"stuck_time", value):
			stuck_time = value
			_note_setting_change(&"stuck_time")
## Seconds that the NPC queues behind other NPCs before the wait counts as no progress.
@export_range(1.0, 120.0, 0.5, "or_greater", "suffix:s") var crowd_patience := 30.0:
	set(value):
		if _Checks.accepts_positive(self, &"crowd_patience", value):
			crowd_patience = value
			_note_setting_change(&"crowd_patience")

@export_group("Sight")
## How far the NPC sees in full light, in metres. With 0 it is blind.
@export_range(0.0, 100.0, 0.5, "or_greater", "suffix:m") var sight_range := 30.0:
	set(value):
		if _Checks.accepts(self, &"sight_range", value):
			sight_range = value
			_note_setting_change(&"sight_range")
## Full width of the vision cone in degrees, measured across the ground.
@export_range(1.0, 360.0, 1.0, "suffix:°") var sight_angle := 110.0:
	set(value):
		if _Checks.accepts(self, &"sight_angle", value, 0.0, 360.0):
			sight_angle = value
			_note_setting_change(&"sight_angle")
## Full height of the vision cone in degrees. With 180 the NPC sees straight up and down.
@export_range(1.0, 180.0, 1.0, "suffix:°") var vertical_angle := 120.0:
	set(value):
		if _Checks.accepts(self, &"vertical_angle", value, 0.0, 180.0):
			vertical_angle = value
			_note_setting_change(&"vertical_angle")
## Full width in degrees of the middle of the vision cone, where sight is at full strength.
@export_range(0.0, 360.0, 1.0, "suffix:°") var focus_angle := 60.0:
	set(value):
		if _Checks.accepts(self, &"focus_angle", value, 0.0, 360.0):
			focus_angle = value
			_note_setting_change(&"focus_angle")
## Strength of sight at the edge of the vision cone, as a share of full strength.
@export_range(0.0, 1.0, 0.01) var peripheral_strength := 0.3:
	set(value):
		if _Checks.accepts(self, &"peripheral_strength", value, 0.0, 1.0):
			peripheral_strength = value
			_note_setting_change(&"peripheral_strength")
## Multiplies the range of sight for a subject that the NPC already sees, so that sight is kept
## farther off than it is gained.
@export_range(1.0, 2.0, 0.05, "or_greater", "suffix:×") var keep_range_factor := 1.2:
	set(value):
		if _Checks.accepts(self, &"keep_range_factor", value, 1.0):
			keep_range_factor = value
			_note_setting_change(&"keep_range_factor")
## Degrees that the NPC can turn its head to either side of its body. The vision cone turns with the
## head. With 0 it always looks the way that its body faces.
@export_range(0.0, 180.0, 1.0, "suffix:°") var max_look_angle := 70.0:
	set(value):
		if _Checks.accepts(self, &"max_look_angle", value, 0.0, 180.0):
			max_look_angle = value
			_note_setting_change(&"max_look_angle")
## How fast the NPC turns its head, in degrees per second.
@export_range(10.0, 720.0, 1.0, "or_greater", "suffix:°/s") var head_turn_speed := 180.0:
	set(value):
		if _Checks.accepts_positive(self, &"head_turn_speed", value):
			head_turn_speed = value
			_note_setting_change(&"head_turn_speed")
## How far the NPC sees without any light, in metres.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m") var dark_range := 2.0:
	set(value):
		if _Checks.accepts(self, &"dark_range", value):
			dark_range = value
			_note_setting_change(&"dark_range")
## The share of darkness that the NPC's sight ignores. With 1 it sees as if in full light.
@export_range(0.0, 1.0, 0.01) var night_vision := 0.0:
	set(value):
		if _Checks.accepts(self, &"night_vision", value, 0.0, 1.0):
			night_vision = value
			_note_setting_change(&"night_vision")

@export_group("Detection Meter")
## Seconds that a still subject in plain view takes to fill the detection meter from right before
## the NPC's eyes.
@export_range(0.05, 5.0, 0.05, "or_greater", "suffix:s") var fill_time_near := 0.3:
	set(value):
		if _Checks.accepts(self, &"fill_time_near", value, 0.01):
			fill_time_near = value
			_note_setting_change(&"fill_time_near")
## Seconds that a still subject in plain view takes to fill the detection meter from the end of the
## NPC's sight range.
@export_range(0.05, 20.0, 0.05, "or_greater", "suffix:s") var fill_time_far := 3.0:
	set(value):
		if _Checks.accepts(self, &"fill_time_far", value, 0.01):
			fill_time_far = value
			_note_setting_change(&"fill_time_far")
## The share by which the detection meter fills faster for each m/s of the subject's speed, up to 6
## m/s.
@export_range(0.0, 1.0, 0.01, "or_greater") var motion_gain := 0.15:
	set(value):
		if _Checks.accepts(self, &"motion_gain", value):
			motion_gain = value
			_note_setting_change(&"motion_gain")
## Level of the detection meter, from 0 to 1, at which the NPC notices a subject with low
## confidence. A full meter makes it certain.
@export_range(0.05, 1.0, 0.01) var notice_threshold := 0.5:
	set(value):
		if _Checks.accepts(self, &"notice_threshold", value, 0.01, 1.0):
			notice_threshold = value
			_note_setting_change(&"notice_threshold")
## Seconds that a full detection meter takes to empty while the subject is unseen.
@export_range(0.1, 30.0, 0.1, "or_greater", "suffix:s") var drain_time := 4.0:
	set(value):
		if _Checks.accepts(self, &"drain_time", value, 0.01):
			drain_time = value
			_note_setting_change(&"drain_time")
## Seconds for which a subject can be unseen before the NPC has lost sight of it.
@export_range(0.0, 5.0, 0.05, "or_greater", "suffix:s") var lose_sight_time := 0.5:
	set(value):
		if _Checks.accepts(self, &"lose_sight_time", value):
			lose_sight_time = value
			_note_setting_change(&"lose_sight_time")

@export_group("Hearing")
## Multiplies the radius within which the NPC hears each sound. With 0 it is deaf.
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:×") var hearing := 1.0:
	set(value):
		if _Checks.accepts(self, &"hearing", value):
			hearing = value
			_note_setting_change(&"hearing")
## The loudness that a sound must exceed to be heard. A sound's loudness is 1 at its source and 0 at
## its radius.
@export_range(0.0, 1.0, 0.01) var hearing_threshold := 0.02:
	set(value):
		if _Checks.accepts(self, &"hearing_threshold", value, 0.0, 1.0):
			hearing_threshold = value
			_note_setting_change(&"hearing_threshold")
## How far off the NPC's guess of where a sound came from can be, as a share of the distance to the
## sound.
@export_range(0.0, 1.0, 0.01) var hearing_error := 0.1:
	set(value):
		if _Checks.accepts(self, &"hearing_error", value, 0.0, 1.0):
			hearing_error = value
			_note_setting_change(&"hearing_error")

@export_group("Finding Bodies")
## Metres within which the NPC can find a lit dead or unconscious body in its vision cone.
@export_range(0.0, 30.0, 0.1, "or_greater", "suffix:m") var body_range := 8.0:
	set(value):
		if _Checks.accepts(self, &"body_range", value):
			body_range = value
			_note_setting_change(&"body_range")
## Seconds for which a lit dead or unconscious body must be in view before the NPC finds it.
@export_range(0.1, 10.0, 0.05, "or_greater", "suffix:s") var body_time := 1.5:
	set(value):
		if _Checks.accepts(self, &"body_time", value, 0.01):
			body_time = value
			_note_setting_change(&"body_time")
## The least light level, from 0 to 1, at which a dead or unconscious body counts as lit.
@export_range(0.0, 1.0, 0.01) var body_light := 0.3:
	set(value):
		if _Checks.accepts(self, &"body_light", value, 0.0, 1.0):
			body_light = value
			_note_setting_change(&"body_light")
## Metres within which the NPC finds a dead or unconscious body in any light and in any direction.
@export_range(0.0, 5.0, 0.1, "or_greater", "suffix:m") var body_close_range := 1.5:
	set(value):
		if _Checks.accepts(self, &"body_close_range", value):
			body_close_range = value
			_note_setting_change(&"body_close_range")
## Seconds for which the NPC must stay within [member body_close_range] of a body to find it.
@export_range(0.1, 10.0, 0.05, "or_greater", "suffix:s") var body_close_time := 2.0:
	set(value):
		if _Checks.accepts(self, &"body_close_time", value, 0.01):
			body_close_time = value
			_note_setting_change(&"body_close_time")

@export_group("Memory and Awareness")
## Seconds in which the NPC's confidence in what it last perceived runs out. Then it forgets that
## knowledge entry ([DaisyKnowledge]).
@export_range(1.0, 300.0, 0.5, "or_greater", "suffix:s") var memory_time := 30.0:
	set(value):
		if _Checks.accepts(self, &"memory_time", value, 0.01):
			memory_time = value
			_note_setting_change(&"memory_time")
## Number of hostile NPCs that the NPC keeps track of in a large battle: the nearest in view, and as
## many that its squad has reported. Targets ([DaisyTarget]) are always tracked. With 0 there is no
## limit, and a battle costs the square of its size.
@export_range(0, 50, 1, "or_greater") var attention := 6:
	set(value):
		if _Checks.accepts(self, &"attention", value):
			attention = value
			_note_setting_change(&"attention")
## When it is hurt, the NPC guesses that the attacker is in the right direction, but no more than
## this many metres away.
@export_range(0.0, 50.0, 0.5, "or_greater", "suffix:m") var damage_guess_distance := 10.0:
	set(value):
		if _Checks.accepts(self, &"damage_guess_distance", value):
			damage_guess_distance = value
			_note_setting_change(&"damage_guess_distance")
## Seconds for which the NPC stays suspicious without a new cause.
@export_range(0.5, 120.0, 0.5, "or_greater", "suffix:s") var suspicious_time := 8.0:
	set(value):
		if _Checks.accepts(self, &"suspicious_time", value, 0.01):
			suspicious_time = value
			_note_setting_change(&"suspicious_time")
## Seconds for which the NPC stays alert without a new cause.
@export_range(0.5, 120.0, 0.5, "or_greater", "suffix:s") var alert_time := 20.0:
	set(value):
		if _Checks.accepts(self, &"alert_time", value, 0.01):
			alert_time = value
			_note_setting_change(&"alert_time")
## Seconds until the NPC's awareness falls from combat to alert. They begin again when it is certain
## of a hostile, is attacked, or notices something alarming such as a gunshot.
@export_range(0.5, 120.0, 0.5, "or_greater", "suffix:s") var combat_time := 10.0:
	set(value):
		if _Checks.accepts(self, &"combat_time", value, 0.01):
			combat_time = value
			_note_setting_change(&"combat_time")
## How dangerous the NPC looks to others, as a multiple of light infantry.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:×") var threat := 1.0:
	set(value):
		if _Checks.accepts(self, &"threat", value):
			threat = value
			_note_setting_change(&"threat")

@export_group("Reporting")
## How the NPC's [DaisyCommander] and squad learn what it has noticed.
@export var report_mode := ReportMode.AUTOMATIC:
	set(value):
		if _Checks.accepts(self, &"report_mode", value, 0.0, 2.0):
			report_mode = value
			_note_setting_change(&"report_mode")
## Seconds from noticing something to reporting or shouting. An NPC that is silenced sooner has told
## nobody.
@export_range(0.0, 10.0, 0.05, "or_greater", "suffix:s") var report_delay := 1.0:
	set(value):
		if _Checks.accepts(self, &"report_delay", value):
			report_delay = value
			_note_setting_change(&"report_delay")
## Radius in metres within which the NPC's shout is heard.
@export_range(0.0, 100.0, 0.5, "or_greater", "suffix:m") var shout_radius := 25.0:
	set(value):
		if _Checks.accepts(self, &"shout_radius", value):
			shout_radius = value
			_note_setting_change(&"shout_radius")
## Minimum time between two of the NPC's shouts, in seconds.
@export_range(0.5, 30.0, 0.1, "or_greater", "suffix:s") var shout_interval := 3.0:
	set(value):
		if _Checks.accepts(self, &"shout_interval", value, 0.1):
			shout_interval = value
			_note_setting_change(&"shout_interval")
#endregion

@export_group("The Game's Own Senses")
## How keen the NPC is for each [DaisySense], by the sense's name. 1 is usual, 2 doubles the range,
## and with 0 the NPC lacks the sense. A sense that is not listed has its
## [member DaisySense.default_keenness].
@export var keenness: Dictionary[StringName, float] = {}:
	set = _set_keenness

var _keenness: Dictionary[StringName, float] = {}  # as it was last checked
var _source: DaisyProfile  # the original, if this is one NPC's copy
@warning_ignore("unused_private_class_variable")
var _holder := 0  # in the editor, the instance id of the NPC that had it first


## Returns a copy for one NPC. Changes to the original reach the copy, never the other way round.
func _personal_copy() -> DaisyProfile:
	var copy: DaisyProfile = duplicate()
	copy._source = _source if _source else self
	copy._source._tuned.connect(copy._follow)
	return copy


func _set_keenness(value: Dictionary[StringName, float]) -> void:
	for sense in value:
		if not (value[sense] >= 0.0 and value[sense] <= 1000.0):
			var rule := "a profile's keenness for %s must be from 0 to 1000" % sense
			push_error("Daisy: %s, not %s." % [rule, value[sense]])
			keenness = _keenness.duplicate()
			return
	keenness = value.duplicate()
	_keenness = value.duplicate()
	_note_setting_change(&"keenness")


func _follow(setting: StringName, value: Variant) -> void:
	set(setting, value)


func _note_setting_change(setting: StringName) -> void:
	_tuned.emit(setting, get(setting))
	emit_changed()
