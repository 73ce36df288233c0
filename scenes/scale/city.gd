extends Node3D
## A town with a watch of NPCs, villagers, a crowd, traffic and pigeons.
## Tab swaps the view, F freezes the background, and T hides the rings that show the tiers.

signal narrated(line: String)

const Display := preload("../parts/display.gd")
const Town := preload("../bench/town.gd")
const WATCHMAN := preload("../parts/villager.tscn")
const WALKER := preload("../parts/scenery/walker.tres")

const SQUAD := 5
const STOPS := 5

@export var watchmen := 400
@export var is_seen_from_above := false

@onready var _town: Town = $Town
@onready var _above: Camera3D = $Stage/Camera
@onready var _stroller: Camera3D = $Stroller


func _ready() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var chief: DaisyCommander
	for index in watchmen:
		if index % SQUAD == 0:
			chief = _make_chief(random)
		var watchman: NPCEntity = WATCHMAN.instantiate()
		watchman.position = _town.street_point(random)
		chief.add_child(watchman, true)
	_choose_camera()
	$Captions.describe = _describe
	$Crowd.promoted.connect(_on_promoted)
	$Census.timeout.connect(_narrate_tiers)
	if Display.is_drawn:  # looks over the heads of the crowd
		_stroller.v_offset = 1.7
		_stroller.fov = 65.0
		_stroller.rotation.x = -0.15


func _exit_tree() -> void:
	WALKER.set_shader_parameter(&"step_rate", null)  # other demos share the material


func _unhandled_key_input(event: InputEvent) -> void:
	var key := (event as InputEventKey).keycode if event.is_pressed() else KEY_NONE
	if key == KEY_TAB:
		is_seen_from_above = not is_seen_from_above
		_choose_camera()
	elif key == KEY_F and Daisy.is_background_frozen:
		Daisy.thaw_background()
		WALKER.set_shader_parameter(&"step_rate", null)
	elif key == KEY_F:
		Daisy.freeze_background(NPCEntity.Tier.MEDIUM)
		WALKER.set_shader_parameter(&"step_rate", 0.0)
	elif key == KEY_T:
		$Figures/Rings.visible = not $Figures/Rings.visible


func _choose_camera() -> void:
	(_above if is_seen_from_above else _stroller).make_current()


func _make_chief(random: RandomNumberGenerator) -> DaisyCommander:
	var chief := DaisyCommander.new()
	chief.role = DaisyCommander.Role.GUARD
	for _stop in STOPS:
		var stop := Marker3D.new()
		stop.position = _town.street_point(random)
		chief.add_child(stop)
	add_child(chief, true)
	return chief


func _narrate_tiers() -> void:
	var parts := PackedStringArray()
	for tier: String in NPCEntity.Tier:
		parts.append("%d %s" % [Daisy.get_tier_count(NPCEntity.Tier[tier]), tier.to_lower()])
	narrated.emit("NPCs: %s. Crowd: %d." % [", ".join(parts.slice(1)), $Crowd.count])


func _describe(npc: NPCEntity) -> String:
	return npc.get_meta(&"caption", "")


func _on_promoted(npc: NPCEntity, person: DaisyPerson) -> void:
	var caption := "%s the %s\n%s" % [person.traits.name, person.traits.trade, person.activity]
	npc.set_meta(&"caption", caption)
