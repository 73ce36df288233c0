extends RefCounted
## The limits within which one driver follows its racing line. They come from the server.
##
## While no plan comes, the driver falls into single file on the line, and passes nobody.

const Schema := preload("../protocol/schema.gd")

const Verdict := Schema.PassVerdict

## Seconds for which a plan holds if no other follows it.
const LIFETIME := 0.5

## Rubber-banding's factor on the speed profile.
var pace := 1.0
## The highest speed, in metres per second, that the other cars allow.
var speed_limit := INF
## The least offset, in metres to the right of the track's middle, that the driver may steer for.
var min_offset := -INF
## The greatest offset that the driver may steer for.
var max_offset := INF
## The side on which the driver passes: 1 for the right, and -1 for the left.
var side := 0.0

var _verdict: int = Verdict.NO_RIVAL
var _rival := 0  # the id of the driver that the verdict is about
var _advantage := 0.0
var _to_corner := INF
var _age := INF


## Takes one row of a reply's plans. Returns whether that begins a pass.
func read(plans: Dictionary, index: int) -> bool:
	var was_passing := get_passing()
	pace = plans.pace[index]
	speed_limit = plans.speed_limit[index]
	min_offset = plans.min_offset[index]
	max_offset = plans.max_offset[index]
	side = plans.side[index]
	_verdict = plans.verdict[index]
	_rival = plans.rival[index]
	_advantage = plans.advantage[index]
	_to_corner = plans.to_corner[index]
	_age = 0.0
	return get_passing() not in [0, was_passing]


## The id of the driver that is being passed, or 0.
func get_passing() -> int:
	return _rival if _verdict == Verdict.PASSING else 0


## Call it in each tick in which [param driver] drives.
func advance(driver: Node, delta: float) -> void:
	_age += delta
	if _age > LIFETIME:
		_keep_in_file(driver)


## Says what the driver does about the car ahead, or returns "" if there is none.
func explain() -> String:
	var rival := instance_from_id(_rival) as Node
	var title: String = rival.get_parent().name if rival and rival.get_parent() else "a car"
	var why_not := ""
	match _verdict:
		Verdict.PASSING:
			return "it is passing %s on the %s" % [title, "right" if side > 0.0 else "left"]
		Verdict.SWITCHED_OFF:
			why_not = "Overtakes is off"
		Verdict.TOO_EARLY:
			why_not = "the race has only begun"
		Verdict.TOO_SLOW:
			why_not = "it is only %.1f m/s faster" % _advantage
		Verdict.TOO_NARROW:
			why_not = "the track is too narrow"
		Verdict.CORNER_TOO_NEAR:
			why_not = "the corner in %d m comes before it could draw level" % _to_corner
	if _age > LIFETIME:
		return "it passes nobody, since it has no plan from the server"
	return "it stays behind %s, since %s" % [title, why_not] if why_not else ""


## Stays behind every car ahead, and does not steer toward one that is alongside.
func _keep_in_file(driver: Node) -> void:
	_verdict = Verdict.NO_RIVAL
	pace = 1.0
	speed_limit = INF
	min_offset = -INF
	max_offset = INF
	var half_lap: float = driver.track.get_length() / 2.0
	var room: float = driver.track._get_room()
	for other: Node in driver.track._drivers:
		var gap := wrapf(other.distance - driver.distance, -half_lap, half_lap)
		if other != driver and gap > 0.0:
			var spare: float = gap - Schema.FOLLOWING_GAP * driver.car_length
			speed_limit = minf(speed_limit, maxf(other.speed + spare, Schema.CRAWL_SPEED))
		if other != driver and absf(gap) < Schema.ALONGSIDE * driver.car_length:
			var lane := clampf(driver._offset, -room, room)
			min_offset = lane if other._offset < driver._offset else min_offset
			max_offset = lane if other._offset >= driver._offset else max_offset
