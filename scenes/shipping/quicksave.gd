extends Node3D
## An intruder runs from two guards, and the game can be saved at any moment.
## The game keeps what is its own, here how far the intruder has got. Daisy keeps the rest.

signal saved
signal loaded(error: Error)

const WAY: Array[Vector3] = [
	Vector3(-10, 0, -1), Vector3(-10, 0, -8), Vector3(-2, 0, -8), Vector3(40, 0, -8)
]
const SPEED := 6.0
const STANDS_FOR := 2.2

@export var file := "user://quicksave"
## Saves by itself after this long, unless it is 0.
@export_range(0.0, 30.0, 0.1, "suffix:s") var save_after := 0.0
@export var loads_at_start := false

var _time := 0.0
var _is_loading := false

@onready var _intruder: Node3D = $Intruder


func _ready() -> void:
	if loads_at_start:
		load_game.call_deferred()
	elif save_after > 0.0:
		get_tree().create_timer(save_after, false, true).timeout.connect(save_game)


func _physics_process(delta: float) -> void:
	_time += delta * float(not _is_loading)
	_place_intruder()


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and (event as InputEventKey).keycode == KEY_F5:
		save_game()
	elif event.is_pressed() and (event as InputEventKey).keycode == KEY_F9:
		load_game()


func save_game() -> void:
	var time := _time + get_physics_process_delta_time()  # Daisy saves the coming tick
	var npcs: PackedByteArray = await Daisy.save_state()
	if npcs:
		var out := FileAccess.open(file, FileAccess.WRITE)
		out.store_double(time)
		out.store_buffer(npcs)
		out.close()
		saved.emit()


func load_game() -> void:
	var bytes := FileAccess.get_file_as_bytes(file)
	if bytes.size() < 8:
		return
	_is_loading = true
	var before := _time
	_time = bytes.decode_double(0)
	_place_intruder()
	var error: Error = await Daisy.load_state(bytes.slice(8))
	if error != OK:
		_time = before
	_is_loading = false
	loaded.emit(error)


func _place_intruder() -> void:
	var metres := maxf(_time - STANDS_FOR, 0.0) * SPEED
	var place := WAY[0]
	for corner in WAY:
		var leg := place.distance_to(corner)
		place = place.move_toward(corner, metres)
		metres = maxf(metres - leg, 0.0)
	_intruder.position = place + Vector3.DOWN * (100.0 if place.x > 6.0 else 0.0)  # down a hatch
