extends RefCounted
## Moves one body at a velocity for one tick.

const GroundProbe := preload("../engine/ground_probe.gd")
const Mover := preload("mover.gd")
const Probe := preload("../engine/probe.gd")

const CLIMB_SPEED := 4.0  # metres per second


## Returns whether the character has moved without meeting a wall.
static func drive_character(mover: Mover, feet: Vector3, velocity: Vector3, delta: float) -> bool:
	if not mover.body.can_process():
		return false
	var walks := not mover.profile.flies
	var climbs := walks and mover.step_left > 0.0
	if climbs:
		_climb(mover, feet, velocity, delta)
		velocity.y = 0.001  # rising, so that it is not snapped back to the floor below
	var is_against_wall := mover.character.drive(velocity, walks and not climbs, delta)
	if walks and is_against_wall:
		_look_for_step(mover, velocity)
	return not is_against_wall


static func drive_plain(mover: Mover, feet: Vector3, velocity: Vector3, delta: float) -> void:
	var step := velocity * delta
	var moved := Vector3.ZERO
	if mover.profile.flies:
		moved = step if mover.probe().share_clear(feet, step * 1.1) >= 1.0 else Vector3.ZERO
	else:
		var left := step.length()
		var beyond := mover.profile.radius if mover.momentum != Vector3.ZERO else 0.0
		if mover.is_under_way():
			beyond = ((mover.route[mover.cursor] - feet) * Vector3(1, 0, 1)).length() - left
		while left > 1e-5:
			var stride := GroundProbe.feel(mover, feet + moved, step.normalized(), left, beyond)
			if stride == Vector3.ZERO:
				break
			moved += stride
			left -= Vector2(stride.x, stride.z).length()
	mover.shift(moved)
	mover.velocity = moved / delta


## Returns a plain node's level [param stride] as it lies on the ground, or zero unless the node can
## take it whole.
static func feel_ahead(mover: Mover, feet: Vector3, stride: Vector3) -> Vector3:
	var length := stride.length()
	var spare := mover.profile.radius
	if mover.is_under_way():
		var beyond := ((mover.route[mover.cursor] - feet) * Vector3(1, 0, 1)).length() - length
		spare = clampf(beyond, 0.0, spare)
	var even := Vector3(stride.x, mover.slope.dot(stride), stride.z)
	if mover.probe().is_open(feet, even, even * (1.0 + spare / length)):
		return even
	return GroundProbe.try_stride(mover, feet, stride, spare)


## Starts a climb if the character has run into a step. A character body does not by itself climb
## the steps that a bake accepts.
static func _look_for_step(mover: Mover, velocity: Vector3) -> void:
	var feet := mover.get_feet()
	var highest := feet.y + mover.profile.step_height + Probe.STEP_TOLERANCE
	for edge in mover.character.points_in_walls(velocity):
		var top := mover.probe().ray(
			Vector3(edge.x, highest, edge.z), Vector3(edge.x, feet.y, edge.z)
		)
		if top and mover.character.can_stand_on(top.normal):
			mover.step_top = top.position.y
			mover.step_left = Vector2(edge.x - feet.x, edge.z - feet.z).length()
			return


static func _climb(mover: Mover, feet: Vector3, velocity: Vector3, delta: float) -> void:
	var rise := minf(mover.step_top + 0.01 - feet.y, CLIMB_SPEED * delta)
	if not (rise > 0.001 and mover.character.lift(rise)):
		# It is up, or cannot get up. Gravity returns when it has had time to walk onto the step.
		mover.step_left -= maxf(velocity.length(), 1.0) * delta
