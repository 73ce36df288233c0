@tool
@abstract
extends Path3D
## The base of [DaisyFlock] and [DaisyTraffic]: meshes whose positions are computed from a curve, a
## seed and the time.

const _Checks := preload("../runtime/checks.gd")
const _Core := preload("../runtime/core.gd")
const _HashedRandom := preload("hashed_random.gd")
const _InstancedMeshes := preload("instanced_meshes.gd")

## Number of members, which are the birds, fish or vehicles that are drawn.
@export_range(0, 500, 1, "or_greater") var count := 24:
	set(value):
		if _Checks.accepts(self, &"count", value, 0.0, 65536.0):
			count = value
			_is_stale = true
## Speed at which the members move along the curve, in metres per second.
@export_range(0.0, 50.0, 0.1, "or_greater", "suffix:m/s") var speed := 8.0:
	set(value):
		if _Checks.accepts(self, &"speed", value):
			speed = value
## The mesh that is drawn for each member, facing -Z. Its material must use vertex colours to show
## [member colors]. If empty, a placeholder is drawn.
@export var mesh: Mesh:
	set(value):
		mesh = value
		_is_stale = true
## The colours of the members. Each member is tinted with one of them.
@export var colors := PackedColorArray([Color.WHITE]):
	set(value):
		colors = value
		_is_stale = true
## The members are not drawn, and cost nothing, while the whole path is off screen or more than this
## many metres from every viewer (the current camera or a [DaisyViewer]).
@export_range(0.0, 500.0, 0.5, "or_greater", "suffix:m") var draw_distance := 200.0:
	set(value):
		if _Checks.accepts(self, &"draw_distance", value):
			draw_distance = value

var _metres := 0.0  # the distance that the members have travelled
var _time := 0.0
var _is_stale := true
var _model: MultiMeshInstance3D
var _bounds: AABB
var _random_vectors := PackedVector3Array()  # three numbers from -1 to 1 for each member


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE and not curve_changed.is_connected(_on_curve_changed):
		curve_changed.connect(_on_curve_changed)
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.ambient.set_member(self, &"swarms", what == NOTIFICATION_ENTER_TREE)
	elif what == NOTIFICATION_READY and Engine.is_editor_hint():
		set_process(true)
	elif what == NOTIFICATION_PROCESS and Engine.is_editor_hint() and _is_stale:
		_rebuild()
		_draw_all()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if _length() > 0.0 else ["It has no way to go. Give its curve two or more points."]


## Returns the global transform of the member with that [param index], from 0. Use this to put a
## sound or a light on a member.
func get_member_transform(index: int) -> Transform3D:
	if _is_stale:
		_rebuild()
	if index < 0 or index >= _random_vectors.size():
		push_error("Daisy: %s has no member %d. Check its Count and its curve." % [name, index])
		return global_transform
	return global_transform * _pose_of(index, _length())


## Returns a member's transform in the node's own space.
@abstract func _pose_of(index: int, length: float) -> Transform3D

## Returns the metres that a member may be from the curve.
@abstract func _max_distance_from_curve() -> float

@abstract func _make_placeholder_mesh() -> Mesh


func _advance(delta: float, viewers: _Core.Tiers.Viewers) -> void:
	_time += delta
	_metres += speed * delta
	if _is_stale:
		_rebuild()
	var box := global_transform * _bounds.grow(_max_distance_from_curve())
	_model.visible = viewers.shows(box.get_center(), box.size.length() / 2.0, draw_distance)
	if _model.is_visible_in_tree():
		_draw_all()


func _length() -> float:
	return curve.get_baked_length() if curve and curve.point_count > 1 else 0.0


func _draw_all() -> void:
	var multimesh := _model.multimesh
	var length := _length()
	for index in _random_vectors.size():
		multimesh.set_instance_transform(index, _pose_of(index, length))


func _rebuild() -> void:
	_is_stale = false
	if _model:
		_model.queue_free()
	_random_vectors.resize(count if _length() > 0.0 else 0)
	_model = _InstancedMeshes.make(
		mesh if mesh else _make_placeholder_mesh(), _random_vectors.size()
	)
	add_child(_model, false, INTERNAL_MODE_BACK)
	var own := String(name).hash() >> 1
	for index in _random_vectors.size():
		for axis in 3:
			_random_vectors[index][axis] = 2.0 * _HashedRandom.draw(own, index, axis) - 1.0
		var choice := int(_HashedRandom.draw(own, index, 3) * colors.size())
		_model.multimesh.set_instance_color(index, colors[choice] if colors else Color.WHITE)
	var points := curve.tessellate() if _random_vectors else PackedVector3Array([Vector3.ZERO])
	_bounds = AABB(points[0], Vector3.ZERO)
	for point in points:
		_bounds = _bounds.expand(point)


func _on_curve_changed() -> void:
	_is_stale = true
	update_configuration_warnings()
