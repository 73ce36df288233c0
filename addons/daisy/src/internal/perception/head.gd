extends RefCounted
## One NPC's head, which turns toward the angle that the server has sent. The angle is worked out
## when it is read, so a head that nobody watches costs nothing.

var _from := 0.0
var _goal := 0.0
var _since := 0.0


## Returns the degrees that the head is turned to the left. [param speed] is in degrees per second.
func get_angle(now: float, speed: float) -> float:
	return move_toward(_from, _goal, speed * maxf(now - _since, 0.0))


func turn_to(angle: float, now: float, speed: float) -> void:
	_from = get_angle(now, speed)
	_goal = angle
	_since = now
