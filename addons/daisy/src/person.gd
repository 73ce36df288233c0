class_name DaisyPerson
extends RefCounted
## A snapshot of one member of a [DaisyCrowd]. Its details are derived from
## [member DaisyCrowd.crowd_seed].

## The member's index in its crowd, from 0.
var index: int
## A random seed that differs between members and is always the same for this one. Use it to
## generate further details.
var person_seed: int
## The member's colour, which is one of [member DaisyCrowd.colors].
var color: Color
## The member's walking speed, in metres per second.
var pace: float
## The member's value for each of [member DaisyCrowd.traits], by the trait's name.
var traits: Dictionary[StringName, String] = {}
## What [member DaisyCrowd.schedule] has the member doing at this time of day. Empty if the crowd
## has no schedule.
var activity: StringName
## Global position of the member's feet. It is not finite while the crowd has no routes, or once the
## member is gone and has no NPC.
var position := Vector3.INF
## Whether the member has left the crowd for good, because its NPC has died or the game has freed
## that NPC.
var is_gone := false
