extends RefCounted
## Runs hits, health, and the nodes that direct fights. Unused, this costs a few checks a tick.

const Ballistics := preload("ballistics.gd")
const Bindings := preload("../scripting/bindings.gd")
const Cooldowns := preload("cooldowns.gd")
const Difficulties := preload("difficulties.gd")
const HitQueue := preload("hit_queue.gd")
const Ledger := preload("../runtime/ledger.gd")
const Member := preload("../runtime/member.gd")
const NodeKinds := preload("../setup/node_kinds.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Senses := preload("../perception/senses.gd")
const Spatial := preload("../engine/spatial.gd")

## Ticks between two updates of the points of interest that companions can call out.
const INTEREST_TICKS := 30
## Ticks between two checks of the companions' leaders. It takes two checks to warn, since a game
## may set the leader a little late.
const LEADER_TICKS := 90

var hit_queue: HitQueue
var ballistics: Ballistics
var cooldowns: Cooldowns
var difficulties: Difficulties
## The encounters and battles in the tree.
var directors: Array[Node] = []
var downed: Dictionary[Node, bool] = {}
## The player's deaths, by an encounter's path. They outlast the scene, which a death often reloads.
var deaths: Dictionary[NodePath, int] = {}

var _roster: Ledger.Roster
var _senses: Senses
## For each Commander, how many checks have found no leader, or 3 and more once one was found.
var _commanders: Dictionary[Member, int] = {}
var _interests: Dictionary[Node, bool] = {}
var _has_had_interests := false


func _init(ledger: Ledger, senses: Senses, bindings: Bindings) -> void:
	_roster = ledger.roster
	_senses = senses
	ballistics = Ballistics.new(ledger.roster, senses)
	hit_queue = HitQueue.new(ledger, senses, ballistics)
	cooldowns = Cooldowns.new(ledger.roster)
	difficulties = Difficulties.new(ledger.roster, senses, bindings)
	senses.condition_changed.connect(_on_condition_changed)


## Gives an NPC or a Commander that has entered the tree its encounter, battle and difficulty.
func enter(member: Member) -> void:
	member.encounter = null
	var above := member.node.get_parent() if directors else null
	while above:
		if Spatial.is_placed(above) and above in directors:
			above._workings.enlist(member)
		above = above.get_parent()
	difficulties.assign(member)
	if member.role == Member.Role.COMMANDER:
		_commanders[member] = 0


func leave_commander(member: Member) -> void:
	_commanders.erase(member)


## Has behaviours told whenever a setting of one of these weapons changes.
func watch(weapons: Array[DaisyWeapon]) -> void:
	for weapon in weapons:
		if weapon and not weapon.changed.is_connected(difficulties.note_change):
			weapon.changed.connect(difficulties.note_change)


func set_director(node: Node, is_present: bool) -> void:
	directors.erase(node)
	if is_present:
		directors.append(node)


func set_health(health: Node, is_present: bool) -> void:
	hit_queue.healths.erase(health.get_parent())
	downed.erase(health)
	if is_present:
		hit_queue.healths[health.get_parent()] = health
		downed[health] = true  # the next flush removes it unless it is downed


func set_interest(node: Node, is_present: bool) -> void:
	_interests.erase(node)
	if is_present:
		_interests[node] = true
		_has_had_interests = true


## The characters that have a DaisyTarget and no NPCEntity.
func players() -> Array[Member]:
	var found: Array[Member] = []
	for member in _senses.targets:
		if _senses.bodies.member_of(member.node) == member:
			found.append(member)
	return found


## Returns the living players within [param metres] of [param node].
func players_near(node: Node, metres: float) -> Array[Member]:
	return players().filter(
		func(each: Member) -> bool:
			var is_near := (
				Spatial.position_of(each.node).distance_to(Spatial.position_of(node)) <= metres
			)
			return is_near and each.condition == Member.Condition.AWAKE
	)


## Runs after everyone has moved, and before the signals.
func advance(delta: float) -> void:
	if delta > 0.0 and not _roster.is_held:
		cooldowns.update()
		if hit_queue.missiles and not (Engine.get_main_loop() as SceneTree).paused:
			hit_queue.advance(delta)


## Runs after the NPCs' signals, and may run the game's own code.
func flush() -> void:
	hit_queue.flush()
	if not _roster.is_held:
		for health: Variant in downed.keys():
			if not (is_instance_valid(health) and health.is_downed):
				downed.erase(health)
			elif health.can_process():
				health._advance(_roster.delta)
		for node: Variant in directors.duplicate():
			if is_instance_valid(node) and node.is_inside_tree() and node.can_process():
				node._workings.advance(_roster.delta)
	difficulties.update()
	if _has_had_interests and Engine.get_physics_frames() % INTEREST_TICKS == 0:
		_place_interests()
	if Engine.get_physics_frames() % LEADER_TICKS == 0:
		_check_leaders()


func _check_leaders() -> void:
	for member in _commanders:
		var node: Variant = member.node
		if node.role != node.Role.COMPANION or member.squad.is_empty():
			continue
		var leader: Variant = node.get_field("leader")
		if typeof(leader) == TYPE_NODE_PATH:
			leader = node.get_node_or_null(leader)
		var is_set: bool = is_instance_valid(leader) and leader is Node
		var is_sensed := is_set and _senses.bodies.member_of(leader) != null
		_commanders[member] = 3 if is_sensed else _commanders[member] + 1
		if _commanders[member] == 2 and not is_set:
			push_warning("Daisy: %s has nobody to follow. Set its field leader." % node.name)
		elif _commanders[member] == 2:
			var names := [node.name, leader.name]
			push_warning("Daisy: %s cannot follow %s. Give it a DaisyTarget." % names)


func _place_interests() -> void:
	var listed := []
	for node in _interests:
		if node.is_visible_in_tree():
			listed.append([node, node.kind, node.radius])
	for member in _commanders:
		if member.script_state and member.node.get_field("leader") != null:
			if member.script_state.board.get_value(&"interests", []) != listed:
				member.script_state.board.set_value(&"interests", listed)


func _on_condition_changed(member: Member) -> void:
	if _roster.is_held or member.row < 0:
		return
	if member.condition == Member.Condition.AWAKE:
		var health := hit_queue.health_of(member.node)
		if health:
			health.revive()
	elif member.role == Member.Role.TARGET:
		for node in directors:
			if NodeKinds.of(node) == &"DaisyEncounter":
				node._workings.note_death(member)
