# Generated from Daisy's Python declarations. Do not edit it: run `python3 run.py generate`.
extends RefCounted
## The fields of each role, and the constants of Python's mentions.py and spelling.py.

const ROLE_FIELDS := {
	"companion":
	[
		"leader",
		"follow_distance",
		"side_distance",
		"teleport_distance",
		"fight_radius",
		"leave_kill_below",
		"callout_gap"
	],
	"creature":
	[
		"roam_radius",
		"rest_time",
		"aggro_radius",
		"social_radius",
		"leash_radius",
		"lose_time",
		"circle_distance",
		"most_attackers",
		"telegraph_time",
		"patience"
	],
	"guard":
	[
		"route",
		"pause",
		"hesitation",
		"look_time",
		"calls_for_help",
		"puts_right",
		"catch_distance",
		"give_up_time",
		"search_radius",
		"quarry_speed",
		"plans_search",
		"exit_watch_from",
		"shares_work",
		"covers",
		"keeps_spacing",
		"glance_angle",
		"watchful_time",
		"fights",
		"speaks",
		"noticing_lines",
		"spotting_lines",
		"losing_lines",
		"searching_lines",
		"giving_up_lines",
		"all_clear_lines",
		"body_lines",
		"flanking_lines",
		"reloading_lines"
	],
	"soldier":
	[
		# Generated from Daisy's Python declarations. Do not edit it: run `python3 run.py generate`.
		"aggro_radius",
		"social_radius",
		"most_attackers",
		"valuable_faction",
		"valuable_threat",
		"cover_radius",
		"hide_time",
		"charge_distance",
		"cluster_size",
		"flee_below",
		"lose_time",
		"search_time",
		"search_radius",
		"plans_search",
		"exit_watch_from",
		"objective",
		"route",
		"formation",
		"spacing",
		"speaks",
		"noticing_lines",
		"spotting_lines",
		"losing_lines",
		"searching_lines",
		"giving_up_lines",
		"body_lines",
		"flanking_lines",
		"reloading_lines"
	],
	"strategist":
	[
		"enemy_base",
		"style",
		"planning",
		"rush_order",
		"turtle_order",
		"boom_order",
		"balanced_order",
		"rush_strength",
		"attack_strength",
		"base_radius",
		"detour"
	],
	"villager":
	[
		## The fields of each role, and the constants of Python's mentions.py and spelling.py.
		"hunger_hours",
		"rest_hours",
		"company_hours",
		"personality_spread",
		"hunger_curve",
		"rest_curve",
		"company_curve",
		"starve_hours",
		"wake_time",
		"work_starts",
		"work_ends",
		"bed_time",
		"schedule_spread",
		"fidgets",
		"fidget_interval"
	],
	"wildlife":
	[
		"wander_radius",
		"rest_time",
		"startle_time",
		"comfort_distance",
		"flee_distance",
		"hide_time",
		"herds",
		"herd_radius"
	]
}
const BUILT_IN := {
	"faction": ["npc", "player"],
	"event":
	["success", "failure", "done", "noticed", "lost_sight", "hurt", "stuck", "evicted", "joined"],
	"sound": ["noise", "footsteps", "shout", "gunshot", "explosion", "grenade"],
	"trait": [],
	"key": []
}
const SEPARATORS := "[-_ ]"
const SERIAL := "\\d+|(?<=[-_ ])[A-Za-z]$|(?<=[a-z])[A-Z]$"
const LONG_NAME := 5
const ORDINARY_WORDS := [
	"shot",
	"shut",
	"shoot",
	"short",
	"scout",
	"snout",
	"spout",
	"stout",
	"nose",
	"noisy",
	"drone",
	"stack",
	"stick",
	"stock",
	"struck",
	"snuck",
	"layer",
	"prayer",
	"slayer"
]
