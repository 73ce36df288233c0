@tool
@icon("../icons/encounter.svg")
class_name DaisyEncounter
extends "internal/combat/triggered_node.gd"
## Directs one fight: the NPCs that stand below it, and the [DaisyWave]s that follow.
##
## It begins when a [DaisyTrigger] right below it is met, or at once if it has none. Unlike a
## Commander, it sees the world as it is.

@warning_ignore_start("unused_signal")  # its waves and phases emit some

## It has begun.
signal started
## One of its waves has begun.
signal wave_started(wave: Node3D)
## All of a wave's NPCs are dead.
signal wave_cleared(wave: Node3D)
## A [DaisyPhase] has begun.
signal phase_started(phase: Node3D)
## Every wave is cleared, and none of its NPCs is alive.
signal completed

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")

## For the NPCs and Commanders below it. If empty: the game's.
@export var difficulty: DaisyDifficulty:
	set(value):
		difficulty = value
		if _Core.current:
			_Core.current.combat.difficulties.is_stale = true
## The [DaisyTarget]s of this faction are the players. NPCs of it are not the encounter's.
@export var player_faction := &"player"

## How many of its NPCs have died, or been freed.
var kills: int:
	get:
		return _kills
	set(_value):
		_Checks.refuse_write(self, "kills", "die() on its NPCs")
## How often a player has died in it. Reloading the scene or a save does not reset this.
var deaths: int:
	get:
		return _Core.current.combat.deaths.get(get_path(), 0) if _Core.current else 0
	set(_value):
		_Checks.refuse_write(self, "deaths", "is_dead of the player's DaisyTarget")
## The apparent health that players have lost in it. 1 is one player's whole.
var health_lost: float:
	get:
		return _health_lost
	set(_value):
		_Checks.refuse_write(self, "health_lost", "apparent_health of the player's DaisyTarget")
## True from [signal completed] on.
var is_completed: bool:
	get:
		return _is_completed
	set(_value):
		_Checks.refuse_write(self, "is_completed", "die() on its NPCs")

var _kills := 0
var _health_lost := 0.0
var _is_completed := false
var _events: Dictionary[StringName, bool] = {}
var _records: Dictionary[_Core.NpcRecord, bool] = {}  # with whether each was alive on the last tick
var _healths: Dictionary[_Core.Member, float] = {}  # of the players, likewise
var _waves: Array[Node] = []
var _is_recounting := true  # after a load, those who are dead are no new kills


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.combat.set_director(self, what == NOTIFICATION_ENTER_TREE)
		_records.clear()
		if what == NOTIFICATION_ENTER_TREE:
			get_tree().node_added.connect(_on_node_added)
		else:
			get_tree().node_added.disconnect(_on_node_added)


## Begins it now, whatever its triggers say.
func start() -> void:
	if not _has_begun:
		_has_begun = true
		started.emit()


## For its triggers. It is remembered, so a later wave may wait for an earlier event.
func send_event(event: StringName) -> void:
	_events[event] = true


## The living NPCs below it.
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
	var is_clear := true  # so far, of waves that hold the next one up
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


## Itself, its waves and their phases, each with its path from here.
func _cues() -> Dictionary[String, Node]:
	var cues: Dictionary[String, Node] = {".": self}
	for wave: DaisyWave in _waves.filter(is_instance_valid):
		for trigger: Node in wave._phases() + [wave] if is_ancestor_of(wave) else []:
			cues[String(get_path_to(trigger))] = trigger
	return cues


func _save() -> Dictionary:
	if not _is_completed:
		_count()
	var saved := {"kills": _kills, "deaths": deaths, "health_lost": _health_lost, "cues": []}
	saved.is_completed = _is_completed
	saved.events = _events.keys()
	saved.figures = difficulty._values() if difficulty and difficulty.is_dynamic else []
	var cues := _cues()
	for path in cues:
		var trigger := cues[path]
		saved.cues.append(
			[
				path,
				trigger.has_begun,
				trigger._waited,
				trigger._save() if trigger is DaisyWave else null
			]
		)
	return saved


func _restore(saved: Dictionary) -> void:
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
	var cues := _cues()
	for each: Array in saved.cues:
		if cues.has(each[0]):
			cues[each[0]]._has_begun = each[1]
			cues[each[0]]._waited = each[2]
			if each[3] and cues[each[0]] is DaisyWave:
				cues[each[0]]._restore(each[3])
