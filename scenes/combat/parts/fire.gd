extends Node3D
## Makes a flame and its light flicker.

const Display := preload("../../parts/display.gd")

@onready var _time := global_position.x
@onready var _flame: Node3D = $Flame
@onready var _light: OmniLight3D = $Light
@onready var _energy := _light.light_energy


func _ready() -> void:
	set_process(Display.is_drawn)


func _process(delta: float) -> void:
	_time += delta
	var flicker := 1.0 + 0.12 * sin(_time * 11.0) + 0.08 * sin(_time * 17.3)
	_flame.scale.y = flicker
	_flame.rotation.y = _time * 2.0
	_light.light_energy = _energy * flicker
