@tool
@icon("../icons/encounter.svg")
class_name DaisyEncounter
extends "internal/combat/triggered_node.gd"
## Directs one fight, which is made of the NPCs and the [DaisyWave]s below this node.
##
## The encounter begins when one of its [DaisyTrigger] children is met, or at once if it has none.
## Unlike a [DaisyCommander], it reads the true state of the world and not what NPCs have perceived.

@warning_ignore_start("unused_signal")  # its waves and phases emit some

## Emitted when the encounter begins.
signal started
## Emitted when one of the encounter's [DaisyWave]s begins.
signal wave_started(wave: Node3D)
## Emitted when all NPCs of a [DaisyWave] have spawned, and are dead or freed.
signal wave_cleared(wave: Node3D)
## Emitted when a [DaisyPhase] of one of the encounter's waves begins.
signal phase_started(phase: Node3D)
## Emitted when every wave is cleared and none of the encounter's NPCs is alive. Reinforcement waves
## that have not begun do not count.
signal completed

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _ShownWarnings := preload("internal/setup/shown_warnings.gd")

## The difficulty for the NPCs and Commanders below this node. If empty,
## [code]Daisy.difficulty[/code] applies.
@export var difficulty: DaisyDifficulty:
	set(value):
		difficulty = value
		if _Core.current:
			_Core.current.combat.difficulties.is_stale = true
## The faction of the players. The encounter treats each [DaisyTarget] of this faction as a player,
## and does not count NPCs of this faction as enemies.
@export var player_faction := &"player"

## Number of the encounter's enemy NPCs that have died or been freed. Read-only.
var kills: int:
	get:
		return _kills
	set(_value):
		_Checks.refuse_write(self, "kills", "die() on its NPCs")
## Number of times that a player has died during the encounter. Reloading the scene or a save does
## not reset the count, but completing the encounter does. Read-only.
var deaths: int:
	get:
		return _Core.current.combat.deaths.get(get_path(), 0) if _Core.current else 0
	set(_value):
		_Checks.refuse_write(self, "deaths", "is_dead of the player's DaisyTarget")
## The total [member DaisyTarget.apparent_health] that players have lost during the encounter, where
## 1 is one player's whole health. Read-only.
var health_lost: float:
	get:
		return _health_lost
	set(_value):
		_Checks.refuse_write(self, "health_lost", "apparent_health of the player's DaisyTarget")
## Whether [signal completed] has been emitted. Read-only.
var is_completed: bool:
	get:
		return _is_completed
	set(_value):
		_Checks.refuse_write(self, "is_completed", "die() on its NPCs")

var _kills := 0
var _health_lost := 0.0
var _is_completed := false
var _events: Dictionary[StringName, bool] = {}
# Maps each enemy NPC to whether it was alive on the last tick.
var _records: Dictionary[_Core.NpcRecord, bool] = {}
var _healths: Dictionary[_Core.Member, float] = {}  # each player's health on the last tick
var _waves: Array[Node] = []
var _is_recounting := true  # true after a load, so that NPCs that are already dead are no new kills


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.combat.set_director(self, what == NOTIFICATION_ENTER_TREE)
		_records.clear()
		if what == NOTIFICATION_ENTER_TREE:
			get_tree().node_added.connect(_on_node_added)
		else:
			get_tree().node_added.disconnect(_on_node_added)


func _get_configuration_warnings() -> PackedStringArray:
	return _ShownWarnings.of(self)


## Begins the encounter now, without waiting for its triggers.
func start() -> void:
	if not _has_begun:
		_has_begun = true
		started.emit()


## Sends a named event to the encounter's [DaisyTrigger]s. The event is remembered, so the trigger
## of a later wave is met by an earlier event.
func send_event(event: StringName) -> void:
	_events[event] = true
	if _Core.current:
		_Core.current.named_calls.note_event(event)


## Returns the living NPCs below this node, except those of [member player_faction].
func get_enemies() -> Array[NPCEntity]:
	var living: Array[NPCEntity] = []
	for record in _records:
		if _is_alive(record) and record.node.faction != player_faction:
			living.append(record.node)
	return living


func _on_node_added(node: Node) -> void:
	if node is DaisyWave and node._find_encounter() == self:
		_waves = find_children("*", "DaisyWave", true, false).filter(
			func(wave: DaisyWave) -> bool: return wave._find_encounter() == self
		)


func _enlist(member: _Core.Member) -> void:
	if member.encounter == null:
		member.encounter = self
		if member is _Core.NpcRecord and member.node.faction != player_faction:
			_records[member as _Core.NpcRecord] = not member.is_down()


func _advance(delta: float) -> void:
	if _is_completed:
		return
	_count()
	var enemies := get_enemies()
	if not _has_begun:
		if _is_due(delta, self, enemies):
			start()
		return
	var is_clear := true  # whether all waves so far, other than reinforcements, are cleared
	for wave: Variant in _waves:
		if not is_instance_valid(wave) or wave.is_cleared or not wave.is_inside_tree():
			continue
		if wave.has_begun:
			wave._advance(delta, self)
		elif is_clear or wave.is_reinforcement:
			if wave._is_due(delta, self, enemies.filter(is_instance_valid)):
				wave.start()
		is_clear = is_clear and (wave.is_reinforcement or wave.is_cleared)
	if is_clear and get_enemies().is_empty() and not _waves.any(_is_coming):
		_complete()


func _is_coming(wave: Variant) -> bool:
	return is_instance_valid(wave) and wave.has_begun and not wave.is_cleared


func _count() -> void:
	for record: _Core.NpcRecord in _records.keys():
		var is_alive := _is_alive(record)
		_kills += int(_records[record] and not is_alive and not _is_recounting)
		_records[record] = is_alive
		if record.row < 0:
			_records.erase(record)
	var healths: Dictionary[_Core.Member, float] = {}
	for player: _Core.Member in _Core.current.combat.players().filter(_is_player):
		healths[player] = player.node.apparent_health
		if _has_begun and not _is_recounting:
			_health_lost += maxf(_healths.get(player, 0.0) - healths[player], 0.0)
	_healths = healths
	_is_recounting = false


func _complete() -> void:
	_is_completed = true
	var in_force: DaisyDifficulty = difficulty
	if in_force == null:
		in_force = _Core.current.combat.difficulties.general()
	if in_force and in_force.is_dynamic:
		in_force.adapt(deaths, _health_lost)
	var path := get_path()
	completed.emit()
	_Core.current.combat.deaths.erase(path)


func _is_alive(record: _Core.NpcRecord) -> bool:
	return record.row >= 0 and record.condition != _Core.Member.Condition.DEAD


func _is_player(member: _Core.Member) -> bool:
	return member.node.faction == player_faction


func _nearest_player(place: Vector3) -> Node3D:
	var nearest: Node3D = null
	var least := INF
	for player: _Core.Member in _Core.current.combat.players_near(self, INF).filter(_is_player):
		if player.node.global_position.distance_to(place) < least:
			least = player.node.global_position.distance_to(place)
			nearest = player.node
	return nearest


func _note_death(member: _Core.Member) -> void:
	if _has_begun and not _is_completed and _is_player(member):
		_Core.current.combat.deaths[get_path()] = deaths + 1


## Returns the encounter, its waves and their phases, by their paths from this node.
func _triggered_nodes() -> Dictionary[String, Node]:
	var nodes: Dictionary[String, Node] = {".": self}
	for wave: DaisyWave in _waves.filter(is_instance_valid):
		for node: Node in wave._phases() + [wave] if is_ancestor_of(wave) else []:
			nodes[String(get_path_to(node))] = node
	return nodes


func _save() -> Dictionary:
	if not _is_completed:
		_count()
	var saved := {"kills": _kills, "deaths": deaths, "health_lost": _health_lost, "cues": []}
	saved.is_completed = _is_completed
	saved.events = _events.keys()
	saved.figures = (
		difficulty._preset_setting_values() if difficulty and difficulty.is_dynamic else []
	)
	var nodes := _triggered_nodes()
	for path in nodes:
		var node := nodes[path]
		saved.cues.append(
			[path, node.has_begun, node._waited, node._save() if node is DaisyWave else null]
		)
	return saved


func _restore_saved_state(saved: Dictionary) -> void:
	_kills = int(saved.kills)
	_health_lost = saved.health_lost
	_is_completed = saved.is_completed
	_is_recounting = true
	_Core.current.combat.deaths[get_path()] = maxi(deaths, int(saved.deaths))
	_events.clear()
	for event: String in saved.events:
		send_event(event)
	if saved.figures and difficulty and difficulty.is_dynamic:
		difficulty._take(saved.figures)
	var nodes := _triggered_nodes()
	for each: Array in saved.cues:
		if nodes.has(each[0]):
			nodes[each[0]]._has_begun = each[1]
			nodes[each[0]]._waited = each[2]
			if each[3] and nodes[each[0]] is DaisyWave:
				nodes[each[0]]._restore_saved_state(each[3])
