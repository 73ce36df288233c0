@tool
extends RefCounted
## What a scene that is spawned for an NPC holds. Reading it instantiates nothing.

const NodeKinds := preload("node_kinds.gd")

const _PROPERTIES: Array[StringName] = [&"script", &"faction", &"weapons"]

var has_npc := false
var has_commander := false
var faction := &"npc"
var weapons := []


func _init(scene: PackedScene) -> void:
	var nodes: Dictionary[String, Dictionary] = {}
	_read(scene, ".", nodes)
	for properties: Dictionary in nodes.values():
		var kind := NodeKinds.of_script(properties.get(&"script"))
		has_commander = has_commander or kind == &"DaisyCommander"
		if kind == &"NPCEntity" and not has_npc:
			has_npc = true
			faction = properties.get(&"faction", faction)
			weapons = properties.get(&"weapons", weapons)


## Collects each node's properties by its path. A scene overrides those that it instances.
static func _read(scene: PackedScene, root: String, nodes: Dictionary[String, Dictionary]) -> void:
	var state := scene.get_state()
	for index in state.get_node_count():
		var path := root.path_join(state.get_node_path(index)).simplify_path()
		if state.get_node_instance(index):
			_read(state.get_node_instance(index), path, nodes)
		for number in state.get_node_property_count(index):
			var property := state.get_node_property_name(index, number)
			if property in _PROPERTIES:
				nodes.get_or_add(path, {})[property] = state.get_node_property_value(index, number)
