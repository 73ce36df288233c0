extends RefCounted
## What the overlay writes about NPCs, in plain words.

const Core := preload("../runtime/core.gd")
const OrderRecord := preload("../runtime/order_record.gd")
const TraitSets := preload("../perception/trait_sets.gd")

## A caption is shown for this many seconds, and for one more for each CHARACTERS_PER_SECOND.
const CAPTION_SECONDS := 2.0
const CHARACTERS_PER_SECOND := 15.0
const AWARENESS: Array[String] = ["unaware", "suspicious", "alert", "in combat"]
const VERBS: Dictionary[StringName, String] = {
	&"follow": "following",
	&"interact": "working on",
	&"look_at": "turning to",
	&"attack": "attacking",
}

var _core: Core


func _init(core: Core) -> void:
	_core = core


## Returns the NPC's name and awareness, then what it is doing, and last its tier if that is low.
func lines_of(npc: Node) -> Array[String]:
	var record: Core.NpcRecord = npc._record
	if record.is_down():
		var condition: String = Core.Member.Condition.find_key(record.condition)
		return ["%s: %s" % [name_of(npc), condition.to_lower()]]
	var lines: Array[String] = ["%s: %s" % [name_of(npc), AWARENESS[npc.awareness]]]
	if npc.activity:
		lines.append(npc.activity.replace("/", " > ").replace("_", " "))
	if record.order:
		lines.append(_describe(record.order, record.mover.get_feet()))
	elif record.state == Core.NpcRecord.State.STUCK:
		lines.append("stuck")
	lines.append_array(_core.describe(record))
	if npc.tier > NPCEntity.Tier.HIGH:
		lines.append("%s detail" % NPCEntity.Tier.find_key(npc.tier).to_lower())
	return lines


## Returns the line that the NPC has just said, or "".
func caption_of(npc: Node) -> String:
	var state: Core.Member.ScriptState = npc._record.script_state
	if state == null:
		return ""
	var seconds := CAPTION_SECONDS + state.line.length() / CHARACTERS_PER_SECOND
	return state.line if _core.roster.now - state.said_at < seconds else ""


func memory_of(entry: DaisyKnowledge) -> String:
	var subject: Node = entry._get_subject()
	var what := name_of(subject) if subject else String(entry.kind)
	if entry.sense == &"object" and subject:
		what += " (%s)" % entry.kind
	what += TraitSets.describe(entry.traits)
	return "%s, %.0f s ago" % [what if what else String(entry.sense), entry.age]


## A character goes by the name of its body. One that is still called NPCEntity and has no body goes
## by the name of the node that holds it, unless that is the level or a Commander.
func name_of(node: Node) -> String:
	var member := _core.senses.bodies.member_of(node)
	var title := member.get_title() if member and member.node == node else String(node.name)
	var holder := node.get_parent()
	var is_wrapper := Core.Mover.Spatial.is_placed(holder) and holder.get_parent() is not Viewport
	if title in ["NPCEntity", "NPCEntity2D"] and is_wrapper and not holder.has_method(&"get_npcs"):
		return holder.name
	return title


func _describe(order: OrderRecord, feet: Vector3) -> String:
	var kind := order.get_kind_name()
	var verb: String = VERBS.get(kind, kind.replace("_", " "))
	if kind == &"wait":
		return "waiting" + (" for %.1f s" % order.seconds if order.seconds < INF else "")
	if order.flags & OrderRecord.Flag.HAS_NO_PLACE != 0:
		return verb
	if kind == &"move_to":
		var gait := "running" if order.pace == DaisyOrder.PACE_RUN else "walking"
		if order.get_target() == null:
			return "%s, %.0f m to go" % [gait, feet.distance_to(order.get_goal())]
		verb = gait + " to"
	if order.get_target():
		return "%s %s" % [verb, name_of(order.get_target())]
	return "%s a place %.0f m away" % [verb, feet.distance_to(order.get_goal())]
