@tool
extends RefCounted
## Lists what an AnimationPlayer, an AnimationTree or an AnimatedSprite2D can show, and the tree's
## parameters.

const DirectionalClip := preload("directional_clip.gd")
const Directions := preload("directions.gd")
const Playable := preload("playable.gd")
const PlayerClip := preload("player_clip.gd")
const SpriteClip := preload("sprite_clip.gd")
const TreeOneShot := preload("tree_one_shot.gd")
const TreePlayable := preload("tree_playable.gd")
const TreeState := preload("tree_state.gd")
const TreeTransition := preload("tree_transition.gd")

const PARAMETERS := "parameters/"

## By a clip's name, or by a path in the tree such as "Combat/Attack".
var playables: Dictionary[String, Playable] = {}

var _tree: AnimationTree


## [param strike_frame] is the frame of a sprite's animations on which a weapon strikes.
func _init(mixer: Node, strike_frame := -1) -> void:
	if mixer is AnimatedSprite2D:
		for title: String in (
			mixer.sprite_frames.get_animation_names() if mixer.sprite_frames else []
		):
			if mixer.sprite_frames.get_frame_count(title) > 0:
				playables[title] = SpriteClip.new(mixer, title, strike_frame)
	elif mixer is AnimationPlayer:
		for clip_name in mixer.get_animation_list():
			if clip_name != "RESET":
				playables[clip_name] = PlayerClip.new(mixer, clip_name)
	elif mixer is AnimationTree and mixer.tree_root:
		_tree = mixer
		_add(mixer.tree_root, "", null)


## Joins clips such as walk_up and walk_down into one that is named walk. A clip without a direction
## is taken to face right. [param sprite], which may be null, is mirrored for a missing side.
func group_by_direction(count: int, sprite: Node2D) -> void:
	var groups: Dictionary[String, Dictionary] = {}
	for title in playables if _tree == null and count != Directions.Count.ONE else {}:
		var parts := Directions.split(title)
		var drawn: Dictionary = groups.get_or_add(parts[0], {})
		if parts[1] >= 0 or not drawn.has(Directions.RIGHT):
			drawn[maxi(parts[1], Directions.RIGHT)] = playables[title]
	var has_both_sides := groups.values().any(
		func(drawn: Dictionary) -> bool: return drawn.has_all([Directions.LEFT, Directions.RIGHT])
	)
	for title in groups:
		var is_plain := groups[title].keys() == [Directions.RIGHT] and playables.has(title)
		if not (is_plain and has_both_sides):
			playables[title] = DirectionalClip.new(groups[title], count, sprite)


## Returns the playable with that path, or else the first whose path ends in that name, whatever
## its case. Returns null if there is none.
func find(title: String) -> Playable:
	if playables.has(title):
		return playables[title]
	for path in playables:
		if path.get_file().nocasecmp_to(title) == 0:
			return playables[path]
	return null


## Returns the tree's parameters that can be set to one of [param types], without their prefix.
func list_parameters(types: Array[Variant.Type]) -> PackedStringArray:
	var found := PackedStringArray()
	for property in _tree.get_property_list() if _tree else []:
		var usage: int = property.usage
		var is_open := usage & PROPERTY_USAGE_EDITOR and not usage & PROPERTY_USAGE_READ_ONLY
		if is_open and property.name.begins_with(PARAMETERS) and property.type in types:
			found.append(property.name.trim_prefix(PARAMETERS))
	return found


## [param path] is the node's own, with a slash at its end unless it is the root.
func _add(node: AnimationNode, path: String, outer: TreeState) -> void:
	if node is AnimationNodeStateMachine:
		_add_states(node, path, outer)
	elif node is AnimationNodeBlendTree:
		for title: String in node.get_node_list():
			var inner: AnimationNode = node.get_node(title)
			if inner is AnimationNodeOneShot:
				var shot := TreeOneShot.new()
				shot.prefix = PARAMETERS + path + title + "/"
				_put(path + title, shot, outer, node, path, _source_of(node, title, 1))
			for index in inner.get_input_count() if inner is AnimationNodeTransition else 0:
				var choice := TreeTransition.new()
				choice.prefix = PARAMETERS + path + title + "/"
				choice.input = inner.get_input_name(index)
				var source := _source_of(node, title, index)
				_put(path + title + "/" + choice.input, choice, outer, node, path, source)
			_add(inner, path + title + "/", outer)


func _add_states(machine: AnimationNodeStateMachine, path: String, outer: TreeState) -> void:
	var is_grouped := machine.state_machine_type == machine.STATE_MACHINE_TYPE_GROUPED and outer
	for title: String in machine.get_node_list():
		if title == "Start" or title == "End":
			continue
		var state := TreeState.new()
		state.state = title
		state.playback_path = PARAMETERS + path + "playback"
		state.route = outer.route + "/" + title if is_grouped else title
		state.route_playback_path = outer.route_playback_path if is_grouped else state.playback_path
		_put(path + title, state, outer, machine, path, title)
		_add(machine.get_node(title), path + title + "/", state)


## [param source] names the node in [param graph], at [param path], that the playable shows.
func _put(
	title: String,
	playable: TreePlayable,
	outer: TreeState,
	graph: AnimationNode,
	path: String,
	source: String
) -> void:
	if source.is_empty():  # nothing is connected to it
		return
	playable.tree = _tree
	playable.outer = outer
	playable.timer = PARAMETERS + path + source + "/"
	var node: AnimationNode = graph.get_node(source)
	# The clip may lie behind nodes such as a TimeScale, or be the one thing in a blend tree.
	while source and (node.get_input_count() == 1 or node is AnimationNodeBlendTree):
		if node is AnimationNodeBlendTree:
			graph = node
			path += source + "/"
			source = "output"
		source = _source_of(graph, source, 0)
		node = graph.get_node(source) if source else null
	if node is AnimationNodeAnimation and _tree.has_animation(node.animation):
		playable.clip = _tree.get_animation(node.animation)
		playable.timer = PARAMETERS + path + source + "/"
	playables[title] = playable


## Returns the name of the node that is connected to an input, or "".
func _source_of(graph: AnimationNode, title: String, input: int) -> String:
	var connections: Array = graph.get(&"node_connections")
	for at in range(0, connections.size(), 3):
		if connections[at] == title and connections[at + 1] == input:
			return connections[at + 2]
	return ""
