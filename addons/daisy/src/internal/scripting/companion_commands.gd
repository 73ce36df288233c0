extends RefCounted
## Puts the player's commands to a squad of companions on its Commander's blackboard.

const Core := preload("../runtime/core.gd")
const Member := preload("../runtime/member.gd")
const OrderRecord := preload("../runtime/order_record.gd")
const Spatial := preload("../engine/spatial.gd")

## Maps the name of each command to whether it needs a target.
const COMMANDS := {&"follow": false, &"hold": false, &"go_to": true, &"attack": true, &"use": true}
## A command stays in the list of recent commands for this many seconds. The list keeps at most
## `MOST_RECENT` earlier ones.
const RECENT := 1.0
const MOST_RECENT := 15


static func give(commander: Member, what: StringName, target: Variant) -> void:
	var board := commander.get_script_state().board
	var is_node: bool = Spatial.is_placed(target) and target.is_inside_tree()
	var is_place: bool = what == &"go_to" and not OrderRecord.fault_of_place(target)
	if not COMMANDS.has(what):
		push_error("Daisy: %s is no command. Use one of %s." % [what, ", ".join(COMMANDS.keys())])
	elif COMMANDS[what] and not (is_node or is_place):
		var kinds := "a Node3D in the tree" + (" or a Vector3" if what == &"go_to" else "")
		kinds = kinds.replace("3", "2") if commander.is_2d else kinds
		push_error("Daisy: the command %s needs %s, not %s." % [what, kinds, target])
	else:
		for npc: Node in commander.node.get_npcs() if what == &"attack" else []:
			npc.perceive_sight(target)
		var number: int = board.get_value(&"command", [0])[0]
		var given := [number + 1, what, target if COMMANDS[what] else null]
		board.set_value(&"command", given)
		_add_recent(board, given)


## Lists recent commands on the blackboard, so that a companion that does not think between two
## commands still carries out both.
static func _add_recent(board: DaisyBlackboard, given: Array) -> void:
	var now: float = Core.current.roster.now if Core.current else 0.0
	var recent: Array = board.get_value(&"recent_commands", []).filter(
		func(each: Array) -> bool:
			var is_freed: bool = typeof(each[2]) == TYPE_OBJECT and not is_instance_valid(each[2])
			return absf(now - each[3]) < RECENT and not is_freed
	)
	board.set_value(&"recent_commands", recent.slice(-MOST_RECENT) + [given + [now]])
