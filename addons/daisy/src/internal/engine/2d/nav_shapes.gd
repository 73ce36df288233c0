@tool
extends RefCounted
## Polygons in global pixels that go into a bake, all of one kind. They never change once the path
## worker has them.

enum Kind {
	FLOOR,
	SOLID,  ## Bodies keep their clearance from it.
	CARVED,  ## It is cut out of the navmesh as it is.
}

var kind: Kind
## The navigation layers of a floor, or the physics layers of a solid.
var layers: int
## Each winds the same way, or two that overlap would cancel out.
var polygons: Array[PackedVector2Array] = []
## A floor's travel cost, its enter cost, and the pixels that it already keeps from walls.
var terms := Vector3(1.0, 0.0, 0.0)


## Returns [param polygon] wound as [member polygons] are.
static func wind(polygon: PackedVector2Array) -> PackedVector2Array:
	if Geometry2D.is_polygon_clockwise(polygon):
		polygon = polygon.duplicate()
		polygon.reverse()
	return polygon


## The convex pieces of a navigation polygon, or its outlines if it has not been baked.
static func pieces_of(source: NavigationPolygon) -> Array[PackedVector2Array]:
	var pieces: Array[PackedVector2Array] = []
	var vertices := source.get_vertices()
	for index in source.get_polygon_count():
		pieces.append(PackedVector2Array())
		for corner in source.get_polygon(index):
			pieces[-1].append(vertices[corner])
	for index in source.get_outline_count() if pieces.is_empty() else 0:
		pieces.append(source.get_outline(index))
	return pieces


func _init(its_kind: Kind, its_layers: int) -> void:
	kind = its_kind
	layers = its_layers


func add(polygon: PackedVector2Array) -> void:
	if polygon.size() >= 3:
		polygons.append(wind(polygon))


## A source of a bake is anything that has this method.
func list_shapes() -> Array:
	return [self]
