# Generated from ../target.gd. Do not edit it: run `python3 run.py generate`.
@tool
@icon("../../icons/2d/target.svg")
class_name DaisyTarget2D
extends Node2D
## Lets NPCs see and hear the parent node, such as the player. Put this node's origin at the feet.
##
## On a character that has an [NPCEntity2D], a target only adds footstep sounds.

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")
const _Editing := preload("../../editor/npc_editing.gd")
const _Facing := preload("../internal/perception/facing.gd")
const _NodeKinds := preload("../internal/setup/node_kinds.gd")
const _ShownWarnings := preload("../internal/setup/shown_warnings.gd")
const _TraitSync := preload("../internal/perception/trait_sync.gd")

## The side that the character is on. Different factions are hostile to each other, unless
## [member DaisyWorld.relations] says otherwise.
@export var faction := &"player":
	set(value):
		faction = value
		_refresh()
## Whether the character is crouching, which makes it lower, slower to be noticed and quieter.
@export var crouching := false:
	set(value):
		crouching = value
		_refresh()
## Multiplies how fast the character fills the detection meters of NPCs that see it. With 0 it
## cannot be seen, alive or dead.
@export_range(0.0, 2.0, 0.05, "or_greater", "suffix:×") var visibility := 1.0:
	set(value):
		if _Checks.accepts(self, &"visibility", value):
			visibility = value
			_refresh()
## Whether the character is a dead body that NPCs can find. Hiding this node hides the body from
## them.
@export var is_dead := false:
	set(value):
		is_dead = value
		if _Core.current:
			_Core.current.senses.set_condition(_member, _condition())
## What NPCs learn about the character by seeing it, such as [code]armed: true[/code] or
## [code]disguise: "guard"[/code]. Each value is a boolean, a number or text. A knowledge entry
## keeps the traits as they were when the character was last seen.
@export_custom(PROPERTY_HINT_TYPE_STRING, "21:;0:") var traits := {}:
	get:
		_watch_shown_traits()
		return _shown_traits
	set(value):
		_shown_traits = value.duplicate()
		_watch_shown_traits()

@export_group("Facing")
## The node whose +X axis gives the direction in which the character faces. Set it if a sprite or a
## weapon turns while the body does not. If empty, this node is used.
@export var facing_node: Node2D:
	set(value):
		facing_node = value
		_Facing.note(self, _member.row >= 0)

@export_group("Shape")
## Height of the character in metres while it stands.
@export_range(0.1, 5.0, 0.01, "or_greater", "suffix:m") var height := 1.8:
	set(value):
		if _Checks.accepts(self, &"height", value, 0.01):
			height = value
			_refresh()
## Height of the character in metres while it is [member crouching].
@export_range(0.1, 5.0, 0.01, "or_greater", "suffix:m") var crouch_height := 1.0:
	set(value):
		if _Checks.accepts(self, &"crouch_height", value, 0.01):
			crouch_height = value
			_refresh()
## Radius of the character in metres, which is half its width. Sight and attacks use it.
@export_range(0.0, 3.0, 0.01, "or_greater", "suffix:m") var radius := 0.4:
	set(value):
		if _Checks.accepts(self, &"radius", value):
			radius = value
			_refresh()

@export_group("Appearance")
## Multiplies [member visibility] while the character is [member crouching].
@export_range(0.0, 1.0, 0.01) var crouch_visibility := 0.5:
	set(value):
		if _Checks.accepts(self, &"crouch_visibility", value, 0.0, 1.0):
			crouch_visibility = value
			_refresh()
## A light level from 0 to 1 that replaces what the [DaisyWorld], zones and lamps give the
## character. With a negative value, the light is worked out from those.
@export_range(-1.0, 1.0, 0.01) var light_override := -1.0:
	set(value):
		if _Checks.accepts(self, &"light_override", value, -1.0, 1.0):
			light_override = value
			_refresh()
## The character's health as NPCs see it, from 0 to 1. The game keeps the real hit points and sets
## this value, or a [DaisyHealth] does.
@export_range(0.0, 1.0, 0.01) var apparent_health := 1.0:
	set(value):
		if _Checks.accepts(self, &"apparent_health", value, 0.0, 1.0):
			apparent_health = value
			_refresh()
## How dangerous the character looks to NPCs, as a multiple of light infantry.
@export_range(0.0, 10.0, 0.1, "or_greater") var threat := 1.0:
	set(value):
		if _Checks.accepts(self, &"threat", value):
			threat = value
			_refresh()

@export_group("Footsteps")
## Metres within which the character's footsteps can be heard while it crouches. With 0 they are
## silent.
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:m") var sneak_noise := 1.0:
	set(value):
		if _Checks.accepts(self, &"sneak_noise", value):
			sneak_noise = value
			_refresh()
## Metres within which the character's footsteps can be heard while it walks. With 0 they are
## silent.
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:m") var walk_noise := 4.0:
	set(value):
		if _Checks.accepts(self, &"walk_noise", value):
			walk_noise = value
			_refresh()
## Metres within which the character's footsteps can be heard while it runs. With 0 they are silent.
@export_range(0.0, 40.0, 0.1, "or_greater", "suffix:m") var run_noise := 10.0:
	set(value):
		if _Checks.accepts(self, &"run_noise", value):
			run_noise = value
			_refresh()
## Speed in metres per second from which the character counts as running, so that [member run_noise]
## applies.
@export_range(0.5, 20.0, 0.1, "or_greater", "suffix:m/s") var run_from := 4.5:
	set(value):
		if _Checks.accepts(self, &"run_from", value):
			run_from = value
			_refresh()

@export_group("Saves and Multiplayer")
## Unique name that identifies this target in a save. If empty, its node path is used, which is
## enough for a node that is placed in the editor.
@export var save_id := ""
## Whether, in a multiplayer game, the authority sends this target's [member light] and
## [member detection] to the other peers.
@export var replicate := true:
	set(value):
		replicate = value
		if _Core.current and _member.row >= 0:
			_Core.current.network.note(_member)

## The light level on the character, from 0 for darkness to 1 for full light. Read-only.
var light: float:
	get:
		return light_override if light_override >= 0.0 else _member.light
	set(_value):
		_Checks.refuse_write(self, "light", "light_override")
## How visible the character is, regardless of where observers stand: [member light] times
## [member visibility], and times [member crouch_visibility] while it crouches. Read-only.
var exposure: float:
	get:
		return light * _apparent_visibility()
	set(_value):
		_Checks.refuse_write(self, "exposure", "visibility")
## The highest level of any hostile NPC's detection meter for this character, from 0 to 1. At 1, an
## NPC is certain of the character. Read-only.
var detection: float:
	get:
		if _Core.current and _Core.current.network.is_client:
			return _replicated_detection
		var meters := get_watchers().values()
		return meters.max() if meters else 0.0
	set(_value):
		_Checks.refuse_write(self, "detection", "visibility")

var _member := _Core.Member.new(self, _Core.Member.Role.TARGET)
var _shown_traits := {}
var _replicated_detection := 0.0  # on a client, the detection that the authority has sent


func _notification(what: int) -> void:
	var core: _Core = _Core.current
	if core == null:
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			core.senses.enter(_member)
			core.senses.set_condition(_member, _condition())
			core.network.note(_member)
			_Facing.note(self, true)
			if _shown_traits:
				_watch_shown_traits()
		NOTIFICATION_EXIT_TREE:
			_Facing.note(self, false)
			core.senses.leave(_member)
			core.network.note(_member)
		NOTIFICATION_VISIBILITY_CHANGED:
			_refresh()
		NOTIFICATION_PREDELETE:
			core.senses.leave(_member)
			core.senses.set_condition(_member, _Core.Member.Condition.AWAKE)


func _get_configuration_warnings() -> PackedStringArray:
	var found := _Editing.target_warnings(self)
	if get_parent() and _NodeKinds.is_or_has(get_parent(), &"DaisyDoor"):
		found.append("NPCs see through this door now. Use a DaisySuspiciousObject.")
	if crouch_height > height:
		found.append("Crouch Height is above Height. Lower it.")
	return found + _ShownWarnings.of(self)


## Returns each hostile NPC whose detection meter for this character is above 0, with the meter's
## level. NPCs whose processing is disabled are left out.
func get_watchers() -> Dictionary[NPCEntity2D, float]:
	var watchers: Dictionary[NPCEntity2D, float] = {}
	if _Core.current:
		watchers.assign(_Core.current.senses.list_watchers(self))
	return watchers


func _condition() -> _Core.Member.Condition:
	return _Core.Member.Condition.DEAD if is_dead else _Core.Member.Condition.AWAKE


func _apparent_visibility() -> float:
	return visibility * (crouch_visibility if crouching else 1.0)


func _watch_shown_traits() -> void:
	if _Core.current and _member.row >= 0:
		_Core.current.use(_TraitSync).watch(_member, _shown_traits)


func _refresh() -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
	elif _Core.current:
		_Core.current.senses.traits.note(_member)
