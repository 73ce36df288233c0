extends Node
## Plays a scene as a reader would, by holding keys, and reports the properties that change.

signal changed(what, value)

@export var scene: PackedScene
## Game times, each with the keys that are held from then on: "2 D Shift, 5 W, 6".
@export var keys := ""
## The game time from which NPCs cannot see the player, as if it had found a perfect hiding place.
@export var hides_at := INF
## Properties to report, as paths from the scene's root: "Player:hit_points, Guard:visible".
@export var watched := ""

var _level
var _held = []
var _values = {}


func _ready():
	_level = scene.instantiate()
	add_child(_level)
	for step in keys.split(", ", false):
		var words = Array(step.split(" "))
		get_tree().create_timer(float(words.pop_front())).timeout.connect(_hold.bind(words))
	get_tree().create_timer(hides_at).timeout.connect(_hide_the_player)


func _physics_process(_delta):
	for path in watched.split(", ", false):
		var value = _level.get_node(path.get_slice(":", 0)).get(path.get_slice(":", 1))
		if not _values.has(path) or _values[path] != value:
			_values[path] = value
			changed.emit(path, value)


func _hide_the_player():
	_level.find_child("DaisyTarget*").visibility = 0.0


func _hold(names):
	for key in _held + names:
		var event = InputEventKey.new()
		event.keycode = OS.find_keycode_from_string(key)
		event.physical_keycode = event.keycode
		event.pressed = key in names
		Input.parse_input_event(event)
	_held = names
