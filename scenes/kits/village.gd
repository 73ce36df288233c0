extends Node3D
## Eight villagers through their days. They have no code: this has the sun, the display and a fire.

signal narrated(line: String)

const HELP := "F lights a fire. N skips to the next morning. The arrow keys change the speed."

@onready var _world: DaisyWorld = $World
@onready var _shown := find_children("*", "DaisyVillager").slice(0, 3)


func _ready() -> void:
	set_process(DisplayServer.get_name() != "headless")
	_world.hour_struck.connect(_on_hour_struck)
	for npc in $Folk.get_npcs() as Array[NPCEntity]:
		npc.announced.connect(_on_announced.bind(npc))


func _process(_delta: float) -> void:
	var height := maxf(sin((_world.time_of_day - 5.0) / 16.0 * PI), 0.0)
	$Stage/Sun.light_energy = 0.7 * sqrt(height)
	var lines := PackedStringArray([_clock() + "   " + HELP])
	for villager: DaisyVillager in _shown:
		var levels := [&"hunger", &"rest", &"company"].map(villager.get_need)
		lines.append(
			"%s: hunger %.1f, rest %.1f, company %.1f" % ([villager.get_parent().name] + levels)
		)
	$Status.text = "\n".join(lines)


func _unhandled_key_input(event: InputEvent) -> void:
	match (event as InputEventKey).physical_keycode if event.is_pressed() else KEY_NONE:
		KEY_F:
			light_fire()
		KEY_N:
			_world.time_of_day += fposmod(7.0 - _world.time_of_day, 24.0)
		KEY_UP:
			Engine.time_scale = minf(Engine.time_scale * 2.0, 8.0)
		KEY_DOWN:
			Engine.time_scale = maxf(Engine.time_scale / 2.0, 1.0)


func light_fire() -> DaisyJob:
	var fire := DaisyJob.new()
	fire.priority = DaisyJob.Priority.EMERGENCY
	fire.workers = 3
	fire.position = Vector3(-4.0, 0.0, 10.0)
	var flames := CSGSphere3D.new()
	flames.radius = 0.9
	flames.material = StandardMaterial3D.new()
	flames.material.albedo_color = Color(2.0, 0.6, 0.1)
	fire.add_child(flames)
	fire.done.connect(fire.queue_free)
	fire.done.connect(func() -> void: narrated.emit(_clock() + "  The fire is out."))
	add_child(fire, true)
	narrated.emit(_clock() + "  Fire!")
	return fire


func _clock() -> String:
	var minutes := fmod(_world.time_of_day, 1.0) * 60.0
	return "Day %d, %02d:%02d" % [_world.day + 1, _world.time_of_day, minutes]


func _on_hour_struck(hour: int) -> void:
	var doing: Array = $Folk.get_npcs().map(
		func(npc: NPCEntity) -> String: return "%s %s" % [npc.name, npc.activity.get_slice("/", 0)]
	)
	narrated.emit("%s  %s" % [_clock(), ", ".join(doing)])
	if hour == 14 and _world.day == 0:
		light_fire()


func _on_announced(what: StringName, _value: Variant, npc: NPCEntity) -> void:
	if what == &"fidget":
		var tween := create_tween()
		tween.tween_property(npc.get_node(^"Head"), "position:y", 1.75, 0.3)
		tween.tween_property(npc.get_node(^"Head"), "position:y", 1.58, 0.3)
