@tool
extends Node3D
## Scatters copies of a mesh over a rectangle that is centred on this node. They have no collision.
##
## The global random generator is left alone, and a game with no window places nothing.

const Display := preload("../display.gd")

## The mesh that is copied.
@export var mesh: Mesh:
	set(value):
		mesh = value
		_place()
## Number of copies. There are fewer if the clearings leave little room.
@export_range(0, 5000) var count := 50:
	set(value):
		count = value
		_place()
## Size of the rectangle along x and z, in metres.
@export var size := Vector2(40.0, 40.0):
	set(value):
		size = value
		_place()
## Rectangles that stay empty, in this node's x and z.
@export var clearings: Array[Rect2] = []:
	set(value):
		clearings = value
		_place()
## A path, such as a road, that stays empty for [member path_clearance] to each side.
@export var path: Path3D:
	set(value):
		path = value
		_place()
## Metres to each side of [member path] that stay empty.
@export_range(0.0, 50.0, 0.5, "suffix:m") var path_clearance := 10.0:
	set(value):
		path_clearance = value
		_place()
## Number of rows along x in which the copies stand, as crops do. With 0 they stand anywhere.
@export_range(0, 100) var rows := 0:
	set(value):
		rows = value
		_place()
## The smallest and the largest scale of a copy.
@export var scales := Vector2(0.8, 1.3):
	set(value):
		scales = value
		_place()
## The same seed gives the same places.
@export var scatter_seed := 1:
	set(value):
		scatter_seed = value
		_place()
## Whether the copies cast shadows. Switch this off for grass.
@export var casts_shadows := true:
	set(value):
		casts_shadows = value
		_place()

var _copies: MultiMeshInstance3D


func _ready() -> void:
	if Display.is_drawn:
		_copies = MultiMeshInstance3D.new()
		add_child(_copies, false, INTERNAL_MODE_BACK)
		_place()


func _place() -> void:
	if _copies == null or not is_inside_tree():
		return
	var random := RandomNumberGenerator.new()
	random.seed = scatter_seed
	var places := _rows() if rows > 0 else _random_places(random)
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.mesh = mesh
	multimesh.instance_count = places.size()
	for index in places.size():
		var turn := Basis(Vector3.UP, random.randf() * TAU)
		var place := Vector3(places[index].x, 0.0, places[index].y)
		var tint := Color(random.randf_range(0.82, 1.0), random.randf_range(0.88, 1.0), 0.9)
		multimesh.set_instance_color(index, tint)
		multimesh.set_instance_transform(
			index, Transform3D(turn * random.randf_range(scales.x, scales.y), place)
		)
	_copies.multimesh = multimesh
	_copies.cast_shadow = int(casts_shadows) as GeometryInstance3D.ShadowCastingSetting


func _rows() -> Array[Vector2]:
	var places: Array[Vector2] = []
	var cells := Vector2(ceilf(count / float(rows)), rows)
	for index in count:
		var cell := Vector2(floorf(index / float(rows)), index % rows) + Vector2(0.5, 0.5)
		places.append((cell / cells - Vector2(0.5, 0.5)) * size)
	return places.filter(_is_free)


func _random_places(random: RandomNumberGenerator) -> Array[Vector2]:
	var places: Array[Vector2] = []
	for attempt in count * 20:
		var place := Vector2(random.randf() - 0.5, random.randf() - 0.5) * size
		if _is_free(place):
			places.append(place)
		if places.size() == count:
			break
	return places


func _is_free(place: Vector2) -> bool:
	for clearing in clearings:
		if clearing.has_point(place):
			return false
	if path == null or path.curve == null or not path.is_inside_tree():
		return true
	var point := path.to_local(to_global(Vector3(place.x, 0.0, place.y)))
	return path.curve.get_closest_point(point).distance_to(point) > path_clearance
