extends RefCounted
## Writes the scene state, which is the addon's part of a save. The server's
## [code]scene_state.py[/code] declares its shape. It is copied at one instant. Of a large one,
## what rarely changes is copied in the ticks before, and all is encoded in the ticks after.

const AmbientSimulation := preload("../crowds/ambient_simulation.gd")
const Bindings := preload("../scripting/bindings.gd")
const CombatState := preload("combat_state.gd")
const Kits := preload("../kits/kits.gd")
const Ledger := preload("../runtime/ledger.gd")
const Member := preload("../runtime/member.gd")
const MemberState := preload("member_state.gd")
const Motion := preload("../motion/motion.gd")
const NodeIds := preload("node_ids.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Roster := preload("../runtime/roster.gd")
const Senses := preload("../perception/senses.gd")
const Values := preload("../scripting/values.gd")

## Members whose script state is copied ahead in one tick.
const AHEAD_BATCH := 512
## Members that are encoded in one tick, and nodes that are named in one.
const BATCH := 96
const NAMES_IN_BATCH := 768
## The most far NPCs that take their next long step before they are saved. The others are saved
## where their nodes are.
const MOST_SETTLED := 128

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

# By row, the members that have had their turn to be copied ahead, and their copies or null.
var _early_members: Array[Member] = []
var _early_copies := []

# The save that is being written.
var _now := 0.0  # its instant
var _node_ids: NodeIds
var _copies := []  # as MemberState makes them
var _rest := {}  # all but the members and the nodes
var _encoded := 0  # how many of the copies have had their turn
var _members := PackedByteArray()  # as the items of a JSON array, like the nodes
var _nodes := PackedByteArray()
var _named := 0  # how many of the ids have had their turn
var _departed: Dictionary[int, PackedStringArray] = {}  # by id, the names of nodes that have left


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
	_values.introduce_id = _refer_to_id
	_values.tags_integers = true


## Copies the script state of the next members, and returns whether all have had their turn. No
## frame may be sent from the first call until [method begin], which copies again what has changed.
func copy_ahead() -> bool:
	var first := _early_members.size()
	for member: Member in _roster.members.slice(first, first + AHEAD_BATCH):
		var is_bound := member and member.script_state and member.script_state.binding != 0
		_early_members.append(member)
		_early_copies.append(MemberState.copy_scripts(member, []) if is_bound else null)
	return _early_members.size() >= _roster.members.size()


## Copies the scene's state as it is now. [param subjects] are the ids that the server's parts refer
## to, and [param packed_at] gives the time of the part for a row, unless it is null.
func begin(subjects: Array, node_ids: NodeIds, packed_at: Callable) -> void:
	_drop_copy()
	unnamed = ""
	_node_ids = node_ids
	_now = _roster.now
	for id: Variant in subjects:
		_ids[int(id)] = true
	_copy_members(packed_at)
	var relations := []
	for each: DaisyRelation in _senses.scenery.world.relations:
		if each:
			relations.append([each.faction, each.other, each.relation, each.mutual])
	_rest = {
		"beats": [maxf(_senses.transforms.owed, 0.0), maxf(_motion.poses.owed, 0.0)],
		"ambient": _ambient.save(_refer_to),
		"combat": _combat_state.save(_refer_to),
		"kits": _kits.save(_refer_to),
		"factions": _senses.factions.since(0),
		"kinds": _senses.kinds.since(0),
		"trait_sets": _senses.trait_sets.texts.since(0),
		"relations": relations
	}
	if _copies.size() > BATCH:
		_rest = _rest.duplicate(true)
	(Engine.get_main_loop() as SceneTree).node_removed.connect(_on_node_removed)


## Whether [method encode_some] needs more than one call.
func is_large() -> bool:
	return _copies.size() > BATCH


## Encodes the next members of the copy, or names the next nodes. Returns the whole scene state
## once it is done, and until then nothing.
func encode_some() -> PackedByteArray:
	if _encoded < _copies.size():
		for _each in mini(BATCH, _copies.size() - _encoded):
			_ids[_copies[_encoded][MemberState.Field.NODE]] = true
			_add_item(_members, MemberState.encode(_copies[_encoded], _values, _now))
			_copies[_encoded] = null  # freeing them all at the end would be a hitch of its own
			_encoded += 1
		if is_large():
			return PackedByteArray()
	var ids := _ids.keys().slice(_named, _named + NAMES_IN_BATCH if is_large() else _ids.size())
	for id: int in ids:
		_name(id)
	_named += ids.size()
	if ids and is_large():
		return PackedByteArray()
	var whole := '{"members":['.to_utf8_buffer()
	whole.append_array(_members)
	whole.append_array('],"nodes":['.to_utf8_buffer())
	whole.append_array(_nodes)
	whole.append_array(("]," + _to_json(_rest).substr(1)).to_utf8_buffer())
	cancel()
	return whole


## Drops all that has been copied.
func cancel() -> void:
	_early_members.clear()
	_early_copies.clear()
	_drop_copy()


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


func _drop_copy() -> void:
	for each: Variant in [_ids, _copies, _members, _nodes, _departed]:
		each.clear()
	_rest = {}
	_encoded = 0
	_named = 0
	_node_ids = null
	var tree := Engine.get_main_loop() as SceneTree
	if tree and tree.node_removed.is_connected(_on_node_removed):
		tree.node_removed.disconnect(_on_node_removed)


func _copy_members(packed_at: Callable) -> void:
	var members := _roster.members
	# Homes move with their decks, and that is not among the changes.
	if packed_at or _bindings.decks.has_any_moved:
		_early_copies.clear()
	_early_members.resize(members.size())
	_early_copies.resize(members.size())
	for row: int in _bindings.list_changed_rows():
		if row >= 0:
			_early_copies[row] = null
	var settled := 0
	for row in members.size():
		var member := members[row]
		if member == null or member.role == Member.Role.TARGET or member.is_leaving:
			continue
		var is_current := _early_copies[row] != null and _early_members[row] == member
		var copied: Array = _early_copies[row] if is_current else _copy_scripts(member, packed_at)
		if member is NpcRecord:
			if settled < MOST_SETTLED and member.mover and member.mover.is_far:
				_motion.settle(member.mover)
				settled += 1
			MemberState.add_npc(copied, member, _motion, _values, _now)
		_copies.append(copied)
	_early_members.clear()
	_early_copies.clear()


func _copy_scripts(member: Member, packed_at: Callable) -> Array:
	var state := member.script_state
	var known_until: float = packed_at.call(member.row) if packed_at else INF
	var has_events := state and (packed_at or state.events.has_any())
	return MemberState.copy_scripts(
		member, state.events.unknown_at(known_until) if has_events else []
	)


func _refer_to(node: Node) -> String:
	return _refer_to_id(node.get_instance_id())


func _refer_to_id(id: int) -> String:
	_ids[id] = true
	return str(id)


func _to_json(data: Variant) -> String:
	return JSON.stringify(data, "", false, true)


func _add_item(items: PackedByteArray, data: Variant) -> void:
	items.append_array((("," if items else "") + _to_json(data)).to_utf8_buffer())


func _name(id: int) -> void:
	var node := instance_from_id(id) as Node if id > 0 else null
	var is_there := node != null and node.is_inside_tree()
	if _departed.has(id) or is_there:
		var title: PackedStringArray = (
			_departed[id] if _departed.has(id) else _node_ids.name_of(node)
		)
		_add_item(_nodes, [str(id), title[0], title[1], _bindings.scene_nodes.knows(id)])
		if is_there and title[1].contains("@") and _node_ids.member_of(node):
			unnamed = node.get_path()


## A node that leaves while the copy is being encoded was still there at the instant of the save.
func _on_node_removed(node: Node) -> void:
	_departed.get_or_add(node.get_instance_id(), _node_ids.name_of(node))
