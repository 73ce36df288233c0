extends Node3D
## Counts how often guards miss a thief who runs and hides, on seeded levels of rooms and crates.
##
## On each level the guards see the thief once. It then runs unseen and unheard to a random corner,
## or behind a random crate, and crouches there. The guards have 30 s to be certain of it.

## For each level, the seconds until the thief was found, or -1.
signal measured(times: PackedFloat64Array)

const ROOMS := 4  # along each side
const ROOM := 8.0  # metres
const DOORWAY := 1.8  # metres
## The share of the walls that have a doorway, besides those that make every room reachable.
const LOOPS := 0.3
const CRATES := 2  # in each room
const LIMIT := 30.0  # seconds
const THIEF_SPEED := 5.0  # metres per second
## The least and the most metres in a straight line from the sighting to the hiding place.
const FLIGHT := Vector2(4.0, 14.0)
const LONGEST_FLIGHT := 30.0  # metres of path

@export var first_seed := 0
@export var levels := 50
@export var guards := 3
## Fields of the guards' Commander.
@export var fields := {}

var _random := RandomNumberGenerator.new()
var _region: NavigationRegion3D
var _hiding_places: Array[Vector3] = []


func _ready() -> void:
	var times := PackedFloat64Array()
	for index in levels:
		_random.seed = first_seed + index
		seed(first_seed + index)
		var level := Node3D.new()
		add_child(level)
		await _build(level)
		times.append(await _play(level))
		level.free()
	print("%d guards missed the thief on %d of %d levels." % [guards, times.count(-1.0), levels])
	measured.emit(times)
	get_tree().quit()


func _build(level: Node3D) -> void:
	_region = NavigationRegion3D.new()
	level.add_child(_region)
	_hiding_places.clear()
	var side := ROOMS * ROOM
	_add_box(Vector3(side / 2.0, -0.5, side / 2.0), Vector3(side + 0.3, 1.0, side + 0.3))
	for x in ROOMS + 1:
		for z in ROOMS + 1:
			_add_walls(x, z)
			if x < ROOMS and z < ROOMS:
				_furnish(Vector3(x + 0.5, 0.0, z + 0.5) * ROOM)
	_region.navigation_mesh = NavigationMesh.new()
	_region.navigation_mesh.geometry_parsed_geometry_type = (
		NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	)
	_region.bake_navigation_mesh(false)
	for _tick in 20:
		OS.delay_msec(3)  # the map is built on another thread
		await get_tree().physics_frame


## Adds the north and the west wall of a room. A doorway in one of them keeps every room reachable.
func _add_walls(x: int, z: int) -> void:
	var corner := Vector3(x, 0.0, z) * ROOM
	var is_north_open := x == 0 or (z > 0 and _random.randf() < 0.5)
	if x < ROOMS:
		var is_open := is_north_open or _random.randf() < LOOPS
		_add_wall(corner, Vector3.RIGHT, is_open and z > 0 and z < ROOMS)
	if z < ROOMS:
		var is_open := not is_north_open or _random.randf() < LOOPS
		_add_wall(corner, Vector3.BACK, is_open and x > 0 and x < ROOMS)


func _add_wall(start: Vector3, along: Vector3, has_doorway: bool) -> void:
	var gap := _random.randf_range(1.5, ROOM - 1.5 - DOORWAY)
	var spans: Array[Vector2] = [Vector2(0.0, ROOM)]
	if has_doorway:
		spans = [Vector2(0.0, gap), Vector2(gap + DOORWAY, ROOM)]
	for span in spans:
		var size := Vector3(0.3, 3.0, 0.3) + along * (span.y - span.x - 0.3)
		_add_box(start + along * (span.x + span.y) / 2.0 + Vector3.UP * 1.5, size)


func _furnish(middle: Vector3) -> void:
	for quarter in 4:
		var corner := Vector3(1, 0, 1).rotated(Vector3.UP, quarter * PI / 2.0)
		_hiding_places.append(middle + corner * (ROOM / 2.0 - 0.8))
	for _crate in CRATES:
		var at := (
			middle + Vector3(_random.randf_range(-1.8, 1.8), 0, _random.randf_range(-1.8, 1.8))
		)
		var width := _random.randf_range(1.0, 1.8)
		var height := _random.randf_range(1.3, 2.2)
		_add_box(at + Vector3.UP * height / 2.0, Vector3(width, height, width))
		for quarter in 4:
			var outward := Vector3.RIGHT.rotated(Vector3.UP, quarter * PI / 2.0)
			_hiding_places.append(at + outward * (width / 2.0 + 0.7))


func _add_box(at: Vector3, size: Vector3) -> void:
	var body := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = size
	body.add_child(collider)
	body.position = at
	_region.add_child(body)


func _play(level: Node3D) -> float:
	var way := _choose_flight()
	var thief := DaisyTarget.new()
	thief.visibility = 0.0
	thief.walk_noise = 0.0
	thief.run_noise = 0.0
	level.add_child(thief)
	thief.look_at_from_position(way[0], way[1])
	var squad := _add_squad(level, way[0])
	await _wait(0.5)
	for guard in squad:
		guard.perceive_sight(thief)
	var cursor := 1
	for tick in roundi(LIMIT * Engine.physics_ticks_per_second):
		await get_tree().physics_frame
		if cursor < way.size():
			var step := THIEF_SPEED * get_physics_process_delta_time()
			thief.position = thief.position.move_toward(way[cursor], step)
			cursor += int(thief.position == way[cursor])
		elif not thief.crouching:
			thief.crouching = true
			thief.visibility = 1.0
		elif squad.any(func(guard: NPCEntity) -> bool: return guard.activity.begins_with("Chase")):
			return tick * get_physics_process_delta_time()
	return -1.0


## Returns the thief's path, to a hiding place that cannot be seen from its start.
func _choose_flight() -> PackedVector3Array:
	while true:
		var start := _random_place(Vector3(0.5, 0.0, 0.5) * ROOMS * ROOM, ROOM)
		var goal := _hiding_places[_random.randi() % _hiding_places.size()]
		var way := _path(start, goal)
		var line := PhysicsRayQueryParameters3D.create(start + Vector3.UP * 1.6, goal + Vector3.UP)
		var metres := start.distance_to(goal)
		if way and way[-1].distance_to(goal) < 0.3 and _length_of(way) < LONGEST_FLIGHT:
			if metres > FLIGHT.x and metres < FLIGHT.y:
				if get_world_3d().direct_space_state.intersect_ray(line):
					return way
	return []


## The same level gives the same places, however many guards there are.
func _add_squad(level: Node3D, near: Vector3) -> Array[NPCEntity]:
	var commander := DaisyCommander.new()
	commander.role = DaisyCommander.Role.GUARD
	level.add_child(commander)
	commander.set_field("give_up_time", LIMIT)
	for field: String in fields:
		commander.set_field(field, fields[field])
	var squad: Array[NPCEntity] = []
	while squad.size() < guards:
		var way := _path(near, _random_place(near, 8.0))
		if _length_of(way) > 5.0 and _length_of(way) < 12.0:
			squad.append(NPCEntity.new())
			squad[-1].position = way[-1]
			commander.add_child(squad[-1])
	return squad


func _random_place(middle: Vector3, metres: float) -> Vector3:
	var offset := Vector3(_random.randf_range(-1, 1), 0.0, _random.randf_range(-1, 1)) * metres
	return _path(Vector3.ONE, middle + offset)[-1]


func _path(start: Vector3, goal: Vector3) -> PackedVector3Array:
	var way := NavigationServer3D.map_get_path(get_world_3d().navigation_map, start, goal, true)
	for index in way.size():
		way[index].y = 0.0
	return way


func _length_of(way: PackedVector3Array) -> float:
	var metres := 0.0
	for index in range(1, way.size()):
		metres += way[index].distance_to(way[index - 1])
	return metres


func _wait(seconds: float) -> void:
	for _tick in roundi(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame
