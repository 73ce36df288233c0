extends RefCounted
## Sends the server each member's faction, size, appearance and sense settings, when it is new or
## has changed.

const Bodies := preload("bodies.gd")
const Member := preload("../runtime/member.gd")
const NameTable := preload("../protocol/name_table.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Tables := preload("../protocol/tables.gd")

## The share of its height that a crouching NPC keeps, and of its visibility.
const CROUCH := Vector2(0.55, 0.5)

var _bodies: Bodies
var _factions: NameTable
var _changed: Dictionary[Member, bool] = {}
var _removed := PackedInt64Array()
var _plain := DaisyProfile.new()
var _commanding := DaisyProfile.new()  # the last profile that was made for a Commander


func _init(bodies: Bodies, factions: NameTable) -> void:
	_bodies = bodies
	_factions = factions


func note(member: Member) -> void:
	if member.row >= 0:
		_changed[member] = true


func forget(member: Member) -> void:
	_changed.erase(member)


## Tells the server that the member's fallen body can no longer be found.
func remove_fall(member: Member) -> void:
	if member.fall != 0:
		_removed.append(member.fall)
		member.fall = 0


func add_to(frame: Dictionary) -> void:
	if _removed:
		Tables.open(frame, "removed").fall = _removed
		_removed = PackedInt64Array()
	if _changed.is_empty():
		return
	var table := Tables.open(frame, "traits")
	# Numbers each distinct pair of a profile and a difficulty's perception factor.
	var profiles: Dictionary[Array, int] = {}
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
		table.settings_row.append(
			profiles.get_or_add([profile, member.get_perception()], profiles.size())
		)
		_add_appearance(table, member, character == member)
	_changed.clear()
	frame.sense_settings = _sense_settings(profiles.keys())


func faction_of(member: Member) -> int:
	return -1 if member.role == Member.Role.COMMANDER else _factions.number_of(member.node.faction)


func threat_of(member: Member) -> float:
	return member.profile.threat if member is NpcRecord else member.node.threat


func _is_target(member: Member) -> bool:
	return member.role == Member.Role.TARGET


func _profile_of(member: Member) -> DaisyProfile:
	if member.role != Member.Role.COMMANDER:
		return member.profile if member is NpcRecord else _plain
	var memory_time: float = member.node.memory_time
	if _commanding.memory_time != memory_time:
		_commanding = DaisyProfile.new()
		_commanding.memory_time = memory_time
	return _commanding


## Fills the columns that say how a member looks and sounds to others.
func _add_appearance(table: Dictionary, member: Member, is_seen: bool) -> void:
	var node := member.node
	var height := 0.0
	var radius := 0.0
	var visibility := 0.0
	if member is NpcRecord:
		var scale := CROUCH if member.is_crouching else Vector2.ONE
		height = member.profile.height * scale.x
		radius = member.profile.radius
		visibility = node.visibility * scale.y
	var is_target := _is_target(member)
	if is_target:
		height = node.crouch_height if node.crouching else node.height
		radius = node.radius
		visibility = node._apparent_visibility()
	var is_commander := member.role == Member.Role.COMMANDER
	var is_shown: bool = is_seen and (member.fall == 0 or node.is_visible_in_tree())
	table.height.append(height)
	table.radius.append(radius)
	table.visibility.append(visibility if is_shown else 0.0)
	table.health.append(1.0 if is_commander else node.apparent_health)
	table.threat.append(0.0 if is_commander else threat_of(member))
	table.own_light.append(node.light_override if is_target else -1.0)
	table.run_from.append(node.run_from if is_target else 0.0)
	if is_target:
		table.walk_noise.append(node.sneak_noise if node.crouching else node.walk_noise)
		table.run_noise.append(node.sneak_noise if node.crouching else node.run_noise)
	else:
		table.walk_noise.append(0.0)
		table.run_noise.append(0.0)


func _sense_settings(profiles: Array) -> Dictionary:
	var table := Tables.blank("sense_settings")
	for setting: StringName in table:
		var values: PackedFloat64Array = table[setting]
		var is_range := setting == &"sight_range" or setting == &"hearing"
		for each: Array in profiles:
			values.append(each[0].get(setting) * (each[1] if is_range else 1.0))
	return table
