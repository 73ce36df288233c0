@tool
@icon("../icons/detail.svg")
class_name DaisyDetail
extends Node
## The level-of-detail settings for NPCs, and Daisy's time budget for each physics tick.
##
## Each NPC is in one tier ([enum NPCEntity.Tier]), which depends on how far it is from a viewer
## (the current camera or a [DaisyViewer]) and on whether it is on screen.
##
## Add one of these nodes to a level. Without one, the defaults apply. The last to have entered the
## tree is in force, and is [code]Daisy.detail[/code]. Changes take effect in a running game.

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")

## Puts every NPC in one level-of-detail tier, unless its [member NPCEntity.importance] is Pinned.
## High switches level of detail off. With None, distance and visibility choose the tiers.
@export_enum("None:-1", "High:1", "Medium:2", "Low:3", "Minimal:4") var forced_tier := -1:
	set(value):
		if _Checks.accepts(self, &"forced_tier", value, -1.0, 4.0):
			forced_tier = value
## Whether the window's current camera counts as a viewer, near which NPCs get more detail. Enabled
## [DaisyViewer] nodes always count.
@export var use_camera := true
## Milliseconds that Daisy may take of each physics tick on the main thread. Over this budget, NPCs
## look and think less often, starting with the lowest tier. With 0, or with the project setting
## [code]daisy/lockstep[/code], there is no limit.
@export_range(0.0, 16.0, 0.1, "or_greater", "suffix:ms") var frame_budget := 2.0:
	set(value):
		if _Checks.accepts(self, &"frame_budget", value):
			frame_budget = value

@export_group("Distances")
## An NPC within this many metres of a viewer (the current camera or a [DaisyViewer]) is in the high
## tier, whether or not it is on screen.
@export_range(0.0, 100.0, 1.0, "or_greater", "suffix:m") var high_distance := 15.0:
	set(value):
		if _Checks.accepts(self, &"high_distance", value):
			high_distance = value
			update_configuration_warnings()
## An NPC that is on screen and within this many metres of a viewer (the current camera or a
## [DaisyViewer]) is in the medium tier or a higher one.
@export_range(0.0, 200.0, 1.0, "or_greater", "suffix:m") var medium_distance := 50.0:
	set(value):
		if _Checks.accepts(self, &"medium_distance", value):
			medium_distance = value
			update_configuration_warnings()
## An NPC that is on screen and within this many metres of a viewer (the current camera or a
## [DaisyViewer]) is in the low tier or a higher one. Farther NPCs move in long jumps, so set this
## to the distance at which you stop drawing them.
@export_range(0.0, 1000.0, 1.0, "or_greater", "suffix:m") var low_distance := 200.0:
	set(value):
		if _Checks.accepts(self, &"low_distance", value):
			low_distance = value
			update_configuration_warnings()
## How far beyond a tier's distance an NPC must be to drop out of that tier, as a share of the
## distance. With 0.1, it must be 10% farther.
@export_range(0.0, 0.5, 0.01) var hysteresis := 0.1:
	set(value):
		if _Checks.accepts(self, &"hysteresis", value):
			hysteresis = value
## Seconds for which an NPC keeps its level-of-detail tier after it has qualified for a lower one.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:s") var linger := 1.0:
	set(value):
		if _Checks.accepts(self, &"linger", value):
			linger = value

@export_group("Caps", "most_")
## Maximum number of NPCs in the high tier. Beyond it, the farthest drop to the medium tier. NPCs
## with a raised [member NPCEntity.importance] do not count.
@export_range(0, 512, 1, "or_greater") var most_high := 64:
	set(value):
		if _Checks.accepts(self, &"most_high", value):
			most_high = value
## Maximum number of NPCs in the medium tier. Beyond it, the farthest drop to the low tier.
@export_range(0, 2048, 1, "or_greater") var most_medium := 256:
	set(value):
		if _Checks.accepts(self, &"most_medium", value):
			most_medium = value
## Maximum number of NPCs in the low tier. Beyond it, the farthest drop to the minimal tier, but
## still move in short steps while they are on screen.
@export_range(0, 8192, 1, "or_greater") var most_low := 256:
	set(value):
		if _Checks.accepts(self, &"most_low", value):
			most_low = value

@export_group("Medium Tier", "medium_")
## Seconds between two sight checks of an NPC in the medium tier. Sounds are heard at once in every
## tier.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:s") var medium_look_interval := 0.2:
	set(value):
		if _Checks.accepts(self, &"medium_look_interval", value, 0.1, 60.0):
			medium_look_interval = value
## Minimum seconds between two evaluations of the behaviour of an NPC in the medium tier, while
## nothing happens to it.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:s") var medium_think_interval := 0.75:
	set(value):
		if _Checks.accepts(self, &"medium_think_interval", value, 0.0, 60.0):
			medium_think_interval = value

@export_group("Low Tier", "low_")
## Seconds between two sight checks of an NPC in the low tier. Sounds are heard at once in every
## tier.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:s") var low_look_interval := 0.5:
	set(value):
		if _Checks.accepts(self, &"low_look_interval", value, 0.1, 60.0):
			low_look_interval = value
## Minimum seconds between two evaluations of the behaviour of an NPC in the low tier, while nothing
## happens to it.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:s") var low_think_interval := 1.5:
	set(value):
		if _Checks.accepts(self, &"low_think_interval", value, 0.0, 60.0):
			low_think_interval = value

@export_group("Minimal Tier", "minimal_")
## Seconds between two sight checks of an NPC in the minimal tier. Sounds are heard at once in every
## tier.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:s") var minimal_look_interval := 1.0:
	set(value):
		if _Checks.accepts(self, &"minimal_look_interval", value, 0.1, 60.0):
			minimal_look_interval = value
## Minimum seconds between two evaluations of the behaviour of an NPC in the minimal tier, while
## nothing happens to it.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:s") var minimal_think_interval := 3.0:
	set(value):
		if _Checks.accepts(self, &"minimal_think_interval", value, 0.0, 60.0):
			minimal_think_interval = value
## Seconds between two position updates of an unseen NPC in the minimal tier. Its node lags behind
## its simulated position by up to this time.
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
