extends RefCounted
## How one driver deals with the cars around it: pass, follow, or leave room.

## Seconds ahead within which a car matters.
const HORIZON := 0.8
## Metres per second that it has to be faster by.
const LEAST_ADVANTAGE := 1.0
## Metres between two cars side by side.
const GAP := 0.9
## Seconds from the start in which speeds say nothing of who is faster.
const GETAWAY := 3.0

## The driver that it is passing, or null.
var passing: Node
## What it has made of the last call: metres to the right of the middle, a speed, and why.
var offset := 0.0
var speed := 0.0
var reason := ""

var _side := 0.0


## [param wanted] is the offset and the speed that it would have alone.
func review(driver: Node, wanted: Vector2, to_corner: float) -> void:
	offset = wanted.x
	speed = wanted.y
	reason = ""
	var length: float = driver.track.get_length()
	var ahead: Node = null
	var least := INF
	if not (is_instance_valid(passing) and passing in driver.track._drivers):
		passing = null
	for other: Node in driver.track._drivers:
		var gap := wrapf(other.distance - driver.distance, -length / 2.0, length / 2.0)
		var reach: float = driver.car_length * 2.0 + driver.speed * HORIZON
		if other == driver:
			continue
		if other == passing and (gap < -1.3 * driver.car_length or gap > 1.5 * reach):
			passing = null
		if absf(gap) < driver.car_length * 1.3:
			_keep_clear(driver, other, signf(driver._offset - other._offset))
			if gap > 0.0 and absf(driver._offset) > _room(driver) + GAP / 2.0:
				speed = minf(speed, maxf(other.speed - 2.0, 2.0))  # it is being squeezed out
		elif gap > 0.0 and gap < minf(least, reach):
			least = gap
			ahead = other
	if ahead and passing == null:
		reason = _weigh(driver, ahead, least, to_corner)
	if passing:
		_keep_clear(driver, passing, _side)
		reason = "it is passing %s on the %s" % [_title(passing), "right" if _side > 0 else "left"]
	offset = clampf(offset, -_room(driver), _room(driver))
	if ahead and absf(ahead._offset - driver._offset) < _apart(driver, ahead) - GAP / 2.0:
		speed = minf(speed, maxf(ahead.speed + least - 1.6 * driver.car_length, 2.0))


## Begins to pass, or returns why not.
func _weigh(driver: Node, other: Node, gap: float, to_corner: float) -> String:
	var advantage: float = driver._pace_over(other)
	var side := signf(offset - other._offset) if offset != other._offset else 1.0
	if absf(other._offset + side * _apart(driver, other)) > _room(driver):
		side = -side
	var why_not := ""
	if not driver.overtakes:
		why_not = "Overtakes is off"
	elif driver.laps == 0 and driver._lap_time < GETAWAY:
		why_not = "the race has only begun"
	elif advantage < LEAST_ADVANTAGE:
		why_not = "it is only %.1f m/s faster" % advantage
	elif absf(other._offset + side * _apart(driver, other)) > _room(driver):
		why_not = "the track is too narrow"
	elif gap / advantage * other.speed > to_corner:
		why_not = "the corner in %d m comes before it could draw level" % to_corner
	else:
		passing = other
		_side = side
		driver.overtake_started.emit(other)
	return "it stays behind %s, since %s" % [_title(other), why_not]


func _keep_clear(driver: Node, other: Node, side: float) -> void:
	var edge := clampf(other._offset, -_room(driver), _room(driver)) + side * _apart(driver, other)
	offset = maxf(offset, edge) if side > 0.0 else minf(offset, edge)


func _apart(driver: Node, other: Node) -> float:
	return (driver.car_width + other.car_width) / 2.0 + GAP


func _room(driver: Node) -> float:
	return maxf(driver.track.width / 2.0 - driver.track.margin, 0.0)


func _title(driver: Node) -> String:
	return driver.get_parent().name if driver.get_parent() else "a car"
