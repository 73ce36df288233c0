@tool
@icon("../../icons/build_item.svg")
class_name DaisyBuildItem
extends Resource
## A unit or a building that a [DaisyEconomy] can make.

## The purposes that an item can have.
enum Kind {
	ECONOMY,  ## The item stays where it is put, and earns [member income].
	ARMY,  ## The item is a unit that scouts, gathers and attacks.
	DEFENCE,  ## The item stays where it is put, and fires at enemies that come near.
}

const _Checks := preload("../internal/runtime/checks.gd")

## The name by which build orders and [method DaisyEconomy.build] refer to this item.
@export var name := &""
## The item's purpose, which decides where the role Strategist places it and what it does.
@export var kind := Kind.ARMY
## The scene that is spawned for this item: an [NPCEntity], or a body that has one. Buildings need
## an [NPCEntity] too, so that they can be seen and hit.
@export var scene: PackedScene
## The funds that the item costs. They are paid when work on it begins.
@export_range(1.0, 1000.0, 1.0, "or_greater") var cost := 50.0:
	set(value):
		if _Checks.accepts(self, &"cost", value, 0.01):
			cost = value
## Seconds from the payment until the item appears. Any number of items can be in the works at once.
@export_range(0.0, 120.0, 0.5, "or_greater", "suffix:s") var build_time := 4.0:
	set(value):
		if _Checks.accepts(self, &"build_time", value):
			build_time = value
## The funds that the item earns each second while it is alive.
@export_range(0.0, 20.0, 0.05, "or_greater", "suffix:/s") var income := 0.0:
	set(value):
		if _Checks.accepts(self, &"income", value):
			income = value
## The item's worth in a fight. It becomes the NPC's threat, by which opponents tell items apart.
@export_range(0.0, 20.0, 0.1, "or_greater") var strength := 1.0:
	set(value):
		if _Checks.accepts(self, &"strength", value):
			strength = value
## The name of an item that must be alive before this one can be built. If this is empty, the item
## has no requirement.
@export var requires := &""
