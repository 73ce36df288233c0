@tool
extends "gizmo.gd"
## Draws an NPC's vision cone. While the NPC is selected, also draws the cone's focus, its range in
## the dark, and the ranges at which it hears a default target walk and run.

const Editing := preload("../npc_editing.gd")

const LIFT := Vector3(0.0, 0.1, 0.0)
const STEPS: Array[StringName] = [&"walk_noise", &"run_noise"]


func _init() -> void:
	super()
	create_material("sight", Color(1.0, 0.85, 0.3), false, true)
	create_material("sharp", Color(1.0, 0.85, 0.3, 0.45), false, true)
	create_material("hearing", Color(0.3, 0.85, 1.0), false, true)


func _get_gizmo_name() -> String:
	return "Daisy Senses"


func _has_gizmo(node: Node3D) -> bool:
	return node is NPCEntity


func _outline(gizmo: EditorNode3DGizmo, node: Node3D) -> void:
	var profile := profile_of(node)
	var sight := _sector(node, profile.sight_range, profile.sight_angle)
	gizmo.add_lines(sight, get_material("sight", gizmo))
	if node not in EditorInterface.get_selection().get_selected_nodes():
		return
	var sharp := _sector(node, profile.sight_range, minf(profile.focus_angle, profile.sight_angle))
	sharp += _sector(node, minf(profile.dark_range, profile.sight_range), profile.sight_angle)
	gizmo.add_lines(sharp, get_material("sharp", gizmo))
	for step in STEPS:
		var ring := _unscaled(node) * arc(LIFT, earshot(profile, step) * profile.hearing)
		gizmo.add_lines(ring, get_material("hearing", gizmo))


func _handles(node: Node3D) -> Array[Handle]:
	if node not in EditorInterface.get_selection().get_selected_nodes():
		return []
	var profile := own_profile(node)
	var space := _unscaled(node)
	var metres := space.affine_inverse()
	var edge := heading(-profile.sight_angle / 2.0) * maxf(profile.sight_range, 2.0) / 2.0
	var usual := maxf(earshot(profile, &"run_noise"), 0.1)
	var found: Array[Handle] = [
		Handle.new("Sight Range", Vector3.FORWARD * profile.sight_range, profile, &"sight_range"),
		Handle.new("Sight Angle", edge, profile, &"sight_angle"),
		Handle.new("Hearing", Vector3.BACK * usual * profile.hearing, profile, &"hearing")
	]
	found[0].read = func(at: Vector3) -> float: return reach_of(metres * at, 0.0)
	found[1].read = func(at: Vector3) -> float: return _angle_of(metres * at)
	found[2].read = func(at: Vector3) -> float: return snappedf(reach_of(metres * at) / usual, 0.05)
	for handle in found:
		handle.place = space * (handle.place + LIFT)
	return found


func _angle_of(point: Vector3) -> float:
	return maxf(roundf(2.0 * absf(rad_to_deg(atan2(point.x, -point.z)))), 1.0)


## Returns the NPC's profile for a handle to change, which is never a preset.
static func own_profile(node: Node) -> DaisyProfile:
	var profile := profile_of(node)
	if node.profile == null or Editing.own_profile(profile) != profile:  # a subclass without @tool
		node.profile = profile.duplicate()
	return node.profile


## Returns the NPC's profile without copying a preset, which reading the property would do.
static func profile_of(node: Node) -> DaisyProfile:
	var profile: DaisyProfile = (
		node._record.profile if node.get_script().is_tool() else node.profile
	)
	return profile if profile else NPCEntity._DEFAULT_PROFILE


## Returns the metres at which an NPC with a hearing of 1 hears that kind of footstep.
static func earshot(profile: DaisyProfile, step: StringName) -> float:
	var target: Script = DaisyTarget
	return target.get_property_default_value(step) * (1.0 - profile.hearing_threshold)


## Returns the transform from horizontal metres to the node's space. The gizmo ignores the node's
## scale and tilt.
func _unscaled(node: Node3D) -> Transform3D:
	var back := node.global_basis.z
	return Transform3D(node.global_basis.inverse() * Basis(Vector3.UP, atan2(back.x, back.z)))


func _sector(node: Node3D, radius: float, degrees: float) -> PackedVector3Array:
	var lines := arc(LIFT, radius, -degrees / 2.0, degrees / 2.0)
	if degrees < 360.0:
		lines.append_array([LIFT, lines[0], LIFT, lines[-1]])
	return _unscaled(node) * lines
