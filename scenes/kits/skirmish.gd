extends Node3D
## Two strategists fight for each other's keep. They have no code: this holds the colours, the
## display and the rule for winning.

signal narrated(line: String)
## A keep has fallen, or the time is up, and then the side whose things cost more has won.
signal measured(figures: Dictionary)

const Effects := preload("../combat/parts/effects.gd")

const COLORS := {&"west": Color(0.25, 0.5, 0.9), &"east": Color(0.85, 0.25, 0.2)}

@export var time_limit := 200.0
## East's base income is scaled by a random factor from 1 to this.
@export var handicap := 1.0

var _lines := PackedStringArray()
var _styles := {"West": [], "East": []}
var _is_over := false

@onready var _began: float = Daisy.time


func _ready() -> void:
	$East/Economy.base_income *= randf_range(1.0, handicap)
	for side: DaisyCommander in [$West, $East]:
		side.announced.connect(_on_announced.bind(side))
		side.get_node(^"Economy").built.connect(
			func(_item: Resource, npc: Node) -> void: _dress(npc)
		)
		_dress(side.get_node(^"Keep"))
	$West/Keep.died.connect(_finish.bind("East"))
	$East/Keep.died.connect(_finish.bind("West"))


func _physics_process(_delta: float) -> void:
	if Daisy.time - _began >= time_limit:
		_finish("West" if _worth($West/Economy) > _worth($East/Economy) else "East")


func _dress(npc: NPCEntity) -> void:
	npc.died.connect(npc.hide)
	if DisplayServer.get_name() == "headless":
		return
	var paint := StandardMaterial3D.new()
	paint.albedo_color = COLORS[npc.faction]
	npc.get_node(^"Mesh").material_override = paint
	npc.attack_struck.connect(
		func(attack: DaisyAttack) -> void:
			Effects.tracer(self, attack.origin, attack.position, paint.albedo_color.lightened(0.6))
	)


func _worth(economy: DaisyEconomy) -> float:
	var worth := 0.0
	for item in economy.items:
		worth += item.cost * economy.get_count(item.name)
	return worth


func _on_announced(what: StringName, value: Variant, side: DaisyCommander) -> void:
	if what == &"decided" and value.by != "build":
		_say("%s: %s, since %s." % [side.name, value.choice, value.reason])
		if value.by == "style":
			_styles[String(side.name)].append(value.choice)


func _say(line: String) -> void:
	_lines = (_lines + PackedStringArray([line])).slice(-5)
	$Status.text = "\n".join(_lines)
	narrated.emit(line)


func _finish(winner: String) -> void:
	if not _is_over:
		_is_over = true
		_say(winner + " wins.")
		var figures := {"winner": winner, "seconds": Daisy.time - _began, "styles": _styles}
		measured.emit(figures.merged({"has_keep_fallen": figures.seconds < time_limit}))
		if DisplayServer.get_name() == "headless":
			get_tree().quit()
