extends RefCounted
## Shows Daisy's timings and counts in the Monitors tab of Godot's debugger.

const FrameBudget := preload("../lod/frame_budget.gd")
const Tiers := preload("../lod/tiers.gd")

var _tiers: Tiers
var _names: Array[StringName] = []


func _init(tiers: Tiers) -> void:
	_tiers = tiers


## [param counters] are further monitors, by name.
func show(counters: Dictionary[String, Callable]) -> void:
	_add("Daisy time (ms)/Main thread", _total)
	for part: String in FrameBudget.Part:
		_add("Daisy time (ms)/" + part.capitalize(), _part.bind(FrameBudget.Part[part]))
	for tier: String in Tiers.Tier:
		_add("Daisy NPCs/" + tier.capitalize(), _count.bind(Tiers.Tier[tier]))
	_add("Daisy NPCs/Strain", _strain)
	for title in counters:
		_add(title, counters[title])


func hide() -> void:
	for title in _names:
		Performance.remove_custom_monitor(title)
	_names.clear()


func _add(title: StringName, read: Callable) -> void:
	if not Performance.has_custom_monitor(title):
		Performance.add_custom_monitor(title, read)
		_names.append(title)


func _total() -> float:
	var total := 0.0
	for mean in _tiers.budget.means:
		total += mean
	return total


func _part(part: int) -> float:
	return _tiers.budget.means[part]


func _count(tier: int) -> int:
	return _tiers.counts[tier]


func _strain() -> int:
	return _tiers.budget.strain
