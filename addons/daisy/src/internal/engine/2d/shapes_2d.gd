@tool
extends RefCounted
## Reads the collision shapes of 2D bodies.

const Pixels := preload("pixels.gd")

## The height in metres that a shape is taken to have.
const HEIGHT := 2.0


## The bounds of an enabled shape or polygon of a body, in its own space. They have no area for any
## other node.
static func rect_of(node: Node) -> Rect2:
	if node.get_parent() is not PhysicsBody2D:
		return Rect2()
	if node is CollisionShape2D and node.shape and not node.disabled:
		return node.shape.get_rect()
	if node is CollisionPolygon2D and node.polygon and not node.disabled:
		return bounds_of(node.polygon)
	return Rect2()


static func bounds_of(points: PackedVector2Array) -> Rect2:
	var bounds := Rect2(points[0], Vector2.ZERO)
	for point in points:
		bounds = bounds.expand(point)
	return bounds


## [method rect_of] as a box in metres.
static func box_of(node: Node) -> AABB:
	var rect := rect_of(node)
	var size := Pixels.to_metres(rect.size) + Vector3.UP * HEIGHT
	return AABB(Pixels.to_metres(rect.position), size) if rect.size else AABB()


## The global bounds of all the body's shapes. They have no area if it has none.
static func bounds_in(body: Node2D) -> Rect2:
	var bounds := Rect2()
	for child in body.get_children():
		var rect := rect_of(child)
		if rect.size:
			var place: Transform2D = body.global_transform * child.transform
			var radius: float = child.shape.radius if _is_round(child) else 0.0
			var rim := Vector2(place.x.x, place.y.x).length() * Vector2.RIGHT * radius
			rim.y = Vector2(place.x.y, place.y.y).length() * radius
			rect = (place * rect.grow(-radius)).grow_individual(rim.x, rim.y, rim.x, rim.y)
			bounds = bounds.merge(rect) if bounds.size else rect
	return bounds


## The pixels by which the body's shapes stand out from [param feet] as it turns, or 0 without any.
static func reach_of(body: Node2D, feet: Vector2) -> float:
	var inward := Transform2D(body.global_rotation, feet).affine_inverse()
	var reach := 0.0
	for child in body.get_children():
		var rect := rect_of(child)
		if rect.size:
			rect = inward * body.global_transform * child.transform * rect
			var corner := rect.position.abs().max(rect.end.abs())
			reach = maxf(reach, maxf(corner.x, corner.y) if _is_round(child) else corner.length())
	return reach


## Switches all shapes at or below [param node] off, or on again those that this has switched off.
static func set_solid(node: Node, is_solid: bool) -> void:
	for each: Node in [node] + node.find_children("*", "", true, false):
		if rect_of(each).size and not is_solid:
			each.set_meta(&"_daisy_lifted", true)
			each.set_deferred(&"disabled", true)
		elif is_solid and each.has_meta(&"_daisy_lifted"):
			each.remove_meta(&"_daisy_lifted")
			each.set_deferred(&"disabled", false)


static func _is_round(node: Node) -> bool:
	return node is CollisionShape2D and "radius" in node.shape
