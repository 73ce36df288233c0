extends RefCounted
## Writes the scene state, which is the addon's part of a save. The server's
## [code]scene_state.py[/code] declares its shape.

const AmbientSimulation := preload("../crowds/ambient_simulation.gd")
const Bindings := preload("../scripting/bindings.gd")
const Checks := preload("../runtime/checks.gd")
const CombatState := preload("combat_state.gd")
const Kits := preload("../kits/kits.gd")
const Ledger := preload("../runtime/ledger.gd")
const Member := preload("../runtime/member.gd")
const Motion := preload("../motion/motion.gd")
const NodeIds := preload("node_ids.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const OrderCodec := preload("../scripting/order_codec.gd")
const Roster := preload("../runtime/roster.gd")
const Senses := preload("../perception/senses.gd")
const Values := preload("../scripting/values.gd")

## Number of a route's waypoints that are saved. The NPC walks them after a load, until it has a new
## path.
const WAYPOINTS := 3

## The path of a member that Godot has named itself, and so may name differently next time, or "".
var unnamed := ""

var _roster: Roster
var _senses: Senses
var _motion: Motion
var _bindings: Bindings
var _ambient: AmbientSimulation
var _combat_state: CombatState
var _kits: Kits
var _values := Values.new()
var _ids: Dictionary[int, bool] = {}  # the ids of the nodes that the save refers to


func _init(
	ledger: Ledger,
	senses: Senses,
	bindings: Bindings,
	ambient: AmbientSimulation,
	combat_state: CombatState,
	kits: Kits
) -> void:
	_ambient = ambient
	_combat_state = combat_state
	_kits = kits
	_roster = ledger.roster
	_senses = senses
	_motion = ledger.motion
	_bindings = bindings
	_values.introduce = _refer_to
	_values.tags_integers = true


## [param subjects] are the ids that the server's parts refer to. [param packed_at] gives the time
## of the part for a row.
func write(subjects: Array, node_ids: NodeIds, packed_at: Callable) -> PackedByteArray:
	_ids.clear()
	unnamed = ""
	for id: Variant in subjects:
		_ids[int(id)] = true
	var members := []
	for member in _roster.members:
		if member and member.role != Member.Role.TARGET and not member.is_leaving:
			var npc: Variant = null
			var script_state: Variant = null
			if member is NpcRecord:
				npc = _npc(member)
			if member.script_state:
				script_state = _script_state(member.script_state)
				script_state.events = member.script_state.events.unknown_at(
					packed_at.call(member.row)
				)
			members.append(
				{"node": _refer_to(member.node), "npc": npc, "script_state": script_state}
			)
	var relations := []
	for each: DaisyRelation in _senses.scenery.world.relations:
		if each:
			relations.append([each.faction, each.other, each.relation, each.mutual])
	var scene_state := {
		"members": members,
		"beats": [maxf(_senses.transforms.owed, 0.0), maxf(_motion.poses.owed, 0.0)],
		"ambient": _ambient.save(_refer_to),
		"combat": _combat_state.save(_refer_to),
		"kits": _kits.save(_refer_to),
		"nodes": _nodes(node_ids),
		"factions": _senses.factions.since(0),
		"kinds": _senses.kinds.since(0),
		"trait_sets": _senses.trait_sets.texts.since(0),
		"relations": relations
	}
	return JSON.stringify(scene_state, "", false, true).to_utf8_buffer()


## Returns the name of the member with the largest blackboard.
func fullest_blackboard() -> String:
	var title := "nobody"
	var most := 0
	for member in _roster.members:
		var size := (
			var_to_bytes(member.script_state.board._values).size()
			if member and member.script_state
			else 0
		)
		if size > most:
			most = size
			title = member.get_title()
	return title


func _refer_to(node: Node) -> String:
	_ids[node.get_instance_id()] = true
	return str(node.get_instance_id())


func _nodes(node_ids: NodeIds) -> Array:
	var nodes := []
	for id in _ids:
		var node := instance_from_id(id) as Node if id > 0 else null
		if node and node.is_inside_tree():
			var title := node_ids.name_of(node)
			nodes.append([str(id), title[0], title[1], _bindings.scene_nodes.knows(id)])
			if title[1].contains("@") and node_ids.member_of(node):
				unnamed = node.get_path()
	return nodes


func _npc(record: NpcRecord) -> Dictionary:
	if record.mover:
		_motion.settle(record.mover)
	var npc := {
		"condition": record.condition,
		"sleep": _values.encode(maxf(record.wakes_at - record.own_time(_roster.now), 0.0)),
		"state": record.state,
		"stance": record.stance,
		"pose": null,
		"order": null,
		"route": null
	}
	var mover := record.mover
	if mover and Checks.is_in_bounds(mover.body.global_position):
		var turn := mover.body.global_basis.get_rotation_quaternion()
		var velocity := mover.character.get_velocity() if mover.character else mover.momentum
		npc.pose = {
			"position":
			_values.encode(mover.body.global_position + _motion.crossings.rest_of_leap(mover)),
			"turn": [turn.x, turn.y, turn.z, turn.w],
			"velocity": _values.encode(velocity if velocity.length() < 1e6 else Vector3.ZERO)
		}
		if (
			mover.is_under_way()
			and mover.links.is_empty()
			and not is_instance_valid(mover.found_deck)
		):
			var points := Array(mover.route.slice(mover.cursor - 1, mover.cursor + WAYPOINTS))
			npc.route = {"points": _values.encode(points), "speed": minf(mover.speed, 1e5)}
	if record.order:
		npc.order = OrderCodec.write(record.order, _values)
		npc.order.spent = record.time_spent(_roster.now)
	return npc


## Encodes a member's script state. Knowledge entries on the blackboard are left to the server,
## which has the originals.
func _script_state(script_state: Member.ScriptState) -> Dictionary:
	var board := []
	for key in script_state.board.get_keys():
		board.append([key, _values.encode(script_state.board.get_value(key))])
	var decisions := []
	for kept in script_state.decisions:
		decisions.append([_roster.now - kept[0]] + kept.slice(1))
	var home := script_state.get_home()
	var is_at_home: bool = home and Checks.is_in_bounds(home[0])
	return {
		"board": board,
		"written": script_state.board._written.keys(),
		"is_suspended": script_state.is_suspended,
		"home": _values.encode(home) if is_at_home else [],
		"decisions": decisions,
		"endings": script_state.endings
	}
