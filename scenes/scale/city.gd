extends Node3D
## A town with a watch of NPCs, villagers, a crowd, traffic and pigeons.
## Tab swaps the view, and F freezes the background.

const Town := preload("../bench/town.gd")
const WATCHMAN := preload("../parts/villager.tscn")

const SQUAD := 5
const STOPS := 5

@export var watchmen := 400
@export var is_seen_from_above := false

@onready var _town: Town = $Town
@onready var _above: Camera3D = $Stage/Camera
@onready var _stroller: Camera3D = $Stroller
@onready var _figures: Label = $Figures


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
	_above.look_at_from_position(Vector3(58.0, 30.0, 150.0), Vector3(80.0, 0.0, 112.0))
	_choose_camera()


func _process(_delta: float) -> void:
	var parts := PackedStringArray()
	for tier: String in NPCEntity.Tier:
		parts.append("%d %s" % [Daisy.get_tier_count(NPCEntity.Tier[tier]), tier.to_lower()])
	_figures.text = "NPCs: %s. Crowd: %d." % [", ".join(parts.slice(1)), $Crowd.count]


func _unhandled_key_input(event: InputEvent) -> void:
	var key := (event as InputEventKey).keycode if event.is_pressed() else KEY_NONE
	if key == KEY_TAB:
		is_seen_from_above = not is_seen_from_above
		_choose_camera()
	elif key == KEY_F and Daisy.is_background_frozen:
		Daisy.thaw_background()
	elif key == KEY_F:
		Daisy.freeze_background(NPCEntity.Tier.MEDIUM)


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
