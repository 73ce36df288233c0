extends Node
## Moves and colours the sun by the clock, and lights windows and the group "lamps" at night.

const Display := preload("../../parts/display.gd")
const SCENERY := preload("../../parts/scenery/low_poly.tres")

const SUNRISE := 5.0
const SUNSET := 21.0

@export var world: DaisyWorld
## Stands for the moon at night.
@export var sun: DirectionalLight3D
@export var environment: WorldEnvironment
## The colour of the sun's light from midnight to midnight.
@export var sunlight: Gradient
## The colour of the ambient light from midnight to midnight.
@export var ambient_light: Gradient


func _ready() -> void:
	set_process(Display.is_drawn)


func _process(_delta: float) -> void:
	var hour := world.time_of_day
	var is_day := hour > SUNRISE and hour < SUNSET
	var arc := inverse_lerp(SUNRISE, SUNSET, hour) if is_day else 0.35
	sun.rotation = Vector3(-0.25 - 0.65 * sin(arc * PI), lerpf(1.5, -1.5, arc), 0.0)
	sun.light_color = sunlight.sample(hour / 24.0)
	environment.environment.ambient_light_color = ambient_light.sample(hour / 24.0)
	environment.environment.fog_light_color = ambient_light.sample(hour / 24.0)
	var darkness := smoothstep(18.5, 20.0, hour) + smoothstep(7.0, 5.5, hour)
	SCENERY.set_shader_parameter(&"glow", darkness)
	for lamp: Light3D in get_tree().get_nodes_in_group(&"lamps"):
		lamp.light_energy = darkness * 2.2
		lamp.visible = darkness > 0.0


func _exit_tree() -> void:
	SCENERY.set_shader_parameter(&"glow", 0.0)  # other demos share the material
