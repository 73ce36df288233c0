extends RefCounted
## The addon's side of perception: who takes part, and their share of each frame and reply.

## The member has died, been knocked out or been revived.
signal condition_changed(member: Member)

const Bodies := preload("bodies.gd")
const KnowledgeCache := preload("knowledge_cache.gd")
const Ledger := preload("../runtime/ledger.gd")
const Member := preload("../runtime/member.gd")
const NameTable := preload("../protocol/name_table.gd")
const PathFinder := preload("../engine/path_finder.gd")
const RayCaster := preload("../engine/ray_caster.gd")
const Roster := preload("../runtime/roster.gd")
const Scenery := preload("scenery.gd")
const Schema := preload("../protocol/schema.gd")
const Settings := preload("../../settings.gd")
const Solids := preload("../engine/solids.gd")
const SoundLine := preload("../engine/sound_line.gd")
const Spatial := preload("../engine/spatial.gd")
const Stimuli := preload("stimuli.gd")
const Traits := preload("traits.gd")
const TraitSets := preload("trait_sets.gd")
const TransformSync := preload("transform_sync.gd")

var bodies := Bodies.new()
var solids := Solids.new(bodies)
var caster := RayCaster.new(maxi(ceili(Settings.read(Settings.RAYS_PER_TICK)), 4), bodies, solids)
var transforms := TransformSync.new()
var factions := NameTable.new()
var kinds := NameTable.new(Schema.KIND_NAMES)
## The names of the game's own senses, whose numbers begin at FIRST_GAME_SENSE.
var game_senses := NameTable.new()
var trait_sets := TraitSets.new()
var targets: Dictionary[Member, bool] = {}
var traits: Traits
var scenery: Scenery
var stimuli: Stimuli
var knowledge_cache: KnowledgeCache

var _roster: Roster
var _paths: PathFinder
var _last_number := 0  # the last id that was given out as a life or a fall


func _init(roster: Roster, ledger: Ledger, paths: PathFinder) -> void:
	_roster = roster
	_paths = paths
	traits = Traits.new(bodies, factions)
	scenery = Scenery.new(factions, Vector2i(caster.budget, paths.quota))
	stimuli = Stimuli.new(bodies, traits, scenery, kinds)
	knowledge_cache = KnowledgeCache.new(roster, ledger, bodies, factions, kinds)
	knowledge_cache.trait_sets = trait_sets
	knowledge_cache.game_senses = game_senses


func enter(member: Member) -> void:
	_roster.add(member)
	member.life = _next_number()
	traits.note(member)
	for each: Member in member.squad:
		traits.note(each)
	if member.role != Member.Role.COMMANDER:
		bodies.add(member)
	if member.role == Member.Role.TARGET:
		transforms.set_anchor(member, member.node)
		targets[member] = true


func leave(member: Member) -> void:
	if member.row < 0:
		return
	enlist(member, null)
	bodies.remove(member)
	targets.erase(member)
	transforms.set_anchor(member, null)
	traits.forget(member)
	_roster.remove(member)
	member.knowledge.clear()
	member.awareness = 0
	member.life = 0


func set_body(member: Member, body: Node, anchor: Node) -> void:
	bodies.set_body(member, body)
	transforms.set_anchor(member, anchor)


func enlist(member: Member, commander: Member) -> void:
	if member.commander:
		member.commander.squad.erase(member)
	member.commander = commander
	if commander:
		commander.squad[member] = true
	traits.note(member)


func set_condition(member: Member, condition: Member.Condition) -> void:
	if condition == member.condition:
		return
	member.condition = condition
	if condition == Member.Condition.AWAKE:
		traits.remove_fall(member)
	elif member.fall == 0:
		member.fall = _next_number()
	if condition == Member.Condition.DEAD and member.row >= 0:
		member.life = _next_number()
		knowledge_cache.wipe(member)
	traits.note(member)
	if member.role == Member.Role.NPC:
		_note_footsteps(member)
	condition_changed.emit(member)


## Returns the hostile NPCs that are running, each with its meter for [param target].
func list_watchers(target: Node) -> Dictionary[Node, float]:
	var watchers := knowledge_cache.meters_on(target)
	for npc: Node in watchers.keys():
		var is_hostile: bool = (
			scenery.world.get_relation(npc.faction, target.faction) == DaisyRelation.HOSTILE
		)
		if not (is_hostile and (npc.can_process() or target.get_tree().paused)):
			watchers.erase(npc)
	return watchers


func apply(reply: Dictionary) -> void:
	knowledge_cache.apply(reply)
	if reply.has("casts"):
		var end := 0
		for index: int in reply.casts.page.size():
			var page: int = reply.casts.page[index]
			var lit: int = reply.lamp_rays.page.find(page) if reply.has("lamp_rays") else -1
			var from_lamps: int = reply.lamp_rays.count[lit] if lit >= 0 else 0
			caster.ask_sight(page, reply.rays, end, reply.casts.count[index], from_lamps)
			end += reply.casts.count[index]
	if reply.has("sound_lines"):
		for index: int in reply.sound_lines.ticket.size():
			caster.ask_sound(SoundLine.new(reply.sound_lines, index))
	if reply.has("way_queries"):
		for index: int in reply.way_queries.ticket.size():
			var world := (
				transforms.world
				if transforms.world
				else scenery.world.get_viewport().find_world_3d()
			)
			_paths.ask_way(SoundLine.new(reply.way_queries, index), world)


func query() -> void:
	if _paths.found_ways:
		for way in _paths.found_ways:
			caster.ask_sound(way)
		_paths.found_ways.clear()
	caster.world = transforms.world
	if caster.world is Spatial.PlanarWorld:
		caster.world.low_cover_mask = scenery.world.low_cover_mask
		caster.world.low_cover_height = scenery.world.low_cover_height
	caster.update()


func add_to(frame: Dictionary) -> void:
	knowledge_cache.asked_at = _roster.now
	knowledge_cache.is_2d = Spatial.is_2d(transforms.world)
	traits.add_to(frame)
	trait_sets.add_to(frame)
	stimuli.add_to(frame)
	caster.add_to(frame)
	var ticks := maxi(int(Schema.ROUND / maxf(_roster.delta, 0.001) + 0.01), 1)
	var quota := maxi(caster.budget * ticks - caster.backlog, 0)
	var begins_round := transforms.add_to(frame, quota, caster.budget)
	if begins_round:  # sounds are sent with a round, so that they meet fresh positions
		stimuli.add_sounds_to(frame, transforms.placed_until())
		caster.set_mask(scenery.world.occlusion_mask)
		if Engine.get_physics_frames() % 128 < ticks:
			solids.forget()  # a character may have picked up one of the cached solids
	if begins_round or frame.has("planted"):
		scenery.add_to(frame, transforms.world)


## Has the server wipe the member's knowledge, for a save to fill in. Without [param at_once], that
## waits until its traits are next sent.
func renew(member: Member, at_once: bool) -> void:
	member.life = _next_number()
	if at_once:
		traits.note(member)


## Drops the waiting stimuli, which would be stale by the time that a server is back. The knowledge
## cache is kept meanwhile.
func do_without_server() -> void:
	stimuli.clear()


func stop() -> void:
	caster.forget()


func start_over() -> void:
	caster.forget()
	scenery.start_over()
	trait_sets.start_over()
	knowledge_cache.start_over()


## Updates the DaisyTarget on an NPC's body, which takes that NPC's condition.
func _note_footsteps(member: Member) -> void:
	for child in member.body.get_children() if member.body else []:
		if child.has_method(&"get_watchers"):
			traits.note(child._member)


func _next_number() -> int:
	_last_number += 1
	return _last_number
