extends Node3D
## Spawns and frees squads and players without pause, and notes how much memory is in use.
## `run.py soak` drives it.

signal sampled(figures: Dictionary)

const Bench := preload("bench.gd")
const INTRUDER := preload("../parts/intruder.tscn")
const SOLDIER := preload("../parts/soldier.tscn")
const VILLAGER := preload("../parts/villager.tscn")

const SQUADS := 6
const SPAWN_TICKS := 90
const SAVE_TICKS := 60 * 20

@export var sample_seconds := 60.0

var _ticks := 0
var _living: Array[Node3D] = []
var _counts := {"spawned": 0, "noticed": 0, "orders": 0, "loads": 0}
var _is_saving := false


func _physics_process(_delta: float) -> void:
	_ticks += 1
	if _ticks % SPAWN_TICKS == 0 and not _is_saving:
		_spawn_squad()
		Daisy.emit_sound(_somewhere(), 30.0, &"gunshot")
		if _living.size() > SQUADS:
			_living.pop_front().queue_free()
			(_living[0].get_child(0) as DaisyCommander).get_npcs()[0].die()
	if _ticks % SAVE_TICKS == 45:
		_save_and_load()
	if _ticks % roundi(sample_seconds * 60.0) == 0:
		var figures := {
			"godot_bytes": OS.get_static_memory_usage(),
			"godot_resident": Bench.resident_bytes(OS.get_process_id()),
			"server_resident": Bench.resident_bytes(Daisy.server_pid),
			"objects": Performance.get_monitor(Performance.OBJECT_COUNT) - _kept_paths()
		}
		sampled.emit(figures.merged(_counts))


## The path cache takes a minute to fill, and has a limit of its own.
func _kept_paths() -> int:
	return (Bench.Core.current as Bench.Core).maps.own_map(get_world_3d()).path_cache.size()


func _spawn_squad() -> void:
	var group := Node3D.new()
	group.name = "Group%d" % _ticks
	var commander := DaisyCommander.new()
	commander.name = "Commander"
	match randi() % 3:
		0:
			commander.role = DaisyCommander.Role.GUARD
		1:
			commander.role = DaisyCommander.Role.WILDLIFE
		2:
			commander.python_script = "res://scenes/commanders/watch.py"
	group.add_child(commander)
	for part: PackedScene in [SOLDIER, VILLAGER, VILLAGER]:
		var body: Node3D = part.instantiate()
		body.position = _somewhere()
		var npc: NPCEntity = body if body is NPCEntity else body.get_node(^"NPCEntity")
		npc.faction = [&"red", &"blue"].pick_random()
		npc.noticed.connect(_count.bind("noticed").unbind(1))
		npc.order_started.connect(_count.bind("orders").unbind(1))
		commander.add_child(body, true)
		_count("spawned")
	var player: Node3D = INTRUDER.instantiate()
	player.position = _somewhere()
	player.travel = _somewhere() - player.position
	group.add_child(player)
	add_child(group)
	_living.append(group)


func _save_and_load() -> void:
	_is_saving = true
	var error: Error = await Daisy.load_state(await Daisy.save_state())
	_counts.loads += int(error == OK)
	_is_saving = false


func _count(what: String) -> void:
	_counts[what] += 1


func _somewhere() -> Vector3:
	return Vector3(randf_range(-14.0, 14.0), 0.0, randf_range(-4.0, 18.0))
