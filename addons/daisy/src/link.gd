class_name DaisyLink
extends RefCounted
## A navigation link that an NPC is about to cross. See [signal NPCEntity.link_reached].

## The kind of link: [code]&"drop"[/code] or [code]&"jump"[/code] for one that a [DaisyNavRegion]
## has generated, and [code]&"link"[/code] for any other.
var kind := &"link"
## The link's node, or null if it has none.
var node: NavigationLink3D
## The point on the navmesh at which the NPC enters the link, in global space.
var start: Vector3
## The point on the navmesh at which the NPC leaves the link, in global space.
var end: Vector3

@warning_ignore("unused_private_class_variable")
var _rid: RID
