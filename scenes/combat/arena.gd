extends Node3D
## An arena: three waves and a boss, with a companion at the player's side. The NPCs and the
## encounter have no code. This holds the camera and the keys for difficulty and saves.

signal narrated(line: String)
## The fight is over. It brings the damage that the player took, and the referee's figures.
signal measured(figures: Dictionary)

const Player := preload("parts/player.gd")

const CAMERA := Vector3(0.0, 21.0, 15.0)  # from the player
const TIME_LIMIT := 600.0  # seconds, for the scripted player
const LEVELS: Array[String] = ["easy", "normal", "hard"]

## It replaces the world's, as the keys 1, 2 and 3 do.
@export_enum("easy", "normal", "hard") var level := "normal":
	set(value):
		level = value
		if is_node_ready():
			$World.difficulty = load("res://addons/daisy/difficulties/%s.tres" % level)

var _damage := 0.0
var _saved := PackedByteArray()
var _saved_place := Vector3.ZERO

@onready var _began: float = Daisy.time
@onready var _player: Player = $Player
@onready var _camera: Camera3D = $Stage/Camera
@onready var _encounter: DaisyEncounter = $Encounter


func _ready() -> void:
	level = level
	_camera.look_at_from_position(_player.position + CAMERA, _player.position)
	_player.health.damaged.connect(func(amount: float, _source: Node) -> void: _damage += amount)
	_player.health.died.connect(narrated.emit.bind("You are down."))
	$Companions/Ally/NPCEntity.announced.connect(_on_announced)
	$Companions/Ally/Health.downed.connect(narrated.emit.bind("Ally: I'm down! Stand by me."))
	_encounter.wave_started.connect(func(wave: Node) -> void: narrated.emit("%s!" % wave.name))
	_encounter.phase_started.connect(
		func(_phase: Node) -> void: narrated.emit("The boss is enraged!")
	)
	_encounter.completed.connect(_on_completed)


func _physics_process(delta: float) -> void:
	if Daisy.time - _began > TIME_LIMIT and DisplayServer.get_name() == "headless":
		push_error("The fight is still going on after %d s." % TIME_LIMIT)
		get_tree().quit()
	_camera.position = _camera.position.lerp(_player.position + CAMERA, delta * 4.0)
	if $Medkit.visible and _player.position.distance_to($Medkit.position) < 1.5:
		_player.health.points += 50.0
		$Medkit.hide()


func _unhandled_key_input(event: InputEvent) -> void:
	var key := (event as InputEventKey).physical_keycode if event.is_pressed() else KEY_NONE
	if key >= KEY_1 and key <= KEY_3:
		level = LEVELS[key - KEY_1]
	elif key == KEY_F5:
		_saved_place = _player.position
		_saved = await Daisy.save_state()
		narrated.emit("Saved.")
	elif key == KEY_F9 and _saved:
		_player.position = _saved_place
		await Daisy.load_state(_saved)
		narrated.emit("Loaded.")


func _on_announced(what: StringName, value: Variant) -> void:
	if what == &"callout" and value.node:
		narrated.emit("Ally: %s there!" % ("Enemy" if value.kind == "enemy" else value.node.name))


func _on_completed() -> void:
	narrated.emit("The arena is yours. You took %d damage." % _damage)
	measured.emit($Referee.figures.merged({"damage": _damage, "deaths": _encounter.deaths}))
	if DisplayServer.get_name() == "headless":
		get_tree().quit()
