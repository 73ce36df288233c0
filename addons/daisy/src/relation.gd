@tool
@icon("../icons/relation.svg")
class_name DaisyRelation
extends Resource
## How one faction regards another. List relations in [member DaisyWorld.relations].

enum {
	## NPCs do not notice living members of the other faction.
	ALLIED,
	## NPCs notice members of the other faction, but their [member NPCEntity.awareness] does not
	## rise.
	NEUTRAL,
	## NPCs notice members of the other faction, and their [member NPCEntity.awareness] rises.
	HOSTILE,
}

## The faction whose attitude toward [member other] this relation sets.
@export var faction := &"npc"
## The faction toward which [member faction] has this attitude. The two may be the same.
@export var other := &"player"
## The attitude of [member faction] toward [member other]. Without a relation, a faction is allied
## with itself and hostile to all others.
@export_enum("Allied", "Neutral", "Hostile") var relation: int = NEUTRAL
## Whether [member other] has the same attitude toward [member faction] in return.
@export var mutual := true
