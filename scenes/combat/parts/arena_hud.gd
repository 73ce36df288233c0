extends CanvasLayer
## The arena's display: the health of the player and the companion, the wave, and the latest news.

const Arena := preload("../arena.gd")
const Display := preload("../../parts/display.gd")

const NEWS_LINES := 3

@export var player: DaisyHealth
@export var companion: DaisyHealth
@export var encounter: DaisyEncounter

var _lines := PackedStringArray()

@onready var _arena: Arena = get_parent()


func _ready() -> void:
	set_process(Display.is_drawn)
	if Display.is_drawn:
		_arena.narrated.connect(_on_narrated)


func _process(_delta: float) -> void:
	%PlayerBar.ratio = player.points / player.max_points
	%CompanionBar.ratio = companion.points / companion.max_points
	var figures := [encounter.get_enemies().size(), encounter.kills, _arena.level.capitalize()]
	%Score.text = "Enemies %d   Kills %d   %s" % figures
	%Wave.text = _name_stage()


func _name_stage() -> String:
	if encounter.is_completed:
		return "The fort is yours"
	var stage := "Advance to the courtyard"
	for wave in encounter.get_children():
		if wave is DaisyWave and wave.has_begun and not wave.is_reinforcement:
			stage = "Wave: %s" % wave.name
	return stage


func _on_narrated(line: String) -> void:
	_lines = (_lines + PackedStringArray([line])).slice(-NEWS_LINES)
	%News.text = "\n".join(_lines)
	%News.show()
