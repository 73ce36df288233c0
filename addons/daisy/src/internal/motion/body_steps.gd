extends RefCounted
## Adds a step to the position of each of many bodies. It has a loop of its own for a game that is
## all 3D, since this runs for every body in every tick.


## Each slot has its body in one of the two arrays, and null in the other. [param in_2d] is ignored
## unless the slots [param have_2d]. The steps are in the space of each body's parent.
static func add(
	steps: PackedVector3Array, in_3d: Array[Node3D], in_2d: Array[Node2D], have_2d: bool
) -> void:
	var slot := 0
	if not have_2d:
		for body in in_3d:  # the accessors are much faster than the property
			body.set_position(body.get_position() + steps[slot])
			slot += 1
		return
	for body in in_2d:
		var step := steps[slot]
		if body:
			body.set_position(body.get_position() + Vector2(step.x, step.z))
		else:
			in_3d[slot].position += step
		slot += 1
