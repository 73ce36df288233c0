extends RefCounted
## Where players are and what their screens show, as of this tick.

const Colliders := preload("../engine/colliders.gd")
const PhysicsThread := preload("../engine/physics_thread.gd")
const Schema := preload("../protocol/schema.gd")
const Space := preload("../engine/space.gd")
const Spatial := preload("../engine/spatial.gd")
const Tables := preload("../protocol/tables.gd")

## A plane that culls nothing.
const OPEN := Plane(0.0, 0.0, 0.0, 0.0)
## The height and width in metres that are assumed for a character that has to stay unseen.
const BODY_HEIGHT := 2.0
## The group in which the engine keeps every viewport.
const VIEWPORTS := &"_viewports"
const HEADLESS_SIZE := Vector2(64, 64)

var positions := PackedVector3Array()
## The planes that bound each viewer's screen, in the order of the positions. They face outward.
var sides: Array[Plane] = []

var _nodes: Dictionary[Node, bool] = {}


func set_viewer(node: Node, is_present: bool) -> void:
	if is_present:
		_nodes[node] = true
	else:
		_nodes.erase(node)


## The cameras through which players see [param world], which may be null for any: the main
## window's, or else the current one of each other viewport that shows that world.
static func find_cameras(root: Viewport, world: World3D) -> Array[Node]:
	var in_2d := Spatial.is_2d(world)
	var main: Node = root.get_camera_2d() as Node if in_2d else root.get_camera_3d()
	if main and (world == null or Spatial.world_of(main) == world):
		return [main]
	var cameras: Array[Node] = []
	for viewport: Viewport in root.get_tree().get_nodes_in_group(VIEWPORTS):
		var camera: Node = viewport.get_camera_2d() as Node if in_2d else viewport.get_camera_3d()
		if camera and (world == null or Spatial.world_of(camera) == world):
			cameras.append(camera)
	return cameras


func update(cameras: Array[Node]) -> void:
	positions.clear()
	sides.clear()
	for camera in cameras:
		_add_camera(camera)
	for node in _nodes:
		if not node.enabled:
			continue
		if not (node.get_parent() is Camera3D or node.get_parent() is Camera2D):
			_add_wedge(Spatial.pose_of(node), deg_to_rad(node.field_of_view))
		elif node.get_parent() not in cameras:
			_add_camera(node.get_parent())


## Whether part of that sphere is on the screen of a viewer within [param reach] metres.
func shows(centre: Vector3, radius: float, reach := INF) -> bool:
	var first := 0
	for eye in positions:
		if (
			eye.distance_to(centre) <= reach + radius
			and sides[first].distance_to(centre) <= radius
			and sides[first + 2].distance_to(centre) <= radius
			and sides[first + 1].distance_to(centre) <= radius
			and sides[first + 3].distance_to(centre) <= radius
		):
			return true
		first += Schema.SIDES
	return false


## Whether there are viewers, and that sphere is on none of their screens.
func all_miss(centre: Vector3, radius: float) -> bool:
	return not (positions.is_empty() or shows(centre, radius))


## Whether a character there is off every screen, or behind something on those physics layers. A 2D
## screen shows what is behind walls too.
func hides(feet: Vector3, world: World3D, mask: int, reach := INF) -> bool:
	var middle := feet + Vector3.UP * BODY_HEIGHT / 2.0
	if not shows(middle, BODY_HEIGHT, reach):
		return true
	if Spatial.is_2d(world) or not PhysicsThread.allows_queries():
		return false
	for eye in positions:
		var side := (middle - eye).cross(Vector3.UP).normalized() * BODY_HEIGHT / 2.0
		for offset: Vector3 in [
			side, -side, Vector3.UP * BODY_HEIGHT / 2.0, Vector3.DOWN * BODY_HEIGHT / 3.0
		]:
			var hit := Space.ray(world, eye, middle + offset, mask)
			if hit.is_empty() or Colliders.is_character(hit.collider):
				return false
	return true


## Metres to the nearest viewer, or INF without one.
func distance_to(point: Vector3) -> float:
	var least := INF
	for eye in positions:
		least = minf(least, eye.distance_to(point))
	return least


func add_to(frame: Dictionary) -> void:
	if positions.is_empty() or frame.has("viewers"):
		return
	Tables.open(frame, "viewers").position.append_array(positions)
	var table := Tables.open(frame, "sides")
	for side in sides:
		table.normal.append(side.normal)
		table.offset.append(side.d)


func _add_camera(camera: Node) -> void:
	if camera is Camera2D:
		_add_screen(camera)
	elif camera.global_transform.is_finite():
		positions.append(camera.global_position)
		sides.append_array(camera.get_frustum().slice(2))  # left, top, right and bottom


## The viewer of a 2D camera stands in the middle of what the camera shows.
func _add_screen(camera: Camera2D) -> void:
	var half := _screen_size_of(camera) / camera.zoom.abs() / 2.0 / Spatial.Pixels.per_metre
	var middle := Spatial.Pixels.to_metres(camera.get_screen_center_position())
	var turn := 0.0 if camera.ignore_rotation else camera.global_rotation
	if middle.is_finite():
		positions.append(middle)
		for side in Schema.SIDES:
			var normal := Vector3.RIGHT.rotated(Vector3.DOWN, turn + side * PI / 2.0)
			sides.append(Plane(normal, middle + normal * half[side % 2]))


## A headless game's window has 64 by 64 pixels, so the project's size takes its place.
func _screen_size_of(camera: Camera2D) -> Vector2:
	var size := camera.get_viewport_rect().size
	if size != HEADLESS_SIZE or camera.get_viewport() is not Window:
		return size
	return Vector2(
		ProjectSettings.get_setting("display/window/size/viewport_width"),
		ProjectSettings.get_setting("display/window/size/viewport_height")
	)


func _add_wedge(pose: Transform3D, angle: float) -> void:
	if not pose.is_finite():
		return
	positions.append(pose.origin)
	var front := (-pose.basis.z * Vector3(1, 0, 1)).normalized()
	for turn: float in [1.0, -1.0]:
		var normal := front.rotated(Vector3.UP, turn * (angle + PI) / 2.0)
		sides.append(Plane(normal, pose.origin) if angle <= PI else OPEN)
		sides.append(OPEN)
