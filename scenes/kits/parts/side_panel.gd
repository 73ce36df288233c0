extends PanelContainer
## Shows what one strategist has, which style and plan it has chosen, and why.

const Display := preload("../../parts/display.gd")

@export var commander: DaisyCommander
@export var economy: DaisyEconomy
@export var keep: DaisyHealth
@export var color := Color.WHITE

@onready var _began: float = Daisy.time


func _ready() -> void:
	set_process(Display.is_drawn)
	if Display.is_drawn:
		%Side.text = commander.name
		%Side.add_theme_color_override(&"font_color", color)
		%Keep.self_modulate = color
		commander.announced.connect(_on_announced)


func _process(_delta: float) -> void:
	%Keep.ratio = keep.points / keep.max_points
	var stock := PackedStringArray(["Gold %d" % economy.funds])
	for item in economy.items:
		stock.append("%ss %d" % [item.name.capitalize(), economy.get_count(item.name)])
	%Stock.text = "   ".join(stock)


func _on_announced(what: StringName, value: Variant) -> void:
	if what == &"decided" and value.by in ["style", "plan"]:
		var title: String = value.by.capitalize()
		get_node("%" + title).text = (
			"%s: %s, from %d s" % [title, value.choice, Daisy.time - _began]
		)
		get_node("%" + title + "Reason").text = "since %s" % value.reason
