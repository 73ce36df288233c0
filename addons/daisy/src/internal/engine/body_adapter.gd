@abstract
extends RefCounted
## What the movers need of a physics body. A plain node has no adapter: it feels its way with
## probe.gd and ground_probe.gd.

## Metres past the face of a step at which its top is looked for.
const INTO_STEP := 0.05

var _node: Node

## The velocity of its next move, in metres per second. The game's animations may read it too.
@abstract func get_velocity() -> Vector3

@abstract func set_velocity(velocity: Vector3) -> void

@abstract func is_grounded() -> bool

@abstract func is_against_wall() -> bool

## Whether a surface with that normal is flat enough to be its floor.
@abstract func can_stand_on(normal: Vector3) -> bool

## The velocity of the platform that carries it, or zero.
@abstract func carried_velocity() -> Vector3

## The velocity of its last move, not counting what carries it.
@abstract func own_velocity() -> Vector3

## Moves it for one tick, and returns whether it ends against a wall. If it [param falls], gravity
## sets its vertical speed.
@abstract func drive(wanted: Vector3, falls: bool, delta: float) -> bool

## Raises it by [param metres] if nothing is in the way. Returns whether it rose.
@abstract func lift(metres: float) -> bool

## A point just inside each steep surface that it runs into, going in [param direction]. Other
## characters are left out.
@abstract func points_in_walls(direction: Vector3) -> PackedVector3Array


## The physics layers that stop it.
func solid_mask() -> int:
	return _node.collision_mask
