extends RefCounted
## The guard's clips.
##
## A pose gives Euler angles in degrees for each bone that is turned, and under "shift" how far the
## hips have moved. A positive angle about X swings a limb forward, and leans the spine back.

const Rig := preload("rig.gd")

const STEPS := 16  # poses in a cycle of a gait
const WALK_SPEED := 1.6  # metres per second
const RUN_SPEED := 4.5
const STRIKE_TIME := 0.4  # seconds into the attack
const STANDING := {
	"arm_r": Vector3(0, 0, 6),
	"arm_l": Vector3(0, 0, -6),
	"forearm_r": Vector3(12, 0, 0),
	"forearm_l": Vector3(12, 0, 0),
}
const READY := {
	"shift": Vector3(0, -0.05, 0),
	"spine": Vector3(-8, -10, 0),
	"head": Vector3(6, 10, 0),
	"arm_r": Vector3(15, 0, 12),
	"forearm_r": Vector3(40, 0, 0),
	"arm_l": Vector3(20, 0, -14),
	"forearm_l": Vector3(70, 0, 0),
	"thigh_l": Vector3(30, 0, -4),
	"shin_l": Vector3(-28, 0, 0),
	"thigh_r": Vector3(0, 0, 5),
	"shin_r": Vector3(-28, 0, 0),
	"foot_r": Vector3(26, 0, 0),
}


static func make_library() -> AnimationLibrary:
	var breathing := {"spine": Vector3(-2, 0, 0), "head": Vector3(3, 0, 0)}
	var crouched := gait_pose(0.0, 0.0, 0.0, 0.42, 28.0)
	var glance := {"head": Vector3(6, -25, 0)}
	var clips: Dictionary[StringName, Animation] = {
		&"RESET": make_clip({0.0: {}}),
		&"idle": make_loop(STANDING, STANDING.merged(breathing), 3.0),
		&"alert": make_loop(READY, READY.merged(glance, true), 2.0),
		&"crouch_idle": make_loop(crouched, crouched.merged(glance, true), 3.0),
		&"walk": make_gait(0.8, 0.32, 0.1, 0.06, 3.0),
		&"run": make_gait(0.6, 0.48, 0.34, 0.13, 14.0),
		&"crouch_walk": make_gait(1.0, 0.28, 0.08, 0.42, 28.0),
		&"attack": _attack(),
		&"hit": _hit(),
		&"die": _die(),
		&"wave": _wave(),
	}
	clips[&"walk_root"] = _with_root_motion(clips[&"walk"], WALK_SPEED)
	clips[&"run_root"] = _with_root_motion(clips[&"run"], RUN_SPEED)
	var library := AnimationLibrary.new()
	for name in clips:
		library.add_animation(name, clips[name])
	return library


## Makes a clip from poses by time. Each clip keys every bone, so that clips blend cleanly.
static func make_clip(poses: Dictionary[float, Dictionary], loops := false) -> Animation:
	var clip := Animation.new()
	clip.length = maxf(poses.keys().max(), 0.001)
	clip.loop_mode = Animation.LOOP_LINEAR if loops else Animation.LOOP_NONE
	var hips := _add_track(clip, Animation.TYPE_POSITION_3D, "hips")
	for time in poses:
		var shift: Vector3 = poses[time].get("shift", Vector3.ZERO)
		clip.position_track_insert_key(hips, time, Vector3.UP * Rig.HIP_HEIGHT + shift)
	var skeleton := Rig.make_skeleton()
	for index in range(1, skeleton.get_bone_count()):
		var bone := skeleton.get_bone_name(index)
		var track := _add_track(clip, Animation.TYPE_ROTATION_3D, bone)
		for time in poses:
			var degrees: Vector3 = poses[time].get(bone, Vector3.ZERO)
			clip.rotation_track_insert_key(track, time, Quaternion.from_euler(degrees * PI / 180))
	skeleton.free()
	return clip


static func _add_track(clip: Animation, type: Animation.TrackType, bone: String) -> int:
	var track := clip.add_track(type)
	clip.track_set_path(track, "Skeleton3D:" + bone)
	return track


static func make_loop(first: Dictionary, second: Dictionary, seconds: float) -> Animation:
	return make_clip({0.0: first, seconds / 2: second, seconds: first}, true)


## [param upper] is a pose that replaces the swing of the bones that it names.
static func make_gait(
	seconds: float, reach: float, lift: float, sink: float, lean: float, upper := {}
) -> Animation:
	var poses: Dictionary[float, Dictionary] = {}
	for step in STEPS + 1:
		var pose := gait_pose(TAU * step / STEPS, reach, lift, sink, lean)
		poses[seconds * step / STEPS] = pose.merged(upper, true)
	return make_clip(poses, true)


## Each foot goes [param reach] metres ahead and behind, and rises by [param lift]. The hips are up
## to [param sink] metres low, and the spine leans forward by [param lean] degrees.
static func gait_pose(
	phase: float, reach: float, lift: float, sink: float, lean: float
) -> Dictionary:
	var drop := sink - 0.04 * absf(cos(phase)) * signf(reach)
	var pose := {
		"shift": Vector3(0, -drop, 0),
		"spine": Vector3(-lean, -20 * reach * sin(phase), 0),
		"head": Vector3(lean * 0.7, 20 * reach * sin(phase), 0),
	}
	for side: String in ["_r", "_l"]:
		var sign := 1.0 if side == "_r" else -1.0
		var ahead := reach * sin(phase) * sign
		var below := Rig.THIGH + Rig.SHIN - drop - lift * maxf(cos(phase) * sign, 0.0)
		var bend := rad_to_deg(acos(minf(Vector2(ahead, below).length() / (2 * Rig.THIGH), 1.0)))
		var swing := rad_to_deg(atan2(ahead, below))
		pose["thigh" + side] = Vector3(swing + bend, 0, 0)
		pose["shin" + side] = Vector3(-2 * bend, 0, 0)
		pose["foot" + side] = Vector3(minf(bend - swing, 45.0), 0, 0)
		pose["arm" + side] = Vector3(-ahead * 80, 0, 7 * sign)
		pose["forearm" + side] = Vector3(minf(10 + lean * 4, 60.0), 0, 0)
	return pose


static func _with_root_motion(in_place: Animation, speed: float) -> Animation:
	var clip: Animation = in_place.duplicate()
	var track := _add_track(clip, Animation.TYPE_POSITION_3D, "root")
	clip.position_track_insert_key(track, 0.0, Vector3.ZERO)
	clip.position_track_insert_key(track, clip.length, Vector3.FORWARD * speed * clip.length)
	return clip


static func _attack() -> Animation:
	var raised := {
		"spine": Vector3(6, -35, 0),
		"head": Vector3(0, 35, 0),
		"arm_r": Vector3(135, 0, 15),
		"forearm_r": Vector3(45, 0, 0),
	}
	var struck := {
		"shift": Vector3(0, -0.07, -0.1),
		"spine": Vector3(-22, 25, 0),
		"head": Vector3(15, -25, 0),
		"arm_r": Vector3(40, 0, -5),
		"forearm_r": Vector3(0, 0, 0),
		"arm_l": Vector3(-25, 0, -20),
	}
	var down := READY.merged(struck, true)
	var clip := make_clip(
		{0.0: READY, 0.28: READY.merged(raised, true), STRIKE_TIME: down, 0.5: down, 0.8: READY}
	)
	clip.add_marker(&"strike", STRIKE_TIME)
	return clip


static func _hit() -> Animation:
	var reeling := {
		"shift": Vector3(0, -0.05, 0.08),
		"spine": Vector3(22, 10, 0),
		"head": Vector3(18, 0, 0),
		"arm_r": Vector3(20, 0, 35),
		"arm_l": Vector3(25, 0, -40),
	}
	return make_clip({0.0: READY, 0.1: READY.merged(reeling, true), 0.4: READY})


static func _die() -> Animation:
	var sagging := gait_pose(0.0, 0.0, 0.0, 0.3, -15.0)
	sagging["hips"] = Vector3(15, 0, 0)
	var lying := {
		"shift": Vector3(0, 0.15 - Rig.HIP_HEIGHT, 0.35),
		"hips": Vector3(88, 0, 0),
		"head": Vector3(0, 40, 0),
		"arm_r": Vector3(-8, -75, 0),
		"arm_l": Vector3(-8, 0, -55),
		"forearm_r": Vector3(25, 0, 0),
		"thigh_r": Vector3(0, 0, 10),
		"thigh_l": Vector3(18, 0, -8),
		"shin_l": Vector3(-36, 0, 0),
	}
	return make_clip({0.0: READY, 0.35: sagging, 0.8: lying, 1.0: lying})


static func _wave() -> Animation:
	var poses: Dictionary[float, Dictionary] = {0.0: STANDING}
	for step in 4:
		var hand := {"arm_l": Vector3(0, 0, -125), "forearm_l": Vector3(0, 0, -15 - step % 2 * 50)}
		poses[0.3 + step * 0.2] = STANDING.merged(hand, true)
	poses[1.2] = STANDING
	return make_clip(poses)
