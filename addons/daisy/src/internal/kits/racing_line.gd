@tool
extends RefCounted
## A line round a closed track, as offsets from evenly spaced points of its middle.

## The line is relaxed this many times at each spacing of points, from coarse to fine.
const PASSES := 120
const SPACINGS: Array[int] = [8, 4, 2, 1]

var middle := PackedVector3Array()
var rights := PackedVector3Array()  # the level unit vector to the right at each point
var step := 1.0  # metres between two points of the middle
## The offset at each point, in metres to the right, of the line that bends least.
var offsets := PackedFloat64Array()


## The number of [param points] must be a multiple of the coarsest spacing. [param room] is how many
## metres the line may stray to either side.
func _init(points: PackedVector3Array, length: float, room: float) -> void:
	middle = points
	step = length / points.size()
	offsets.resize(points.size())
	for index in points.size():
		var way := points[(index + 1) % points.size()] - points[index - 1]
		rights.append(way.cross(Vector3.UP).normalized())
	for spacing in SPACINGS:
		for _pass in PASSES:
			_relax(spacing, room)
		_fill_in(spacing)


## The length of a lap in metres, along the middle.
func get_length() -> float:
	return step * middle.size()


## The line's points, with each offset scaled by [param share].
func points(share: float) -> PackedVector3Array:
	var found := PackedVector3Array()
	for index in middle.size():
		found.append(middle[index] + rights[index] * offsets[index] * share)
	return found


## The highest speed at each point of [param line] that keeps to the limits: the top speed, the
## sideways acceleration, and the braking that is needed for what follows.
static func speeds(
	line: PackedVector3Array, top: float, grip: float, braking: float
) -> PackedFloat64Array:
	var count := line.size()
	var found := PackedFloat64Array()
	for index in count:
		var before := (line[index] - line[index - 2]) * Vector3(1, 0, 1)
		var after := (line[(index + 2) % count] - line[index]) * Vector3(1, 0, 1)
		var bend := 2.0 * before.angle_to(after) / maxf(before.length() + after.length(), 0.001)
		found.append(minf(top, sqrt(grip / maxf(bend, 1e-6))))
	for lapped in range(2 * count - 1, -1, -1):
		var index := lapped % count
		var next := (index + 1) % count
		var gained := 2.0 * braking * line[index].distance_to(line[next])
		found[index] = minf(found[index], sqrt(found[next] ** 2 + gained))
	return found


## Moves each point to where its curvature is the mean of its neighbours'.
func _relax(spacing: int, room: float) -> void:
	var count := middle.size()
	for index in range(0, count, spacing):
		var near := _at(index - spacing) + _at((index + spacing) % count)
		var far := _at(index - 2 * spacing) + _at((index + 2 * spacing) % count)
		var wanted := ((4.0 * near - far) / 6.0 - middle[index]).dot(rights[index])
		offsets[index] = clampf(lerpf(offsets[index], wanted, 1.3), -room, room)


func _fill_in(spacing: int) -> void:
	for index in range(0, middle.size(), spacing) if spacing > 1 else []:
		var next := offsets[(index + spacing) % middle.size()]
		offsets[index + (spacing >> 1)] = (offsets[index] + next) / 2.0


func _at(index: int) -> Vector3:
	return middle[index] + rights[index] * offsets[index]
