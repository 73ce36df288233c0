extends RefCounted
## Godot's copy of what everyone knows. It keeps the server's tables as they came, and makes a
## DaisyKnowledge only when the game listens or asks.

const Bodies := preload("bodies.gd")
const Ledger := preload("../runtime/ledger.gd")
const Member := preload("../runtime/member.gd")
const NameTable := preload("../protocol/name_table.gd")
const Roster := preload("../runtime/roster.gd")
const Schema := preload("../protocol/schema.gd")
const Spatial := preload("../engine/spatial.gd")
const TraitSets := preload("trait_sets.gd")

const SIGNALS := {
	Schema.Change.NOTICED: &"noticed",
	Schema.Change.LOST: &"lost_sight",
	Schema.Change.FORGOTTEN: &"forgot",
	Schema.Change.REPORTED: &"reported",
}

## The autoload's signal of the same name.
var sound_made: Signal
## The time at which the frame in flight was sent.
var asked_at := 0.0
## Whether the senses work in a 2D world.
var is_2d := false
var game_senses: NameTable
var trait_sets: TraitSets

var _roster: Roster
var _ledger: Ledger
var _bodies: Bodies
var _factions: NameTable
var _kinds: NameTable
## By page: the latest meters, the entries in sight, and their time.
var _pages: Dictionary[int, Dictionary] = {}


func _init(
	roster: Roster, ledger: Ledger, bodies: Bodies, factions: NameTable, kinds: NameTable
) -> void:
	_roster = roster
	_ledger = ledger
	_bodies = bodies
	_factions = factions
	_kinds = kinds


func apply(reply: Dictionary) -> void:
	if reply.has("pages"):
		var shown := {
			"meters": reply.get("meters"), "watched": reply.get("watched"), "at": asked_at
		}
		for page: int in reply.pages.page:
			_pages[page] = shown
	if reply.has("knowledge"):
		_apply_knowledge(reply.knowledge)
	if reply.has("alert_levels"):
		for index: int in reply.alert_levels.row.size():
			var member := _roster.living(
				reply.alert_levels.row[index], reply.alert_levels.life[index]
			)
			if member:
				set_awareness(
					member,
					clampi(reply.alert_levels.awareness[index], 0, Schema.Awareness.size() - 1)
				)
	if reply.has("exposures"):
		for index: int in reply.exposures.row.size():
			var member := _roster.living(reply.exposures.row[index], reply.exposures.life[index])
			if member:
				member.light = reply.exposures.light[index]
	if reply.has("noises") and sound_made.has_connections():
		_announce_noises.call_deferred(reply.noises)


func set_awareness(member: Member, level: int) -> void:
	if member.awareness != level:
		member.awareness = level
		_ledger.announce(member, &"awareness_changed", level)


func wipe(member: Member) -> void:
	member.knowledge.clear()
	set_awareness(member, 0)


func start_over() -> void:
	_pages.clear()


func knowledge_of(member: Member) -> Array[DaisyKnowledge]:
	var entries: Array[DaisyKnowledge] = []
	for kept: Array in _list(member):
		entries.append(_read(member, _freshest(member, kept)))
	return entries


func latest_about(member: Member, character: Node) -> DaisyKnowledge:
	var subject := _bodies.subject_of(character)
	var latest: DaisyKnowledge = null
	for kept: Array in _list(member):
		if subject != 0 and kept[0].subject[kept[1]] == subject:
			var entry := _read(member, _freshest(member, kept))
			if latest == null or entry.time > latest.time:
				latest = entry
	return latest


## The level of the member's meter for the character, and the share of it that is in view.
func gauge(member: Member, character: Node) -> Vector2:
	var page := _page_of(member)
	if page.get("meters") == null or member.condition != Member.Condition.AWAKE:
		return Vector2.ZERO
	var meters: Dictionary = page.meters
	var subject := _bodies.subject_of(character)
	var index: int = meters.row.find(member.row)
	while index >= 0 and index < meters.row.size() and meters.row[index] == member.row:
		if meters.subject[index] == subject and meters.life[index] == member.life:
			return Vector2(_level(page, index), meters.view[index])
		index += 1
	return Vector2.ZERO


func fullest_meter(member: Member) -> float:
	var page := _page_of(member)
	var rows: PackedInt64Array = page.meters.row if page.get("meters") else []
	var level := 0.0
	for index in rows.size():
		if rows[index] == member.row and page.meters.life[index] == member.life:
			level = maxf(level, _level(page, index))
	return level


## The NPCs whose meter for the character is not empty, each with its level.
func meters_on(character: Node) -> Dictionary[Node, float]:
	var found: Dictionary[Node, float] = {}
	var subject := _bodies.subject_of(character)
	for page: Dictionary in _pages.values():
		var index: int = page.meters.subject.find(subject) if page.meters else -1
		while index >= 0:
			var member := _roster.living(page.meters.row[index], page.meters.life[index])
			var is_current := member and is_same(_page_of(member), page)
			if (
				is_current
				and member.condition == Member.Condition.AWAKE
				and _level(page, index) > 0.0
			):
				found[member.node] = _level(page, index)
			index = page.meters.subject.find(subject, index + 1)
	return found


func _apply_knowledge(table: Dictionary) -> void:
	var rows: PackedInt64Array = table.row
	var lives: PackedInt64Array = table.life
	var entries: PackedInt64Array = table.entry
	var changes: PackedInt64Array = table.news
	for index in rows.size():
		var member := _roster.living(rows[index], lives[index])
		if member == null:
			continue
		var kept := [table, index, asked_at, member.own_time(asked_at)]
		if changes[index] == Schema.Change.FORGOTTEN:
			member.knowledge.erase(entries[index])
		else:
			member.knowledge.put(entries[index], kept)
		var signal_name: StringName = SIGNALS.get(changes[index], &"")
		if signal_name and member.fall == 0 and member.node.has_connections(signal_name):
			if signal_name != &"forgot" or _pooled(member, table.topic[index]).is_empty():
				_ledger.announce(member, signal_name, _read(member, kept, true))
		if signal_name and table.is_pooled[index]:
			_tell_squad(member, signal_name, kept)


## Emits a signal about a pooled entry on each listening NPC that has none of its own on that topic,
## unless it is busy fighting.
func _tell_squad(commander: Member, signal_name: StringName, kept: Array) -> void:
	for npc: Member in commander.squad:
		if npc.awareness < Schema.Awareness.COMBAT and npc.node.has_connections(signal_name):
			if npc.fall == 0 and npc.knowledge.on_topic(kept[0].topic[kept[1]]).is_empty():
				_ledger.announce(npc, signal_name, _read(npc, _as_known_by(npc, kept), true))


## The member's own entries, and then those that its Commander holds for the whole squad. Of two on
## one topic it lists the later, as the server's `squad_pool.py` does.
func _list(member: Member) -> Array:
	var listed: Array = member.knowledge.by_id.values()
	if member.commander == null or member.fall != 0:
		return listed
	for pooled: Array in member.commander.knowledge.by_id.values():
		var table: Dictionary = pooled[0]
		if table.is_pooled[pooled[1]] and _age(member.commander, pooled) < _memory_time(member):
			var own := member.knowledge.on_topic(table.topic[pooled[1]])
			if own.is_empty():
				listed.append(_as_known_by(member, pooled))
			elif _is_outdated(member, own, pooled):
				listed[listed.find_custom(is_same.bind(own))] = _as_known_by(member, pooled)
	return listed


func _is_outdated(npc: Member, own: Array, pooled: Array) -> bool:
	if own[0].outranks_reports[own[1]]:
		return false
	return _age(npc, own) > _age(npc.commander, pooled) + 1e-6


## The pooled entry on that topic of the member's squad, or an empty array.
func _pooled(member: Member, topic: int) -> Array:
	var kept: Array = member.commander.knowledge.on_topic(topic) if member.commander else []
	return kept if kept and kept[0].is_pooled[kept[1]] else []


## Puts a Commander's entry on the clock of one of its NPCs.
func _as_known_by(npc: Member, kept: Array) -> Array:
	var ahead: float = npc.own_time(_roster.now) - npc.commander.own_time(_roster.now)
	return [kept[0], kept[1], kept[2], kept[3] + ahead]


func _age(member: Member, kept: Array) -> float:
	return maxf(kept[0].age[kept[1]] + member.own_time(_roster.now) - kept[3], 0.0)


## Returns the latest data of an entry. One that is in sight is updated through its page.
func _freshest(member: Member, kept: Array) -> Array:
	var page := _page_of(member)
	if not kept[0].in_sight[kept[1]] or page.get("watched") == null or page.at < kept[2]:
		return kept
	var index: int = page.watched.entry.find(kept[0].entry[kept[1]])
	return kept if index < 0 else [page.watched, index, page.at, member.own_time(page.at)]


## Makes the public entry. With [param is_for_signal], the confidence is that at the moment of the
## change, as scripts' hooks get it.
func _read(member: Member, kept: Array, is_for_signal := false) -> DaisyKnowledge:
	var table: Dictionary = kept[0]
	var index: int = kept[1]
	var entry := DaisyKnowledge.new()
	var sense: int = table.sense[index]
	if sense < Schema.SENSE_NAMES.size():
		entry.sense = Schema.SENSE_NAMES[sense]
	else:
		entry.sense = game_senses.name_of(sense - Schema.FIRST_GAME_SENSE)
	entry.kind = _kinds.name_of(table.kind[index])
	entry._subject = _bodies.node_of(table.subject[index])
	entry.faction = _factions.name_of(table.faction[index])
	entry._is_2d = member.is_2d
	entry._position = table.position[index]
	entry._heading = table.heading[index]
	entry.time = kept[2] - table.age[index]
	entry.age = _age(member, kept)
	entry.is_in_sight = table.in_sight[index] != 0
	entry.confidence = table.confidence[index]
	if not entry.is_in_sight:
		var age: float = maxf(table.age[index], 0.0) if is_for_signal else entry.age
		entry.confidence = _decayed(entry.confidence, age, _memory_time(member))
	entry.is_certain = table.certain[index] != 0
	entry.health = table.health[index]
	entry.threat = table.threat[index]
	entry.amount = table.amount[index]
	if table.trait_set[index]:
		entry.traits = TraitSets.parse(trait_sets.texts.name_of(table.trait_set[index]))
	entry.is_reported = table.reporter[index] != 0
	entry._reporter = _bodies.node_of(table.reporter[index])
	return entry


## Repeats the server's `memory.decayed`, because `get_knowledge()` has to answer at once.
func _decayed(confidence: float, age: float, memory_time: float) -> float:
	return confidence * maxf(1.0 - age / memory_time, 0.0)


func _memory_time(member: Member) -> float:
	var is_commander := member.role == Member.Role.COMMANDER
	return member.node.memory_time if is_commander else member.profile.memory_time


func _page_of(member: Member) -> Dictionary:
	return _pages.get(floori(member.row / float(Schema.PAGE)), {})


## Extrapolates a meter from the page's last report, but no further than the horizon.
func _level(page: Dictionary, index: int) -> float:
	var elapsed := minf(_roster.now - page.at, Schema.METER_HORIZON)
	return clampf(page.meters.level[index] + page.meters.rate[index] * elapsed, 0.0, 1.0)


func _announce_noises(noises: Dictionary) -> void:
	for index: int in noises.kind.size():
		var kind := _kinds.name_of(noises.kind[index])
		var place: Variant = Spatial.to_game(noises.position[index], is_2d)
		sound_made.emit(place, noises.radius[index], kind)
