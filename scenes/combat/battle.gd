extends Node3D
## Two sides of soldiers on a field of crates. The key Space takes the camera far away and back.

## One side has won, or the time is up.
signal measured(figures: Dictionary)

const Block := preload("res://scenes/parts/block.gd")
const Referee := preload("parts/referee.gd")
const TROOPER := preload("parts/trooper.tscn")

const BLUE := Color(0.25, 0.5, 0.86)

@export_range(1, 60) var reds := 12
@export_range(1, 60) var blues := 12
@export var is_far := false:
	set(value):
		is_far = value
		if is_node_ready():
			var place := Vector3(0.0, 38.0, 36.0) * (8.0 if is_far else 1.0)
			$Stage/Camera.look_at_from_position(place, Vector3.ZERO)
## Checks that the fight is fair. That takes time, so a run that measures cost does without.
@export var has_referee := false
@export var time_limit := 300.0

var _referee: Referee
var _ticks: Array[Array] = []
var _mark := [0, 0, 0, 0]
var _hits := 0

@onready var _began: float = Daisy.time
@onready var _battle: DaisyBattle = $Battle


func _ready() -> void:
	is_far = is_far
	if has_referee:
		_referee = Referee.new()
		add_child(_referee)
	_battle.settled.connect(_finish)
	for index in 30:
		var crate := Block.new()
		crate.size = Vector3(1.0, 1.1, 2.5)
		crate.color = Color(0.6, 0.45, 0.28)
		crate.position = Vector3((index % 6 - 2.5) * 7.0, 0.55, (floori(index / 6.0) - 2) * 9.0)
		crate.position.z += 2.0 * absf(index % 6 - 2.5) - 3.0
		$Level.add_child(crate)
	_muster($Battle/Red, reds, -1.0)
	_muster($Battle/Blue, blues, 1.0)


func _physics_process(_delta: float) -> void:
	var core: RefCounted = Daisy._core
	var slept: int = core.bridge.slept_usec + core.paths.slept_usec
	var mark := [Time.get_ticks_usec(), slept, core.python_usec, core.paths.worker.worked_usec]
	if _mark[0] and Daisy.time - _began > 2.0:
		_ticks.append(range(4).map(func(index: int) -> int: return mark[index] - _mark[index]))
	_mark = mark
	if Daisy.time - _began >= time_limit:
		_finish(&"")


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and (event as InputEventKey).physical_keycode == KEY_SPACE:
		is_far = not is_far


func _muster(squad: DaisyCommander, count: int, side: float) -> void:
	for index in count:
		var body := TROOPER.instantiate()
		var file := (index % 20) * 0.5 * (1.0 if index % 2 else -1.0)
		body.position = Vector3(side * (24.0 + floori(index / 20.0) * 2.5), 0.0, file * 2.2)
		body.rotation.y = side * PI / 2.0
		body.get_node(^"NPCEntity").faction = squad.name.to_lower()
		body.get_node(^"Health").damaged.connect(func(..._all: Array) -> void: _hits += 1)
		if side > 0.0:
			body.get_node(^"Character").tunic_color = BLUE
			body.get_node(^"Character").headgear_color = BLUE.darkened(0.4)
		if DisplayServer.get_name() == "headless":
			body.get_node(^"Looks").free()
		squad.add_child(body, true)


func _finish(winner: StringName) -> void:
	set_physics_process(false)
	var figures := {
		"winner": winner, "seconds": Daisy.time - _began, "ticks": _ticks, "hits": _hits
	}
	figures.left = _battle.get_survivors()
	measured.emit(figures.merged(_referee.figures if _referee else {}))
	if DisplayServer.get_name() == "headless":
		get_tree().quit()
