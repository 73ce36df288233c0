@tool
extends RefCounted
## Converts between the pixels of a 2D scene and the metres that Daisy works in. x stays x, y
## becomes z, and everything stands on a floor at the height 0.

const Settings := preload("../../../settings.gd")

static var per_metre := 32.0

static var _setting: Variant  # as it was last read


static func _static_init() -> void:
	refresh()


## Reads the project setting again, if it has changed.
static func refresh() -> void:
	var setting: Variant = ProjectSettings.get_setting(Settings.PIXELS_PER_METRE)
	if not is_same(setting, _setting):
		_setting = setting
		per_metre = Settings.read(Settings.PIXELS_PER_METRE)


static func to_metres(pixels: Vector2) -> Vector3:
	return Vector3(pixels.x, 0.0, pixels.y) / per_metre


static func of(metres: Vector3) -> Vector2:
	return Vector2(metres.x, metres.z) * per_metre


## Converts a direction, whose length stays as it is.
static func direction_of(direction: Vector3) -> Vector2:
	return Vector2(direction.x, direction.z)


## The transform that does to metres what [param transform] does to pixels.
static func to_frame(transform: Transform2D) -> Transform3D:
	var x := Vector3(transform.x.x, 0.0, transform.x.y)
	var z := Vector3(transform.y.x, 0.0, transform.y.y)
	return Transform3D(x, Vector3.UP, z, to_metres(transform.origin))


## The reverse of [method to_frame].
static func from_frame(frame: Transform3D) -> Transform2D:
	return Transform2D(direction_of(frame.basis.x), direction_of(frame.basis.z), of(frame.origin))


## The pose of a character at [param place] who looks along [param front], which becomes its -Z.
static func to_pose(place: Vector2, front: Vector2) -> Transform3D:
	front = front.normalized()
	return Transform3D(
		Vector3(-front.y, 0.0, front.x),
		Vector3.UP,
		Vector3(-front.x, 0.0, -front.y),
		Vector3(place.x, 0.0, place.y) / per_metre
	)


## Returns [param value] with each Vector3 in it turned into pixels.
static func of_value(value: Variant) -> Variant:
	match typeof(value):
		TYPE_VECTOR3:
			return of(value)
		TYPE_ARRAY:
			return Array(value).map(of_value)
		TYPE_DICTIONARY:
			var converted := {}
			for key: Variant in value:
				converted[of_value(key)] = of_value(value[key])
			return converted
	return value
