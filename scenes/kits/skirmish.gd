extends Node3D
## Two strategists fight for each other's keep. They have no code: this holds the rule for winning.

signal narrated(line: String)
## A keep has fallen, or the time is up, and then the side whose things cost more has won.
signal measured(figures: Dictionary)

@export var time_limit := 200.0
## East's base income is scaled by a random factor from 1 to this.
@export var handicap := 1.0

var _styles := {"West": [], "East": []}
var _is_over := false

@onready var _began: float = Daisy.time


func _ready() -> void:
	$East/Economy.base_income *= randf_range(1.0, handicap)
	for side: DaisyCommander in [$West, $East]:
		side.announced.connect(_on_announced.bind(side))
		side.get_node(^"Economy").built.connect(_on_built)
		side.get_node(^"Keep").died.connect(side.get_node(^"Keep").hide)
	$West/Keep.died.connect(_finish.bind("East"))
	$East/Keep.died.connect(_finish.bind("West"))


func _physics_process(_delta: float) -> void:
	if Daisy.time - _began >= time_limit:
		_finish("West" if _worth($West/Economy) > _worth($East/Economy) else "East")


func _worth(economy: DaisyEconomy) -> float:
	var worth := 0.0
	for item in economy.items:
		worth += item.cost * economy.get_count(item.name)
	return worth


func _on_built(_item: DaisyBuildItem, npc: NPCEntity) -> void:
	npc.died.connect(npc.hide)


func _on_announced(what: StringName, value: Variant, side: DaisyCommander) -> void:
	if what == &"decided" and value.by != "build":
		narrated.emit("%s: %s, since %s." % [side.name, value.choice, value.reason])
		if value.by == "style":
			_styles[String(side.name)].append(value.choice)


func _finish(winner: String) -> void:
	if not _is_over:
		_is_over = true
		$Hud/Result/Winner.text = winner + " wins"
		$Hud/Result.show()
		narrated.emit(winner + " wins.")
		var figures := {"winner": winner, "seconds": Daisy.time - _began, "styles": _styles}
		measured.emit(figures.merged({"has_keep_fallen": figures.seconds < time_limit}))
		if DisplayServer.get_name() == "headless":
			get_tree().quit()
