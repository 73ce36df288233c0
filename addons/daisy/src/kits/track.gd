@tool
@icon("../../icons/track.svg")
class_name DaisyTrack
extends Path3D
## A circuit for racing. Draw the middle of the road as a closed curve, in the direction of the
## race, from the start line.
##
## The track works out the racing line, which the editor shows. [DaisyDriver]s race on it.

const _Checks := preload("../internal/runtime/checks.gd")
const _RacingLine := preload("../internal/kits/racing_line.gd")

const _STEP := 3.0  # metres between two points of the line
const _SHORTEST := 30.0

## Width of the road in metres, from edge to edge.
@export_range(2.0, 40.0, 0.1, "or_greater", "suffix:m") var width := 12.0:
	set(value):
		if _Checks.accepts(self, &"width", value, 0.1):
			width = value
			_forget()
## Distance in metres that the racing line keeps from each edge of the road. Allow half a car's
## width, and some to spare.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m") var margin := 2.0:
	set(value):
		if _Checks.accepts(self, &"margin", value):
			margin = value
			_forget()

var _line: _RacingLine
var _drivers: Array[Node] = []


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY:
		curve_changed.connect(_forget)
		set_notify_transform(true)
		if not Engine.is_editor_hint():
			_Checks.repeat_warnings(self)
	elif what == NOTIFICATION_TRANSFORM_CHANGED:
		_forget()


func _get_configuration_warnings() -> PackedStringArray:
	if not _is_circuit():
		return ["It is no circuit. Draw a curve of at least 30 m, and switch its Closed on."]
	if margin * 2.0 >= width:
		return ["There is no room for a racing line. Lower Margin, or raise Width."]
	return []


## Returns the racing line in global space, with a point for about every 3 m.
func get_line() -> PackedVector3Array:
	return _get_line().points(1.0) if _get_line() else PackedVector3Array()


## Returns the length of a lap in metres, along the middle of the road.
func get_length() -> float:
	return _line.get_length() if _get_line() else 0.0


## Returns the [DaisyDriver]s on this track, with the leader first.
func get_standings() -> Array[Node]:
	var found := _drivers.duplicate()
	found.sort_custom(func(a: Node, b: Node) -> bool: return a.distance > b.distance)
	return found


func _is_circuit() -> bool:
	return curve != null and curve.closed and curve.get_baked_length() >= _SHORTEST


## Metres that a car may stray to either side of the middle.
func _get_room() -> float:
	return maxf(width / 2.0 - margin, 0.0)


func _forget() -> void:
	_line = null
	if Engine.is_editor_hint():
		update_configuration_warnings()
		update_gizmos()


## Returns null if the curve is not a circuit.
func _get_line() -> _RacingLine:
	if _line == null and _is_circuit() and is_inside_tree():
		var points := PackedVector3Array()
		var count := maxi(snappedi(curve.get_baked_length() / _STEP, _RacingLine.SPACINGS[0]), 40)
		var length := 0.0
		for index in count:
			points.append(to_global(curve.sample_baked(curve.get_baked_length() * index / count)))
		for index in count:
			length += points[index].distance_to(points[index - 1])
		_line = _RacingLine.new(points, length, _get_room())
	return _line
