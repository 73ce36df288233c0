extends RefCounted
## Restores the scene state, which is the addon's part of a save. The server has validated it.

const Bindings := preload("../scripting/bindings.gd")
const CombatState := preload("combat_state.gd")
const Ledger := preload("../runtime/ledger.gd")
const Member := preload("../runtime/member.gd")
const Motion := preload("../motion/motion.gd")
const NodeIds := preload("node_ids.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const OrderCodec := preload("../scripting/order_codec.gd")
const OrderRecord := preload("../runtime/order_record.gd")
const Roster := preload("../runtime/roster.gd")
const Senses := preload("../perception/senses.gd")
const Values := preload("../scripting/values.gd")

## Members beyond which a state is large, and how many of those are restored in one tick.
const LARGE := 96
const BATCH := 64

## Whether the state takes several ticks. NPCs stand still meanwhile.
var is_large := false

# What the last restore found.
var restored_members: Array[Member] = []
var missing := PackedStringArray()  # the names of saved members that are not there
var subjects: Dictionary[String, int] = {}  # the present id for each saved one
var names := {}

var _roster: Roster
var _ledger: Ledger
var _senses: Senses
var _motion: Motion
var _bindings: Bindings
var _combat_state: CombatState
var _report_phases := []
var _values := Values.new()

# The restore that is under way.
var _scene_state := {}
var _node_ids: NodeIds
var _places_npcs := true
var _titles := {}  # by saved id, a name for messages
var _next_node := 0
var _next_member := 0


func _init(ledger: Ledger, senses: Senses, bindings: Bindings, combat_state: CombatState) -> void:
	_combat_state = combat_state
	_roster = ledger.roster
	_ledger = ledger
	_senses = senses
	_motion = ledger.motion
	_bindings = bindings
	_values.find = _find


## Begins to restore a scene state. Call [method restore_some] until it is done.
func begin(scene_state: Dictionary, node_ids: NodeIds, places_npcs: bool) -> void:
	_scene_state = scene_state
	_node_ids = node_ids
	_places_npcs = places_npcs
	_next_node = 0
	_next_member = 0
	is_large = scene_state.members.size() > LARGE
	_motion.is_suspended = is_large
	subjects = {}
	missing.clear()
	restored_members = []
	names = {
		"factions": scene_state.factions.map(_senses.factions.number_of),
		"trait_sets": scene_state.trait_sets.map(_senses.trait_sets.texts.number_of),
		"kinds": scene_state.kinds.map(_senses.kinds.number_of)
	}
	_report_phases = scene_state.beats
	_take_relations(scene_state.relations)


## Does one tick's share, which is all of a state that is not large. Returns whether that was the
## last.
func restore_some() -> bool:
	var nodes: Array = _scene_state.nodes
	if _next_node < nodes.size():
		var end := _next_node + 2 * BATCH if is_large else nodes.size()
		_match_nodes(nodes.slice(_next_node, end))
		_next_node = end
		if is_large:
			return false
	var members: Array = _scene_state.members.slice(
		_next_member, _next_member + (BATCH if is_large else LARGE)
	)
	for index in members.size():  # freeing them all at the end would be a hitch of its own
		_scene_state.members[_next_member + index] = null
	_next_member += members.size()
	for saved: Dictionary in members:
		_take_member(saved)
	if members and is_large:
		return false
	_combat_state.restore(_scene_state.combat, _find)
	var taken: Dictionary[Member, bool] = {}
	for member in restored_members:
		taken[member] = true
	_ledger.outcomes = _ledger.outcomes.filter(
		func(ended: Array) -> bool: return not taken.has(ended[0])
	)
	_scene_state = {}
	_node_ids = null
	_titles.clear()
	return true


## Lets NPCs move again, whether or not the restore is complete.
func end() -> void:
	_motion.is_suspended = false


## Restores the phases of the periodic reports. This runs after the restoring frame is built,
## because that frame stands for the last one before the save.
func restore_report_phases() -> void:
	end()
	_senses.transforms.owed = minf(_report_phases[0], 1.0)
	_motion.poses.owed = _report_phases[1]


## Maps the saved node ids to the present ones. Routes are sent as they lie before any NPC is moved.
func _match_nodes(saved: Array) -> void:
	for each: Array in saved:
		_titles[each[0]] = each[1] if each[2] == "." else String(each[1]).path_join(each[2])
		var node := _node_ids.find(each[1], each[2])
		if node:
			subjects[each[0]] = node.get_instance_id()
			if each[3]:
				_bindings.scene_nodes.introduce(node)


func _take_member(saved: Dictionary) -> void:
	var member := _node_ids.member_of(_find(int(saved.node)))
	var role := Member.Role.NPC if saved.npc else Member.Role.COMMANDER
	if member == null or member.role != role or member.row < 0:
		missing.append(_titles.get(saved.node, "?"))
		return
	restored_members.append(member)
	_bindings.renew(member)
	if member is NpcRecord:
		_take_npc(member, saved.npc, _places_npcs)
	_take_script_state(member, saved.script_state)
	_senses.renew(member, not is_large)


func _find(saved_id: int) -> Node:
	var id: int = subjects.get(str(saved_id), 0)
	return instance_from_id(id) if id else null


func _take_relations(saved: Array) -> void:
	var relations: Array[DaisyRelation] = []
	for each: Array in saved:
		var relation := DaisyRelation.new()
		relation.faction = each[0]
		relation.other = each[1]
		relation.relation = int(each[2])
		relation.mutual = each[3]
		relations.append(relation)
	_senses.scenery.world.relations = relations


func _take_npc(record: NpcRecord, saved: Dictionary, places: bool) -> void:
	_ledger.end(record, DaisyOrder.CANCELLED, &"loaded")
	if saved.condition != record.condition:
		record.node.revive()
	if saved.condition == Member.Condition.DEAD:
		record.node.die()
	elif saved.condition == Member.Condition.UNCONSCIOUS:
		record.node.knock_out(_values.decode(saved.sleep))
	if places and saved.pose and record.mover:
		_place(record.mover, saved.pose)
	var state := int(saved.state) as NpcRecord.State
	record.state = NpcRecord.State.IDLE if state == NpcRecord.State.EXECUTING else state
	record.stance = int(saved.stance)
	if saved.order and not record.is_down():
		_take_order(record, saved.order)
	if saved.route and record.trip != 0 and record.mover:
		_walk_on(
			record.mover,
			saved.route,
			_values.decode(saved.pose.position) if saved.pose else Vector3.INF
		)
	if places and saved.pose and record.mover:
		_motion.set_momentum(record.mover, _values.decode(saved.pose.velocity))


func _walk_on(mover: Motion.Mover, route: Dictionary, from: Vector3) -> void:
	if mover.get_body_pose().origin.distance_to(from) < 1.0:
		mover.found_ticket = 0
		mover.found_links = {}
		mover.found_deck = null
		_motion.walk(mover, _values.decode(route.points), 0, route.speed)


func _place(mover: Motion.Mover, pose: Dictionary) -> void:
	var turn := Quaternion(pose.turn[0], pose.turn[1], pose.turn[2], pose.turn[3]).normalized()
	mover.place_body(_values.decode(pose.position), turn)
	mover.body.reset_physics_interpolation()
	if mover.character:
		mover.character.set_velocity(_values.decode(pose.velocity))
	mover.desired_facing = Vector3.ZERO
	mover.has_last_feet = false
	_motion.crossings.forget(mover)
	_motion.set_active(mover, mover.active)


func _take_order(record: NpcRecord, saved: Dictionary) -> void:
	var handle := OrderCodec.read(saved, _values)
	var order := handle._record
	var is_lost := order.place == null and order.flags & OrderRecord.Flag.HAS_NO_PLACE == 0
	if is_lost:
		order.place = Vector3.INF
	if order.command and record.mover:
		var pin := _bindings.decks.pin.bind(record.profile.flies)
		order.pin_points(pin, record.mover.get_feet())
	_ledger.accept(record, handle)
	record.ordered_at = record.own_time(_roster.now) - saved.spent
	if is_lost:
		_ledger.end(record, DaisyOrder.STUCK, &"target_lost")


func _take_script_state(member: Member, saved: Variant) -> void:
	if saved == null and member.script_state == null:
		return
	var script_state := member.get_script_state()
	script_state.board._values.clear()
	script_state.board._written.clear()
	script_state.is_suspended = saved != null and saved.is_suspended
	script_state.decisions.clear()
	script_state.endings.clear()
	if saved == null:
		return
	for pair: Array in saved.board:
		script_state.board._store(pair[0], _values.decode_for_game(pair[1], member.is_2d))
	for key: String in saved.written:
		script_state.board._written[key] = true
	if member is NpcRecord:
		_bindings.homes.set_home(member, _values.decode(saved.home))
	for kept: Array in saved.decisions:
		script_state.add_decision([_roster.now - kept[0]] + kept.slice(1))
	for ended: Array in saved.endings.slice(-Member.ScriptState.KEPT_ENDINGS):
		script_state.endings.append([int(ended[0]), int(ended[1]), int(ended[2]), ended[3]])
	for event: String in saved.events:
		script_state.events.add(event)
	# The NPC's scripts may be gone, and then nothing else would end the order.
	if member is NpcRecord and member.order:
		script_state.is_resuming = true
	_bindings.note(member)
