@tool
extends RefCounted
## The directions in which a sprite can be drawn. Each is a number of eighths of a turn, clockwise
## from the right.

## As the setting Directions of a DaisyAnimator has them.
enum Count { AUTOMATIC = 0, ONE = 1, TWO = 2, FOUR = 4, EIGHT = 8 }

const RIGHT := 0
const LEFT := 4
## The endings of an animation's name for each direction, without spaces, dashes and underscores.
const NAMES: Array[Array] = [
	["right", "east", "e", "side"],
	["downright", "rightdown", "southeast", "se", "downside"],
	["down", "south", "s", "front"],
	["downleft", "leftdown", "southwest", "sw"],
	["left", "west", "w"],
	["upleft", "leftup", "northwest", "nw"],
	["up", "north", "n", "back"],
	["upright", "rightup", "northeast", "ne", "upside"],
]
## Radians by which another direction has to fit better before a sprite changes to it. Without this,
## one that walks on the border between two would flicker.
const HYSTERESIS := 0.3

static var _separator := RegEx.create_from_string("[ _-]|(?<=[a-z])(?=[A-Z])")


## Returns an animation's name without its direction, and that direction or -1. Words are parted by
## a space, a dash, an underscore or a capital.
static func split(title: String) -> Array:
	for gap in _separator.search_all(title):
		var ending := _separator.sub(title.substr(gap.get_end()), "", true).to_lower()
		for direction in NAMES.size():
			if ending in NAMES[direction] and gap.get_start() > 0:
				return [title.left(gap.get_start()), direction]
	return [title, -1]


static func to_vector(direction: int) -> Vector2:
	return Vector2.from_angle(direction * PI / 4.0).snappedf(0.0001)


static func mirror(direction: int) -> int:
	return posmod(LEFT - direction, NAMES.size())


## The directions that a sprite with that [enum Count] uses.
static func list(count: int) -> Array[int]:
	var step := 1 if count == Count.AUTOMATIC else floori(float(NAMES.size()) / count)
	return Array(range(0, NAMES.size(), step), TYPE_INT, &"", null)


## Returns the one of [param choices] that fits [param front] best. [param current] may be -1.
static func choose(choices: Array, front: Vector2, current: int) -> int:
	var best := current
	var least := (
		absf(front.angle_to(to_vector(current))) - HYSTERESIS if current in choices else INF
	)
	for direction: int in choices:
		var error := absf(front.angle_to(to_vector(direction)))
		if error < least:
			least = error
			best = direction
	return best
