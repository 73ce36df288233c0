# Generated from Daisy's Python declarations. Do not edit it: run `python3 run.py generate`.
extends RefCounted
## The columns of every table.

# An empty column of each type.
const BYTE: PackedByteArray = []
const INT: PackedInt64Array = []
const FLOAT: PackedFloat64Array = []
const VECTOR: PackedVector3Array = []

## How many entries of a frame are not tables, apart from its tick.
const FRAME_SCALARS := 5
## An empty table of each name that a frame may hold.
const FRAME := {
	"gone": {"row": INT},
	"settings":
	{
		"walk_speed": FLOAT,
		"run_speed": FLOAT,
		"crouch_speed": FLOAT,
		"turn_speed": FLOAT,
		"radius": FLOAT,
		"flies": FLOAT,
		"arrival_distance": FLOAT,
		"arrival_height": FLOAT,
		"follow_distance": FLOAT,
		"interact_reach": FLOAT,
		"facing_tolerance": FLOAT,
		"stuck_distance": FLOAT,
		"stuck_time": FLOAT,
		"crowd_patience": FLOAT,
		"opens_doors": FLOAT,
		"row": INT,
		"paused": BYTE
	},
	"clock_corrections": {"row": INT, "seconds": FLOAT},
	"orders":
	{
		"row": INT,
		"order": INT,
		"trip": INT,
		"kind": INT,
		"pace": INT,
		"stance": INT,
		"nearest": BYTE,
		"goal": VECTOR,
		"arrival": FLOAT,
		"girth": FLOAT,
		"offset": FLOAT,
		"seconds": FLOAT,
		"spent": FLOAT,
		"ticket": INT
	},
	"hurt": {"row": INT},
	"poses":
	{
		"row": INT,
		"position": VECTOR,
		"route": INT,
		"cursor": INT,
		"ahead": VECTOR,
		"held": BYTE,
		"far": BYTE,
		"back": VECTOR
	},
	"knocks": {"row": INT, "is_knocked": BYTE},
	"goals": {"row": INT, "position": VECTOR, "in_line": BYTE, "aim": FLOAT},
	"paths": {"row": INT, "ticket": INT, "count": INT, "start": VECTOR, "walled_off": BYTE},
	"points": {"point": VECTOR, "link": BYTE},
	"aims":
	{
		"row": INT,
		"life": INT,
		"order": INT,
		"engagement": INT,
		"subject": INT,
		"metres": FLOAT,
		"angle": FLOAT,
		"reaction_time": FLOAT,
		"weapons": INT,
		"volley": INT,
		"is_same_engagement": BYTE,
		"failure": INT
	},
	"weapons":
	{
		"slot": INT,
		"is_asked_for": BYTE,
		"has_ammo": BYTE,
		"needs_reload": BYTE,
		"ready_in": FLOAT,
		"type": FLOAT,
		"min_range": FLOAT,
		"max_range": FLOAT,
		"reaction_time": FLOAT
	},
	"battles": {"battle": INT, "seconds": FLOAT, "seed": INT, "combatants": INT},
	"combatants":
	{"row": INT, "life": INT, "accuracy_still": FLOAT, "accuracy_moving": FLOAT, "weapons": INT},
	"battle_weapons":
	{
		"slot": INT,
		"is_asked_for": BYTE,
		"has_ammo": BYTE,
		"needs_reload": BYTE,
		"ready_in": FLOAT,
		"type": FLOAT,
		"min_range": FLOAT,
		"max_range": FLOAT,
		"reaction_time": FLOAT,
		"accuracy": FLOAT,
		"wind_up": FLOAT,
		"burst": FLOAT,
		"burst_interval": FLOAT,
		"cooldown": FLOAT,
		"magazine": FLOAT,
		"reload_time": FLOAT
	},
	"traits":
	{
		"life": INT,
		"subject": INT,
		"role": INT,
		"faction": INT,
		"commander": INT,
		"condition": INT,
		"fall": INT,
		"running": BYTE,
		"tier": INT,
		"importance": INT,
		"height": FLOAT,
		"radius": FLOAT,
		"visibility": FLOAT,
		"own_light": FLOAT,
		"health": FLOAT,
		"threat": FLOAT,
		"walk_noise": FLOAT,
		"run_noise": FLOAT,
		"run_from": FLOAT,
		"row": INT,
		"settings_row": INT
	},
	"sense_settings":
	{
		"sight_range": FLOAT,
		"sight_angle": FLOAT,
		"vertical_angle": FLOAT,
		"focus_angle": FLOAT,
		"peripheral_strength": FLOAT,
		"keep_range_factor": FLOAT,
		"max_look_angle": FLOAT,
		"head_turn_speed": FLOAT,
		"dark_range": FLOAT,
		"night_vision": FLOAT,
		"fill_time_near": FLOAT,
		"fill_time_far": FLOAT,
		"motion_gain": FLOAT,
		"notice_threshold": FLOAT,
		"drain_time": FLOAT,
		"lose_sight_time": FLOAT,
		"hearing": FLOAT,
		"hearing_threshold": FLOAT,
		"hearing_error": FLOAT,
		"body_range": FLOAT,
		"body_time": FLOAT,
		"body_light": FLOAT,
		"body_close_range": FLOAT,
		"body_close_time": FLOAT,
		"memory_time": FLOAT,
		"attention": FLOAT,
		"damage_guess_distance": FLOAT,
		"suspicious_time": FLOAT,
		"alert_time": FLOAT,
		"combat_time": FLOAT,
		"report_mode": FLOAT,
		"report_delay": FLOAT,
		"shout_radius": FLOAT,
		"shout_interval": FLOAT
	},
	"shown_traits": {"row": INT, "trait_set": INT},
	"trait_sets": {"text": BYTE},
	"removed": {"fall": INT},
	"scenery":
	{
		"light": FLOAT,
		"wall_factor": FLOAT,
		"alarming_shouts": BYTE,
		"alarming_footsteps": BYTE,
		"most_lines": INT,
		"most_ways": INT,
		"pixels_per_metre": FLOAT
	},
	"zones":
	{
		"centre": VECTOR,
		"x": VECTOR,
		"y": VECTOR,
		"z": VECTOR,
		"extent": FLOAT,
		"light": FLOAT,
		"brightens": BYTE,
		"fog": FLOAT,
		"sound": FLOAT
	},
	"lamps":
	{
		"position": VECTOR,
		"direction": VECTOR,
		"reach": FLOAT,
		"energy": FLOAT,
		"decay": FLOAT,
		"angle": FLOAT,
		"rim_decay": FLOAT
	},
	"relations": {"faction": INT, "other": INT, "relation": INT},
	"rounds": {"page": INT, "quota": INT, "plenty": INT},
	"transforms": {"row": INT, "position": VECTOR, "back": VECTOR},
	"tilts": {"row": INT, "back": VECTOR, "up": VECTOR},
	"shifts":
	{
		"centre": VECTOR,
		"x": VECTOR,
		"y": VECTOR,
		"z": VECTOR,
		"new_centre": VECTOR,
		"new_x": VECTOR,
		"new_y": VECTOR,
		"new_z": VECTOR
	},
	"carried": {"row": INT, "velocity": VECTOR},
	"sounds":
	{
		"position": VECTOR,
		"radius": FLOAT,
		"kind": INT,
		"alarming": BYTE,
		"subject": INT,
		"faction": INT
	},
	"planted":
	{
		"row": INT,
		"sense": INT,
		"kind": INT,
		"subject": INT,
		"faction": INT,
		"position": VECTOR,
		"here": VECTOR,
		"heading": VECTOR,
		"health": FLOAT,
		"threat": FLOAT,
		"amount": FLOAT,
		"alarming": BYTE
	},
	"calls": {"row": INT, "life": INT},
	"casts": {"page": INT, "count": INT},
	"hits": {"blocked": BYTE},
	"walls": {"ticket": INT, "walls": INT},
	"ways": {"ticket": INT, "walls": INT, "length": FLOAT},
	"objects":
	{
		# Generated from Daisy's Python declarations. Do not edit it: run `python3 run.py generate`.
		"subject": INT,
		"is_gone": BYTE,
		"is_suspicious": BYTE,
		"is_absent": BYTE,
		"kind": INT,
		"alarm": INT,
		"noticed_by": INT,
		"position": VECTOR,
		"centre": VECTOR,
		"across": VECTOR,
		"rise": FLOAT,
		"notice_range": FLOAT,
		"notice_time": FLOAT,
		"needs_light": BYTE,
		"merge_radius": FLOAT,
		"can_be_put_right": BYTE,
		"put_right_time": FLOAT
	},
	"object_names": {"text": BYTE},
	"object_hits": {"blocked": BYTE},
	"emissions":
	{
		"sense": INT,
		"kind": INT,
		"subject": INT,
		"faction": INT,
		"position": VECTOR,
		"strength": FLOAT,
		"radius": FLOAT,
		"age": FLOAT,
		"clears": BYTE
	},
	"keenness": {"row": INT, "sense": INT, "keenness": FLOAT},
	"messages": {"text": BYTE},
	"outcomes": {"row": INT, "number": INT, "order": INT, "outcome": INT, "reason": INT},
	"probed": {"ticket": INT, "end": VECTOR, "length": FLOAT},
	"chunks": {"kind": INT, "number": INT, "count": INT},
	"chunk_data": {"data": BYTE},
	"detail": {"hysteresis": FLOAT, "linger": FLOAT, "forced": INT, "spared": INT},
	"tier_rules":
	{"distance": FLOAT, "most": FLOAT, "look_interval": FLOAT, "think_interval": FLOAT},
	## The columns of every table.
	"viewers": {"position": VECTOR},
	"sides": {"normal": VECTOR, "offset": FLOAT},
	"doors": {"text": BYTE},
	"influences":
	{
		"layer": INT,
		"position": VECTOR,
		"strength": FLOAT,
		"radius": FLOAT,
		"known_to": INT,
		"left": FLOAT
	},
	"crowd_plans":
	{
		# An empty column of each type.
		"crowd": INT,
		"count": INT,
		"seed": INT,
		"slowest": FLOAT,
		"fastest": FLOAT,
		"spread": FLOAT,
		"routes": INT,
		"colors": INT
	},
	"crowd_routes": {"count": INT},
	"crowd_points": {"value": VECTOR},
	"crowd_colors": {"value": VECTOR},
	"crowd_edits": {"crowd": INT, "member": INT, "shift": FLOAT, "is_absent": BYTE},
	"crowd_clocks":
	{"crowd": INT, "time": FLOAT, "draw_distance": FLOAT, "promote_distance": FLOAT},
	"vacancies": {"job": INT, "position": VECTOR, "priority": INT, "workers": INT, "assignee": INT},
	"passed_over": {"job": INT, "row": INT},
	"trades": {"text": BYTE},
	"cars":
	{
		"car": INT,
		"track": INT,
		"lap_length": FLOAT,
		"room": FLOAT,
		"is_player": BYTE,
		"overtakes": BYTE,
		"rubber_banding": BYTE,
		"top_speed": FLOAT,
		"length": FLOAT,
		"width": FLOAT,
		"laps": INT,
		"lap_time": FLOAT,
		"distance": FLOAT,
		"point": INT,
		"speed": FLOAT,
		"offset": FLOAT,
		"line_offset": FLOAT,
		"passing": INT,
		"side": FLOAT
	},
	"speed_profiles": {"car": INT, "speed": FLOAT},
	"questions": {"text": BYTE}
}
## The tables of a reply. Each travels as its columns end to end, in this order.
const REPLY := {
	"queries": {"row": INT, "ticket": INT, "goal": VECTOR, "reach": FLOAT, "wary": INT},
	"early_queries": {"row": INT, "number": INT, "ticket": INT, "reach": FLOAT},
	"motions": {"row": INT, "trip": INT, "route": INT, "speed": FLOAT, "count": INT},
	"points": {"point": VECTOR},
	"avoidance_priorities": {"row": INT, "priority": FLOAT},
	"contacts": {"row": INT, "other": INT},
	"events": {"row": INT, "order": INT, "event": INT},
	"door_actions": {"row": INT, "door": INT, "action": INT},
	"detours": {"ticket": INT, "door": INT},
	"volleys":
	{
		"row": INT,
		"engagement": INT,
		"slot": INT,
		"checks_line": BYTE,
		"reloads": BYTE,
		"delay": FLOAT
	},
	"distant_attacks":
	{
		"battle": INT,
		"row": INT,
		"life": INT,
		"slot": INT,
		"victim": INT,
		"victim_life": INT,
		"hits": INT
	},
	"casts": {"page": INT, "count": INT},
	"rays": {"start": VECTOR, "end": VECTOR, "vouches": INT},
	"lamp_rays": {"page": INT, "count": INT},
	"sound_lines": {"start": VECTOR, "end": VECTOR, "ticket": INT, "most": INT},
	"way_queries": {"start": VECTOR, "end": VECTOR, "ticket": INT, "most": INT},
	"object_rays":
	{"start": VECTOR, "end": VECTOR, "subject": INT, "from_lamp": BYTE, "spares": INT},
	"put_rights": {"row": INT, "life": INT, "subject": INT},
	"knowledge":
	{
		## How many entries of a frame are not tables, apart from its tick.
		"sense": INT,
		"kind": INT,
		"subject": INT,
		"faction": INT,
		"position": VECTOR,
		"heading": VECTOR,
		"confidence": FLOAT,
		"certain": BYTE,
		"health": FLOAT,
		"threat": FLOAT,
		"amount": FLOAT,
		"trait_set": INT,
		"row": INT,
		"life": INT,
		"entry": INT,
		"news": INT,
		"age": FLOAT,
		"in_sight": BYTE,
		"reporter": INT,
		"topic": INT,
		"is_pooled": BYTE,
		"outranks_reports": BYTE
	},
	"alert_levels": {"row": INT, "life": INT, "awareness": INT},
	"head_turns": {"row": INT, "life": INT, "angle": FLOAT},
	"pages": {"page": INT},
	"meters":
	{"row": INT, "life": INT, "subject": INT, "level": FLOAT, "rate": FLOAT, "view": FLOAT},
	"watched":
	{
		## An empty table of each name that a frame may hold.
		"sense": INT,
		"kind": INT,
		"subject": INT,
		"faction": INT,
		"position": VECTOR,
		"heading": VECTOR,
		"confidence": FLOAT,
		"certain": BYTE,
		"health": FLOAT,
		"threat": FLOAT,
		"amount": FLOAT,
		"trait_set": INT,
		"row": INT,
		"life": INT,
		"entry": INT,
		"news": INT,
		"age": FLOAT,
		"in_sight": BYTE,
		"reporter": INT,
		"topic": INT,
		"is_pooled": BYTE,
		"outranks_reports": BYTE
	},
	"exposures": {"row": INT, "life": INT, "light": FLOAT},
	"noises": {"position": VECTOR, "radius": FLOAT, "kind": INT},
	"messages": {"text": BYTE},
	"commands":
	{
		"row": INT,
		"binding": INT,
		"number": INT,
		"is_new": BYTE,
		"kind": INT,
		"node": INT,
		"place": VECTOR,
		"facing_node": INT,
		"facing": VECTOR,
		"pace": INT,
		"stance": INT,
		"nearest": BYTE,
		"arrival": FLOAT,
		"offset": VECTOR,
		"seconds": FLOAT,
		"fires": BYTE,
		"lethal": BYTE
	},
	"tiers": {"row": INT, "life": INT, "tier": INT},
	"crowd_views": {"crowd": INT, "lane": INT, "count": INT},
	"instances": {"data": BYTE},
	"approaches": {"crowd": INT, "member": INT, "distance": FLOAT},
	"car_plans":
	{
		## The tables of a reply. Each travels as its columns end to end, in this order.
		"car": INT,
		"pace": FLOAT,
		"speed_limit": FLOAT,
		"min_offset": FLOAT,
		"max_offset": FLOAT,
		"verdict": INT,
		"rival": INT,
		"side": FLOAT,
		"advantage": FLOAT,
		"to_corner": FLOAT
	},
	"probes": {"row": INT, "ticket": INT, "start": VECTOR, "goal": VECTOR},
	"chunks": {"kind": INT, "number": INT, "count": INT},
	"chunk_data": {"data": BYTE},
	"answers": {"text": BYTE}
}
