extends "mover.gd"
## The mover of an NPCEntity2D. It reads and moves 2D nodes, and gives the rest of the addon the
## metres and directions that a 3D mover would.

const CharacterBody2DAdapter := preload("../engine/2d/character_body_2d.gd")
const Pixels := preload("../engine/2d/pixels.gd")
const Probe2D := preload("../engine/2d/probe_2d.gd")
const RigidBody2DAdapter := preload("../engine/2d/rigid_body_2d.gd")
const Shapes2D := preload("../engine/2d/shapes_2d.gd")

var _npc: Node2D
var _body_2d: Node2D
var _anchor_2d: Node2D
var _turned: Node2D  # the node that turns, or null if only the NPC's `_front_angle` does


func get_feet() -> Vector3:
	var place := _anchor_2d.get_global_position()
	return Vector3(place.x, 0.0, place.y) / Pixels.per_metre


func get_pose() -> Transform3D:
	var own := _anchor_2d.get_global_transform()
	return Pixels.to_pose(own.origin, own.x if _turned else own.x.rotated(_npc._front_angle))


## The body has the NPC's direction here, even if it stays upright.
func get_body_pose() -> Transform3D:
	return Transform3D(get_pose().basis, Pixels.to_metres(_body_2d.global_position))


func place_body(place: Vector3, turn: Quaternion) -> void:
	rotate(Vector3.UP, angle_to(turn * Vector3.FORWARD))
	_body_2d.global_position = Pixels.of(place)


func get_local_position() -> Vector3:
	var place := _body_2d.get_position()
	return Vector3(place.x, 0.0, place.y)


func angle_to(direction: Vector3) -> float:
	var front := _anchor_2d.get_global_transform().x
	return Vector2(direction.x, direction.z).angle_to(
		front if _turned else front.rotated(_npc._front_angle)
	)


func rotate(_axis: Vector3, angle: float) -> void:
	if _turned == null:
		_npc._front_angle = wrapf(_npc._front_angle - angle, -PI, PI)
		return
	var parent := _turned.get_parent() as CanvasItem
	var is_mirrored := parent and parent.get_global_transform().determinant() < 0.0
	_turned.set_rotation(
		wrapf(_turned.get_rotation() + (angle if is_mirrored else -angle), -PI, PI)
	)


func to_parent_space(direction: Vector3) -> Vector3:
	var pixels := Vector2(direction.x, direction.z) * Pixels.per_metre
	var parent := _body_2d.get_parent() as CanvasItem
	if parent and not _body_2d.top_level:
		pixels = parent.get_global_transform().affine_inverse().basis_xform(pixels)
	return Vector3(pixels.x, 0.0, pixels.y)


func shift_locally(offset: Vector3) -> void:
	_body_2d.set_position(_body_2d.get_position() + Vector2(offset.x, offset.z))


## The pixels that its navmesh has to keep from walls: as far as its collision shapes reach, or else
## the radius of its profile.
func get_clearance() -> float:
	var reach := Shapes2D.reach_of(_body_2d, _anchor_2d.global_position, _turned == _body_2d)
	return reach if reach > 0.0 else profile.radius * Pixels.per_metre


func _attach(npc: Node) -> void:
	is_2d = true
	_npc = npc
	_body_2d = body
	_anchor_2d = anchor
	_probe_kind = Probe2D
	_turned = _body_2d if npc.turn_body else null if anchor == body else _npc
	is_turned_by_game = is_manual and npc.turn_body
	if Colliders.is_rigid(body):
		rigid = RigidBody2DAdapter.new(body, is_manual)
	elif Colliders.is_character(body):
		character = CharacterBody2DAdapter.new(body, is_manual)
