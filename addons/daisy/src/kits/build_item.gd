@tool
@icon("../../icons/build_item.svg")
class_name DaisyBuildItem
extends Resource
## A unit or a building that a [DaisyEconomy] can make.

enum Kind {
	ECONOMY,  ## It stays where it is put, and earns [member income].
	ARMY,  ## It scouts, gathers and attacks.
	DEFENCE,  ## It stays where it is put, and fires at what comes near.
}

const _Checks := preload("../internal/runtime/checks.gd")

## What a build order calls it.
@export var name := &""
## What it is for.
@export var kind := Kind.ARMY
## An [NPCEntity], or a body that has one. Buildings need one too, so that they can be seen and hit.
@export var scene: PackedScene
## Paid when work on it begins.
@export_range(1.0, 1000.0, 1.0, "or_greater") var cost := 50.0:
	set(value):
		if _Checks.accepts(self, &"cost", value, 0.01):
			cost = value
## Any number of items can be in the works at once.
@export_range(0.0, 120.0, 0.5, "or_greater", "suffix:s") var build_time := 4.0:
	set(value):
		if _Checks.accepts(self, &"build_time", value):
			build_time = value
## While it is alive.
@export_range(0.0, 20.0, 0.05, "or_greater", "suffix:/s") var income := 0.0:
	set(value):
		if _Checks.accepts(self, &"income", value):
			income = value
## Its worth in a fight. It becomes the NPC's threat, by which opponents tell items apart.
@export_range(0.0, 20.0, 0.1, "or_greater") var strength := 1.0:
	set(value):
		if _Checks.accepts(self, &"strength", value):
			strength = value
## The name of an item that has to stand first. If empty: none.
@export var requires := &""
