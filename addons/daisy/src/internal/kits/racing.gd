extends RefCounted
## Sends the state of all cars to the server ten times a second, and gives each driver its plan.
##
## The server's [code]kits/racing.py[/code] decides on overtaking and rubber-banding.

const Roster := preload("../runtime/roster.gd")
const Tables := preload("../protocol/tables.gd")

## Seconds between two reports of the cars.
const INTERVAL := 0.1

var _roster: Roster
var _drivers: Dictionary
var _report_at := 0.0
var _told: Dictionary[int, int] = {}  # by driver, the revision of the speed profile that was sent
var _new_passes: Array[Array] = []  # a driver and its rival, for each signal that is to come


func _init(core: RefCounted) -> void:
	_roster = core.roster
	_drivers = core.kits.members[&"drivers"]


func apply(reply: Dictionary) -> void:
	if not reply.has("car_plans"):
		return
	var plans: Dictionary = reply.car_plans
	for index: int in plans.car.size():
		var driver := instance_from_id(plans.car[index]) as Node
		if _drivers.has(driver) and not driver.is_player and driver._plan.read(plans, index):
			_new_passes.append([driver, instance_from_id(plans.rival[index])])


func flush() -> void:
	while _new_passes:
		var pair: Array = _new_passes.pop_front()
		if pair.all(is_instance_valid):
			pair[0].overtake_started.emit(pair[1])


func add_to(frame: Dictionary) -> void:
	if _drivers.is_empty() or _roster.now < _report_at:
		return
	_report_at = _roster.now + INTERVAL - 0.001
	var racing := _drivers.keys().filter(func(each: Node) -> bool: return each._is_on_track())
	if not racing.any(func(each: Node) -> bool: return each.can_process() and not each.is_player):
		return
	var told_before := _told
	_told = {}
	for driver: Node in racing:
		var id := driver.get_instance_id()
		Tables.add_row(frame, "cars", _describe(driver))
		_told[id] = driver._profile_revision
		if told_before.get(id) != _told[id]:
			for speed: float in driver._speeds:
				Tables.add_row(frame, "speed_profiles", {"car": id, "speed": speed})


func start_over() -> void:
	_told.clear()


func _describe(driver: Node) -> Dictionary:
	return {
		"car": driver.get_instance_id(),
		"track": driver.track.get_instance_id(),
		"lap_length": driver._line.get_length(),
		"room": driver.track._get_room(),
		"is_player": driver.is_player,
		"overtakes": driver.overtakes,
		"rubber_banding": driver.rubber_banding,
		"top_speed": driver.top_speed,
		"length": driver.car_length,
		"width": driver.car_width,
		"laps": driver._laps,
		"lap_time": driver._lap_time,
		"distance": driver._distance,
		"point": driver._index,
		"speed": driver._speed,
		"offset": driver._offset,
		"line_offset": driver._line_offset,
		"passing": driver._plan.get_passing(),
		"side": driver._plan.side,
	}
