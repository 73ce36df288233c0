@tool
extends RefCounted
## The facts that the set-up checks go by, gathered node by node, in the editor or in a game.
##
## In the editor it reads only exported properties, because a subclass without @tool has no others.
## It keeps instance ids, because a game takes several ticks over a survey.

const NameIndex := preload("name_index.gd")
const NodeKinds := preload("node_kinds.gd")
const ProjectScenes := preload("project_scenes.gd")
const SpawnedScene := preload("spawned_scene.gd")
const UsualState := preload("../objects/usual_state.gd")

## The names of DaisyCommander.Role, in its order.
const ROLES: PackedStringArray = [
	"", "guard", "wildlife", "soldier", "companion", "villager", "strategist", "creature"
]
const EVENT_TRIGGER := 1  # DaisyTrigger.Kind.EVENT


## A Commander's NPCs, or all those that have no Commander.
class Squad:
	## The role that decides for it. It is empty if a script or a behaviour file does.
	var role := ""
	## The factions of its NPCs, and of those that will be spawned for it.
	var factions: Dictionary[StringName, bool] = {}
	var npcs: Array[int] = []
	## The NPCs that have never had a weapon, and the nodes that will spawn such.
	var unarmed: Array[int] = []
	var has_spawner := false
	var has_own_behaviour := false


static var _default_profile := DaisyProfile.new()

## The path of the scene's file.
var path := ""
## Whether this is a running game. Otherwise the scene may be a part of a larger one.
var is_playing := false
## In a game, the value of Daisy.difficulty.
var chosen_difficulty: Resource
var project := ProjectScenes.new()
## Takes a node and its role, script and behaviour file, and returns the names that those mention.
var list_mentions: Callable
## By instance id, the conditions that have held for a node in this or an earlier survey of a game.
## What was right once and has changed since is a part of the game, such as a disguise.
var history: Dictionary[int, Dictionary] = {}

## By the Commander's instance id. Under 0 are the NPCs that have none.
var squads: Dictionary[int, Squad] = {0: Squad.new()}
## The ids of Daisy's nodes that are 2D or 3D.
var placed: Array[int] = []
var names := NameIndex.new()
## The paths of the scripts and behaviour files that nodes name.
var files: Dictionary[String, bool] = {}
## By the name of a sense, the ids of the NPCs whose profiles list it, and in the editor of its
## emitters.
var sense_users: Dictionary[StringName, Array] = {}

var _ids: Dictionary[StringName, Array] = {}  # by kind
var _worlds: Array[int] = []
var _scenes: Dictionary[PackedScene, SpawnedScene] = {}


## The node that is the NPC's body, if it has one.
static func body_of(npc: Node) -> Node:
	return npc.body if is_instance_valid(npc.body) else npc.get_parent()


## Reading the property in a game would give the NPC a copy of its own.
static func profile_of(npc: Node) -> DaisyProfile:
	var profile: DaisyProfile = npc._record.profile if npc.get(&"_record") else npc.profile
	return profile if profile else _default_profile


## Adds [param root] and all nodes below it.
func add_tree(root: Node) -> void:
	for node: Node in [root] + root.find_children("*", "", true, false):
		add(node)


func add(node: Node) -> void:
	var kind := NodeKinds.of(node)
	if NodeKinds.of_script(node.get_script()) and NodeKinds.Colliders.Spatial.is_placed(node):
		placed.append(node.get_instance_id())
	if kind == &"NPCEntity":
		_add_npc(node)
	elif kind:
		_ids.get_or_add(kind, []).append(node.get_instance_id())
		_add_other(node, kind)


## Returns the nodes of a kind that are still there. NPCs are listed in [member squads] instead.
func nodes_of(kind: StringName) -> Array:
	return _ids.get(kind, []).map(instance_from_id).filter(is_instance_valid)


## Returns the worlds whose settings count. In a game, the autoload's default one is among them.
func get_worlds() -> Array:
	return _worlds.map(instance_from_id).filter(is_instance_valid)


## Whether NPCs can walk here. A character's or a squad's own scene has no navigation region.
func is_level() -> bool:
	return _ids.has(&"DaisyNavRegion") or _ids.has(NodeKinds.PLAIN_REGION)


## Whether the game may put this scene below or beside a node that has that script.
func may_be_given(script: String) -> bool:
	return not is_playing and (not is_level() or project.has_around(path, script))


## Returns whether the condition holds for a node now, or has in an earlier survey.
func has_ever(id: int, condition: StringName, holds: bool) -> bool:
	if holds and is_playing:
		history.get_or_add(id, {})[condition] = true
	return holds or (history.has(id) and history[id].has(condition))


## Returns the Commander that an NPC joins, or that the NPCs of a spawning node do, or null.
func find_commander(node: Node) -> Node:
	var named: Variant = node.get(&"commander")
	return named if is_instance_valid(named) else NodeKinds.find_above(node, &"DaisyCommander")


func read_scene(scene: PackedScene) -> SpawnedScene:
	if not _scenes.has(scene):
		_scenes[scene] = SpawnedScene.new(scene)
	return _scenes[scene]


func add_difficulty(difficulty: Resource, node: Node) -> void:
	for faction: StringName in difficulty.exempt_factions if difficulty else []:
		if faction != &"player":  # which every difficulty lists, whatever the game calls its player
			names.add(NameIndex.FACTION, faction, false, "Exempt Factions", node)


func _add_other(node: Node, kind: StringName) -> void:
	match kind:
		&"DaisyCommander":
			_add_commander(node)
		&"DaisyTarget":
			names.add(NameIndex.FACTION, node.faction, true, "Faction", node)
			_add_traits(node)
		&"DaisyBinding":
			names.add(
				NameIndex.KEY,
				node.key if node.key else StringName(node.property.rsplit(":")[-1]),
				true,
				"Key",
				node
			)
		&"DaisyWorld":
			add_world_settings(node)
		&"DaisyEncounter":
			names.add(NameIndex.FACTION, node.player_faction, false, "Player Faction", node)
			add_difficulty(node.difficulty, node)
		&"DaisyWave", &"DaisyCrowd", &"DaisyPopulation":
			_add_spawner(node)
		&"DaisyEconomy":
			names.add(NameIndex.FACTION, node.faction, true, "Faction", node)
			_squad_of(find_commander(node)).factions[node.faction] = true
			_squad_of(find_commander(node)).has_spawner = true
		&"DaisyPhase":
			names.add(NameIndex.EVENT, node.event, true, "Event", node)
			_add_weapons(node.weapons, "Weapons", node)
		&"DaisyTrigger" when node.kind == EVENT_TRIGGER:
			names.add(NameIndex.EVENT, node.event, false, "Event", node)
		&"DaisySignalEvent":
			names.add(
				NameIndex.EVENT, node.event if node.event else node.signal_name, true, "Event", node
			)
		&"DaisyDoor":
			for faction: StringName in node.key_factions:
				names.add(NameIndex.FACTION, faction, false, "Key Factions", node)
		&"DaisyInfluence":
			names.add(NameIndex.FACTION, node.known_to, false, "Known To", node)
		&"DaisySuspiciousObject":
			names.add(NameIndex.FACTION, node.noticed_by, false, "Noticed By", node)
			var when := UsualState.resolve(node.get_parent(), node.suspicious_when)
			names.add(
				NameIndex.SOUND,
				node.kind if node.kind else UsualState.KINDS[when],
				true,
				"Kind",
				node
			)
		&"DaisyStimulusEmitter":
			names.add(NameIndex.SOUND, node.kind, true, "Kind", node)
			if not is_playing:  # in a game, its first stimulus gives the error
				sense_users.get_or_add(node.sense, []).append(node.get_instance_id())
		&"DaisySoundEmitter":
			names.add(NameIndex.SOUND, node.kind, true, "Kind", node)


func _add_npc(npc: Node) -> void:
	var squad := _squad_of(find_commander(npc))
	var id := npc.get_instance_id()
	squad.npcs.append(id)
	squad.factions[npc.faction] = true
	names.add(NameIndex.FACTION, npc.faction, true, "Faction", npc)
	if not has_ever(id, &"armed", _add_weapons(npc.weapons, "Weapons", npc)):
		squad.unarmed.append(id)
	_add_traits(npc)
	for sense: StringName in profile_of(npc).keenness:
		sense_users.get_or_add(sense, []).append(id)
	if npc.python_script:
		_add_sources(npc, ["", npc.python_script, ""])


func _add_traits(character: Node) -> void:
	# Reading the property in a game would have it watched for changes from then on.
	for each: Variant in character._shown_traits if is_playing else character.traits:
		names.add(NameIndex.TRAIT, str(each), true, "Traits", character)


func _add_commander(commander: Node) -> void:
	var role := ROLES[commander.role]
	var squad := _squad_of(commander)
	squad.has_own_behaviour = commander.python_script != "" or commander.behaviour_file != ""
	squad.role = "" if squad.has_own_behaviour else role
	_add_sources(commander, [role, commander.python_script, commander.behaviour_file])


## Takes a world's settings. For the autoload's default one, call this in place of [method add].
func add_world_settings(world: Node) -> void:
	_worlds.append(world.get_instance_id())
	for relation: Resource in world.relations:
		for faction: StringName in [relation.faction, relation.other] if relation else []:
			names.add(NameIndex.FACTION, faction, false, "Relations", world)
	for kind: StringName in world.sound_radii:  # a kind that is listed here is meant
		names.add(NameIndex.SOUND, kind, true, "Sound Radii", world)
		names.add(NameIndex.SOUND, kind, false, "Sound Radii", world)
	for kind: StringName in world.alarming_sounds:
		names.add(NameIndex.SOUND, kind, false, "Alarming Sounds", world)
	add_difficulty(world.difficulty, world)


func _add_spawner(spawner: Node) -> void:
	var squad := _squad_of(find_commander(spawner))
	squad.has_spawner = true
	var scene := read_scene(spawner.npc_scene) if spawner.npc_scene else null
	if scene == null or not scene.has_npc:
		return
	names.add(NameIndex.FACTION, scene.faction, true, "NPC Scene", spawner)
	var is_armed := _add_weapons(scene.weapons, "NPC Scene", spawner)
	if scene.has_commander:
		squad = squads[0]
	squad.factions[scene.faction] = true
	# A phase or a signal's handler may hand out weapons. A game checks the NPCs once they are
	# there.
	var may_arm := NodeKinds.is_or_has(spawner, &"DaisyPhase") or is_handled(spawner)
	if not (is_armed or may_arm or is_playing):
		squad.unarmed.append(spawner.get_instance_id())


## Whether game code is told of the NPCs that a wave spawns, and so may set them up.
func is_handled(spawner: Node) -> bool:
	return spawner.has_signal(&"spawned") and spawner.has_connections(&"spawned")


## Returns whether there is any weapon.
func _add_weapons(weapons: Array, where: String, node: Node) -> bool:
	for weapon: Resource in weapons:
		if weapon:
			names.add(NameIndex.SOUND, weapon.sound, true, where, node)
	return weapons.count(null) < weapons.size()


func _add_sources(node: Node, sources: PackedStringArray) -> void:
	for file in sources.slice(1):
		if file:
			files[ResourceUID.ensure_path(file)] = true
	for mention: Array in list_mentions.call(node, sources) if list_mentions else []:
		var field: String = mention[4]
		var value: Variant = node.get("fields/" + field) if field else null
		if value is String or value is StringName:
			names.add(mention[0], value, false, field.capitalize(), node)
		else:
			names.add(mention[0], mention[1], mention[3], mention[2], node)


func _squad_of(commander: Node) -> Squad:
	var id := commander.get_instance_id() if commander else 0
	if not squads.has(id):
		squads[id] = Squad.new()
	return squads[id]
