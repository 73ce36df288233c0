@tool
extends RefCounted
## The editor's side of NPCEntity: configuration warnings, and giving each NPC a profile of its own.
## Exported games load this too, so it uses no editor class.

const Colliders := preload("../src/internal/engine/colliders.gd")
const Maps := preload("../src/internal/engine/maps.gd")
const NavRegions := preload("../src/internal/engine/nav_regions.gd")

const NO_AUTOLOAD := (
	"The Daisy autoload is missing. Enable Daisy in Project Settings > Plugins, "
	+ "or run `daisy init` on the project."
)
const PASSENGER := (
	"This NPC is taken for a passenger of %s, which it will not move. Set Body to that node if it "
	+ "is the NPC's own body, and otherwise to this one."
)
const INVISIBLE := (
	"Nothing visible will move. Put the model under this node, put this node under a "
	+ "CharacterBody3D or a RigidBody3D, or set Body."
)
const NOWHERE_IN_2D := (
	"This scene has nowhere to walk. Add a DaisyNavRegion2D, or give the floor tiles navigation "
	+ "polygons."
)
const FEET_TOLERANCE := 0.3

static var _regions: Array[Node] = []
static var _regions_key := []  # the level, the frame and the number of nodes that they are from


## The profile that an NPC may change without changing a preset or, in a game, another NPC.
static func own_profile(profile: DaisyProfile) -> DaisyProfile:
	if not Engine.is_editor_hint():
		return profile._personal_copy()
	return (
		profile.duplicate() if profile.resource_path.begins_with("res://addons/daisy/") else profile
	)


## Duplicating a node in the editor shares its built-in profile. This gives the duplicate its own.
static func unshare_profile(npc_id: int) -> void:
	var npc := instance_from_id(npc_id) as Node
	if npc == null or npc.owner == null:
		return
	var profile: DaisyProfile = npc.profile
	var path := profile.resource_path
	if path and not path.begins_with(npc.owner.scene_file_path + "::"):
		return  # the profile is a file that is shared on purpose, or part of another scene
	var holder := instance_from_id(profile._holder) as Node
	if holder and holder != npc and holder.owner == npc.owner and holder.profile == profile:
		npc.profile = profile.duplicate()
	npc.profile._holder = npc_id


static func warnings(npc: Node, body: Node, profile: DaisyProfile) -> PackedStringArray:
	var found := PackedStringArray()
	if not ProjectSettings.has_setting("autoload/Daisy"):
		found.append(NO_AUTOLOAD)
	if profile.run_speed < profile.walk_speed:
		found.append("The profile's Run Speed is below its Walk Speed. Raise it.")
	if profile.step_height >= profile.height:
		found.append("The profile's Step Height is not below its Height. Lower it.")
	if 0.0 < profile.max_flight_height and profile.max_flight_height < profile.min_flight_height:
		found.append("The profile's Max Flight Height is below its Min Flight Height. Raise it.")
	if body is VehicleBody3D:
		found.append("An NPCEntity cannot drive a VehicleBody3D. Use a DaisyDriver for that.")
	elif body == npc and Colliders.is_rigid(npc.get_parent()) and npc.body == null:
		found.append(PASSENGER % npc.get_parent().name)
	elif Colliders.is_character_body(body) or Colliders.is_rigid(body):
		found.append_array(_character_warnings(npc, body))
	elif body == npc and npc.get_child_count() == 0:
		found.append(INVISIBLE.replace("3D", "2D") if npc is Node2D else INVISIBLE)
	for other in npc.get_parent().get_children() if npc.get_parent() and body != npc else []:
		# A subclass without @tool does not run in the editor.
		var is_npc: bool = other.has_signal(&"order_stuck") and other.get_script().is_tool()
		if is_npc and other != npc and other._chosen_body() == body:
			found.append("%s drives the same body. Remove one of the two." % other.name)
	if not profile.flies:
		found.append_array(_level_warnings(npc, body, profile))
	return found


static func target_warnings(target: Node) -> PackedStringArray:
	if not ProjectSettings.has_setting("autoload/Daisy"):
		return [NO_AUTOLOAD]
	var body := target.get_parent()
	return (
		_character_warnings(target, body) if Colliders.is_character(body) else PackedStringArray()
	)


static func _character_warnings(npc: Node, body: Node) -> PackedStringArray:
	if body is Node2D:
		var has_shape := Colliders.Shapes2D.reach_of(body, body.global_position) > 0.0
		return (
			[]
			if has_shape
			else ["%s will pass through walls. Give it a CollisionShape2D." % body.name]
		)
	var lowest := Colliders.bottom_of(body)
	if is_nan(lowest):
		return []
	if lowest == INF:
		return ["%s will fall through the floor. Give it a CollisionShape3D." % body.name]
	if npc is not Node3D:  # the set-up checks report that
		return []
	var above: float = npc.global_position.y - lowest
	if body.is_ancestor_of(npc) and absf(above) > FEET_TOLERANCE:
		var way := "down" if above > 0.0 else "up"
		return ["This node belongs at the feet. Move it %s by %.2f m." % [way, absf(above)]]
	return []


## Searches the level once a frame, since the editor may ask a thousand NPCs in a row.
static func _regions_in(level: Node) -> Array[Node]:
	var node_count := (Engine.get_main_loop() as SceneTree).get_node_count()
	var key := [level.get_instance_id(), Engine.get_process_frames(), node_count]
	if key != _regions_key or not _regions.all(is_instance_valid):
		_regions_key = key
		_regions = NavRegions.find_in(level)
	return _regions


static func _level_warnings(npc: Node, body: Node, profile: DaisyProfile) -> PackedStringArray:
	var level := npc.owner
	while level and level.owner:
		level = level.owner
	if level == null or level == body:
		return []  # this is a character's own scene, not a level
	var regions := _regions_in(level).filter(
		func(each: Node) -> bool: return each is Node2D == npc is Node2D
	)
	if npc is Node2D:
		return [] if regions.any(_is_walkable_in_2d) else [NOWHERE_IN_2D]
	if regions.is_empty():
		return ["This scene has nowhere to walk. Add a NavigationRegion3D and bake its navmesh."]
	var widest := -1.0
	for region in regions:
		if NavRegions.is_baked(region) or region.is_in_group(&"_daisy_regions"):
			widest = maxf(widest, NavRegions.radius_of(region))
	if widest < 0.0:
		return ["The navmesh is empty. Select %s and press Bake NavigationMesh." % regions[0].name]
	if profile.radius > maxf(widest, Maps.ORDINARY) + Maps.SQUEEZE:
		return ["No navmesh here is baked for so wide a body. Add a DaisyNavRegion for its size."]
	return []


static func _is_walkable_in_2d(region: Node) -> bool:
	return region.has_method(&"_covers") or NavRegions.is_baked(region)
