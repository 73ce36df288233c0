extends GridContainer
## Lists how many NPCs each tier has, and what the tier means.

const Display := preload("../../parts/display.gd")
const Figures := preload("figures.gd")

const MEANINGS: Dictionary[NPCEntity.Tier, String] = {
	NPCEntity.Tier.HIGH: "Near: full rate, avoidance",
	NPCEntity.Tier.MEDIUM: "On screen: thinks less often",
	NPCEntity.Tier.LOW: "Far: glides along its route",
	NPCEntity.Tier.MINIMAL: "The rest: a step every 3 s",
}

@export var crowd: DaisyCrowd

var _counts: Dictionary[NPCEntity.Tier, Label] = {}


func _ready() -> void:
	set_process(Display.is_drawn)
	if not Display.is_drawn:
		return
	for tier in MEANINGS:
		var title: String = NPCEntity.Tier.find_key(tier).capitalize()
		_counts[tier] = _add_row(title, Figures.TIER_COLORS[tier], MEANINGS[tier])
	_add_row("Crowd", Color.WHITE, "No node until you are close").text = str(crowd.count)


func _process(_delta: float) -> void:
	for tier in _counts:
		_counts[tier].text = str(Daisy.get_tier_count(tier))


## Returns the row's label for the count.
func _add_row(title: String, color: Color, meaning: String) -> Label:
	_add_label(title).modulate = color
	var count := _add_label("")
	count.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	_add_label(meaning).theme_type_variation = &"Hint"
	return count


func _add_label(text: String) -> Label:
	var label := Label.new()
	label.text = text
	add_child(label)
	return label
