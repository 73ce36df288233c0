extends RefCounted
## Finds places on the screen for labels, so that none overlap. Earlier labels get better places.

## Pixels that are left between two labels.
const GAP := 3.0

var _screen: Rect2
var _taken: Array[Rect2] = []


func _init(screen: Rect2) -> void:
	_screen = screen


## Takes the nearest free place to [param wanted] that it finds in [param tries], and returns that.
## Returns an empty rectangle if it finds none.
func take(wanted: Rect2, tries: int) -> Rect2:
	var first := wanted.position.clamp(_screen.position, _screen.end - wanted.size)
	var open: Array[Vector2] = [first]
	var seen: Dictionary[Vector2, bool] = {first: true}
	for _try in tries:
		if open.is_empty():
			break
		var rect := Rect2(_pop_nearest(open, first), wanted.size)
		var obstacle := _taken.find_custom(rect.intersects)
		if obstacle < 0:
			_taken.append(rect)
			return rect
		for corner in _beside(_taken[obstacle].grow(GAP), rect):
			if not seen.has(corner) and _screen.encloses(Rect2(corner, rect.size)):
				seen[corner] = true
				open.append(corner)
	return Rect2()


## Returns the corners at which [param rect] lies just above, left of, right of and below
## [param obstacle].
func _beside(obstacle: Rect2, rect: Rect2) -> Array[Vector2]:
	return [
		Vector2(rect.position.x, obstacle.position.y - rect.size.y),
		Vector2(obstacle.position.x - rect.size.x, rect.position.y),
		Vector2(obstacle.end.x, rect.position.y),
		Vector2(rect.position.x, obstacle.end.y),
	]


## A place below [param first] counts as farther than it is, since it hides the character.
func _pop_nearest(corners: Array[Vector2], first: Vector2) -> Vector2:
	var best := 0
	var least := INF
	for index in corners.size():
		var cost := corners[index].distance_to(first) + maxf(corners[index].y - first.y, 0.0) * 2.0
		if cost < least:
			best = index
			least = cost
	return corners.pop_at(best)
