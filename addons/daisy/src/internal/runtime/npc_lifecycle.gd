@tool
extends RefCounted
## Takes an NPCEntity or an NPCEntity2D into the game and out of it, and finds its body and its
## Commander.

const Colliders := preload("../engine/colliders.gd")
const Core := preload("core.gd")
const Editing := preload("../../../editor/npc_editing.gd")
const NodeKinds := preload("../setup/node_kinds.gd")
const NpcRecord := preload("npc_record.gd")
const ScriptProperties := preload("../scripting/script_properties.gd")


## Returns a new record, or the node's old one if its script has just been swapped for a subclass.
static func find_record(npc: Node) -> NpcRecord:
	if npc.is_inside_tree() and Core.current:
		for record: NpcRecord in Core.current.roster.records:
			if record and record.node == npc:
				return record
	return NpcRecord.new(npc, NpcRecord.Role.NPC)


## Takes a notification of the NPC's node.
static func notify(record: NpcRecord, what: int) -> void:
	var core: Core = Core.current
	if core == null:
		if Engine.is_editor_hint() and what == Node.NOTIFICATION_ENTER_TREE:
			Editing.unshare_profile.call_deferred(record.node.get_instance_id())
		elif what == Node.NOTIFICATION_READY and not Engine.is_editor_hint():
			push_error("Daisy: %s cannot act. %s" % [record.node.name, Editing.NO_AUTOLOAD])
		return
	match what:
		Node.NOTIFICATION_ENTER_TREE:
			core.enter(record)
			if record.node._shown_traits:
				record.node._watch_shown_traits()
			find_body(record)
			find_commander(record)
			core.network.note(record)
		Node.NOTIFICATION_EXIT_TREE:
			core.leave(record)
		Node.NOTIFICATION_PAUSED, Node.NOTIFICATION_UNPAUSED:
			core.refresh(record)
		Node.NOTIFICATION_DISABLED, Node.NOTIFICATION_ENABLED:
			core.refresh(record)
		NOTIFICATION_PREDELETE:
			record.being_freed = true
			core.leave(record)
			core.ledger.flush_one(record)
			if record.is_down():
				core.sleepers.set_condition(record, NpcRecord.Condition.DEAD)
				core.senses.traits.remove_fall(record)


static func note_traits(record: NpcRecord) -> void:
	if Core.current:
		Core.current.senses.traits.note(record)


static func find_commander(record: NpcRecord) -> void:
	if record.row >= 0:
		var named: Variant = record.node.commander
		var found: Node = (
			named
			if is_instance_valid(named)
			else NodeKinds.find_above(record.node, &"DaisyCommander")
		)
		Core.current.senses.enlist(record, found._member if found else null)
		ScriptProperties.note(record)


static func choose_body(record: NpcRecord) -> Node:
	var npc := record.node
	var parent := npc.get_parent()
	if is_instance_valid(npc.body):
		return npc.body
	if parent is Node2D != record.is_2d:
		return npc
	if Colliders.is_rigid(parent):
		return npc if Colliders.is_passenger(npc, record.profile.radius) else parent
	return parent if Colliders.is_character_body(parent) else npc


static func find_body(record: NpcRecord) -> void:
	var npc := record.node
	if record.row < 0:
		npc._refresh()
		return
	var chosen: Node = npc._chosen_body()
	if is_instance_valid(record.watched_body):
		record.watched_body.tree_entered.disconnect(npc._find_body)
		record.watched_body.tree_exiting.disconnect(npc._lose_body)
	record.watched_body = null if chosen == npc or chosen.is_ancestor_of(npc) else chosen
	if record.watched_body:
		chosen.tree_entered.connect(npc._find_body)
		chosen.tree_exiting.connect(npc._lose_body)
	Core.current.set_body(record, chosen if chosen.is_inside_tree() else null)


static func lose_body(record: NpcRecord) -> void:
	if record.row >= 0:
		Core.current.ledger.end(record, DaisyOrder.CANCELLED, &"left_tree")
		Core.current.set_body(record, null)
