@tool
@icon("../icons/detail.svg")
class_name DaisyDetail
extends Node
## How much detail NPCs get, by how closely they are watched, and what Daisy may cost.
##
## Add one to a level. Without it the defaults apply. [code]Daisy.detail[/code] is the one in force,
## which is the last to have entered the tree. Changes take effect in a running game.

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")

## Puts every NPC that is not pinned in one tier. High switches the tiers off.
@export_enum("None:-1", "High:1", "Medium:2", "Low:3", "Minimal:4") var forced_tier := -1:
	set(value):
		if _Checks.accepts(self, &"forced_tier", value, -1.0, 4.0):
			forced_tier = value
## Whether the window's current camera is a viewer. [DaisyViewer] nodes always are.
@export var use_camera := true
## What Daisy may take of each physics tick. Over it, the least watched NPCs slow down first.
## 0 sets no limit, and nor does lockstep.
@export_range(0.0, 16.0, 0.1, "or_greater", "suffix:ms") var frame_budget := 2.0:
	set(value):
		if _Checks.accepts(self, &"frame_budget", value):
			frame_budget = value

@export_group("Distances")
## Within this of a viewer an NPC is high, on screen or not.
@export_range(0.0, 100.0, 1.0, "or_greater", "suffix:m") var high_distance := 15.0:
	set(value):
		if _Checks.accepts(self, &"high_distance", value):
			high_distance = value
			update_configuration_warnings()
## On screen within this it is medium.
@export_range(0.0, 200.0, 1.0, "or_greater", "suffix:m") var medium_distance := 50.0:
	set(value):
		if _Checks.accepts(self, &"medium_distance", value):
			medium_distance = value
			update_configuration_warnings()
## On screen within this it is low. Farther off it moves in long steps, so make this the distance
## at which you stop drawing NPCs.
@export_range(0.0, 1000.0, 1.0, "or_greater", "suffix:m") var low_distance := 200.0:
	set(value):
		if _Checks.accepts(self, &"low_distance", value):
			low_distance = value
			update_configuration_warnings()
## The share of a distance that an NPC must be beyond it to lose the tier.
@export_range(0.0, 0.5, 0.01) var hysteresis := 0.1:
	set(value):
		if _Checks.accepts(self, &"hysteresis", value):
			hysteresis = value
## How long it keeps a tier that it no longer deserves.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:s") var linger := 1.0:
	set(value):
		if _Checks.accepts(self, &"linger", value):
			linger = value

@export_group("Caps", "most_")
## Beyond this number the farthest high NPCs are medium. Important ones do not count.
@export_range(0, 512, 1, "or_greater") var most_high := 64:
	set(value):
		if _Checks.accepts(self, &"most_high", value):
			most_high = value
## Beyond this number the farthest medium NPCs are low.
@export_range(0, 2048, 1, "or_greater") var most_medium := 256:
	set(value):
		if _Checks.accepts(self, &"most_medium", value):
			most_medium = value
## Beyond this number the farthest low NPCs are minimal. Being on screen, they take short steps.
@export_range(0, 8192, 1, "or_greater") var most_low := 256:
	set(value):
		if _Checks.accepts(self, &"most_low", value):
			most_low = value

@export_group("Medium Tier", "medium_")
## Between two looks. Sounds are heard at once in every tier.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:s") var medium_look_interval := 0.2:
	set(value):
		if _Checks.accepts(self, &"medium_look_interval", value, 0.1, 60.0):
			medium_look_interval = value
## The least between two thoughts without news.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:s") var medium_think_interval := 0.75:
	set(value):
		if _Checks.accepts(self, &"medium_think_interval", value, 0.0, 60.0):
			medium_think_interval = value

@export_group("Low Tier", "low_")
## Between two looks. Sounds are heard at once in every tier.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:s") var low_look_interval := 0.5:
	set(value):
		if _Checks.accepts(self, &"low_look_interval", value, 0.1, 60.0):
			low_look_interval = value
## The least between two thoughts without news.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:s") var low_think_interval := 1.5:
	set(value):
		if _Checks.accepts(self, &"low_think_interval", value, 0.0, 60.0):
			low_think_interval = value

@export_group("Minimal Tier", "minimal_")
## Between two looks. Sounds are heard at once in every tier.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:s") var minimal_look_interval := 1.0:
	set(value):
		if _Checks.accepts(self, &"minimal_look_interval", value, 0.1, 60.0):
			minimal_look_interval = value
## The least between two thoughts without news.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:s") var minimal_think_interval := 3.0:
	set(value):
		if _Checks.accepts(self, &"minimal_think_interval", value, 0.0, 60.0):
			minimal_think_interval = value
## Between two long steps. The node lags behind the NPC by up to this much.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:s") var minimal_step_interval := 3.0:
	set(value):
		if _Checks.accepts(self, &"minimal_step_interval", value, 0.1, 60.0):
			minimal_step_interval = value


func _notification(what: int) -> void:
	if _Core.current and what == NOTIFICATION_ENTER_TREE:
		_Core.current.tiers.details.add(self)
	elif _Core.current and what == NOTIFICATION_EXIT_TREE:
		_Core.current.tiers.details.remove(self)


func _get_configuration_warnings() -> PackedStringArray:
	if high_distance > medium_distance or medium_distance > low_distance:
		return ["A tier is skipped. Make the distances rise from High over Medium to Low."]
	return []
