@tool
@icon("../icons/door.svg")
class_name DaisyDoor
extends Node3D
## Makes its parent a door that NPCs open, pass through and close, or find locked.
##
## Place the door shut in the scene, with a collision shape that fills the doorway. The navmesh
## needs no change, whether or not the door was baked into it.

## Emitted when the door begins to open. [param by] is who opens it, or null.
signal opening(by: Node3D)
## Emitted when the door is fully open. [param by] is who opened it, or null.
signal opened(by: Node3D)
## Emitted when the door begins to close. [param by] is who closes it, or null.
signal closing(by: Node3D)
## Emitted when the door is shut. [param by] is who closed it, or null.
signal closed(by: Node3D)
## Emitted when [param by] has tried the door, and found it locked.
signal found_locked(by: Node3D)

## The ways in which a door can move.
enum Motion {
	SWING,  ## The panel turns about its hinge, away from whoever opens it.
	SLIDE,  ## The panel slides sideways by its own width, toward its hinge.
	LIFT,  ## The panel rises by its own height.
	ANIMATION,  ## [member animation] plays forward to open the door, and backward to close it.
	CUSTOM,  ## The game moves the door, on [signal opening] and [signal closing].
}

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _Doors := preload("internal/doors/doors.gd")
const _Doorway := preload("internal/doors/doorway.gd")
const _ShownWarnings := preload("internal/setup/shown_warnings.gd")

## Whether the door is open or opening. Setting this moves it, even if it is locked.
@export var is_open := false:
	set(value):
		_set_open(value, null)
	get:
		return _is_open
## Whether the door is locked. An NPC learns that only by trying it, and then looks for another way.
@export var is_locked := false:
	set(value):
		is_locked = value
		_refresh()
## The factions whose NPCs can open the door while it is locked. It stays locked for the others.
@export var key_factions: Array[StringName] = []:
	set(value):
		key_factions = value
		_refresh()
## Whether NPCs that have opened the door close it behind them. One that runs leaves it open.
@export var closes_behind := true

@export_group("Motion")
## The node that moves, with the door's collision shapes at or below it. If empty, the parent is
## used.
@export var panel: Node3D:
	set(value):
		panel = value
		_refresh()
## How the door moves.
@export var motion := Motion.SWING:
	set(value):
		motion = value
		_refresh()
## Seconds that the door takes to open or close. With the motion Animation, the clip's length is
## used.
@export_range(0.0, 5.0, 0.05, "or_greater", "suffix:s") var duration := 0.5:
	set(value):
		if _Checks.accepts(self, &"duration", value):
			duration = value
			_refresh()
## Degrees by which a door with the motion Swing turns.
@export_range(60.0, 170.0, 1.0, "suffix:°") var swing_angle := 90.0
## Puts the hinge at the door's other edge. It is otherwise at the edge where the panel's origin is.
@export var flip_hinge := false
## The player of [member animation], for the motion Animation.
@export var animation_player: AnimationPlayer:
	set(value):
		animation_player = value
		_refresh()
## The clip that opens the door, for the motion Animation.
@export var animation := &"open":
	set(value):
		animation = value
		_refresh()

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
		return _is_open and not _is_expected_open
	set(_value):
		_Checks.refuse_write(self, "is_left_open", "open() or close()")

var _is_open := false
var _is_expected_open := false
var _starts_open := false
var _is_to_close := false
var _openness := 0.0  # from 0 to 1
var _side := 1  # from which it was opened
var _user_id := 0
var _panel: Node3D
var _doorway: _Doorway


func _notification(what: int) -> void:
	if _Core.current == null:
		return
	match what:
		NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE:
			var is_present := what == NOTIFICATION_ENTER_TREE
			_Core.current.kits.set_member(self, &"doors", is_present)
			_Core.current.use(_Doors).call(&"add" if is_present else &"remove", self)
		NOTIFICATION_PHYSICS_PROCESS when _doorway:
			_advance(get_physics_process_delta_time())


func _validate_property(property: Dictionary) -> void:
	if property.name == "animation" and is_instance_valid(animation_player):
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(animation_player.get_animation_list())


func _get_configuration_warnings() -> PackedStringArray:
	var moved := _find_panel()
	var doorway := _doorway if _doorway else _Doorway.new(moved) if moved else null
	if doorway == null or doorway.width == 0.0:
		return [
			"The door has no size. Put this node under a body with a collision shape, or set Panel."
		]
	var found := _ShownWarnings.of(self)
	if doorway.height < 0.5 or not _Doorway.Colliders.boxes_in(moved).all(_is_thin):
		found.append("%s is not shaped like a door. Set Panel to the door alone." % moved.name)
	if _Doorway.Colliders.is_rigid(moved) and motion < Motion.ANIMATION:
		found.append(
			"Daisy cannot move a rigid door. Make it an AnimatableBody3D, or set Motion to Custom."
		)
	if motion == Motion.ANIMATION and not _has_animation():
		var fix := "Set Animation Player and Animation."
		found.append("Motion is Animation, but there is no clip '%s'. %s" % [animation, fix])
	return found


## Opens the door as [param by] would, who may be null: a swinging door turns away from them.
## Returns false, and emits [signal found_locked], if it is locked.
func open(by: Node3D = null) -> bool:
	if is_locked and not _is_open:
		found_locked.emit(by)
		return false
	_set_open(true, by)
	return true


## Closes the door. [param by] is passed to the signals, and may be null.
func close(by: Node3D = null) -> void:
	_set_open(false, by)


## Closes the door if it is open, and otherwise tries to [method open] it.
func toggle(by: Node3D = null) -> void:
	if _is_open:
		close(by)
	else:
		open(by)


func _find_panel() -> Node3D:
	return panel if is_instance_valid(panel) else get_parent() as Node3D


func _is_thin(box: Transform3D) -> bool:
	var size := box.basis.get_scale().abs()
	return size[size.min_axis_index()] < 1.0


func _has_animation() -> bool:
	return is_instance_valid(animation_player) and animation_player.has_animation(animation)


## Measures the doorway, the first time that the door is in the tree. Returns whether it has one.
func _set_up() -> bool:
	if _doorway == null and _find_panel():
		_panel = _find_panel()
		_doorway = _Doorway.new(_panel)
		_starts_open = _is_open
		_is_expected_open = _is_open
		if _is_open:
			_jump()
	return _doorway != null and _doorway.width > 0.0


func _get_duration() -> float:
	var is_animated := motion == Motion.ANIMATION and _has_animation()
	return animation_player.get_animation(animation).length if is_animated else duration


func _get_state() -> _Doors.Schema.DoorState:
	if _is_open:
		return _Doors.Schema.DoorState.OPEN if _openness == 1.0 else _Doors.Schema.DoorState.OPENING
	return _Doors.Schema.DoorState.SHUT if _openness == 0.0 else _Doors.Schema.DoorState.CLOSING


func _set_open(value: bool, by: Node3D, by_npc := false) -> void:
	if value == _is_open:
		return
	_is_open = value
	if _doorway == null or Engine.is_editor_hint():
		return
	if value and _openness == 0.0 and by and by.is_inside_tree():
		_side = _doorway.side_of(by.global_position)
	var member: RefCounted = _Core.current.senses.bodies.member_of(by)
	_is_expected_open = by_npc or _starts_open or member is _Core.NpcRecord
	_is_to_close = false
	_user_id = by.get_instance_id() if by else 0
	set_physics_process(true)
	_refresh()
	(opening if value else closing).emit(by)


func _take_action(action: _Doors.Schema.DoorAction, by: Node3D) -> void:
	match action:
		_Doors.Schema.DoorAction.FIND_LOCKED:
			found_locked.emit(by)
		_Doors.Schema.DoorAction.CLOSE:
			close(by)
		_Doors.Schema.DoorAction.LEAVE_OPEN:
			_is_to_close = false
		_:
			_set_open(true, by, true)
			_is_to_close = (
				_is_open and closes_behind and action == _Doors.Schema.DoorAction.OPEN_TO_PASS
			)
	_refresh()


func _advance(delta: float) -> void:
	if _openness != float(_is_open):
		var seconds := _get_duration()
		_openness = move_toward(_openness, float(_is_open), delta / seconds if seconds else 1.0)
		_pose()
	elif _user_id >= 0:  # a tick later, when a body that syncs to physics has moved too
		var by := instance_from_id(_user_id) as Node3D
		_user_id = -1
		set_physics_process(false)
		_refresh()
		(opened if _is_open else closed).emit(by)


func _jump() -> void:
	_openness = float(_is_open)
	_user_id = 0
	_pose()
	set_physics_process(true)
	(opening if _is_open else closing).emit(null)


func _pose() -> void:
	if not (is_instance_valid(_panel) and _panel.is_inside_tree() and _doorway.width > 0.0):
		return
	var share := smoothstep(0.0, 1.0, _openness)
	var hinge_end := _doorway.get_hinge_end(flip_hinge)
	match motion:
		Motion.SWING:
			_doorway.swing(deg_to_rad(swing_angle) * share, hinge_end, _side)
		Motion.SLIDE:
			_doorway.slide(_doorway.along * hinge_end * _doorway.width * share)
		Motion.LIFT:
			_doorway.slide(Vector3.UP * _doorway.height * share)
		Motion.ANIMATION when _has_animation():
			animation_player.assigned_animation = animation
			animation_player.seek(_openness * _get_duration(), true)


func _refresh() -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
	elif _Core.current and is_inside_tree():
		_Core.current.use(_Doors).note(self)


func _save() -> Array:
	return [_is_open, is_locked, _is_expected_open, _is_to_close, _side]


func _restore_saved_state(saved: Array) -> void:
	_set_up()
	var has_moved: bool = _is_open != saved[0] or _side != int(saved[4])
	_is_open = saved[0]
	_is_expected_open = saved[2]
	_is_to_close = saved[3]
	_side = 1 if saved[4] > 0 else -1
	is_locked = saved[1]
	if has_moved and _doorway:
		_jump()
