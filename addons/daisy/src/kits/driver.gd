@tool
@icon("../../icons/driver.svg")
class_name DaisyDriver
extends Node
## Races its parent round a [DaisyTrack].
##
## It works a [VehicleBody3D]'s controls itself. Any other vehicle faces -Z, and reads
## [member steering], [member throttle] and [member brake] on each physics tick.

## It has finished lap number [param lap], from 1.
signal lap_completed(lap: int, seconds: float)
## It has pulled out to pass that [DaisyDriver].
@warning_ignore("unused_signal")  # its overtaking emits it
signal overtake_started(other: Node)
## Reversing has not freed it, three times over. Put the car back on the track.
signal stuck

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")
const _Overtaking := preload("../internal/kits/overtaking.gd")

## Metres from a player within which rubber-banding sets in, and at which it is at its strongest.
const _BAND := Vector2(15.0, 100.0)
## It steers for a point this many metres ahead, and this many seconds more.
const _LOOK := Vector2(4.0, 0.22)
const _SWERVE := 3.0  # metres per second to the side
const _STALL := 2.0  # seconds at a standstill before it reverses, and for which it does

## The circuit.
@export var track: DaisyTrack:
	set(value):
		if is_instance_valid(track):
			track._drivers.erase(self)
		track = value
		_line = null
		update_configuration_warnings()
## It does not drive, but counts laps, and the others pass it and rubber-band to it.
@export var is_player := false:
	set(value):
		is_player = value
		if value:
			_let_go()
## While this is off it holds the brake, as on the grid.
@export var enabled := true
## How near it keeps to the racing line. At 0 it drives down the middle.
@export_range(0.0, 1.0, 0.01) var skill := 0.9:
	set(value):
		if _Checks.accepts(self, &"skill", value, 0.0, 1.0):
			skill = value
			_line = null
## Whether it tries to get past slower cars.
@export var overtakes := true
## It goes 5 to 15% slower ahead of the nearest player, and 10 to 20% faster behind.
@export var rubber_banding := true

@export_group("Car")
## On a straight.
@export_range(1.0, 100.0, 0.5, "or_greater", "suffix:m/s") var top_speed := 30.0:
	set(value):
		if _Checks.accepts(self, &"top_speed", value, 0.1):
			top_speed = value
			_line = null
## The sideways acceleration that it corners with. Rubber-banding adds up to 44%.
@export_range(1.0, 40.0, 0.1, "or_greater", "suffix:m/s²") var grip := 9.0:
	set(value):
		if _Checks.accepts(self, &"grip", value, 0.1):
			grip = value
			_line = null
## What it counts on before a corner.
@export_range(1.0, 40.0, 0.1, "or_greater", "suffix:m/s²") var braking := 8.0:
	set(value):
		if _Checks.accepts(self, &"braking", value, 0.1):
			braking = value
			_line = null
## The angle of the wheels at a [member steering] of 1.
@export_range(5.0, 60.0, 0.5, "suffix:°") var max_steering := 30.0:
	set(value):
		if _Checks.accepts(self, &"max_steering", value, 1.0, 89.0):
			max_steering = value
## Between the axles.
@export_range(0.5, 8.0, 0.05, "or_greater", "suffix:m") var wheelbase := 2.6:
	set(value):
		if _Checks.accepts(self, &"wheelbase", value, 0.01):
			wheelbase = value
## For keeping clear of others.
@export_range(0.5, 15.0, 0.1, "or_greater", "suffix:m") var car_length := 4.2:
	set(value):
		if _Checks.accepts(self, &"car_length", value, 0.01):
			car_length = value
## The same.
@export_range(0.3, 5.0, 0.05, "or_greater", "suffix:m") var car_width := 1.8:
	set(value):
		if _Checks.accepts(self, &"car_width", value, 0.01):
			car_width = value
## What a [VehicleBody3D] gets at full throttle.
@export_range(0.0, 20000.0, 10.0, "or_greater") var engine_force := 3000.0:
	set(value):
		if _Checks.accepts(self, &"engine_force", value):
			engine_force = value
## And at full brake.
@export_range(0.0, 500.0, 1.0, "or_greater") var brake_force := 60.0:
	set(value):
		if _Checks.accepts(self, &"brake_force", value):
			brake_force = value

## From -1 for full right to 1 for full left.
var steering: float:
	get:
		return _steering
	set(_value):
		_Checks.refuse_write(self, "steering", "is_player")
## From 0 to 1, and below 0 to reverse.
var throttle: float:
	get:
		return _throttle
	set(_value):
		_Checks.refuse_write(self, "throttle", "is_player")
## From 0 to 1.
var brake: float:
	get:
		return _brake
	set(_value):
		_Checks.refuse_write(self, "brake", "enabled")
## Along the car's front, in metres per second.
var speed: float:
	get:
		return _speed
	set(_value):
		_Checks.refuse_write(self, "speed", "top_speed")
## What it is aiming for.
var target_speed: float:
	get:
		return _target_speed
	set(_value):
		_Checks.refuse_write(self, "target_speed", "top_speed")
## That it has completed.
var laps: int:
	get:
		return _laps
	set(_value):
		_Checks.refuse_write(self, "laps", "restart()")
## Metres from the start line along the middle, over all laps. On the grid it is below 0.
var distance: float:
	get:
		return _distance
	set(_value):
		_Checks.refuse_write(self, "distance", "restart()")

var _steering := 0.0
var _throttle := 0.0
var _brake := 0.0
var _speed := 0.0
var _target_speed := 0.0
var _laps := 0
var _distance := 0.0
var _lap_time := 0.0
var _line: DaisyTrack._RacingLine  # that the speeds are for
var _speeds := PackedFloat64Array()
var _index := -1  # of the nearest point
var _offset := 0.0  # metres to the right of the middle
var _swerve := 0.0  # from its own line, for other cars
var _band := 1.0
var _was_at := Vector3.INF
var _stalled := 0.0
var _stalls := 0  # in a row, at about the same distance
var _stalled_at := 0.0
var _overtaking := _Overtaking.new()


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.kits.set_member(self, &"drivers", what == NOTIFICATION_ENTER_TREE)
	if what == NOTIFICATION_READY and not Engine.is_editor_hint():
		_Checks.repeat_warnings(self)
		set_physics_process_internal(true)
	elif what == NOTIFICATION_EXIT_TREE and is_instance_valid(track):
		track._drivers.erase(self)
		_line = null
	elif what == NOTIFICATION_INTERNAL_PHYSICS_PROCESS and get_parent() is Node3D:
		if is_instance_valid(track) and track._get_line():
			_advance(get_parent(), get_physics_process_delta_time())
		else:
			_line = null
			_let_go()


func _get_configuration_warnings() -> PackedStringArray:
	if get_parent() is not Node3D:
		return ["It has nothing to drive. Put it right under the vehicle."]
	var found := PackedStringArray([] if track else ["It has nowhere to race. Set Track."])
	if get_parent() is VehicleBody3D and not is_player:
		var wheels := get_parent().find_children("*", "VehicleWheel3D", false, false)
		for use: String in ["use_as_traction", "use_as_steering"]:
			if not wheels.any(func(wheel: Node) -> bool: return wheel.get(use)):
				found.append("It cannot drive. Switch %s on for a wheel." % use.capitalize())
	elif get_parent() is not PhysicsBody3D and get_parent().get_parent() is VehicleBody3D:
		found.append("It cannot reach the controls. Put it right under the VehicleBody3D.")
	return found


## Begins a new race from where the car stands.
func restart() -> void:
	_laps = 0
	_distance = 0.0
	_lap_time = 0.0
	_was_at = Vector3.INF


## The speed that it plans for each point of [method DaisyTrack.get_line], before rubber-banding.
func get_speed_profile() -> PackedFloat64Array:
	if is_instance_valid(track) and track._get_line() and _line != track._get_line():
		_line = track._get_line()
		_index = -1
		_speeds = _line.speeds(_line.points(skill), top_speed, grip, braking)
		if self not in track._drivers and is_inside_tree():
			track._drivers.append(self)
	return _speeds


## Why it drives as it does, for people to read.
func explain() -> String:
	var title: String = get_parent().name if get_parent() else name
	if is_player or not enabled or _line == null:
		return (
			"%s is not being driven: it is a player's, is not enabled, or has no circuit." % title
		)
	var parts := PackedStringArray(["the line allows %.0f m/s" % _speeds[_index]])
	if _band != 1.0:
		parts.append("rubber-banding makes that %d%%" % roundi(_band * 100.0))
	if _overtaking.reason:
		parts.append(_overtaking.reason)
	if _throttle < 0.0:
		parts.append("it is reversing, since it was not moving")
	return "%s aims for %.0f m/s: %s." % [title, _target_speed, "; ".join(parts)]


func _advance(car: Node3D, delta: float) -> void:
	if delta <= 0.0 or not car.global_position.is_finite():
		return
	get_speed_profile()
	var front := car.global_basis.z.normalized() * (1.0 if car is VehicleBody3D else -1.0)
	_locate(car.global_position, front, delta)
	if not is_player:
		_drive(car.global_position, front, delta)
		_work_controls()
	_lap_time += delta * float(enabled)
	if _distance >= (_laps + 1) * track.get_length():
		var seconds := _lap_time
		_laps += 1
		_lap_time = 0.0
		lap_completed.emit(_laps, seconds)


func _work_controls() -> void:
	var car := get_parent() as VehicleBody3D
	if car:
		car.steering = _steering * deg_to_rad(max_steering)
		car.engine_force = _throttle * engine_force * maxf(_band, 1.0) ** 2
		car.brake = _brake * brake_force * maxf(_band, 1.0) ** 2


## Once only, since the game may be working the controls from then on.
func _let_go() -> void:
	if _steering or _throttle or _brake:
		_steering = 0.0
		_throttle = 0.0
		_brake = 0.0
		_target_speed = 0.0
		_work_controls()


func _locate(place: Vector3, front: Vector3, delta: float) -> void:
	var count := _line.middle.size()
	var has_jumped := not _was_at.distance_to(place) < 5.0 * _line.step
	_speed = 0.0 if has_jumped else (place - _was_at).dot(front) / delta
	_was_at = place
	var least := INF
	for index: int in range(count) if has_jumped or _index < 0 else range(_index - 6, _index + 7):
		var metres := _line.middle[posmod(index, count)].distance_squared_to(place)
		if metres < least:
			least = metres
			_index = posmod(index, count)
	var from := place - _line.middle[_index]
	var along := _index * _line.step + from.dot(Vector3.UP.cross(_line.rights[_index]))
	var half := track.get_length() / 2.0
	_distance += wrapf(along - _distance, -half, half)
	_offset = from.dot(_line.rights[_index])


func _drive(place: Vector3, front: Vector3, delta: float) -> void:
	var look := _LOOK.x + _LOOK.y * absf(_speed)
	var own: float = _sample(_line.offsets, look) * skill
	_band = _rubber_band()
	var wanted := Vector2(own, _sample(_speeds, 0.2 * absf(_speed)) * _band)
	_overtaking.review(self, wanted, _metres_to_corner())
	_swerve = move_toward(_swerve, _overtaking.offset - own, _SWERVE * delta)
	_target_speed = _overtaking.speed * float(enabled)
	var goal: Vector3 = _sample(_line.middle, look) + _sample(_line.rights, look) * (own + _swerve)
	var way := (goal - place) * Vector3(1, 0, 1)
	var angle := (front * Vector3(1, 0, 1)).signed_angle_to(way, Vector3.UP)
	var bend := (
		2.0 * sin(clampf(angle, -PI / 2.0, PI / 2.0)) / clampf(way.length(), 0.1, 1.5 * look)
	)
	_steering = clampf(atan(bend * wheelbase) / deg_to_rad(max_steering), -1.0, 1.0)
	if absf(angle) > PI / 4.0:  # it has spun, or is far off the track
		_target_speed = minf(_target_speed, 6.0)
	_throttle = clampf(_target_speed - _speed, 0.0, 1.0) * float(enabled)
	_brake = clampf(_speed - _target_speed - 0.3, 0.0, 1.0) if enabled else 1.0
	_back_out(delta)


func _back_out(delta: float) -> void:
	var is_reversing := _stalled > _STALL
	_stalled = _stalled + delta if enabled and (is_reversing or absf(_speed) < 0.5) else 0.0
	if _stalled > 2.0 * _STALL:
		_stalled = 0.0
		_stalls = _stalls + 1 if absf(_distance - _stalled_at) < 2.0 * car_length else 1
		_stalled_at = _distance
		if _stalls % 3 == 0:
			stuck.emit()
	elif is_reversing and enabled:
		_throttle = -0.5
		_brake = 0.0
		_steering = -_steering


## Of values at the line's points, that many metres ahead.
func _sample(values: Variant, ahead: float) -> Variant:
	var at := fposmod((_distance + ahead) / _line.step, values.size())
	return lerp(
		values[floori(at) % values.size()], values[ceili(at) % values.size()], fmod(at, 1.0)
	)


## To where it is slowest in the next place for which it has to brake.
func _metres_to_corner() -> float:
	var count := _speeds.size()
	var fastest := 0.0
	for ahead in count:
		var there := _speeds[(_index + ahead) % count]
		fastest = maxf(fastest, there)
		if there < 0.85 * fastest and _speeds[(_index + ahead + 1) % count] >= there:
			return ahead * _line.step
	return INF


## Metres per second by which it could be faster than that driver is going, where that one is.
func _pace_over(other: Node) -> float:
	var own := minf(
		_speeds[maxi(other._index, 0) % _speeds.size()] * _band, _speed + 0.3 * top_speed
	)
	return own - other.speed


func _rubber_band() -> float:
	var lead := INF
	for other: DaisyDriver in track._drivers if rubber_banding else []:
		if other.is_player and absf(_distance - other.distance) < absf(lead):
			lead = _distance - other.distance
	if absf(lead) < _BAND.x or lead == INF:
		return 1.0
	var share := minf(inverse_lerp(_BAND.x, _BAND.y, absf(lead)), 1.0)
	return lerpf(0.95, 0.85, share) if lead > 0.0 else lerpf(1.1, 1.2, share)


func _save() -> Array:
	return [_laps, _distance, _lap_time]


func _restore(saved: Array) -> void:
	_laps = int(saved[0])
	_distance = saved[1]
	_lap_time = saved[2]
	_was_at = Vector3.INF
