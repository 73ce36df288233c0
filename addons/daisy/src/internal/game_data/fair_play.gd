extends RefCounted
## Keeps the game's data about hostile characters from reaching a behaviour unperceived.

const Core := preload("../runtime/core.gd")
const Member := preload("../runtime/member.gd")


## Returns the name of the hostile character that [param object] is or belongs to, or "". For a
## Commander, that is one who is hostile to any NPC of its squad.
static func find_hostile(object: Object, reader: Member) -> String:
	var senses: Core.Senses = Core.current.senses
	var character := senses.bodies.member_of(object as Node)
	if character == null or character == reader or reader.squad.has(character):
		return ""
	for npc: Member in reader.squad.keys() if reader.role == Member.Role.COMMANDER else [reader]:
		var relation: int = senses.scenery.world.get_relation(
			npc.node.faction, character.node.faction
		)
		if relation == DaisyRelation.HOSTILE:
			return character.get_title()
	return ""


## Whether [param reader] is a Commander that has no NPC yet, and so no known enemies, while
## [param object] belongs to a character.
static func is_undecided(object: Object, reader: Member) -> bool:
	var is_alone := reader.role == Member.Role.COMMANDER and reader.squad.is_empty()
	return is_alone and Core.current.senses.bodies.member_of(object as Node) != null


## Returns the record of an NPCEntity or a DaisyCommander.
static func member_of(node: Node) -> Member:
	return node._record if node.has_signal(&"order_stuck") else node._member
