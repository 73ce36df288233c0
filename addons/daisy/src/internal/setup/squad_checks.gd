@tool
extends RefCounted
## The set-up checks of who commands whom, and of whom a squad could fight.

const Colliders := preload("../engine/colliders.gd")
const Mistake := preload("mistake.gd")
const NodeKinds := preload("node_kinds.gd")
const Survey := preload("survey.gd")

const TARGET_SCRIPT := "res://addons/daisy/src/target.gd"
const COMMANDER_SCRIPT := "res://addons/daisy/src/commander.gd"
## The roles that look for enemies, and those whose NPCs do not count as such.
const FIGHTING: PackedStringArray = ["guard", "soldier", "creature"]
const BYSTANDING: PackedStringArray = ["wildlife", "villager", "companion"]

const NO_TARGET := "Its NPCs have nobody to notice: no DaisyTarget is here. Add one under %s."
const OWN_FACTION := (
	"The player and the %ss share the faction '%s', so the player is ignored as an ally. "
	+ "Give one of them another Faction."
)
const NO_COMMANDER := (
	"An NPC has no Commander, and %s has no NPC. "
	+ "Move the NPC under that node, or assign the NPC's Commander."
)
const NO_WEAPON := (
	"A soldier has no weapon, so it cannot fight. "
	+ "Add one to the NPCEntity's Weapons. There are some in addons/daisy/weapons."
)
const NO_CLAWS := (
	"A creature has no weapon, so it cannot attack. "
	+ "Add one to the NPCEntity's Weapons, such as claws.tres from addons/daisy/weapons."
)
## By role, what is said of an NPC without a weapon.
const UNARMED := {"soldier": NO_WEAPON, "creature": NO_CLAWS}
const LEADERLESS_WAVE := (
	"Its NPCs will have no Commander, and will stand still. "
	+ "Assign its Commander, or put it below a DaisyCommander."
)


static func run(survey: Survey) -> Array[Mistake]:
	var found: Array[Mistake] = []
	_check_enemies(survey, found)
	_check_empty_commanders(survey, found)
	_check_weapons(survey, found)
	_check_waves(survey, found)
	return found


## Finds the squads that have nobody to notice because of how the player is set up.
static func _check_enemies(survey: Survey, found: Array[Mistake]) -> void:
	var players := survey.nodes_of(&"DaisyTarget").filter(_is_player)
	var sides := _list_sides(survey, players)
	var related := _related_factions(survey)
	var alone: Array[int] = []
	for id in survey.squads:
		var squad := survey.squads[id]
		if squad.factions.is_empty() or not (squad.role in FIGHTING or squad.has_own_behaviour):
			continue
		var has_player := survey.has_ever(id, &"player", not players.is_empty())
		if survey.has_ever(id, &"enemy", sides.size() > 1 or sides[0] in related):
			continue
		# Soldiers of the player's side wait for enemies, and a game's own behaviour may be a
		# friend's.
		var is_hostile := (
			squad.role in ["guard", "creature"]
			or (squad.role == "soldier" and sides[0] != &"player")
		)
		if players and is_hostile:
			var nodes: Array[int] = [players[0].get_instance_id(), id]
			found.append(Mistake.new(OWN_FACTION % [squad.role, sides[0]], nodes, OWN_FACTION))
		elif not has_player:
			alone.append(id)
	if alone and survey.is_level():
		_report_no_target(survey, alone, found)


## Without a player's body to point at, only the fighting roles are known to need a target, and a
## player in any other scene of the project may be spawned here.
static func _report_no_target(
	survey: Survey, commanders: Array[int], found: Array[Mistake]
) -> void:
	var body := _find_player_body(survey)
	if body:
		found.append(
			Mistake.new(
				(NO_TARGET % body.name).replace(
					"Target", "Target2D" if body is Node2D else "Target"
				),
				commanders,
				NO_TARGET
			)
		)
		return
	var fighting: Array[int] = commanders.filter(
		func(id: int) -> bool: return survey.squads[id].role in FIGHTING
	)
	if fighting and not survey.project.has_any_with(TARGET_SCRIPT, survey.path):
		found.append(Mistake.new(NO_TARGET % "the player", fighting, NO_TARGET))


## Returns the factions of the players, and of the NPCs that may fight.
static func _list_sides(survey: Survey, players: Array) -> Array[StringName]:
	var factions: Dictionary[StringName, bool] = {}
	for player: Node in players:
		factions[player.faction] = true
	for squad: Survey.Squad in survey.squads.values():
		if squad.role not in BYSTANDING:
			factions.merge(squad.factions)
	return factions.keys()


## On an NPC's body, a target only makes footsteps.
static func _is_player(target: Node) -> bool:
	var body := target.get_parent()
	var is_on_npc := Colliders.is_character(body) and NodeKinds.is_or_has(body, &"NPCEntity")
	return not (is_on_npc or (body and NodeKinds.of(body) == &"NPCEntity"))


## Returns the factions whose attitude toward themselves a relation sets.
static func _related_factions(survey: Survey) -> Dictionary[StringName, bool]:
	var related: Dictionary[StringName, bool] = {}
	for world: Node in survey.get_worlds():
		for relation: Resource in world.relations:
			if relation and relation.faction == relation.other:
				related[relation.faction] = true
	return related


## Returns a character that is no NPC, and is called a player or carries a camera, or null.
static func _find_player_body(survey: Survey) -> Node:
	for node: Node in survey.nodes_of(NodeKinds.NAMED_PLAYER) + survey.nodes_of(NodeKinds.CAMERA):
		while node and not (Colliders.is_character(node) or node.name == &"Player"):
			node = node.get_parent()
		if node and not NodeKinds.is_or_has(node, &"NPCEntity"):
			return node
	return null


static func _check_empty_commanders(survey: Survey, found: Array[Mistake]) -> void:
	var strays := []
	for npc: Node in survey.squads[0].npcs.map(instance_from_id):
		var has_had_order: bool = survey.is_playing and npc and npc.state != 0
		if npc and not survey.has_ever(npc.get_instance_id(), &"order", has_had_order):
			strays.append(npc)
	for commander: Node in survey.nodes_of(&"DaisyCommander"):
		var id := commander.get_instance_id()
		var squad := survey.squads[id]
		if survey.has_ever(id, &"squad", squad.has_spawner or not squad.npcs.is_empty()):
			continue
		var nodes: Array[int] = []
		var others := []
		for npc: Node in strays:
			if commander.get_parent() and commander.get_parent().is_ancestor_of(npc):
				nodes.append(npc.get_instance_id())
			else:
				others.append(npc)
		strays = others
		if nodes:
			nodes.append(id)
			found.append(Mistake.new(NO_COMMANDER % commander.name, nodes))


static func _check_weapons(survey: Survey, found: Array[Mistake]) -> void:
	for role: String in UNARMED:
		var unarmed: Array[int] = []
		for squad: Survey.Squad in survey.squads.values():
			if squad.role == role:
				unarmed.append_array(squad.unarmed)
		if unarmed:
			found.append(Mistake.new(UNARMED[role], unarmed))


static func _check_waves(survey: Survey, found: Array[Mistake]) -> void:
	var waves: Array[int] = []
	for wave: Node in survey.nodes_of(&"DaisyWave"):
		var is_led := survey.find_commander(wave) != null or survey.is_handled(wave)
		is_led = is_led or (wave.npc_scene and survey.read_scene(wave.npc_scene).has_commander)
		if not survey.has_ever(wave.get_instance_id(), &"commander", is_led):
			waves.append(wave.get_instance_id())
	if waves and not survey.may_be_given(COMMANDER_SCRIPT):
		found.append(Mistake.new(LEADERLESS_WAVE, waves))
