@tool
extends RefCounted
## The set-up checks of 2D nodes: the wrong dimension or scale, y-sorting, and what only 3D has.

const Colliders := preload("../engine/colliders.gd")
const Mistake := preload("mistake.gd")
const NodeKinds := preload("node_kinds.gd")
const Spatial := preload("../engine/spatial.gd")
const Survey := preload("survey.gd")

## The factor between a character's radius and its collision shape from which one is plainly wrong.
const WRONG_SCALE := 4.0
const ONLY_3D: Array[StringName] = [
	&"DaisyCrowd",
	&"DaisyPopulation",
	&"DaisyFlock",
	&"DaisyTraffic",
	&"DaisyTrack",
	&"DaisyDriver",
	&"DaisyEconomy"
]
const HOLDERS: Array[StringName] = [&"DaisyCommander", &"DaisyEncounter", &"DaisyWave"]
const NO_NAMESAKE := "%s works only in 3D, and this scene is 2D. Remove it."
const OTHER_NAMESAKE := "This is a %s node in a %s scene. Change its type to %s."
const NO_STRATEGIST := "The Strategist role works only in 3D. Choose another Role."
const UNSORTED := (
	"Its parent sorts by y and it does not, so its NPCs are drawn in the wrong order. "
	+ "Switch on its Y Sort Enabled."
)
const OUT_OF_SCALE := (
	"A radius of %s m is %d pixels, but the collision shape of %s reaches %d. Set the project setting "
	+ "daisy/pixels_per_metre to about %d, or change %s."
)


static func run(survey: Survey) -> Array[Mistake]:
	var found: Array[Mistake] = []
	var regions := survey.nodes_of(&"DaisyNavRegion") + survey.nodes_of(NodeKinds.PLAIN_REGION)
	for id in survey.placed:
		var node := instance_from_id(id) as Node
		var text := _find_mistake(node, regions) if node and node.is_inside_tree() else ""
		if text:
			found.append(Mistake.new(text, [id]))
	return found


static func _find_mistake(node: Node, regions: Array) -> String:
	var kind := NodeKinds.of(node)
	var surroundings := _find_surroundings(node, regions)
	if node is Node3D and surroundings is Node2D:
		return NO_NAMESAKE % kind if kind in ONLY_3D else OTHER_NAMESAKE % ["3D", "2D", kind + "2D"]
	if node is Node3D:
		return ""
	if surroundings is Node3D:
		return OTHER_NAMESAKE % ["2D", "3D", kind]
	if kind == &"DaisyCommander" and Survey.ROLES[node.role] == "strategist":
		return NO_STRATEGIST
	if kind in [&"NPCEntity", &"DaisyTarget"]:
		return _check_scale(node, kind)
	return UNSORTED if _is_unsorted(node, kind) else ""


## Whether the node holds NPCs, and its parent sorts them by y as if they were one sprite.
static func _is_unsorted(node: Node2D, kind: StringName) -> bool:
	var parent := node.get_parent() as CanvasItem
	if node.y_sort_enabled or not (parent and parent.y_sort_enabled and kind in HOLDERS):
		return false
	var is_or_spawns_npc := func(each: Node) -> bool:
		return NodeKinds.of(each) in [&"NPCEntity", &"DaisyWave"]
	return ([node] + node.find_children("*", "Node2D", true, false)).any(is_or_spawns_npc)


## The nearest of the game's own nodes above that has a dimension, or else a navigation region.
static func _find_surroundings(node: Node, regions: Array) -> Node:
	var above := node.get_parent()
	while above and above is not Viewport:
		if Spatial.is_placed(above) and NodeKinds.of_script(above.get_script()).is_empty():
			return above
		above = above.get_parent()
	var others := regions.filter(
		func(each: Node) -> bool: return each.get_viewport() == node.get_viewport()
	)
	var has_own := others.any(func(each: Node) -> bool: return each is Node2D == node is Node2D)
	return null if has_own or others.is_empty() else others[0]


static func _check_scale(node: Node2D, kind: StringName) -> String:
	var body: Variant = Survey.body_of(node) if kind == &"NPCEntity" else node.get_parent()
	if not Colliders.is_character(body):
		return ""
	Spatial.Pixels.refresh()
	var metres: float = node.radius if kind == &"DaisyTarget" else Survey.profile_of(node).radius
	var pixels := metres * Spatial.Pixels.per_metre
	var size := Colliders.Shapes2D.bounds_in(body).size
	var reach := size.x / 2.0
	if reach == 0.0 or metres == 0.0 or maxf(pixels / reach, reach / pixels) < WRONG_SCALE:
		return ""
	var setting := "Radius" if kind == &"DaisyTarget" else "the profile's Radius"
	return (
		OUT_OF_SCALE
		% [metres, roundi(pixels), body.name, roundi(reach), roundi(reach / metres), setting]
	)
