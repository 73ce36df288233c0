extends RefCounted
## Places boxes on a screen so that none overlaps another. The first to be placed has priority.

const GAP := 2.0  # pixels between boxes
const MAX_RISE := 48.0  # pixels by which a box may be moved up

var _screen: Rect2
var _taken: Array[Rect2] = []


func _init(screen: Rect2) -> void:
	_screen = screen


## Keeps an area free of boxes.
func reserve(area: Rect2) -> void:
	_taken.append(area)


## Places a box with the middle of its lower edge at [param anchor], or stacked above the boxes that
## are in its way. Returns an empty rectangle if there is no room.
func place(anchor: Vector2, size: Vector2) -> Rect2:
	var box := Rect2((anchor - Vector2(size.x / 2.0, size.y)).round(), size)
	box.position.x = clampf(box.position.x, _screen.position.x, _screen.end.x - size.x)
	while anchor.y - box.end.y <= MAX_RISE and _screen.encloses(box):
		var padded := box.grow(GAP / 2.0)
		var blocker := _taken.find_custom(
			func(other: Rect2) -> bool: return padded.intersects(other)
		)
		if blocker < 0:
			_taken.append(box)
			return box
		box.position.y = _taken[blocker].position.y - GAP - size.y
	return Rect2()
