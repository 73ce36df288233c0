extends RefCounted
## The clips of the demos' character: the guard's, and more. Each grip has a library of its own,
## with the same names in it. Poses are written as in clips.gd.

const Clips := preload("clips.gd")
const Rig := preload("rig.gd")

const GRIPS: Array[String] = ["hand", "gun", "bow"]
const CARRYING := {
	"arm_r": Vector3(12, 42, 0),
	"forearm_r": Vector3(62, 0, 0),
	"arm_l": Vector3(28, -12, 0),
	"forearm_l": Vector3(40, 0, 0),
}
const DRAWN := {
	"spine": Vector3(0, -60, 0),
	"head": Vector3(0, 55, 0),
	"arm_l": Vector3(90, 55, 0),
	"forearm_l": Vector3.ZERO,
	"arm_r": Vector3(90, -35, 0),
	"forearm_r": Vector3(0, 0, -140),
}


static func make_library(grip: String) -> AnimationLibrary:
	var library := Clips.make_library()
	library.remove_animation(&"walk_root")
	library.remove_animation(&"run_root")
	var clips := _pastimes()
	clips[&"jog"] = Clips.make_gait(0.7, 0.4, 0.2, 0.1, 8.0)
	clips[&"melee"] = library.get_animation(&"attack")
	clips[&"throw"] = _throw()
	if grip == "gun":
		clips.merge(_gun_clips(), true)
	elif grip == "bow":
		clips[&"attack"] = _loose()
	for title in clips:
		library.add_animation(title, clips[title])
	return library


static func _gun_clips() -> Dictionary[StringName, Animation]:
	var aiming := Clips.READY.merged(_aim(6.0), true)
	var crouched := Clips.gait_pose(0.0, 0.0, 0.0, 0.42, 28.0).merged(_aim(24.0), true)
	var reeling := {"spine": Vector3(14, -20, 0), "head": Vector3(15, 20, 0)}
	return {
		&"idle": Clips.make_loop(CARRYING, CARRYING.merged({"head": Vector3(3, 12, 0)}), 3.0),
		&"alert": Clips.make_loop(aiming, aiming.merged(_aim(8.0), true), 2.0),
		&"crouch_idle": Clips.make_loop(crouched, crouched.merged(_aim(27.0), true), 3.0),
		&"walk": Clips.make_gait(0.8, 0.32, 0.1, 0.06, 3.0, CARRYING),
		&"jog": Clips.make_gait(0.7, 0.4, 0.2, 0.1, 8.0, _aim(8.0)),
		&"run": Clips.make_gait(0.6, 0.48, 0.34, 0.13, 14.0, _aim(14.0)),
		&"crouch_walk": Clips.make_gait(1.0, 0.28, 0.08, 0.42, 28.0, _aim(24.0)),
		&"attack": Clips.make_clip({0.0: aiming, 0.3: aiming}),
		&"hit": Clips.make_clip({0.0: aiming, 0.08: aiming.merged(reeling, true), 0.25: aiming}),
	}


## The upper body with a gun that points ahead, while the spine leans by [param lean] degrees.
static func _aim(lean: float) -> Dictionary:
	return {
		"spine": Vector3(-lean, -30, 0),
		"head": Vector3(lean * 0.7, 28, 0),
		"arm_r": Vector3(25 + lean, 30, 0),
		"forearm_r": Vector3(65, 0, 0),
		"arm_l": Vector3(58 + lean, -25, 0),
		"forearm_l": Vector3(15, 0, 0),
	}


static func _loose() -> Animation:
	var drawn := Clips.READY.merged(DRAWN, true)
	var loosed := drawn.merged(
		{"arm_r": Vector3(85, -70, 0), "forearm_r": Vector3(0, 0, -90)}, true
	)
	return Clips.make_clip({0.0: Clips.READY, 0.18: drawn, 0.3: drawn, 0.38: loosed, 0.7: loosed})


static func _throw() -> Animation:
	var back := {"spine": Vector3(10, 35, 0), "arm_l": Vector3(175, 0, -25)}
	var out := {
		"spine": Vector3(-20, -25, 0), "arm_l": Vector3(85, 0, 0), "forearm_l": Vector3.ZERO
	}
	var wound := Clips.READY.merged(back, true)
	return Clips.make_clip(
		{
			0.0: Clips.READY,
			0.4: wound,
			0.68: wound,
			0.82: Clips.READY.merged(out, true),
			1.1: Clips.READY
		}
	)


static func _pastimes() -> Dictionary[StringName, Animation]:
	var raised := Clips.READY.merged(_both_arms(115, 40, 6), true)
	var struck := Clips.READY.merged(_both_arms(45, 5, -32), true)
	var lying := {"shift": Vector3(0, 0.15 - Rig.HIP_HEIGHT, 0), "hips": Vector3(90, 0, 0)}
	var seated := Clips.STANDING.merged(_both_arms(20, 45, -4), true)
	seated["shift"] = Vector3(0, -Rig.THIGH, 0)
	for side: String in ["_r", "_l"]:
		seated["thigh" + side] = Vector3(88, 0, 0)
		seated["shin" + side] = Vector3(-88, 0, 0)
	var holding := Clips.STANDING.merged(_both_arms(15, 70, -3), true)
	var biting := holding.merged(
		{"arm_l": Vector3(50, -35, 0), "forearm_l": Vector3(115, 0, 0)}, true
	)
	var gesture := {
		"arm_l": Vector3(25, 20, -10), "forearm_l": Vector3(80, 0, 0), "head": Vector3(-6, 10, 0)
	}
	return {
		&"work": Clips.make_clip({0.0: struck, 0.6: raised, 0.8: struck, 1.1: struck}, true),
		&"sleep": Clips.make_loop(lying, lying.merged({"spine": Vector3(-3, 0, 0)}), 4.0),
		&"sit": Clips.make_loop(seated, seated.merged({"head": Vector3(0, 20, 0)}), 4.0),
		&"eat": Clips.make_loop(holding, biting, 1.6),
		&"talk": Clips.make_loop(Clips.STANDING, Clips.STANDING.merged(gesture, true), 1.4),
	}


## Both hands together in front. All angles are in degrees.
static func _both_arms(shoulder: float, elbow: float, spine: float) -> Dictionary:
	return {
		"spine": Vector3(spine, 0, 0),
		"arm_r": Vector3(shoulder, 0, -18),
		"arm_l": Vector3(shoulder, 0, 18),
		"forearm_r": Vector3(elbow, 0, 0),
		"forearm_l": Vector3(elbow, 0, 0),
	}
