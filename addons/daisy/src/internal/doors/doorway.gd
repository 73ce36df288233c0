@tool
extends RefCounted
## The opening that a door's panel fills when it is shut, measured from its collision shapes, and
## the panel's pose as it opens.

const Colliders := preload("../engine/colliders.gd")
const PlanarRay := preload("../engine/2d/planar_ray.gd")
const Spatial := preload("../engine/spatial.gd")

const CUBE := AABB(Vector3.ONE * -0.5, Vector3.ONE)
## Metres that the box for a detour adds to the width and the height, and its depth. The depth is
## more than the gap that Godot closes between two edges of a navmesh.
const MARGIN := Vector3(0.6, 1.0, 0.4)
## Metres by which an open leaf has to stand out from the doorway to be in anyone's way.
const STANDS_OUT := 0.3
## Metres beyond a panel within which a wall counts as its jamb.
const JAMB := 0.3

## The panel's transform when it is shut.
var shut: Transform3D
## These three are in global space, as of the last [method locate]. The sill is the middle of the
## doorway's lower edge, and the other two are level and of length 1.
var sill: Vector3
var along: Vector3
var normal: Vector3
var width := 0.0
var height := 0.0
var thickness := 0.0

var _panel: Node
var _box: AABB  # in the panel's own space
var _place := Transform3D(Basis.IDENTITY, Vector3.INF)  # of the shut panel, in global space
var _is_crosswise := false  # the doorway runs along the panel's shorter edge


## The panel has to be shut. The [member width] stays 0 if it has no collision shape.
func _init(panel: Node) -> void:
	_panel = panel
	shut = Spatial.local_frame_of(panel)
	for box in Colliders.boxes_in(panel):
		var own := Spatial.frame_of(panel).affine_inverse() * box * CUBE
		_box = _box.merge(own) if _box.has_surface() else own
	locate()


## Follows the panel's parent. Returns whether the doorway has moved.
func locate() -> bool:
	var place := Spatial.parent_frame_of(_panel) * shut
	if place.is_equal_approx(_place) or not _box.has_surface():
		return false
	_place = place
	var edges := _edges_of(place.basis * Basis.from_scale(_box.size))
	var span := edges[2 if _is_crosswise else 0]
	width = span.length()
	height = edges[1].length()
	thickness = edges[0 if _is_crosswise else 2].length()
	along = (span * Vector3(1, 0, 1)).normalized()
	normal = along.cross(Vector3.UP)
	sill = place * _box.get_center() + Vector3.DOWN * height / 2.0
	return true


## The shape of a 2D panel that is nearly square, as a tile is, does not show which way its doorway
## runs, so that goes by the walls beside it. Returns whether the doorway has turned.
func align_with_walls() -> bool:
	if _panel is not Node2D or thickness < width / 2.0:
		return false
	if _count_jambs(normal, thickness) <= _count_jambs(along, width):
		return false
	_is_crosswise = not _is_crosswise
	_place.origin = Vector3.INF
	return locate()


## The transform that takes the cube from -0.5 to 0.5 to a box around the doorway.
func get_box() -> Transform3D:
	var size := Vector3(width, height, 0.0) + MARGIN
	var basis := Basis(along * size.x, Vector3.UP * size.y, normal * size.z)
	return Transform3D(basis, sill + Vector3.UP * height / 2.0)


## 1 for a point on the side that the normal points to, and otherwise -1.
func side_of(point: Vector3) -> int:
	return 1 if (point - sill).dot(normal) >= 0.0 else -1


## 1 if the hinge is at the end that [member along] points to, and otherwise -1. It is the end that
## the panel's origin is nearer to, unless it [param is_flipped].
func get_hinge_end(is_flipped: bool) -> int:
	return 1 if ((_place.origin - sill).dot(along) > width / 4.0) != is_flipped else -1


## Turns the panel about the hinge by [param angle] radians, away from [param side]. A 2D panel
## turns about its corner on that side, so that even a thick one clears the doorway.
func swing(angle: float, hinge_end: int, side: int) -> void:
	var hinge := sill + along * hinge_end * width / 2.0
	if _panel is Node2D:
		hinge += normal * side * thickness / 2.0
	var turn := Basis(Vector3.UP, -angle * hinge_end * side)
	Spatial.set_frame(_panel, Transform3D(turn, hinge - turn * hinge) * _place)


func slide(offset: Vector3) -> void:
	Spatial.set_frame(_panel, _place.translated(offset))


## Raises the panel by that [param share] of its height. Seen from above, it fades out instead, and
## is no longer solid once it is half gone.
func lift(share: float) -> void:
	if _panel is Node2D:
		_panel.modulate.a = 1.0 - share
		Colliders.Shapes2D.set_solid(_panel, share < 0.5)
	else:
		slide(Vector3.UP * height * share)


## Returns the hinge and the tip of each shape that now stands out from the doorway.
func find_leaves() -> Array[PackedVector3Array]:
	var leaves: Array[PackedVector3Array] = []
	for box in Colliders.boxes_in(_panel):
		var half := _edges_of(box.basis)[0] * Vector3(0.5, 0.0, 0.5)
		half *= signf((box.origin - sill).dot(normal) * half.dot(normal))
		if absf(half.dot(normal)) * 2.0 > STANDS_OUT:
			leaves.append([box.origin - half, box.origin + half])
	return leaves


## At how many ends of the panel there is a wall, if it is [param metres] long in that direction.
func _count_jambs(direction: Vector3, metres: float) -> int:
	var ray := PlanarRay.new(Spatial.world_of(_panel))
	ray.mask = 0xFFFFFFFF
	ray.heeds_low_cover = false
	ray.set_excluded(Colliders.rids_in(_panel))
	var count := 0
	for end: Vector3 in [direction, -direction]:
		var hit := ray.cast(sill, sill + end * (metres / 2.0 + JAMB))
		count += int(hit and not Colliders.is_character(hit.collider))
	return count


## Returns a box's longer level edge, its upright one, and its shorter level one.
func _edges_of(basis: Basis) -> Array[Vector3]:
	var edges: Array[Vector3] = [basis.x, basis.y, basis.z]
	edges.sort_custom(
		func(a: Vector3, b: Vector3) -> bool: return absf(a.normalized().y) < absf(b.normalized().y)
	)
	var longer := int(edges[0].length() < edges[1].length())
	return [edges[longer], edges[2], edges[1 - longer]]
