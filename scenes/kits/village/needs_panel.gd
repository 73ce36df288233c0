extends PanelContainer
## A table of the villagers, with what each is doing and a bar for each need.

const Display := preload("../../parts/display.gd")

const NEEDS := {&"hunger": Color("f0913a"), &"rest": Color("7fa8f5"), &"company": Color("e77fae")}

@export var folk: DaisyCommander

var _activities: Dictionary[NPCEntity, Label] = {}
var _bars: Dictionary[ProgressBar, Callable] = {}  # each with the function that gives its level


func _ready() -> void:
	set_process(Display.is_drawn)
	if not Display.is_drawn:
		return
	var row := HBoxContainer.new()
	row.add_theme_constant_override(&"separation", 14)
	add_child(row)
	var legend := VBoxContainer.new()
	row.add_child(legend)
	_add_label(legend, "Needs", Color.WHITE)
	for need: StringName in NEEDS:
		_add_label(legend, need.capitalize(), NEEDS[need]).theme_type_variation = &"Hint"
	for npc: NPCEntity in folk.get_npcs():
		_add_column(row, npc)


func _process(_delta: float) -> void:
	for npc in _activities:
		_activities[npc].text = npc.activity.get_slice("/", 0)
	for bar in _bars:
		bar.value = _bars[bar].call() * bar.max_value


func _add_column(row: Control, npc: NPCEntity) -> void:
	var column := VBoxContainer.new()
	column.size_flags_horizontal = SIZE_EXPAND_FILL
	row.add_child(column)
	var heading := HBoxContainer.new()
	column.add_child(heading)
	_add_label(heading, npc.name, npc.get_node(^"Character").tunic_color.lightened(0.45))
	var activity := _add_label(heading, "", Color.LIGHT_GRAY)
	activity.theme_type_variation = &"Hint"
	activity.size_flags_horizontal = SIZE_EXPAND_FILL
	activity.clip_text = true
	_activities[npc] = activity
	for need: StringName in NEEDS:
		var bar := ProgressBar.new()
		bar.show_percentage = false
		bar.custom_minimum_size.y = 8.0
		bar.size_flags_vertical = SIZE_EXPAND | SIZE_SHRINK_CENTER
		bar.modulate = NEEDS[need]
		column.add_child(bar)
		_bars[bar] = (npc.get_node(^"Villager") as DaisyVillager).get_need.bind(need)


func _add_label(parent: Control, text: String, color: Color) -> Label:
	var label := Label.new()
	label.text = text
	label.add_theme_color_override(&"font_color", color)
	parent.add_child(label)
	return label
