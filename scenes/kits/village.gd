extends Node3D
## Eight villagers through their days. They have no code: this has the keys, the clock and a fire.

signal narrated(line: String)

const Camera := preload("village/camera.gd")
const Display := preload("../parts/display.gd")
const FIRE := preload("village/fire.tscn")

@onready var _world: DaisyWorld = $World
@onready var _camera: Camera = $Stage/Camera


func _ready() -> void:
	set_process(Display.is_drawn)
	_world.hour_struck.connect(_on_hour_struck)
	$Captions.describe = _describe


func _process(_delta: float) -> void:
	%Clock.text = _clock() + ("   ×%d" % Engine.time_scale if Engine.time_scale > 1.0 else "")


func _unhandled_key_input(event: InputEvent) -> void:
	match (event as InputEventKey).physical_keycode if event.is_pressed() else KEY_NONE:
		KEY_F:
			light_fire()
		KEY_N:
			_world.time_of_day += fposmod(7.0 - _world.time_of_day, 24.0)
		KEY_TAB:
			var subjects: Array = $Folk.get_npcs() + [null]
			_camera.followed = subjects[(subjects.find(_camera.followed) + 1) % subjects.size()]
		KEY_UP:
			Engine.time_scale = minf(Engine.time_scale * 2.0, 8.0)
		KEY_DOWN:
			Engine.time_scale = maxf(Engine.time_scale / 2.0, 1.0)


func light_fire() -> DaisyJob:
	var fire := DaisyJob.new()
	fire.priority = DaisyJob.Priority.EMERGENCY
	fire.workers = 3
	fire.position = Vector3(-4.0, 0.0, 10.0)
	if Display.is_drawn:
		fire.add_child(FIRE.instantiate())
	fire.done.connect(fire.queue_free)
	fire.done.connect(func() -> void: narrated.emit(_clock() + "  The fire is out."))
	add_child(fire, true)
	narrated.emit(_clock() + "  Fire!")
	return fire


func _clock() -> String:
	var minutes := fmod(_world.time_of_day, 1.0) * 60.0
	return "Day %d, %02d:%02d" % [_world.day + 1, _world.time_of_day, minutes]


func _describe(npc: NPCEntity) -> String:
	return "%s: %s" % [npc.name, npc.activity.get_slice("/", 0)] if npc.activity else ""


func _on_hour_struck(hour: int) -> void:
	var doing: Array = $Folk.get_npcs().map(
		func(npc: NPCEntity) -> String: return "%s %s" % [npc.name, npc.activity.get_slice("/", 0)]
	)
	narrated.emit("%s  %s" % [_clock(), ", ".join(doing)])
	if hour == 14 and _world.day == 0:
		light_fire()
