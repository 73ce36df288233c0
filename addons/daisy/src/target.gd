@tool
@icon("../icons/target.svg")
class_name DaisyTarget
extends Node3D
## Lets NPCs see and hear its parent, such as the player. Its origin belongs at the feet.
##
## On a character that has an [NPCEntity] it only adds footsteps.

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _Editing := preload("../editor/npc_editing.gd")

## Different factions are hostile unless a [DaisyWorld] says otherwise.
@export var faction := &"player":
	set(value):
		faction = value
		_refresh()
## Makes it lower, slower to notice and quieter.
@export var crouching := false:
	set(value):
		crouching = value
		_refresh()
## Scales how fast it fills a meter. At 0 it cannot be seen, alive or dead.
@export_range(0.0, 2.0, 0.05, "or_greater", "suffix:×") var visibility := 1.0:
	set(value):
		if _Checks.accepts(self, &"visibility", value):
			visibility = value
			_refresh()
## Makes it a body that NPCs can find. Hiding the node hides the body.
@export var is_dead := false:
	set(value):
		is_dead = value
		if _Core.current:
			_Core.current.senses.set_condition(_member, _condition())

@export_group("Shape")
## Its height when it stands.
@export_range(0.1, 5.0, 0.01, "or_greater", "suffix:m") var height := 1.8:
	set(value):
		if _Checks.accepts(self, &"height", value, 0.01):
			height = value
			_refresh()
## Its height when it crouches.
@export_range(0.1, 5.0, 0.01, "or_greater", "suffix:m") var crouch_height := 1.0:
	set(value):
		if _Checks.accepts(self, &"crouch_height", value, 0.01):
			crouch_height = value
			_refresh()
## Half its width.
@export_range(0.0, 3.0, 0.01, "or_greater", "suffix:m") var radius := 0.4:
	set(value):
		if _Checks.accepts(self, &"radius", value):
			radius = value
			_refresh()

@export_group("Appearance")
## Scales [member visibility] while it crouches.
@export_range(0.0, 1.0, 0.01) var crouch_visibility := 0.5:
	set(value):
		if _Checks.accepts(self, &"crouch_visibility", value, 0.0, 1.0):
			crouch_visibility = value
			_refresh()
## From 0 up, the light on it, in place of what the world, zones and lamps give.
@export_range(-1.0, 1.0, 0.01) var light_override := -1.0:
	set(value):
		if _Checks.accepts(self, &"light_override", value, -1.0, 1.0):
			light_override = value
			_refresh()
## Its health as those who see it can tell. The game keeps the hit points.
@export_range(0.0, 1.0, 0.01) var apparent_health := 1.0:
	set(value):
		if _Checks.accepts(self, &"apparent_health", value, 0.0, 1.0):
			apparent_health = value
			_refresh()
## How dangerous it looks. Light infantry is 1.
@export_range(0.0, 10.0, 0.1, "or_greater") var threat := 1.0:
	set(value):
		if _Checks.accepts(self, &"threat", value):
			threat = value
			_refresh()

@export_group("Footsteps")
## The radius of its footsteps while it crouches. 0 for none.
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:m") var sneak_noise := 1.0:
	set(value):
		if _Checks.accepts(self, &"sneak_noise", value):
			sneak_noise = value
			_refresh()
## The same while it walks.
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:m") var walk_noise := 4.0:
	set(value):
		if _Checks.accepts(self, &"walk_noise", value):
			walk_noise = value
			_refresh()
## The same while it runs.
@export_range(0.0, 40.0, 0.1, "or_greater", "suffix:m") var run_noise := 10.0:
	set(value):
		if _Checks.accepts(self, &"run_noise", value):
			run_noise = value
			_refresh()
## The speed from which it counts as running.
@export_range(0.5, 20.0, 0.1, "or_greater", "suffix:m/s") var run_from := 4.5:
	set(value):
		if _Checks.accepts(self, &"run_from", value):
			run_from = value
			_refresh()

@export_group("Saves and Multiplayer")
## What a save knows it by. If empty: its path, which will do for what is placed in the editor.
@export var save_id := ""
## In a multiplayer game, sends its light and detection from the authority to the other peers.
@export var replicate := true:
	set(value):
		replicate = value
		if _Core.current and _member.row >= 0:
			_Core.current.network.note(_member)

## The light on it, from 0 to 1.
var light: float:
	get:
		return light_override if light_override >= 0.0 else _member.light
	set(_value):
		_Checks.refuse_write(self, "light", "light_override")
## How visible it is, wherever anyone stands: [member light] times [member visibility], and less
## while it crouches.
var exposure: float:
	get:
		return light * _apparent_visibility()
	set(_value):
		_Checks.refuse_write(self, "exposure", "visibility")
## The fullest meter that a hostile NPC has for it, from 0 to 1.
var detection: float:
	get:
		if _Core.current and _Core.current.network.is_client:
			return _told_detection
		var meters := get_watchers().values()
		return meters.max() if meters else 0.0
	set(_value):
		_Checks.refuse_write(self, "detection", "visibility")

var _member := _Core.Member.new(self, _Core.Member.Role.TARGET)
var _told_detection := 0.0  # by the multiplayer authority


func _notification(what: int) -> void:
	var core: _Core = _Core.current
	if core == null:
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			core.senses.enter(_member)
			core.senses.set_condition(_member, _condition())
			core.network.note(_member)
		NOTIFICATION_EXIT_TREE:
			core.senses.leave(_member)
			core.network.note(_member)
		NOTIFICATION_VISIBILITY_CHANGED:
			_refresh()
		NOTIFICATION_PREDELETE:
			core.senses.leave(_member)
			core.senses.set_condition(_member, _Core.Member.Condition.AWAKE)


func _get_configuration_warnings() -> PackedStringArray:
	var found := _Editing.target_warnings(self)
	if crouch_height > height:
		found.append("Crouch Height is above Height. Lower it.")
	return found


## The hostile NPCs whose meter for it is not empty, each with that meter.
## Disabled ones are left out.
func get_watchers() -> Dictionary[NPCEntity, float]:
	var watchers: Dictionary[NPCEntity, float] = {}
	if _Core.current:
		var meters: Dictionary = _Core.current.senses.knowledge_cache.meters_on(self)
		for npc: NPCEntity in meters:
			var relation: int = _Core.current.senses.scenery.world.get_relation(
				npc.faction, faction
			)
			if relation == DaisyRelation.HOSTILE and (npc.can_process() or get_tree().paused):
				watchers[npc] = meters[npc]
	return watchers


func _condition() -> _Core.Member.Condition:
	return _Core.Member.Condition.DEAD if is_dead else _Core.Member.Condition.AWAKE


func _apparent_visibility() -> float:
	return visibility * (crouch_visibility if crouching else 1.0)


func _refresh() -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
	elif _Core.current:
		_Core.current.senses.traits.note(_member)
