@tool
extends RefCounted
## The set-up checks of whether a 2D level's tiles suit its NPCs, in physics layers and in size.

const Colliders := preload("../engine/colliders.gd")
const LevelChecks := preload("level_checks.gd")
const Mistake := preload("mistake.gd")
const NodeKinds := preload("node_kinds.gd")
const Pixels := preload("../engine/2d/pixels.gd")
const Survey := preload("survey.gd")

const SEEN_THROUGH := (
	"NPCs see and shoot through all tiles, which collide on physics layer %d. "
	+ "If any are walls, tick that layer in the Occlusion Mask of a DaisyWorld."
)
const WALKED_THROUGH := (
	"It walks through all tiles, which collide on physics layer %d. "
	+ "If any are walls, tick that layer in %s."
)
const WIDER_THAN_TILE := (
	"It counts as %d pixels wide, so it cannot pass a gap of one %d-pixel tile. Set the project "
	+ "setting daisy/pixels_per_metre to about %d, or lower the profile's Radius."
)


static func run(survey: Survey) -> Array[Mistake]:
	var found: Array[Mistake] = []
	var maps := survey.nodes_of(NodeKinds.PLAIN_REGION).filter(_has_colliders)
	var npcs := []
	for squad: Survey.Squad in survey.squads.values() if maps else []:
		npcs += squad.npcs.map(instance_from_id).filter(_is_in_2d)
	if npcs.is_empty():
		return found
	var walls := 0
	var tile := 0.0
	for map: TileMapLayer in maps:
		tile = maxf(tile, map.tile_set.tile_size.x * absf(map.global_scale.x))
		for index in map.tile_set.get_physics_layers_count():
			walls |= map.tile_set.get_physics_layer_collision_layer(index)
	if walls != 0 and not _blocks_sight(survey, walls):
		var ids: Array[int] = [maps[0].get_instance_id()]
		found.append(Mistake.new(SEEN_THROUGH % _first_layer(walls), ids))
	Pixels.refresh()
	for npc: Node2D in npcs:
		for text: String in [_check_mask(npc, walls), _check_width(npc, tile)]:
			if text:
				found.append(Mistake.new(text, [npc.get_instance_id()]))
	return found


static func _has_colliders(region: Node) -> bool:
	var map := region as TileMapLayer
	var is_used := map and map.is_inside_tree() and map.enabled and map.collision_enabled
	return is_used and map.tile_set and map.tile_set.get_physics_layers_count() > 0


static func _is_in_2d(npc: Node) -> bool:
	return npc is Node2D and npc.is_inside_tree()


static func _blocks_sight(survey: Survey, walls: int) -> bool:
	var worlds := survey.get_worlds()
	if worlds.is_empty():
		return walls & 1 or survey.may_be_given(LevelChecks.WORLD_SCRIPT)
	return worlds.any(
		func(world: Node) -> bool: return walls & (world.occlusion_mask | world.low_cover_mask)
	)


## Layer 1 is a wall to every NPC.
static func _check_mask(npc: Node2D, walls: int) -> String:
	if walls == 0 or walls & 1 or Survey.profile_of(npc).flies:
		return ""
	var body := Survey.body_of(npc)
	var has_body := Colliders.is_character_body(body) or Colliders.is_rigid(body)
	if walls & (Colliders.mask_of(body) if has_body else Survey.profile_of(npc).solid_mask):
		return ""
	var setting := "its body's Collision Mask" if has_body else "its profile's Solid Mask"
	return WALKED_THROUGH % [_first_layer(walls), setting]


## An NPC without a collision shape is as wide as its profile says. That is meant if its sprite is
## wider than a tile too.
static func _check_width(npc: Node2D, tile: float) -> String:
	var width := 2.0 * Survey.profile_of(npc).radius * Pixels.per_metre
	var body := Survey.body_of(npc)
	if width < tile or Colliders.is_body(body):
		return ""
	var drawn := 0.0
	for node in npc.find_children("*", "Node2D", true, false):
		drawn = maxf(drawn, _drawn_width(node))
	if drawn == 0.0 or drawn > tile:
		return ""
	return WIDER_THAN_TILE % [roundi(width), roundi(tile), roundi(tile)]


static func _drawn_width(node: Node2D) -> float:
	var width := 0.0
	if node is Sprite2D and node.texture:
		width = node.get_rect().size.x
	elif node is AnimatedSprite2D and node.sprite_frames:
		var frames: SpriteFrames = node.sprite_frames
		if frames.has_animation(node.animation) and frames.get_frame_count(node.animation) > 0:
			var texture := frames.get_frame_texture(node.animation, 0)
			width = texture.get_width() if texture else 0
	return width * absf(node.global_scale.x)


static func _first_layer(mask: int) -> int:
	return roundi(log(mask & -mask) / log(2.0)) + 1
