extends Node
## Plays the arena when there is no window: it walks toward the nearest enemy until it has a shot,
## and then fires, now standing and now sidestepping. It plays alike on every difficulty.

const Player := preload("player.gd")

const REACH := 14.0  # metres
const ACCURACY := 0.6

@export var encounter: DaisyEncounter
## With a window too.
@export var always := false

var _random := RandomNumberGenerator.new()
var _sidestep := 0.0
var _tick := 0

@onready var _player: Player = get_parent()


func _ready() -> void:
	_random.seed = randi()
	set_physics_process(always or DisplayServer.get_name() == "headless")
	if always:
		$"../Keys".queue_free()


func _physics_process(_delta: float) -> void:
	_tick += 1
	if _tick % 60 == 0:
		_sidestep = _random.randi_range(-1, 1) * 0.6
	if _tick % 6 != 0:
		return
	var enemies := encounter.get_enemies()
	enemies.sort_custom(func(a: Node3D, b: Node3D) -> bool: return _metres(a) < _metres(b))
	for npc in enemies:
		var chest := npc.global_position + Vector3.UP * (0.7 if npc.stance else 1.3)
		if _metres(npc) < REACH and _player.line_to(chest).get("collider") == npc.get_parent():
			_player.aim_at(chest)
			_player.fire_at(chest + Vector3.UP * 1.5 * float(_random.randf() > ACCURACY))
			_player.direction = _player.basis.x * _sidestep
			return
	_walk_to(enemies[0].global_position if enemies else encounter.global_position)


func _walk_to(place: Vector3) -> void:
	var map := _player.get_world_3d().navigation_map
	_player.direction = Vector3.ZERO
	if NavigationServer3D.map_get_iteration_id(map) == 0:
		return
	for point in NavigationServer3D.map_get_path(map, _player.position, place, true):
		var way := (point - _player.position) * Vector3(1, 0, 1)
		if way.length() > 0.5:
			_player.direction = way.normalized()
			_player.aim_at(point)
			return


func _metres(npc: Node3D) -> float:
	return npc.global_position.distance_to(_player.position)
