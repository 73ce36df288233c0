@tool
@icon("../../icons/driver.svg")
class_name DaisyDriver
extends Node
## A racing driver, which steers its parent vehicle round a [DaisyTrack].
##
## The driver works a [VehicleBody3D]'s controls itself. Any other vehicle must face along its own
## -Z, and its script reads [member steering], [member throttle] and [member brake] on each physics
## tick.

## Emitted when the car finishes a lap. [param lap] counts from 1.
signal lap_completed(lap: int, seconds: float)
## Emitted when the car pulls out to pass the [DaisyDriver] [param other].
@warning_ignore("unused_signal")  # the racing system emits it
signal overtake_started(other: Node)
## Emitted when reversing has failed to free the car three times. Put it back on the track.
signal stuck

const _CarPlan := preload("../internal/kits/car_plan.gd")
const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")
const _Racing := preload("../internal/kits/racing.gd")
const _VehicleBody := preload("../internal/engine/vehicle_body.gd")

## The driver steers for a point that is x metres ahead, plus y seconds of driving.
const _LOOK := Vector2(4.0, 0.22)
const _SWERVE := 3.0  # metres per second at which it moves off its line, or back
const _STALL := 2.0  # seconds at a standstill before it reverses, and for which it reverses

## The circuit that the car races on.
@export var track: DaisyTrack:
	set(value):
		if is_instance_valid(track):
			track._drivers.erase(self)
		track = value
		_line = null
		update_configuration_warnings()
## Whether a player drives this car. The driver then leaves the controls alone but still counts
## laps, and other drivers pass the car and rubber-band to it.
@export var is_player := false:
	set(value):
		is_player = value
		if value:
			_let_go()
## Whether the car may drive off. While this is off the driver holds the brake, as on the starting
## grid.
@export var enabled := true
## How closely the driver keeps to the racing line, from 0 to 1. At 0 it drives down the middle.
@export_range(0.0, 1.0, 0.01) var skill := 0.9:
	set(value):
		if _Checks.accepts(self, &"skill", value, 0.0, 1.0):
			skill = value
			_line = null
## Whether the driver tries to pass slower cars.
@export var overtakes := true
## Whether the driver adapts its speed to the nearest player. It then goes 5 to 15% slower while it
## leads that player in the race, and 10 to 20% faster while it trails.
@export var rubber_banding := true

@export_group("Car")
## Speed in metres per second that the driver aims for on a straight.
@export_range(1.0, 100.0, 0.5, "or_greater", "suffix:m/s") var top_speed := 30.0:
	set(value):
		if _Checks.accepts(self, &"top_speed", value, 0.1):
			top_speed = value
			_line = null
## Sideways acceleration in m/s² with which the driver takes corners. Rubber-banding adds up to 44%.
@export_range(1.0, 40.0, 0.1, "or_greater", "suffix:m/s²") var grip := 9.0:
	set(value):
		if _Checks.accepts(self, &"grip", value, 0.1):
			grip = value
			_line = null
## Deceleration in m/s² that the driver counts on when it brakes for a corner.
@export_range(1.0, 40.0, 0.1, "or_greater", "suffix:m/s²") var braking := 8.0:
	set(value):
		if _Checks.accepts(self, &"braking", value, 0.1):
			braking = value
			_line = null
## Angle of the steered wheels in degrees when [member steering] is 1.
@export_range(5.0, 60.0, 0.5, "suffix:°") var max_steering := 30.0:
	set(value):
		if _Checks.accepts(self, &"max_steering", value, 1.0, 89.0):
			max_steering = value
## Distance in metres between the car's front and rear axles.
@export_range(0.5, 8.0, 0.05, "or_greater", "suffix:m") var wheelbase := 2.6:
	set(value):
		if _Checks.accepts(self, &"wheelbase", value, 0.01):
			wheelbase = value
## Length of the car in metres. The driver keeps its distance from other cars by this.
@export_range(0.5, 15.0, 0.1, "or_greater", "suffix:m") var car_length := 4.2:
	set(value):
		if _Checks.accepts(self, &"car_length", value, 0.01):
			car_length = value
## Width of the car in metres. Drivers leave this much room when they overtake.
@export_range(0.3, 5.0, 0.05, "or_greater", "suffix:m") var car_width := 1.8:
	set(value):
		if _Checks.accepts(self, &"car_width", value, 0.01):
			car_width = value
## Engine force that the driver gives a [VehicleBody3D] at full throttle.
@export_range(0.0, 20000.0, 10.0, "or_greater") var engine_force := 3000.0:
	set(value):
		if _Checks.accepts(self, &"engine_force", value):
			engine_force = value
## Brake force that the driver gives a [VehicleBody3D] at full brake.
@export_range(0.0, 500.0, 1.0, "or_greater") var brake_force := 60.0:
	set(value):
		if _Checks.accepts(self, &"brake_force", value):
			brake_force = value

## The driver's steering, from -1 for full right to 1 for full left.
var steering: float:
	get:
		return _steering
	set(_value):
		_Checks.refuse_write(self, "steering", "is_player")
## The driver's throttle, from 0 to 1. It is below 0 while the car reverses.
var throttle: float:
	get:
		return _throttle
	set(_value):
		_Checks.refuse_write(self, "throttle", "is_player")
## The driver's brake, from 0 to 1.
var brake: float:
	get:
		return _brake
	set(_value):
		_Checks.refuse_write(self, "brake", "enabled")
## The car's forward speed in metres per second.
var speed: float:
	get:
		return _speed
	set(_value):
		_Checks.refuse_write(self, "speed", "top_speed")
## The speed in metres per second that the driver is aiming for.
var target_speed: float:
	get:
		return _target_speed
	set(_value):
		_Checks.refuse_write(self, "target_speed", "top_speed")
## The number of laps that the car has completed.
var laps: int:
	get:
		return _laps
	set(_value):
		_Checks.refuse_write(self, "laps", "restart()")
## Metres that the car has covered from the start line, along the middle of the road and over all
## laps. On the starting grid it is below 0.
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
var _line: DaisyTrack._RacingLine  # the line that the speed profile was made for
var _speeds := PackedFloat64Array()
var _profile_revision := 0  # rises whenever the speed profile is made again
var _index := -1  # of the line's nearest point
var _offset := 0.0  # metres to the right of the middle
var _line_offset := 0.0  # the offset that it would steer for if it were alone
var _swerve := 0.0  # metres by which it steers off that line for other cars
var _was_at := Vector3.INF
var _stalled := 0.0
var _stalls := 0  # how often in a row it has reversed at about the same place
var _stalled_at := 0.0
var _plan := _CarPlan.new()


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.kits.set_member(self, &"drivers", what == NOTIFICATION_ENTER_TREE)
		_Core.current.use(_Racing)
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


## Returns the planned speed at each point of [method DaisyTrack.get_line], before rubber-banding.
func get_speed_profile() -> PackedFloat64Array:
	if is_instance_valid(track) and track._get_line() and _line != track._get_line():
		_line = track._get_line()
		_index = -1
		_speeds = _line.speeds(_line.points(skill), top_speed, grip, braking)
		_profile_revision += 1
		if self not in track._drivers and is_inside_tree():
			track._drivers.append(self)
	return _speeds


## Returns a sentence that says why the driver aims for its present speed.
func explain() -> String:
	var title: String = get_parent().name if get_parent() else name
	if is_player or not enabled or _line == null:
		return (
			"%s is not being driven: it is a player's, is not enabled, or has no circuit." % title
		)
	var parts := PackedStringArray(["the line allows %.0f m/s" % _speeds[_index]])
	if _plan.pace != 1.0:
		parts.append("rubber-banding makes that %d%%" % roundi(_plan.pace * 100.0))
	if _plan.explain():
		parts.append(_plan.explain())
	if _throttle < 0.0:
		parts.append("it is reversing, since it was not moving")
	return "%s aims for %.0f m/s: %s." % [title, _target_speed, "; ".join(parts)]


## Whether the car has a place on a racing line, so that other drivers can allow for it.
func _is_on_track() -> bool:
	return is_instance_valid(track) and _line != null and _index >= 0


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
	var boost := maxf(_plan.pace, 1.0) ** 2
	var angle := _steering * deg_to_rad(max_steering)
	_VehicleBody.set_controls(
		get_parent(), angle, _throttle * engine_force * boost, _brake * brake_force * boost
	)


## Releases the controls only once, because the game may be working them from then on.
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
	_line_offset = _sample(_line.offsets, look) * skill
	_plan.advance(self, delta)
	var allowed := clampf(_line_offset, _plan.min_offset, _plan.max_offset)
	_swerve = move_toward(_swerve, allowed - _line_offset, _SWERVE * delta)
	var free_speed: float = _sample(_speeds, 0.2 * absf(_speed)) * _plan.pace
	_target_speed = minf(free_speed, _plan.speed_limit) * float(enabled)
	var aside: Vector3 = _sample(_line.rights, look) * (_line_offset + _swerve)
	var goal: Vector3 = _sample(_line.middle, look) + aside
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


## Interpolates [param values], which has one for each point of the line, that many metres ahead.
func _sample(values: Variant, ahead: float) -> Variant:
	var at := fposmod((_distance + ahead) / _line.step, values.size())
	return lerp(
		values[floori(at) % values.size()], values[ceili(at) % values.size()], fmod(at, 1.0)
	)


func _save() -> Array:
	return [_laps, _distance, _lap_time]


func _restore_saved_state(saved: Array) -> void:
	_laps = int(saved[0])
	_distance = saved[1]
	_lap_time = saved[2]
	_was_at = Vector3.INF
