@tool
extends RefCounted
## What the workings of an encounter, a wave and a phase share: each waits for one of its node's
## triggers.

const Core := preload("../runtime/core.gd")
const NodeKinds := preload("../setup/node_kinds.gd")

var has_begun := false
var waited := 0.0  # seconds for which the node has been able to begin

var _node: Node


func _init(node: Node) -> void:
	_node = node


func list_triggers() -> Array[Node]:
	return _list_children(&"DaisyTrigger")


## Returns whether a trigger is met, or there is none. Call this on each tick on which the node
## could begin. A health trigger without a subject watches [param npcs].
func is_due(delta: float, encounter: Node, npcs: Array) -> bool:
	waited += delta
	var triggers := list_triggers()
	for trigger in triggers:
		if _is_met(trigger, encounter, npcs):
			trigger.fired.emit()
			return true
	return triggers.is_empty()


func find_encounter() -> Node:
	return NodeKinds.find_above(_node, &"DaisyEncounter")


func _list_children(kind: StringName) -> Array[Node]:
	return _node.get_children().filter(
		func(each: Node) -> bool: return NodeKinds.of_script(each.get_script()) == kind
	)


func _is_met(trigger: Node, encounter: Node, npcs: Array) -> bool:
	match trigger.kind:
		trigger.Kind.PROXIMITY:
			var near: Array = Core.current.combat.players_near(trigger, trigger.radius)
			return near.any(encounter._workings.is_player)
		trigger.Kind.EVENT:
			return trigger.event in encounter._workings.events
		trigger.Kind.KILLS:
			return encounter.kills >= trigger.kills
		trigger.Kind.TIMER:
			return waited >= trigger.seconds
	if is_instance_valid(trigger.subject):
		var member: Core.Member = Core.current.senses.bodies.member_of(trigger.subject)
		npcs = [member.node] if member else []
	return npcs.any(func(each: Node) -> bool: return each.apparent_health <= trigger.health)
