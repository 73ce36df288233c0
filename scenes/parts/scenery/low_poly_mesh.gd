@tool
extends PrimitiveMesh
## Base of the scenery's meshes: flat-shaded solids with vertex colours, built by [method _build].
##
## A scene stores only such a mesh's properties. A game with no window does not build the mesh.

const Display := preload("../display.gd")
const MATERIAL := preload("low_poly.tres")

const WOOD := Color("8a6240")
const DARK_WOOD := Color("553a28")
const STONE := Color("8d9096")
const IRON := Color("383b44")
## A colour with an alpha of 0 shines when the material's parameter "glow" is above 0.
const GLASS := Color(0.2, 0.29, 0.38, 0.0)

## Transform that is applied to the solids that are added next.
var _pose := Transform3D.IDENTITY
## Written to the UV of the solids that are added next, for a shader to tell parts apart.
var _tag := Vector2.ZERO
var _random := RandomNumberGenerator.new()
var _surface: SurfaceTool


func _init() -> void:
	material = MATERIAL


func _create_mesh_array() -> Array:
	_surface = SurfaceTool.new()
	_surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	_pose = Transform3D.IDENTITY
	_random.seed = 1
	if not Display.is_drawn:
		_face([Vector3.ZERO, Vector3.RIGHT, Vector3.BACK], Vector3.DOWN, Color.WHITE)
	else:
		_build()
	return _surface.commit_to_arrays()


## Override this to add the mesh's solids.
func _build() -> void:
	_box(Vector3.ZERO, Vector3.ONE, Color.WHITE)


## Adds a box that stands on [param foot]. [param taper] scales its top along x and z.
func _box(foot: Vector3, size: Vector3, color: Color, taper := Vector2.ONE) -> void:
	var bottom := PackedVector3Array()
	var top := PackedVector3Array()
	for corner: Vector2 in [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]:
		var out := Vector3(corner.x * size.x, 0.0, corner.y * size.z) / 2.0
		bottom.append(foot + out)
		top.append(foot + Vector3(out.x * taper.x, size.y, out.z * taper.y))
	_loft(bottom, top, color)


## Adds a cylinder or cone between two points. [param radii] has the radius at each of them.
func _rod(from: Vector3, to: Vector3, radii: Vector2, color: Color, sides := 6) -> void:
	var turn := Basis(Quaternion(Vector3.UP, from.direction_to(to)))
	var bottom := PackedVector3Array()
	var top := PackedVector3Array()
	for side in sides:
		var out := turn * Vector3.RIGHT.rotated(Vector3.UP, (side + 0.5) * TAU / sides)
		bottom.append(from + out * radii.x)
		top.append(to + out * radii.y)
	_loft(bottom, top, color)


## Adds an uneven ball, such as a rock or the crown of a tree.
func _lump(centre: Vector3, radii: Vector3, color: Color, sides := 6) -> void:
	var rings: Array[PackedVector3Array] = []
	for level in 4:
		var ring := PackedVector3Array()
		for side in sides:
			var out := Vector3([0.5, 1.0, 0.85, 0.0][level], [-0.8, -0.2, 0.55, 1.0][level], 0.0)
			out = out.rotated(Vector3.UP, (side + level * 0.5) * TAU / sides)
			ring.append(
				centre + out * radii * (_random.randf_range(0.88, 1.1) if level < 3 else 1.0)
			)
		rings.append(ring)
	_face(rings[0], centre, color)
	for level in 3:
		for side in sides:
			var next := (side + 1) % sides
			var low := rings[level]
			var high := rings[level + 1]
			_face([low[side], low[next], high[side]], centre, _vary(color))
			_face([low[next], high[next], high[side]], centre, _vary(color))


## Adds the convex solid between two polygons that have the same number of corners.
func _loft(bottom: PackedVector3Array, top: PackedVector3Array, color: Color) -> void:
	var inside := Vector3.ZERO
	for corner in bottom + top:
		inside += corner / (bottom.size() * 2.0)
	_face(bottom, inside, color)
	_face(top, inside, color)
	for side in bottom.size():
		var next := (side + 1) % bottom.size()
		_face([bottom[side], bottom[next], top[next], top[side]], inside, color)


## Adds a convex polygon that faces away from the point [param inside].
func _face(corners: PackedVector3Array, inside: Vector3, color: Color) -> void:
	for index in range(2, corners.size()):
		var points := _pose * PackedVector3Array([corners[0], corners[index - 1], corners[index]])
		var normal := (points[2] - points[0]).cross(points[1] - points[0])
		if normal.is_zero_approx():
			continue
		if normal.dot(points[0] - _pose * inside) < 0.0:
			points.reverse()
			normal = -normal
		_surface.set_normal(normal.normalized())
		_surface.set_color(color)
		_surface.set_uv(_tag)
		for point in points:
			_surface.add_vertex(point)


## Returns [param color], darkened at random by up to [param amount].
func _vary(color: Color, amount := 0.08) -> Color:
	return color.darkened(_random.randf() * amount)
