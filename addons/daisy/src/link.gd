class_name DaisyLink
extends RefCounted
## A navigation link as one NPC is about to cross it. See [signal NPCEntity.link_reached].

## [code]&"drop"[/code] or [code]&"jump"[/code] if a [DaisyNavRegion] made it, else
## [code]&"link"[/code].
var kind := &"link"
## The link's node, or null if it has none.
var node: NavigationLink3D
## Where the NPC enters it, in global space, on the navmesh.
var start: Vector3
## Where the NPC leaves it.
var end: Vector3

@warning_ignore("unused_private_class_variable")
var _rid: RID
