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
var _feet_node: Node2D  # the feet are at `_feet` in its space
var _feet := Vector2.ZERO
var _front := Vector2.RIGHT  # in global space, as last seen
var _is_mirrored := false  # the anchor was, at that time


func get_feet() -> Vector3:
	var place := _feet_node.get_global_transform() * _feet
	return Vector3(place.x, 0.0, place.y) / Pixels.per_metre


func get_pose() -> Transform3D:
	return Pixels.to_pose(_feet_node.get_global_transform() * _feet, _find_front())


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
	return Vector2(direction.x, direction.z).angle_to(_find_front())


func rotate(_axis: Vector3, angle: float) -> void:
	_front = _front.rotated(-angle)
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


## Returns the pixels that its navmesh has to keep from walls, along x and y: half the size of its
## collision shapes, or else the radius of its profile.
func measure_clearance() -> Vector2:
	var bounds := _centre_feet()
	if bounds.size:
		return bounds.size / 2.0
	var reach := Shapes2D.reach_of(_body_2d, _anchor_2d.global_position)
	return Vector2.ONE * (reach if reach > 0.0 else profile.radius * Pixels.per_metre)


## Puts an upright body's feet in the middle of its collision shapes, wherever its NPCEntity2D is,
## and returns the bounds of those. They have no area for any other body.
func _centre_feet() -> Rect2:
	var bounds := Rect2() if _turned == _body_2d else Shapes2D.bounds_in(_body_2d)
	if bounds.size:
		_feet_node = _body_2d
		_feet = _body_2d.to_local(bounds.get_center()).snappedf(0.01)
	return bounds


## Many games mirror a body to flip its sprite. That leaves the NPC looking where it did.
func _find_front() -> Vector2:
	var own := _anchor_2d.get_global_transform()
	var front := own.x if _turned else own.x.rotated(_npc._front_angle)
	if (own.determinant() < 0.0) != _is_mirrored and _turned != _body_2d:
		var before := _front
		_is_mirrored = not _is_mirrored
		rotate(Vector3.UP, before.angle_to(front))
		front = before
	_front = front
	return front


func _attach(npc: Node) -> void:
	is_2d = true
	_npc = npc
	_body_2d = body
	_anchor_2d = anchor
	_probe_kind = Probe2D
	_turned = _body_2d if npc.turn_body else null if anchor == body else _npc
	_feet_node = anchor
	_is_mirrored = _anchor_2d.global_transform.determinant() < 0.0
	_find_front()
	_centre_feet()
	is_turned_by_game = is_manual and npc.turn_body
	if Colliders.is_rigid(body):
		rigid = RigidBody2DAdapter.new(body, is_manual)
	elif Colliders.is_character(body):
		character = CharacterBody2DAdapter.new(body, is_manual)
