@tool
extends "triggered_state.gd"
## The workings of a DaisyEncounter or a DaisyEncounter2D: its counts, and when each wave begins.

const Spatial := preload("../engine/spatial.gd")

var kills := 0
var health_lost := 0.0
var is_completed := false
var events: Dictionary[StringName, bool] = {}
# Maps each enemy NPC to whether it was alive on the last tick.
var records: Dictionary[Core.NpcRecord, bool] = {}

var _healths: Dictionary[Core.Member, float] = {}  # each player's health on the last tick
var _waves: Array[Node] = []
var _is_recounting := true  # true after a load, so that NPCs that are already dead are no new kills


func on_node_added(node: Node) -> void:
	if _is_own_wave(node):
		_waves = _node.find_children("*", "", true, false).filter(_is_own_wave)


func get_enemies() -> Array[Node]:
	var living: Array[Node] = []
	for record in records:
		if _is_alive(record) and record.node.faction != _node.player_faction:
			living.append(record.node)
	return living


func enlist(member: Core.Member) -> void:
	if member.encounter == null:
		member.encounter = _node
		if member is Core.NpcRecord and member.node.faction != _node.player_faction:
			records[member as Core.NpcRecord] = not member.is_down()


func advance(delta: float) -> void:
	if is_completed:
		return
	_count()
	var enemies := get_enemies()
	if not has_begun:
		if is_due(delta, _node, enemies):
			_node.start()
		return
	var is_clear := true  # whether all waves so far, other than reinforcements, are cleared
	for wave: Variant in _waves:
		if not is_instance_valid(wave) or wave.is_cleared or not wave.is_inside_tree():
			continue
		if wave.has_begun:
			wave._workings.advance(delta, _node)
		elif is_clear or wave.is_reinforcement:
			if wave._workings.is_due(delta, _node, enemies.filter(is_instance_valid)):
				wave.start()
		is_clear = is_clear and (wave.is_reinforcement or wave.is_cleared)
	if is_clear and get_enemies().is_empty() and not _waves.any(_is_coming):
		_complete()


func is_player(member: Core.Member) -> bool:
	return member.node.faction == _node.player_faction


func nearest_player(place: Vector3) -> Node:
	var nearest: Node = null
	var least := INF
	for player: Core.Member in Core.current.combat.players_near(_node, INF).filter(is_player):
		if Spatial.position_of(player.node).distance_to(place) < least:
			least = Spatial.position_of(player.node).distance_to(place)
			nearest = player.node
	return nearest


func note_death(member: Core.Member) -> void:
	if has_begun and not is_completed and is_player(member):
		Core.current.combat.deaths[_node.get_path()] = _node.deaths + 1


func save() -> Dictionary:
	if not is_completed:
		_count()
	var saved := {"kills": kills, "deaths": _node.deaths, "health_lost": health_lost, "cues": []}
	saved.is_completed = is_completed
	saved.events = events.keys()
	saved.figures = (
		_node.difficulty._preset_setting_values()
		if _node.difficulty and _node.difficulty.is_dynamic
		else []
	)
	var nodes := _triggered_nodes()
	for path in nodes:
		var node := nodes[path]
		saved.cues.append(
			[
				path,
				node.has_begun,
				node._workings.waited,
				node._workings.save() if _is_wave(node) else null
			]
		)
	return saved


func restore_saved_state(saved: Dictionary) -> void:
	kills = int(saved.kills)
	health_lost = saved.health_lost
	is_completed = saved.is_completed
	_is_recounting = true
	Core.current.combat.deaths[_node.get_path()] = maxi(_node.deaths, int(saved.deaths))
	events.clear()
	for event: String in saved.events:
		_node.send_event(event)
	if saved.figures and _node.difficulty and _node.difficulty.is_dynamic:
		_node.difficulty._take(saved.figures)
	var nodes := _triggered_nodes()
	for each: Array in saved.cues:
		if nodes.has(each[0]):
			nodes[each[0]]._workings.has_begun = each[1]
			nodes[each[0]]._workings.waited = each[2]
			if each[3] and _is_wave(nodes[each[0]]):
				nodes[each[0]]._workings.restore_saved_state(each[3])


func _is_own_wave(node: Node) -> bool:
	return _is_wave(node) and node._workings.find_encounter() == _node


func _is_wave(node: Node) -> bool:
	return NodeKinds.of_script(node.get_script()) == &"DaisyWave"


func _is_coming(wave: Variant) -> bool:
	return is_instance_valid(wave) and wave.has_begun and not wave.is_cleared


func _count() -> void:
	for record: Core.NpcRecord in records.keys():
		var is_alive := _is_alive(record)
		kills += int(records[record] and not is_alive and not _is_recounting)
		records[record] = is_alive
		if record.row < 0:
			records.erase(record)
	var healths: Dictionary[Core.Member, float] = {}
	for player: Core.Member in Core.current.combat.players().filter(is_player):
		healths[player] = player.node.apparent_health
		if has_begun and not _is_recounting:
			health_lost += maxf(_healths.get(player, 0.0) - healths[player], 0.0)
	_healths = healths
	_is_recounting = false


func _complete() -> void:
	is_completed = true
	var in_force: DaisyDifficulty = _node.difficulty
	if in_force == null:
		in_force = Core.current.combat.difficulties.general()
	if in_force and in_force.is_dynamic:
		in_force.adapt(_node.deaths, health_lost)
	var path: NodePath = _node.get_path()
	_node.completed.emit()
	Core.current.combat.deaths.erase(path)


func _is_alive(record: Core.NpcRecord) -> bool:
	return record.row >= 0 and record.condition != Core.Member.Condition.DEAD


## Returns the encounter, its waves and their phases, by their paths from this node.
func _triggered_nodes() -> Dictionary[String, Node]:
	var nodes: Dictionary[String, Node] = {".": _node}
	for wave: Node in _waves.filter(is_instance_valid):
		for node: Node in wave._workings.phases() + [wave] if _node.is_ancestor_of(wave) else []:
			nodes[String(_node.get_path_to(node))] = node
	return nodes
