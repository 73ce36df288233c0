@abstract class_name DaisyLeaf
extends Node
## The base of [DaisyAction] and [DaisyCondition]. Extend one of those.
##
## A behaviour names a leaf by its [code]class_name[/code] in snake case, so [code]CastSpell[/code]
## is [code]cast_spell[/code]. Its exported variables are its settings. Do not add it to a scene:
## Daisy makes an instance for each NPC. That is not saved, so keep what must last on the
## [member blackboard].

## The NPC whose behaviour runs this leaf.
var npc: NPCEntity
## The game's own node for that NPC, such as its [CharacterBody3D].
var body: Node3D
## The blackboard of that NPC.
var blackboard: DaisyBlackboard


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and npc == null and not Engine.is_editor_hint():
		var fix := "Remove the node, and name its class in a behaviour."
		push_warning("Daisy: the leaf %s does nothing in a scene. %s" % [name, fix])
