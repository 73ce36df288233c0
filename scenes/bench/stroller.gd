extends Camera3D
## A viewer at street level. It jogs round the middle of the town, and looks from side to side.

const Town := preload("town.gd")

const SPEED := 5.0
const EYE := 1.7
## How far it looks to each side, in radians, and the seconds that one sweep takes.
const SWEEP := Vector2(0.6, 8.0)

@export var town: Town

var _time := 0.0


func _physics_process(delta: float) -> void:
	_time += delta
	position = _place(_time * SPEED)
	var way := _place(_time * SPEED + 4.0) - _place(_time * SPEED - 4.0)
	rotation.y = atan2(-way.x, -way.z) + SWEEP.x * sin(_time * TAU / SWEEP.y)


func _place(metres: float) -> Vector3:
	var side := 2.0 * Town.PITCH * maxi(town.blocks >> 3, 1)
	var leg := fposmod(metres / side, 4.0)
	var offset := Vector3(fposmod(leg, 1.0) - 0.5, 0.0, -0.5) * side
	var middle := (town.blocks >> 1) * Town.PITCH
	return Vector3(middle, EYE, middle) + offset.rotated(Vector3.UP, -floorf(leg) * PI / 2.0)
