extends RefCounted
## The navmesh that bridges the gap between two regions. A bake keeps the body's radius from the end
## of its floor, even where another region's floor goes on.
## A rung is a line straight across that gap. Rows of rungs that a body can walk become polygons.
## All points are in the space of the first region.

enum Stage { WAITING, SURVEYING, CHECKING, DONE }

const NavMap := preload("nav_map.gd")
const NavmeshOutline := preload("navmesh_outline.gd")
const Space := preload("space.gd")

## Metres between two rungs.
const SPACING := 0.1
## When two rungs this many apart can be walked, those between them are not checked.
const TRUSTED := 4
## Metres by which a gap may be wider than the two bakes' margins.
const SLACK := 0.7
## Metres by which a way across may be narrower than the body.
const SQUEEZE := 0.05
## Metres between two floor checks along a rung. Every second one also checks for solids.
const FLOOR_STEP := 0.2

var stage := Stage.WAITING
var first: NavMap.Region
var second: NavMap.Region
## The second region's transform in the space of the first.
var relative: Transform3D
## A hash of the navmeshes and the layers that the stitch was made for.
var state := 0
## The region node that bridges the gap, or null if there is no way across.
var node: NavigationRegion3D

var _settings: NavigationMesh
var _widest: float
var _outlines: Array[NavmeshOutline] = []
var _rows: Array[PackedVector3Array] = []  # each rung's two ends, for one edge of either region
var _quads: Array[PackedVector3Array] = []
var _body := PhysicsShapeQueryParameters3D.new()


## The widest gap that is bridged, in metres.
static func widest_gap(mesh: NavigationMesh) -> float:
	return 2.0 * (mesh.agent_radius + mesh.cell_size) + SLACK


func begin(settings: NavigationMesh) -> void:
	stage = Stage.SURVEYING
	_settings = settings
	_widest = widest_gap(settings)
	_outlines = [first.outline, second.outline]
	var capsule := CapsuleShape3D.new()
	capsule.radius = maxf(settings.agent_radius - SQUEEZE, SQUEEZE)
	capsule.height = maxf(settings.agent_height - settings.agent_max_climb, 2.0 * capsule.radius)
	_body.shape = capsule
	_body.collision_mask = settings.geometry_collision_mask


## Finds the rungs. It runs on the path worker.
func run() -> void:
	var edges := _outlines[0].edges
	var into_second := relative.affine_inverse()
	for index in range(0, edges.size(), 3):
		var count := ceili(edges[index].distance_to(edges[index + 1]) / SPACING)
		var last_edge := Vector3.INF
		for each in count + 1:
			var from := edges[index].lerp(
				edges[index + 1], clampf(each / float(count), 0.002, 0.998)
			)
			var met := _look_across(into_second * from, into_second.basis * edges[index + 2])
			if met and met[1] != last_edge:
				_rows.append(PackedVector3Array())
			if met:
				_rows[-1].append_array([from, relative * met[0]])
			last_edge = met[1] if met else Vector3.INF


## Checks one row of rungs against the level. Returns false once all are done.
## [param is_baked] says whether a collider is part of the level that the navmeshes know.
func check_some(is_baked: Callable) -> bool:
	if _rows.is_empty():
		return false
	var row: PackedVector3Array = _rows.pop_back()
	var start := -1
	var at := 0
	while at < row.size():
		var ahead := mini(at + 2 * TRUSTED, row.size() - 2)
		if start >= 0 and ahead > at and _can_walk(row[ahead], row[ahead + 1], is_baked):
			at = ahead
		elif _can_walk(row[at], row[at + 1], is_baked):
			start = at if start < 0 else start
		elif start >= 0:
			_add_quad(row, start, at - 2)
			start = -1
		at += 2
	if start >= 0:
		_add_quad(row, start, row.size() - 2)
	return true


## Makes [member node], if there is a way across.
func finish(is_baked: Callable) -> void:
	stage = Stage.DONE
	var vertices := PackedVector3Array()
	var mesh := NavigationMesh.new()
	for quad in _quads + _fill_corners(is_baked):
		var corners := PackedInt32Array(range(vertices.size(), vertices.size() + 4))
		if (quad[1] - quad[0]).cross(quad[2] - quad[1]).y > 0.0:  # Godot wants them clockwise
			corners.reverse()
		vertices.append_array(quad)
		mesh.add_polygon(corners)
	if vertices:
		mesh.vertices = vertices
		mesh.cell_size = _settings.cell_size
		mesh.cell_height = _settings.cell_height
		node = NavigationRegion3D.new()
		node.navigation_mesh = mesh
		node.navigation_layers = first.layers | second.layers


## Whether the line between those two points in global space crosses the gap.
func is_crossed_by(start: Vector3, end: Vector3) -> bool:
	var ends: Array[Vector3] = [node.to_local(start), node.to_local(end)]
	for quad in _quads:
		var middle := [(quad[0] + quad[1]) / 2.0, (quad[2] + quad[3]) / 2.0]
		var pair := Geometry3D.get_closest_points_between_segments(
			ends[0], ends[1], middle[0], middle[1]
		)
		var way := quad[1] - quad[0]
		var sides := way.dot(ends[0] - middle[0]) * way.dot(ends[1] - middle[0])
		if sides < 0.0 and pair[0].distance_to(pair[1]) < NavmeshOutline.STOREY:
			return true
	return false


## The point where a line from [param from] meets the second region's border, and the start of that
## edge. It is empty if they do not meet.
func _look_across(from: Vector3, outward: Vector3) -> PackedVector3Array:
	var flat := Vector2(from.x, from.z)
	var reach := flat + Vector2(outward.x, outward.z) * _widest
	var met := PackedVector3Array()
	var least := INF
	for look in ceili(_widest / (2.0 * NavmeshOutline.MARGIN)):
		var found := _outlines[1].near(from + outward * NavmeshOutline.MARGIN * (2 * look + 1))
		for index in range(0, found.size(), 3):
			var a := Vector2(found[index].x, found[index].z)
			var b := Vector2(found[index + 1].x, found[index + 1].z)
			var crossing: Variant = Geometry2D.segment_intersects_segment(flat, reach, a, b)
			if crossing == null or found[index + 2].dot(outward) > -0.5:
				continue
			var point := found[index].lerp(
				found[index + 1], a.distance_to(crossing) / a.distance_to(b)
			)
			var metres := flat.distance_to(crossing)
			var is_level := absf(point.y - from.y) <= _settings.agent_max_climb + metres
			if is_level and metres > SPACING / 2.0 and metres < least:
				least = metres
				met = [point, found[index]]
	return met


func _add_quad(row: PackedVector3Array, start: int, end: int) -> void:
	if end > start:
		_quads.append(PackedVector3Array([row[start], row[start + 1], row[end + 1], row[end]]))


## Quads for the corners where three or four regions meet, and no two edges face each other. Each
## open end of the stitch goes on for half the gap, if the floor does.
func _fill_corners(is_baked: Callable) -> Array[PackedVector3Array]:
	var more: Array[PackedVector3Array] = []
	for quad in _quads:
		for end: Vector3i in [Vector3i(0, 1, 3), Vector3i(3, 2, 0)]:
			var from := quad[end.x]
			var to := quad[end.y]
			var along := (from - quad[end.z]).normalized()
			var metres := from.distance_to(to) / 2.0
			var is_open := not _goes_on((from + to) / 2.0 + along * 3.0 * SPACING, quad)
			for share in [0.5, 1.0, 1.0 + _settings.agent_radius / metres]:
				var step: Vector3 = along * metres * share
				is_open = is_open and _can_walk(from + step, to + step, is_baked)
			if is_open:
				more.append(
					PackedVector3Array([from, to, to + along * metres, from + along * metres])
				)
	return more


func _goes_on(point: Vector3, but: PackedVector3Array) -> bool:
	for quad in _quads:
		var middle := Geometry3D.get_closest_point_to_segment(
			point, (quad[0] + quad[1]) / 2.0, (quad[2] + quad[3]) / 2.0
		)
		if quad != but and middle.distance_to(point) < 3.0 * SPACING:
			return true
	return false


func _can_walk(local_from: Vector3, local_to: Vector3, is_baked: Callable) -> bool:
	var from := first.node.to_global(local_from)
	var to := first.node.to_global(local_to)
	var world := first.node.get_world_3d()
	var climb := _settings.agent_max_climb + _settings.cell_height
	var steps := ceili(from.distance_to(to) / FLOOR_STEP)
	var last := Vector3.INF
	for step in steps + 1:
		var ground := _floor(world, from.lerp(to, step / float(steps)))
		if not ground.is_finite() or (step > 0 and absf(ground.y - last.y) > climb):
			return false
		last = ground
		if step % 2 == 0 and step < steps:
			_body.transform.origin = ground + Vector3.UP * (climb + _body.shape.height / 2.0)
			if world.direct_space_state.intersect_shape(_body).any(
				func(hit: Dictionary) -> bool: return is_baked.call(hit.collider)
			):
				return false
	return not _crosses_obstacle(from, to)


## The floor under a point on the navmesh, or INF if there is none.
func _floor(world: World3D, point: Vector3) -> Vector3:
	var from := point + Vector3.UP * NavmeshOutline.STOREY / 2.0
	var to := point + Vector3.DOWN * NavmeshOutline.STOREY
	return Space.ray_to_level(world, from, to, _body.collision_mask).get("position", Vector3.INF)


func _crosses_obstacle(from: Vector3, to: Vector3) -> bool:
	for region: NavMap.Region in [first, second]:
		for obstacle: Variant in region.get_baker().obstacles:
			if not (
				is_instance_valid(obstacle)
				and obstacle.is_inside_tree()
				and obstacle.affect_navigation_mesh
			):
				continue
			var ends := [obstacle.to_local(from), obstacle.to_local(to)]
			var is_level: bool = (
				ends[0].y > -NavmeshOutline.STOREY
				and ends[0].y < obstacle.height + NavmeshOutline.STOREY
			)
			if (
				is_level
				and Geometry2D.intersect_polyline_with_polygon(
					_flat(ends), _flat(obstacle.vertices)
				)
			):
				return true
	return false


func _flat(points: Variant) -> PackedVector2Array:
	var flat := PackedVector2Array()
	for point: Vector3 in points:
		flat.append(Vector2(point.x, point.z))
	return flat
