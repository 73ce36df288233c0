@tool
extends RefCounted
## The workings of a DaisyDoor or a DaisyDoor2D: how far it is open, who opened it, and its motion.

const Core := preload("../runtime/core.gd")
const Doors := preload("doors.gd")
const Doorway := preload("doorway.gd")
const Spatial := preload("../engine/spatial.gd")

## Metres from which a panel is too thick to be a door. In 2D, it may fill a tile.
const TOO_THICK := 1.0
const TOO_THICK_IN_2D := 2.5

var is_open := false
var is_expected_open := false
var is_to_close := false
var side := 1  # from which it was opened
var panel: Node
var doorway: Doorway

var _starts_open := false
var _openness := 0.0  # from 0 to 1
var _user_id := 0
var _node: Node


func _init(node: Node) -> void:
	_node = node


func list_warnings() -> PackedStringArray:
	var moved := find_panel()
	var measured := doorway if doorway else Doorway.new(moved) if moved else null
	if measured == null or measured.width == 0.0:
		return [
			"The door has no size. Put this node under a body with a collision shape, or set Panel."
		]
	var found := PackedStringArray()
	if measured.height < 0.5 or not Doorway.Colliders.boxes_in(moved).all(is_thin):
		found.append("%s is not shaped like a door. Set Panel to the door alone." % moved.name)
	if Doorway.Colliders.is_rigid(moved) and _node.motion < _node.Motion.ANIMATION:
		var kind := "AnimatableBody2D" if moved is Node2D else "AnimatableBody3D"
		found.append(
			"Daisy cannot move a rigid door. Make it an %s, or set Motion to Custom." % kind
		)
	if _node.motion == _node.Motion.ANIMATION and not has_animation():
		var fix := "Set Animation Player and Animation."
		found.append("Motion is Animation, but there is no clip '%s'. %s" % [_node.animation, fix])
	return found


func find_panel() -> Node:
	return _node.panel if is_instance_valid(_node.panel) else Spatial.as_placed(_node.get_parent())


func is_thin(box: Transform3D) -> bool:
	var size := box.basis.get_scale().abs()
	if _node is Node2D:
		return minf(size.x, size.z) < TOO_THICK_IN_2D
	return size[size.min_axis_index()] < TOO_THICK


func has_animation() -> bool:
	return (
		is_instance_valid(_node.animation_player)
		and _node.animation_player.has_animation(_node.animation)
	)


## Measures the doorway, the first time that the door is in the tree. Returns whether it has one.
func set_up() -> bool:
	if doorway == null and find_panel():
		panel = find_panel()
		doorway = Doorway.new(panel)
		_starts_open = is_open
		is_expected_open = is_open
		if is_open:
			_jump()
	return doorway != null and doorway.width > 0.0


## Measures the doorway again. Returns whether it has moved or turned.
func locate() -> bool:
	var has_moved := doorway.locate()
	if doorway.align_with_walls():
		_pose()
		return true
	return has_moved


func get_duration() -> float:
	var is_animated: bool = _node.motion == _node.Motion.ANIMATION and has_animation()
	return (
		_node.animation_player.get_animation(_node.animation).length
		if is_animated
		else _node.duration
	)


func get_state() -> Doors.Schema.DoorState:
	if is_open:
		return Doors.Schema.DoorState.OPEN if _openness == 1.0 else Doors.Schema.DoorState.OPENING
	return Doors.Schema.DoorState.SHUT if _openness == 0.0 else Doors.Schema.DoorState.CLOSING


func set_open(value: bool, by: Node, by_npc := false) -> void:
	if value == is_open:
		return
	is_open = value
	if doorway == null or Engine.is_editor_hint():
		return
	if value and _openness == 0.0 and by and by.is_inside_tree():
		side = doorway.side_of(Spatial.position_of(by))
	var member: RefCounted = Core.current.senses.bodies.member_of(by)
	is_expected_open = by_npc or _starts_open or member is Core.NpcRecord
	is_to_close = false
	_user_id = by.get_instance_id() if by else 0
	_node.set_physics_process(true)
	refresh()
	(_node.opening if value else _node.closing).emit(by)


func take_action(action: Doors.Schema.DoorAction, by: Node) -> void:
	match action:
		Doors.Schema.DoorAction.FIND_LOCKED:
			_node.found_locked.emit(by)
		Doors.Schema.DoorAction.CLOSE:
			_node.close(by)
		Doors.Schema.DoorAction.LEAVE_OPEN:
			is_to_close = false
		_:
			set_open(true, by, true)
			is_to_close = (
				is_open and _node.closes_behind and action == Doors.Schema.DoorAction.OPEN_TO_PASS
			)
	refresh()


func advance(delta: float) -> void:
	if _openness != float(is_open):
		var seconds := get_duration()
		_openness = move_toward(_openness, float(is_open), delta / seconds if seconds else 1.0)
		_pose()
	elif _user_id >= 0:  # a tick later, when a body that syncs to physics has moved too
		var by := instance_from_id(_user_id) as Node
		_user_id = -1
		_node.set_physics_process(false)
		refresh()
		(_node.opened if is_open else _node.closed).emit(by)


func refresh() -> void:
	if Engine.is_editor_hint():
		_node.update_configuration_warnings()
	elif Core.current and _node.is_inside_tree():
		Core.current.use(Doors).note(_node)


func save() -> Array:
	return [is_open, _node.is_locked, is_expected_open, is_to_close, side]


func restore_saved_state(saved: Array) -> void:
	set_up()
	var has_moved: bool = is_open != saved[0] or side != int(saved[4])
	is_open = saved[0]
	is_expected_open = saved[2]
	is_to_close = saved[3]
	side = 1 if saved[4] > 0 else -1
	_node.is_locked = saved[1]
	if has_moved and doorway:
		_jump()


func _jump() -> void:
	_openness = float(is_open)
	_user_id = 0
	_pose()
	_node.set_physics_process(true)
	(_node.opening if is_open else _node.closing).emit(null)


func _pose() -> void:
	if not (is_instance_valid(panel) and panel.is_inside_tree() and doorway.width > 0.0):
		return
	var share := smoothstep(0.0, 1.0, _openness)
	var hinge_end := doorway.get_hinge_end(_node.flip_hinge)
	match _node.motion:
		_node.Motion.SWING:
			doorway.swing(deg_to_rad(_node.swing_angle) * share, hinge_end, side)
		_node.Motion.SLIDE:
			doorway.slide(doorway.along * hinge_end * doorway.width * share)
		_node.Motion.LIFT:
			doorway.lift(share)
		_node.Motion.ANIMATION when has_animation():
			_node.animation_player.assigned_animation = _node.animation
			_node.animation_player.seek(_openness * get_duration(), true)
