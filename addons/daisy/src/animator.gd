@tool
@icon("../icons/animator.svg")
class_name DaisyAnimator
extends Node
## Plays a character's animations from what its [NPCEntity] does, through an [AnimationTree], an
## [AnimationPlayer] or an [AnimatedSprite2D].
##
## Put it beside the [NPCEntity] or under it. Each animation is named by a clip of the player, or by
## a state, a OneShot node or an input of a Transition node in the tree.

const _Animators := preload("internal/animation/animators.gd")
const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _Mapping := preload("internal/animation/mapping.gd")
const _Owners := preload("internal/runtime/owners.gd")

## The NPC that is animated. If empty, the one above or beside this node is used.
@export_custom(PROPERTY_HINT_NODE_TYPE, "NPCEntity,NPCEntity2D") var npc: Node:
	set(value):
		npc = value
		_refresh()
## The [AnimationTree] or [AnimationPlayer] to drive. If empty, the character's first tree is used,
## or else its [AnimatedSprite2D], or else its first player.
@export var mixer: AnimationMixer:
	set(value):
		mixer = value
		_refresh()
		notify_property_list_changed()
## Whether an animation that is left empty here is found by its usual name, such as "Idle", "walk"
## or "death".
@export var match_names := true:
	set(value):
		match_names = value
		_refresh()
## Whether the root motion of the animations sets the speed at which the body moves. The mixer needs
## a [member AnimationMixer.root_motion_track].
@export var root_motion := false:
	set(value):
		root_motion = value
		_refresh()
## A node that is kept 5 m from the NPC's eyes, in the direction in which it looks. Make it the
## target of a [LookAtModifier3D] on the head bone.
@export_custom(PROPERTY_HINT_NODE_TYPE, "Node3D,Node2D") var look_target: Node

@export_group("Sprites")
## The sprite of a 2D character. An [AnimatedSprite2D] is played unless there is a [member mixer],
## and either kind is mirrored for a side that has no animation. If empty, the character's first is
## used.
@export_custom(PROPERTY_HINT_NODE_TYPE, "AnimatedSprite2D,Sprite2D") var sprite: Node2D:
	set(value):
		sprite = value
		_refresh()
		notify_property_list_changed()
## The number of directions in which a 2D character is drawn. Name its animations like
## [code]walk_left[/code] and [code]walk_up_right[/code]. In a tree, each 2D blend space gets the
## direction. Automatic uses all that are drawn, or one if the NPC turns its body.
@export_enum("Automatic:0", "One:1", "Two:2", "Four:4", "Eight:8") var directions := 0:
	set(value):
		if value in _Mapping.Catalogue.Directions.Count.values():
			directions = value
			_refresh()
		else:
			push_error(
				"Daisy: directions must be 1, 2, 4 or 8, or 0 for automatic, not %d." % value
			)
## The frame of an [AnimatedSprite2D]'s attack, from 0, on which a weapon with
## [member DaisyWeapon.strikes_on_cue] strikes. With -1 there is no such frame.
@export_range(-1, 32, 1, "or_greater") var strike_frame := -1:
	set(value):
		strike_frame = value
		_refresh()

@export_group("Standing and Moving")
## The animation of an NPC that stands.
@export var idle := "":
	set(value):
		idle = value
		_refresh()
## The animation of an NPC that walks. It may name a blend space that also covers standing and
## running.
@export var walk := "":
	set(value):
		walk = value
		_refresh()
## The animation of an NPC that moves faster than halfway from its walking to its running speed.
@export var run := "":
	set(value):
		run = value
		_refresh()
## The animation of an NPC that crouches in place.
@export var crouch_idle := "":
	set(value):
		crouch_idle = value
		_refresh()
## The animation of an NPC that moves while it crouches.
@export var crouch_walk := "":
	set(value):
		crouch_walk = value
		_refresh()
## The animation of an NPC that stands while it is suspicious, alert or in combat.
@export var alert_idle := "":
	set(value):
		alert_idle = value
		_refresh()
## The animation of an NPC that stands, by a part of its [member NPCEntity.activity], such as the
## name of a state. The innermost part that is listed counts.
@export var activities: Dictionary[String, String] = {}:
	set(value):
		activities = value
		_refresh()
## Metres per second at which the feet of the [member walk] animation do not slide. It is played
## faster or slower to match the NPC. With 0 it is played as it is.
@export_range(0.0, 10.0, 0.05, "or_greater", "suffix:m/s") var walk_clip_speed := 0.0:
	set(value):
		if _Checks.accepts(self, &"walk_clip_speed", value):
			walk_clip_speed = value
## Metres per second at which the feet of the [member run] animation do not slide. It is played
## faster or slower to match the NPC. With 0 it is played as it is.
@export_range(0.0, 10.0, 0.05, "or_greater", "suffix:m/s") var run_clip_speed := 0.0:
	set(value):
		if _Checks.accepts(self, &"run_clip_speed", value):
			run_clip_speed = value
## Metres per second at which the feet of the [member crouch_walk] animation do not slide. It is
## played faster or slower to match the NPC. With 0 it is played as it is.
@export_range(0.0, 10.0, 0.05, "or_greater", "suffix:m/s") var crouch_walk_clip_speed := 0.0:
	set(value):
		if _Checks.accepts(self, &"crouch_walk_clip_speed", value):
			crouch_walk_clip_speed = value
## Seconds over which an [AnimationPlayer] blends from one clip to the next. A tree has fades of its
## own.
@export_range(0.0, 1.0, 0.01, "suffix:s") var fade_time := 0.15:
	set(value):
		if _Checks.accepts(self, &"fade_time", value):
			fade_time = value

@export_group("Fighting")
## The animation that begins with the wind-up of each attack.
@export var attack := "":
	set(value):
		attack = value
		_refresh()
## Animations in place of [member attack], by the [member DaisyWeapon.name] of the weapon.
@export var weapon_attacks: Dictionary[StringName, String] = {}:
	set(value):
		weapon_attacks = value
		_refresh()
## Each marker in an attack's clip whose name begins with this is a cue, on which a weapon with
## [member DaisyWeapon.strikes_on_cue] strikes.
@export var strike_marker := "strike":
	set(value):
		strike_marker = value
		_refresh()
## The animation that plays when the NPC begins to reload.
@export var reload := "":
	set(value):
		reload = value
		_refresh()
## The animation that plays when the NPC is hurt. It does not cut an attack short.
@export var hit := "":
	set(value):
		hit = value
		_refresh()
## The animation that plays when the NPC dies. Its last pose stays.
@export var death := "":
	set(value):
		death = value
		_refresh()
## The animation that plays when the NPC is knocked out. If empty, [member death] plays.
@export var knocked_out := "":
	set(value):
		knocked_out = value
		_refresh()

@export_group("Tree Parameters")
## The tree's parameter that is set to the NPC's speed, such as the position in a 1D blend space.
@export var speed_parameter := "":
	set(value):
		speed_parameter = value
		_refresh()
## The tree's parameter that is set to the NPC's velocity, such as the position in a 2D blend space.
## Its x is to the NPC's right, and its y is ahead, which is along the NPC's own -Z axis, or in 2D
## its +X axis.
@export var direction_parameter := "":
	set(value):
		direction_parameter = value
		_refresh()
## Whether [member speed_parameter] and [member direction_parameter] are shares of the NPC's running
## speed. Otherwise they are in metres per second.
@export var relative_speed := false
## The tree's condition that is true, or its number that is 1, while the NPC moves.
@export var moving_parameter := "":
	set(value):
		moving_parameter = value
		_refresh()
## The tree's condition that is true, or its number that is 1, while the NPC stands.
@export var standing_parameter := "":
	set(value):
		standing_parameter = value
		_refresh()
## The tree's condition that is true, or its number that eases to 1, while the NPC crouches.
@export var crouch_parameter := "":
	set(value):
		crouch_parameter = value
		_refresh()
## The tree's condition that is true unless the NPC is unaware, or its number that eases from 0 for
## unaware to 1 for combat.
@export var awareness_parameter := "":
	set(value):
		awareness_parameter = value
		_refresh()
## The tree's condition that is true, or its number that is 1, while the NPC is dead or unconscious.
@export var dead_parameter := "":
	set(value):
		dead_parameter = value
		_refresh()
## The tree's number for where the NPC's head is turned: -1 for fully to its left, 0 for the way
## that its body faces and 1 for fully to its right.
@export var look_parameter := "":
	set(value):
		look_parameter = value
		_refresh()
## Seconds over which the NPC's speed and the tree's numbers follow a change. With 0 they jump.
@export_range(0.0, 1.0, 0.01, "suffix:s") var smoothing := 0.08:
	set(value):
		if _Checks.accepts(self, &"smoothing", value):
			smoothing = value

@export_group("Level of Detail")
## Updates of the animation per second while the NPC is in the medium tier. Attacks and other
## actions play at the full rate.
@export_range(0.1, 60.0, 0.1, "suffix:Hz") var medium_rate := 30.0:
	set(value):
		if _Checks.accepts(self, &"medium_rate", value, 0.01):
			medium_rate = value
## Updates of the animation per second while the NPC is in the low tier. Attacks and other actions
## play at the full rate.
@export_range(0.1, 60.0, 0.1, "suffix:Hz") var low_rate := 10.0:
	set(value):
		if _Checks.accepts(self, &"low_rate", value, 0.01):
			low_rate = value
## Updates of the animation per second while the NPC is in the minimal tier. Attacks and other
## actions play at the full rate.
@export_range(0.1, 60.0, 0.1, "suffix:Hz") var minimal_rate := 1.0:
	set(value):
		if _Checks.accepts(self, &"minimal_rate", value, 0.01):
			minimal_rate = value


func _notification(what: int) -> void:
	if what == NOTIFICATION_PROCESS:
		var driver := _get_driver()
		if driver and is_instance_valid(driver.mixer):
			driver.step(get_process_delta_time())
	elif what == NOTIFICATION_ENTER_TREE:
		_refresh()
	elif what == NOTIFICATION_EXIT_TREE and _Core.current:
		_get_system().remove(self)


func _validate_property(property: Dictionary) -> void:
	var is_table: bool = property.name in _Mapping.TABLES
	var is_named: bool = (
		property.name in _Mapping.USUAL_NAMES or property.name in _Mapping.PARAMETER_TYPES
	)
	var found := _find_mixer() if (is_table or is_named) and Engine.is_editor_hint() else null
	if found == null:
		return
	var choices := ",".join(_Mapping.new(self, found).list_choices(property.name))
	if is_table:
		var key_type := TYPE_STRING if property.name == "activities" else TYPE_STRING_NAME
		property.hint = PROPERTY_HINT_TYPE_STRING
		property.hint_string = (
			"%d:;%d/%d:%s" % [key_type, TYPE_STRING, PROPERTY_HINT_ENUM_SUGGESTION, choices]
		)
	else:
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = choices


func _get_configuration_warnings() -> PackedStringArray:
	var its_npc := _find_npc()
	if its_npc == null:
		return [
			"There is no NPC to animate. Put this node beside an NPCEntity or under it, or set NPC."
		]
	var its_mixer := _find_mixer()
	if its_mixer == null:
		return [
			(
				"The character has no AnimationTree or AnimationPlayer%s. Add one, or set Mixer."
				% (", and no AnimatedSprite2D" if _is_2d() else "")
			)
		]
	var mapping := _Mapping.new(self, its_mixer)
	var found := mapping.mistakes
	for weapon: DaisyWeapon in its_npc.weapons:
		var playable := (
			mapping.attack_with(self, weapon) if weapon and weapon.strikes_on_cue else null
		)
		if (
			playable
			and playable.clip
			and not (playable.find_markers(strike_marker) or playable.count_calls(&"strike"))
		):
			var fix := "Add a marker '%s' to it, or a call of strike()." % strike_marker
			found.append(
				"The weapon %s strikes on a cue, but its clip has none. %s" % [weapon.name, fix]
			)
	if root_motion and its_npc.drive_mode == NPCEntity.DRIVE_MANUAL:
		found.append("Root Motion moves nothing while the NPC's Drive Mode is Manual. Choose Auto.")
	return found


## Plays an animation once, or for [param duration] seconds, and then returns to standing or moving.
## The NPC emits [signal NPCEntity.animate_started] and [signal NPCEntity.animate_ended]. Returns
## false, with an error, if there is no such animation.
func play(animation: String, duration := 0.0) -> bool:
	var driver := _get_driver()
	if driver and _get_system().play(driver, animation, duration):
		return true
	push_error("Daisy: %s of %s has no animation '%s'." % [name, get_parent(), animation])
	return false


## Ends the animation that [method play] or the word [code]animate[/code] has begun.
func stop() -> void:
	if _get_driver():
		_get_driver().stop_request()


## Gives the cue on which a weapon with [member DaisyWeapon.strikes_on_cue] strikes. Call this from
## a method track of the attack's clip, if the clip has no [member strike_marker].
func strike() -> void:
	if _get_driver():
		_get_driver().cues.received += 1


func _get_system() -> _Animators:
	return _Core.current.use(_Animators)


func _get_driver() -> _Animators.AnimationDriver:
	return _get_system().driver_of(self) if _Core.current and is_inside_tree() else null


func _get_rate(tier: int) -> float:
	return [INF, INF, medium_rate, low_rate, minimal_rate][tier]


func _find_npc() -> Node:
	return npc if is_instance_valid(npc) else _Owners.find(self, [&"NPCEntity"])


func _find_mixer() -> Node:
	if is_instance_valid(mixer):
		return mixer
	if is_instance_valid(sprite) and sprite is AnimatedSprite2D:
		return sprite
	return _find_first(["AnimationTree", "AnimatedSprite2D", "AnimationPlayer"])


func _find_sprite() -> Node2D:
	return sprite if is_instance_valid(sprite) else _find_first(["AnimatedSprite2D", "Sprite2D"])


## Returns the character's first node of the first of those types that it has, or null.
func _find_first(types: Array[String]) -> Node:
	var its_npc := _find_npc()
	for type: String in types if its_npc else []:
		var body: Node = its_npc._chosen_body() if its_npc.get_script().is_tool() else null
		for root: Node in [its_npc, get_parent(), body]:
			var found := root.find_children("*", type, true, false) if root else []
			if found and (_is_2d() or found[0] is not Node2D):
				return found[0]
	return null


func _is_2d() -> bool:
	return _find_npc() is Node2D


func _count_directions() -> int:
	return 1 if directions == 0 and _find_npc().turn_body else directions


func _refresh() -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
	elif _Core.current and is_inside_tree():
		_get_system().note(self)
