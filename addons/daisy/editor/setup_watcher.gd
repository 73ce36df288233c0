@tool
extends RefCounted
## Keeps the set-up warnings of the edited scene up to date. It surveys the scene once after each
## edit, for all its nodes together, and costs nothing in between.

const Describer := preload("describer.gd")
const KnownNames := preload("known_names.gd")
const Mistake := preload("../src/internal/setup/mistake.gd")
const NavRegions := preload("../src/internal/engine/nav_regions.gd")
const NodeKinds := preload("../src/internal/setup/node_kinds.gd")
const ProjectScenes := preload("../src/internal/setup/project_scenes.gd")
const SetupChecks := preload("../src/internal/setup/setup_checks.gd")
const ShownWarnings := preload("../src/internal/setup/shown_warnings.gd")
const Survey := preload("../src/internal/setup/survey.gd")

## The kinds of node that show the warnings of a node that cannot, the most fitting first.
const STAND_INS: Array[StringName] = [
	&"DaisyWorld", &"DaisyCommander", &"DaisyNavRegion", &"DaisyTarget"
]

var _project := ProjectScenes.new()
var _is_stale := true
var _described := 0  # Describer.revision at the last survey
var _navigation := []  # the scene and the state of its regions at the last survey


func start(plugin: EditorPlugin) -> void:
	var history := plugin.get_undo_redo()
	history.history_changed.connect(_expire)
	history.version_changed.connect(_expire)
	plugin.scene_changed.connect(_expire.unbind(1))
	plugin.get_tree().node_added.connect(_on_node_changed)
	plugin.get_tree().node_removed.connect(_on_node_changed)
	plugin.get_tree().node_configuration_warning_changed.connect(_on_node_changed)
	EditorInterface.get_inspector().property_edited.connect(_expire.unbind(1))
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_on_files_changed)


func stop() -> void:
	for connection in get_incoming_connections():
		connection.signal.disconnect(connection.callable)
	ShownWarnings.replace({})


## The plugin calls this a few times a second.
func poll() -> void:
	var root := EditorInterface.get_edited_scene_root()
	if root == null or (not _is_stale and _described == Describer.revision):
		return
	var survey := KnownNames.survey_of(root)
	survey.project = _project
	var texts: Dictionary[int, PackedStringArray] = {}
	for mistake in SetupChecks.find_mistakes(survey):
		_place(mistake, survey, texts)
	ShownWarnings.replace(texts)
	_follow_navigation(root, survey)
	_described = Describer.revision
	_is_stale = false  # last, because showing a warning counts as a change


## Adds the mistake's text to its nodes. One other node names those that cannot show it.
func _place(mistake: Mistake, survey: Survey, texts: Dictionary[int, PackedStringArray]) -> void:
	var hidden: Array[int] = mistake.nodes.filter(
		func(id: int) -> bool: return not _can_show(instance_from_id(id))
	)
	var own: Dictionary[int, String] = {}
	for id in mistake.nodes:
		own[id] = mistake.text
	var stand_in := _find_stand_in(mistake, survey) if hidden else null
	if stand_in:
		var root := EditorInterface.get_edited_scene_root()
		own[stand_in.get_instance_id()] = Mistake.new(mistake.text, hidden).describe(root)
	for id in own:
		if own[id] not in texts.get_or_add(id, PackedStringArray()):
			texts[id].append(own[id])


## A script without @tool does not run in the editor, and the Scene dock hides the nodes within an
## instanced scene.
func _can_show(node: Node) -> bool:
	var root := EditorInterface.get_edited_scene_root()
	var is_listed := node == root or node.owner == root or root.is_editable_instance(node.owner)
	return is_listed and node.get_script().is_tool()


func _find_stand_in(mistake: Mistake, survey: Survey) -> Node:
	var last: Node = instance_from_id(mistake.nodes[-1])
	var candidates := [
		last if NodeKinds.of(last) == &"DaisyCommander" else survey.find_commander(last)
	]
	for kind in STAND_INS:
		candidates += survey.nodes_of(kind)
	for node: Node in candidates:
		if node and _can_show(node):
			return node
	return null


## An NPC's own warnings tell of a missing or unbaked navmesh, so they follow the regions.
func _follow_navigation(root: Node, survey: Survey) -> void:
	var state := [root.get_instance_id()]
	for region: Node in (
		survey.nodes_of(&"DaisyNavRegion") + survey.nodes_of(NodeKinds.PLAIN_REGION)
	):
		state.append([NavRegions.is_baked(region), NavRegions.radius_of(region)])
	if _navigation and _navigation[0] == state[0] and _navigation != state:
		for squad: Survey.Squad in survey.squads.values():
			for id in squad.npcs:
				instance_from_id(id).update_configuration_warnings()
	_navigation = state


func _expire() -> void:
	_is_stale = true


func _on_node_changed(node: Node) -> void:
	if not _is_stale and node is not Control:
		var root := EditorInterface.get_edited_scene_root()
		_is_stale = root != null and (node == root or root.is_ancestor_of(node))


func _on_files_changed() -> void:
	_project = ProjectScenes.new()
	_is_stale = true
