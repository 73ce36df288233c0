@tool
@icon("../icons/relation.svg")
class_name DaisyRelation
extends Resource
## How one faction regards another. List these in a [DaisyWorld].

enum {
	ALLIED,  ## Raises no entries while alive.
	NEUTRAL,  ## Raises entries, but not awareness.
	HOSTILE,  ## Raises both.
}

## The faction that has this view.
@export var faction := &"npc"
## The faction that it has this view of. It may be the same one.
@export var other := &"player"
## Without a relation, a faction is allied with itself and hostile to all others.
@export_enum("Allied", "Neutral", "Hostile") var relation: int = NEUTRAL
## Whether [member other] has the same view in return.
@export var mutual := true
