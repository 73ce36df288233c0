@tool
extends RefCounted
## An animator's settings, resolved against what its mixer offers, and what is wrong with them.

const Catalogue := preload("catalogue.gd")
const Playable := preload("playable.gd")

## The settings that name an animation, each with the names that fit it when it is left empty.
const USUAL_NAMES: Dictionary[StringName, Array] = {
	&"idle": ["idle", "stand"],
	&"walk": ["walk", "walking", "move", "locomotion"],
	&"run": ["run", "running", "sprint"],
	&"crouch_idle": ["crouch_idle", "crouchidle", "crouch"],
	&"crouch_walk": ["crouch_walk", "crouchwalk", "sneak"],
	&"alert_idle": ["alert_idle", "alert"],
	&"attack": ["attack"],
	&"reload": ["reload"],
	&"hit": ["hit", "hurt", "flinch"],
	&"death": ["death", "die", "dead"],
	&"knocked_out": ["knocked_out", "knockout"],
}
## The settings whose values name animations.
const TABLES: Array[StringName] = [&"activities", &"weapon_attacks"]
## The settings that name a parameter of the tree, each with the types that it can set.
const PARAMETER_TYPES: Dictionary[StringName, Array] = {
	&"speed_parameter": [TYPE_FLOAT],
	&"direction_parameter": [TYPE_VECTOR2],
	&"moving_parameter": [TYPE_BOOL, TYPE_FLOAT],
	&"standing_parameter": [TYPE_BOOL, TYPE_FLOAT],
	&"crouch_parameter": [TYPE_BOOL, TYPE_FLOAT],
	&"awareness_parameter": [TYPE_BOOL, TYPE_FLOAT],
	&"dead_parameter": [TYPE_BOOL, TYPE_FLOAT],
	&"look_parameter": [TYPE_FLOAT],
}

var catalogue: Catalogue
## By setting. One that names nothing is left out.
var playables: Dictionary[StringName, Playable] = {}
## By setting, the full path of the parameter.
var parameters: Dictionary[StringName, StringName] = {}
## The full paths of the blend positions that get the direction in which a 2D character faces.
var facing_parameters: Array[StringName] = []
## The cause and the fix of each mistake.
var mistakes := PackedStringArray()

var _mixer: Node


func _init(animator: Node, mixer: Node) -> void:
	_mixer = mixer
	catalogue = Catalogue.new(mixer, animator.strike_frame)
	if animator._is_2d():
		catalogue.group_by_direction(animator._count_directions(), animator._find_sprite())
	for setting in USUAL_NAMES:
		var names: Array = USUAL_NAMES[setting] if animator.match_names else []
		var found := names.map(catalogue.find).filter(is_instance_valid)
		if animator.get(setting):
			found = [_require(setting, animator.get(setting))].filter(is_instance_valid)
		if found:
			playables[setting] = found[0]
	for setting in TABLES:
		for title: String in animator.get(setting).values():
			_require(setting, title)
	for setting in PARAMETER_TYPES:
		var title: String = animator.get(setting).trim_prefix(Catalogue.PARAMETERS)
		if title in list_choices(setting):
			parameters[setting] = Catalogue.PARAMETERS + title
		elif title:
			_report(setting, title, "parameter of the right type", list_choices(setting))
	if animator._is_2d():
		_find_facing_parameters(animator)
	else:
		_check_blend(animator)
	if not (playables or parameters or facing_parameters or animator.activities or mistakes):
		var naming := (
			" A direction goes last in a name, as in walk_up." if animator._is_2d() else ""
		)
		mistakes.append(
			"Nothing is animated. Choose the animations of Idle, Walk and the others." + naming
		)
	if mixer is AnimationTree and not mixer.active:
		mistakes.append("%s will not play. Switch on its Active." % mixer.name)
	if animator.root_motion and animator._is_2d():
		mistakes.append("Root Motion works only in 3D. Switch it off.")
	elif animator.root_motion and mixer.root_motion_track.is_empty():
		mistakes.append("Root Motion needs the Root Motion Track of %s. Set that." % mixer.name)


## Returns what a setting can name.
func list_choices(setting: StringName) -> PackedStringArray:
	if PARAMETER_TYPES.has(setting):
		return catalogue.list_parameters(Array(PARAMETER_TYPES[setting], TYPE_INT, &"", null))
	return catalogue.playables.keys()


## Returns the first of those settings' playables, or null if none names any.
func first_of(settings: Array[StringName]) -> Playable:
	for setting in settings:
		if playables.has(setting):
			return playables[setting]
	return null


## Returns the animation for an attack with [param weapon], or null.
func attack_with(animator: Node, weapon: DaisyWeapon) -> Playable:
	var own: String = animator.weapon_attacks.get(weapon.name, "")
	return catalogue.find(own) if own else playables.get(&"attack")


## A 1D blend space counts only for two directions, since it usually goes by speed.
func _find_facing_parameters(animator: Node) -> void:
	var types: Array[Variant.Type] = [TYPE_VECTOR2]
	if animator.directions == Catalogue.Directions.Count.TWO:
		types.append(TYPE_FLOAT)
	for title in catalogue.list_parameters(types) if animator._count_directions() != 1 else []:
		var path := StringName(Catalogue.PARAMETERS + title)
		if title.ends_with("blend_position") and path not in parameters.values():
			facing_parameters.append(path)


func _check_blend(animator: Node) -> void:
	var walk := first_of([&"walk"])
	if (
		walk == null
		or _mixer is not AnimationTree
		or animator.speed_parameter
		or animator.direction_parameter
	):
		return
	var blend: String = walk.timer.trim_prefix(Catalogue.PARAMETERS) + "blend_position"
	for setting: StringName in [&"speed_parameter", &"direction_parameter"]:
		if blend in list_choices(setting):
			mistakes.append(
				(
					"Walk is a blend space that nothing drives. Pick %s as %s."
					% [blend, setting.capitalize()]
				)
			)


func _require(setting: StringName, title: String) -> Playable:
	var found := catalogue.find(title)
	if found == null:
		_report(setting, title, "animation", list_choices(setting))
	return found


func _report(setting: StringName, title: String, what: String, known: PackedStringArray) -> void:
	var fix := "Choose one of: %s." % ", ".join(known) if known else "It has none."
	var parts := [setting.capitalize(), title, _mixer.name, what, fix]
	mistakes.append("%s names '%s', but %s has no such %s. %s" % parts)
