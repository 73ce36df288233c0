extends RefCounted
## Moves one body at a velocity for one tick.

const GroundProbe := preload("../engine/ground_probe.gd")
const Mover := preload("mover.gd")
const Probe := preload("../engine/probe.gd")

const CLIMB_SPEED := 4.0  # metres per second


static func drive_character(mover: Mover, feet: Vector3, velocity: Vector3, delta: float) -> void:
	var body := mover.character
	if not body.can_process():
		return
	var walks := not mover.profile.flies
	if walks and mover.step_left > 0.0:
		_climb(mover, feet, velocity, delta)
		velocity.y = 0.001  # rising, so that it is not snapped back to the floor below
	elif walks and body.motion_mode == CharacterBody3D.MOTION_MODE_GROUNDED:
		velocity.y = body.velocity.y
		if not body.is_on_floor():
			velocity.y += body.get_gravity().y * delta
	body.velocity = velocity
	body.move_and_slide()
	if walks and body.is_on_wall():
		_look_for_step(mover, velocity)


static func drive_plain(mover: Mover, feet: Vector3, velocity: Vector3, delta: float) -> void:
	var step := velocity * delta
	var moved := Vector3.ZERO
	if mover.profile.flies:
		moved = step if mover.probe().share_clear(feet, step * 1.1) >= 1.0 else Vector3.ZERO
	else:
		var left := step.length()
		var beyond := 0.0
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


## CharacterBody3D does not climb the steps that a bake accepts.
static func _look_for_step(mover: Mover, velocity: Vector3) -> void:
	var body := mover.character
	var feet := mover.anchor.global_position
	var highest := feet.y + mover.profile.step_height + Probe.STEP_TOLERANCE
	for index in body.get_slide_collision_count():
		var collision := body.get_slide_collision(index)
		var inward := -(collision.get_normal() * Vector3(1, 0, 1)).normalized()
		if inward.dot(velocity) <= 0.01 or collision.get_collider() is CharacterBody3D:
			continue
		if collision.get_angle() <= body.floor_max_angle:
			continue
		var edge := collision.get_position() + inward * 0.05
		var top := mover.probe().ray(
			Vector3(edge.x, highest, edge.z), Vector3(edge.x, feet.y, edge.z)
		)
		if top and top.normal.angle_to(Vector3.UP) <= body.floor_max_angle:
			mover.step_top = top.position.y
			mover.step_left = Vector2(edge.x - feet.x, edge.z - feet.z).length()
			return


static func _climb(mover: Mover, feet: Vector3, velocity: Vector3, delta: float) -> void:
	var rise := minf(mover.step_top + 0.01 - feet.y, CLIMB_SPEED * delta)
	if rise > 0.001 and mover.character.move_and_collide(Vector3.UP * rise, true) == null:
		mover.character.move_and_collide(Vector3.UP * rise)
	else:
		# It is up, or cannot get up. Gravity returns when it has had time to walk onto the step.
		mover.step_left -= maxf(velocity.length(), 1.0) * delta
