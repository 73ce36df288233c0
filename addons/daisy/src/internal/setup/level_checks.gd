@tool
extends RefCounted
## The set-up checks of what a level has to provide: a floor, a clock for villagers, and senses.

const BakeSources := preload("../engine/bake_sources.gd")
const Colliders := preload("../engine/colliders.gd")
const Mistake := preload("mistake.gd")
const NavRegions := preload("../engine/nav_regions.gd")
const SenseList := preload("../perception/sense_list.gd")
const Survey := preload("survey.gd")

const WORLD_SCRIPT := "res://addons/daisy/src/world.gd"

const NOTHING_TO_BAKE := "It has nothing to bake, so NPCs have nowhere to walk. "
const BAKE_FIXES: Dictionary[BakeSources.Found, String] = {
	BakeSources.Found.NOTHING:
	"Put the floor and walls, with their collision shapes, under it, or set its Source.",
	BakeSources.Found.NO_COLLIDER:
	"Give the floor a StaticBody3D with a collision shape, or switch on its Use Collision.",
	BakeSources.Found.OTHER_LAYER:
	"Put the floor on a collision layer that is in the navmesh's Collision Mask.",
}
const FIX_IN_2D := "Draw its outline, put tile maps or static bodies under it, or set its Source."
const NO_WORLD := (
	"There is no DaisyWorld, so the clock stands still and villagers never get hungry or tired. "
	+ "Add one, and set its Day Length."
)


static func run(survey: Survey) -> Array[Mistake]:
	var found: Array[Mistake] = []
	_check_regions(survey, found)
	_check_clock(survey, found)
	_check_senses(survey, found)
	return found


static func _check_regions(survey: Survey, found: Array[Mistake]) -> void:
	for region: Node in survey.nodes_of(&"DaisyNavRegion"):
		var id := region.get_instance_id()
		if survey.has_ever(id, &"baked", NavRegions.is_baked(region)):
			continue
		var source := BakeSources.examine(region)
		if source != BakeSources.Found.GEOMETRY:
			if survey.is_playing or not _may_be_built(region, source):
				var fix := FIX_IN_2D if region is Node2D else BAKE_FIXES[source]
				found.append(Mistake.new(NOTHING_TO_BAKE + fix, [id]))


## Whether a script of the game may build the floor once it runs.
static func _may_be_built(region: Node, source: BakeSources.Found) -> bool:
	var builders: Array = [region, region.source] + region.get_children()
	builders = builders.filter(func(node: Node) -> bool: return not Colliders.is_character(node))
	var scene := region.owner
	if source == BakeSources.Found.NOTHING and scene and not BakeSources.has_solid(scene):
		builders.append(scene)
	return builders.any(
		func(node: Node) -> bool:
			var script: Script = node.get_script() if node else null
			return script != null and not script.is_tool()
	)


static func _check_clock(survey: Survey, found: Array[Mistake]) -> void:
	var has_world := not survey.nodes_of(&"DaisyWorld").is_empty()
	var commanders: Array[int] = []
	for id in survey.squads:
		if survey.squads[id].role == "villager" and not survey.has_ever(id, &"world", has_world):
			commanders.append(id)
	if commanders and not survey.may_be_given(WORLD_SCRIPT):
		found.append(Mistake.new(NO_WORLD, commanders))


static func _check_senses(survey: Survey, found: Array[Mistake]) -> void:
	if survey.sense_users.is_empty():
		return
	var declared := []
	for world: Node in survey.get_worlds():
		declared += SenseList.read(world.senses).keys()
	if survey.nodes_of(&"DaisyWorld") or not survey.may_be_given(WORLD_SCRIPT):
		for sense in survey.sense_users:
			if sense not in declared:
				var users: Array[int] = []
				users.assign(survey.sense_users[sense])
				found.append(Mistake.new(SenseList.describe_missing(sense, declared), users))
