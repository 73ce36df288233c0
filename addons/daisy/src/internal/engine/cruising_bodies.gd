extends RefCounted
## The body adapter for many characters at once: keeps them moving at a fixed velocity.
##
## On most ticks a character has just gone where it was sent, and can simply do so again. That is
## called cruising. The loop is here and touches only arrays, because a call to each character's own
## adapter would add about 5% to it.

const Mover := preload("../motion/mover.gd")

## A character is on course if one tick's error in position, squared, is less than this.
const ON_COURSE := 1e-5

## Seconds for which each row may still cruise. Set one to 0 to stop it.
var seconds_left := PackedFloat64Array()
## Where the feet of each row were before its last move. Keep it up to date for rows that steer.
var last_feet := PackedVector3Array()

var _velocities := PackedVector3Array()
var _bodies: Array[CharacterBody3D] = []  # null in 2D, where the mover is asked
var _anchors: Array[Node3D] = []


func make_room(row: int) -> void:
	if row >= _bodies.size():
		for column: Variant in [seconds_left, last_feet, _velocities, _bodies, _anchors]:
			column.resize(row + 1)


## Lets a character cruise.
func begin(mover: Mover, velocity: Vector3, seconds: float) -> void:
	var row := mover.row
	seconds_left[row] = seconds
	_velocities[row] = velocity
	_bodies[row] = mover.body as CharacterBody3D
	_anchors[row] = mover.anchor as Node3D


## Moves for one tick each row that is cruising and on course. Returns the other rows.
## [param by_row] has the mover of each row.
func advance(by_row: Dictionary[int, Mover], delta: float) -> PackedInt64Array:
	var others := PackedInt64Array()
	var left := seconds_left
	for row: int in by_row:
		if left[row] > delta:
			var body := _bodies[row]
			var feet := _anchors[row].get_global_position() if body else by_row[row].get_feet()
			if feet.distance_squared_to(last_feet[row] + _velocities[row] * delta) < ON_COURSE:
				left[row] -= delta
				last_feet[row] = feet
				if body:
					body.set_velocity(_velocities[row])
					body.move_and_slide()
				else:
					by_row[row].character.drive(_velocities[row], false, delta)
				continue
		others.append(row)
	return others
