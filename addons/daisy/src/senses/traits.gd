extends RefCounted
## Tells the server what each member is like, when it is new or has changed.

const Bodies := preload("bodies.gd")
const Member := preload("../member.gd")
const Names := preload("names.gd")
const Record := preload("../record.gd")

## The share of its height that a crouching NPC keeps, and of its visibility.
const CROUCH := Vector2(0.55, 0.5)
const ACUITIES: Array[StringName] = [
	&"sight_range",
	&"sight_angle",
	&"vertical_angle",
	&"focus_angle",
	&"peripheral_strength",
	&"keep_range_factor",
	&"dark_range",
	&"night_vision",
	&"fill_time_near",
	&"fill_time_far",
	&"motion_gain",
	&"notice_threshold",
	&"drain_time",
	&"lose_sight_time",
	&"hearing",
	&"hearing_threshold",
	&"hearing_error",
	&"body_range",
	&"body_time",
	&"body_light",
	&"body_close_range",
	&"body_close_time",
	&"memory_time",
	&"damage_guess_distance",
	&"suspicious_time",
	&"alert_time",
	&"combat_time",
	&"report_mode",
	&"report_delay",
	&"shout_radius",
	&"shout_interval",
]

var _bodies: Bodies
var _factions: Names
var _changed: Dictionary[Member, bool] = {}
var _removed := PackedInt64Array()
var _plain := DaisyProfile.new()
var _commanding := DaisyProfile.new()  # the last that was made for a Commander


func _init(bodies: Bodies, factions: Names) -> void:
	_bodies = bodies
	_factions = factions


func note(member: Member) -> void:
	if member.row >= 0:
		_changed[member] = true


func forget(member: Member) -> void:
	_changed.erase(member)


## It no longer lies where others could find it.
func remove_fall(member: Member) -> void:
	if member.fall != 0:
		_removed.append(member.fall)
		member.fall = 0


func add_to(frame: Dictionary) -> void:
	if _removed:
		frame.removed = {"fall": _removed}
		_removed = PackedInt64Array()
	if _changed.is_empty():
		return
	var table := {
		"running": PackedByteArray(), "tier": PackedInt64Array(), "importance": PackedInt64Array()
	}
	for column in "row life subject role faction commander condition fall acuity".split(" "):
		table[column] = PackedInt64Array()
	var profiles: Dictionary[Array, int] = {}  # each with what a difficulty makes of its range
	var figures: Array[PackedFloat64Array] = []
	for member in _changed:
		var character := _bodies.member_of(member.node) if _is_target(member) else member
		var profile := _profile_of(member)
		table.row.append(member.row)
		table.life.append(member.life)
		table.subject.append(character.node.get_instance_id())
		table.role.append(member.role)
		table.faction.append(faction_of(character))
		table.commander.append(member.commander.row if member.commander else -1)
		table.condition.append(character.condition)
		table.fall.append(member.fall)
		table.tier.append(member.tier)
		table.importance.append(member.get_importance())
		table.running.append(int(member.running))
		table.acuity.append(
			profiles.get_or_add([profile, member.get_perception()], profiles.size())
		)
		figures.append(_figures_of(member, character == member))
	_changed.clear()
	_add_figures(table, figures)
	frame.traits = table
	frame.acuities = _acuities(profiles.keys())


func faction_of(member: Member) -> int:
	return -1 if member.role == Member.Role.COMMANDER else _factions.number_of(member.node.faction)


func threat_of(member: Member) -> float:
	return member.profile.threat if member is Record else member.node.threat


func _is_target(member: Member) -> bool:
	return member.role == Member.Role.TARGET


func _profile_of(member: Member) -> DaisyProfile:
	if member.role != Member.Role.COMMANDER:
		return member.profile if member is Record else _plain
	var memory_time: float = member.node.memory_time
	if _commanding.memory_time != memory_time:
		_commanding = DaisyProfile.new()
		_commanding.memory_time = memory_time
	return _commanding


## In the order of the columns in _add_figures.
func _figures_of(member: Member, is_seen: bool) -> PackedFloat64Array:
	var node := member.node
	if member.role == Member.Role.COMMANDER:
		return [0.0, 0.0, 0.0, -1.0, 1.0, 0.0, 0.0, 0.0, 0.0]
	var shown := float(is_seen and (member.fall == 0 or node.is_visible_in_tree()))
	if member is Record:
		var profile: DaisyProfile = member.profile
		var scale := CROUCH if member.is_crouching else Vector2.ONE
		var visibility: float = node.visibility * scale.y * shown
		var looks := [profile.height * scale.x, profile.radius, visibility, -1.0]
		return looks + [node.apparent_health, profile.threat, 0.0, 0.0, 0.0]
	return [
		node.crouch_height if node.crouching else node.height,
		node.radius,
		node._apparent_visibility() * shown,
		node.light_override,
		node.apparent_health,
		node.threat,
		node.sneak_noise if node.crouching else node.walk_noise,
		node.sneak_noise if node.crouching else node.run_noise,
		node.run_from,
	]


func _add_figures(table: Dictionary, figures: Array[PackedFloat64Array]) -> void:
	var columns := "height radius visibility own_light health threat walk_noise run_noise run_from"
	var index := 0
	for column in columns.split(" "):
		var values := PackedFloat64Array()
		for row in figures:
			values.append(row[index])
		table[column] = values
		index += 1


func _acuities(profiles: Array) -> Dictionary:
	var table := {}
	for figure in ACUITIES:
		var values := PackedFloat64Array()
		var is_range := figure == &"sight_range" or figure == &"hearing"
		for each: Array in profiles:
			values.append(each[0].get(figure) * (each[1] if is_range else 1.0))
		table[String(figure)] = values
	return table
