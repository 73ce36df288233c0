# Generated from ../door.gd. Do not edit it: run `python3 run.py generate`.
@tool
@icon("../../icons/2d/door.svg")
class_name DaisyDoor2D
extends Node2D
## Makes its parent a door that NPCs open, pass through and close, or find locked.
##
## Place the door shut in the scene, with a collision shape that fills the doorway. The navmesh
## needs no change, whether or not the door was baked into it.

## Emitted when the door begins to open. [param by] is who opens it, or null.
signal opening(by: Node2D)
## Emitted when the door is fully open. [param by] is who opened it, or null.
signal opened(by: Node2D)
## Emitted when the door begins to close. [param by] is who closes it, or null.
signal closing(by: Node2D)
## Emitted when the door is shut. [param by] is who closed it, or null.
signal closed(by: Node2D)
## Emitted when [param by] has tried the door, and found it locked.
signal found_locked(by: Node2D)

## The ways in which a door can move.
enum Motion {
	SWING,  ## The panel turns about its hinge, away from whoever opens it.
	SLIDE,  ## The panel slides sideways by its own width, toward its hinge.
	LIFT,  ## The panel fades out, as a gate that rises would.
	ANIMATION,  ## [member animation] plays forward to open the door, and backward to close it.
	CUSTOM,  ## The game moves the door, on [signal opening] and [signal closing].
}

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")
const _Doors := preload("../internal/doors/doors.gd")
const _DoorState := preload("../internal/doors/door_state.gd")
const _ShownWarnings := preload("../internal/setup/shown_warnings.gd")

## Whether the door is open or opening. Setting this moves it, even if it is locked.
@export var is_open := false:
	set(value):
		_workings.set_open(value, null)
	get:
		return _workings.is_open
## Whether the door is locked. An NPC learns that only by trying it, and then looks for another way.
@export var is_locked := false:
	set(value):
		is_locked = value
		_workings.refresh()
## The factions whose NPCs can open the door while it is locked. It stays locked for the others.
@export var key_factions: Array[StringName] = []:
	set(value):
		key_factions = value
		_workings.refresh()
## Whether NPCs that have opened the door close it behind them. One that runs leaves it open.
@export var closes_behind := true

@export_group("Motion")
## The node that moves, with the door's collision shapes at or below it. If empty, the parent is
## used.
@export var panel: Node2D:
	set(value):
		panel = value
		_workings.refresh()
## How the door moves.
@export var motion := Motion.SWING:
	set(value):
		motion = value
		_workings.refresh()
## Seconds that the door takes to open or close. With the motion Animation, the clip's length is
## used.
@export_range(0.0, 5.0, 0.05, "or_greater", "suffix:s") var duration := 0.5:
	set(value):
		if _Checks.accepts(self, &"duration", value):
			duration = value
			_workings.refresh()
## Degrees by which a door with the motion Swing turns.
@export_range(60.0, 170.0, 1.0, "suffix:°") var swing_angle := 90.0
## Puts the hinge at the door's other edge. It is otherwise at the edge where the panel's origin is.
@export var flip_hinge := false
## The player of [member animation], for the motion Animation.
@export var animation_player: AnimationPlayer:
	set(value):
		animation_player = value
		_workings.refresh()
## The clip that opens the door, for the motion Animation.
@export var animation := &"open":
	set(value):
		animation = value
		_workings.refresh()

@export_group("Saves and Multiplayer")
## Unique name that identifies this door in a save. If empty, its node path is used, which is enough
## for a node that is placed in the editor.
@export var save_id := ""
## Whether, in a multiplayer game, the authority sends this door's state to the other peers.
@export var replicate := true

## Whether the door stands open, and it was neither an NPC that opened it nor was it open from the
## start. A [DaisySuspiciousObject] on a door watches this. Read-only.
var is_left_open: bool:
	get:
		return _workings.is_open and not _workings.is_expected_open
	set(_value):
		_Checks.refuse_write(self, "is_left_open", "open() or close()")

var _workings := _DoorState.new(self)


func _notification(what: int) -> void:
	if _Core.current == null:
		return
	match what:
		NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE:
			var is_present := what == NOTIFICATION_ENTER_TREE
			_Core.current.kits.set_member(self, &"doors", is_present)
			_Core.current.use(_Doors).call(&"add" if is_present else &"remove", self)
		NOTIFICATION_PHYSICS_PROCESS when _workings.doorway:
			_workings.advance(get_physics_process_delta_time())


func _validate_property(property: Dictionary) -> void:
	if property.name == "animation" and is_instance_valid(animation_player):
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(animation_player.get_animation_list())


func _get_configuration_warnings() -> PackedStringArray:
	return _ShownWarnings.of(self) + _workings.list_warnings()


## Opens the door as [param by] would, who may be null: a swinging door turns away from them.
## Returns false, and emits [signal found_locked], if it is locked.
func open(by: Node2D = null) -> bool:
	if is_locked and not _workings.is_open:
		found_locked.emit(by)
		return false
	_workings.set_open(true, by)
	return true


## Closes the door. [param by] is passed to the signals, and may be null.
func close(by: Node2D = null) -> void:
	_workings.set_open(false, by)


## Closes the door if it is open, and otherwise tries to [method open] it.
func toggle(by: Node2D = null) -> void:
	if _workings.is_open:
		close(by)
	else:
		open(by)


func _save() -> Array:
	return _workings.save()


func _restore_saved_state(saved: Array) -> void:
	_workings.restore_saved_state(saved)
