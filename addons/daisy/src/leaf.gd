@abstract class_name DaisyLeaf
extends Node
## The base of [DaisyAction] and [DaisyCondition]. Extend one of those.
##
## A leaf is an action or a condition at the tip of a behaviour. A behaviour names one by its
## [code]class_name[/code] in snake case, so [code]CastSpell[/code] is [code]cast_spell[/code]. Its
## exported variables are its settings. Do not add it to a scene: Daisy makes an instance for each
## NPC. The instance is not saved, so keep what must last on the [member blackboard]. In 2D, use
## [member npc_2d] and [member body_2d].

## The NPC whose behaviour runs this leaf.
var npc: NPCEntity:
	get = _get_leaf_npc,
	set = _set_leaf_npc
## The game's own node for the NPC that runs this leaf, such as its [CharacterBody3D].
var body: Node3D:
	get = _get_leaf_body,
	set = _set_leaf_body
## [member npc] for a leaf of a 2D game, or null in 3D.
var npc_2d: NPCEntity2D:
	get:
		return _get_leaf_npc() as NPCEntity2D
## [member body] for a leaf of a 2D game, or null in 3D.
var body_2d: Node2D:
	get:
		return _get_leaf_body() as Node2D
## The blackboard of the NPC that runs this leaf.
var blackboard: DaisyBlackboard

var _leaf_npc: Node
var _leaf_body: Node


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and _leaf_npc == null and not Engine.is_editor_hint():
		var fix := "Remove the node, and name its class in a behaviour."
		push_warning("Daisy: the leaf %s does nothing in a scene. %s" % [name, fix])


func _get_leaf_npc() -> Variant:
	return _leaf_npc if is_instance_valid(_leaf_npc) else null


func _set_leaf_npc(value: NPCEntity) -> void:
	_leaf_npc = value


func _get_leaf_body() -> Variant:
	return _leaf_body if is_instance_valid(_leaf_body) else null


func _set_leaf_body(value: Node3D) -> void:
	_leaf_body = value
