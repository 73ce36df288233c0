extends RefCounted
## The closed routes of one crowd, and where on them a member is at a time.
## The server's [code]lod/crowds.py[/code] has the same formulas, for all members at once.

const HashedRandom := preload("hashed_random.gd")
const Salt := Schema.Salt
const Schema := preload("../protocol/schema.gd")

const SPACING := Schema.CROWD_SPACING
const SHORTEST := 4.0  # metres
## Maximum number of points in all routes. More would not fit in a frame.
const MOST_POINTS := 2_000_000

var routes: Array[PackedVector3Array] = []
var bounds: Array[AABB] = []
## By member, how many route points it is ahead of the place that its seed gives, because it has
## been an NPC.
var shifts: Dictionary[int, float] = {}

var _crowd: Node3D
var _points := 0


func _init(crowd: Node3D) -> void:
	_crowd = crowd


func clear() -> void:
	routes.clear()
	bounds.clear()
	_points = 0


## Adds a loop that joins the last of [param corners] to the first. A loop that is too short is left
## out.
func add(corners: PackedVector3Array) -> void:
	var closed := corners + corners.slice(0, 1)
	var length := 0.0
	for index in corners.size():
		length += closed[index].distance_to(closed[index + 1])
	if not (length >= SHORTEST and _points + length / SPACING <= MOST_POINTS):
		return
	var count := roundi(length / SPACING)
	var points := PackedVector3Array()
	var box := AABB(corners[0], Vector3.ZERO)
	var passed := 0.0
	for index in corners.size():
		var leg := closed[index].distance_to(closed[index + 1])
		while points.size() < count and points.size() * length / count < passed + leg:
			var metres := points.size() * length / count - passed
			points.append(closed[index].move_toward(closed[index + 1], metres))
		passed += leg
		box = box.expand(closed[index])
	routes.append(points)
	bounds.append(box)
	_points += count


func draw(member: int, salt: int) -> float:
	return HashedRandom.draw(_crowd.crowd_seed, member, salt)


func pace_of(member: int) -> float:
	return lerpf(_crowd.slowest, _crowd.fastest, draw(member, Salt.PACE))


## Returns the member's transform, [param metres] farther along its route than it is at
## [param time].
func pose_of(member: int, time: float, metres := 0.0) -> Transform3D:
	var direction := _direction_of(member)
	return _pose_at(member, _progress(member, time) + direction * metres / SPACING, direction)


## Shifts the member to the point of its route that is nearest to [param place]. Returns the metres
## from there to [param place].
func move_near(member: int, time: float, place: Vector3, within := INF) -> float:
	var route := routes[member % routes.size()]
	var progress := _progress(member, time)
	var reach := int(minf(within / SPACING, route.size() / 2.0))
	var best := 0
	var least := INF
	for step in range(-reach, reach + 1):
		var point := route[posmod(int(progress) + step, route.size())]
		var cost := point.distance_to(place) + absi(step) * 0.01  # a loop may pass a place twice
		if cost < least:
			least = cost
			best = step
	var pose := _pose_at(member, progress + best, 1.0)
	var rest := clampf((place - pose.origin).dot(-pose.basis.z) / SPACING, -1.0, 1.0)
	shifts[member] = shifts.get(member, 0.0) + best + rest
	return pose_of(member, time).origin.distance_to(place)


func _direction_of(member: int) -> float:
	return 1.0 if draw(member, Salt.DIRECTION) < 0.5 else -1.0


func _progress(member: int, time: float) -> float:
	var size := routes[member % routes.size()].size()
	var rate := _direction_of(member) * pace_of(member) / SPACING
	return fposmod(draw(member, Salt.PHASE) * size + shifts.get(member, 0.0) + rate * time, size)


func _pose_at(member: int, progress: float, direction: float) -> Transform3D:
	var route := routes[member % routes.size()]
	var size := route.size()
	var at := posmod(floori(progress), size)
	var share := progress - floorf(progress)
	var before := route[(at + 2) % size] - route[at - 2]
	var after := route[(at + 3) % size] - route[at - 1]
	var tangent := before.lerp(after, share) * Vector3(1, 0, 1) / (4.0 * SPACING)
	var offset: float = (2.0 * draw(member, Salt.OFFSET) - 1.0) * _crowd.spread
	var feet := route[at].lerp(route[(at + 1) % size], share)
	feet += Vector3(-tangent.z, 0.0, tangent.x) * offset
	return Transform3D(
		Basis(Vector3.UP, atan2(-tangent.x * direction, -tangent.z * direction)), feet
	)
