class_name DaisyPerson
extends RefCounted
## One member of a [DaisyCrowd], as it was when you asked. It is worked out from the crowd's seed.

## Its number in the crowd.
var index: int
## The same every time, and another for each member. Draw further details from it.
var person_seed: int
## One of the crowd's [member DaisyCrowd.colors].
var color: Color
## Its walking speed, in metres per second.
var pace: float
## One choice for each of the crowd's [member DaisyCrowd.traits].
var traits: Dictionary[StringName, String] = {}
## What the crowd's [member DaisyCrowd.schedule] has it doing at this time of day, or empty.
var activity: StringName
## Its feet. Not finite while the crowd has no routes, and once it has gone for good.
var position := Vector3.INF
## It has died as an NPC, or the game has freed that.
var is_gone := false
