extends RefCounted
## The moving part of one NPC: its body, and the route that it was given.

const Probe := preload("../space/probe.gd")

var row: int
var profile: DaisyProfile
var body: Node3D
## The body again if it is a CharacterBody3D, else null.
var character: CharacterBody3D
## The node whose origin is the feet and whose -Z is the front.
var anchor: Node3D
var world: World3D
## Alive and not paused.
var active := false

## Empty at a halt. The first point is where it set off.
var route := PackedVector3Array()
## The point that it is heading for; the size of the route once it is at the end.
var cursor := 0
var speed := 0.0

# Plain nodes only.
var slot := -1  # its place in the arrays of Gliders
var velocity := Vector3.ZERO
var slope := Vector3.ZERO  # of the ground underfoot: uphill, as long as the rise per metre

var _probe: Probe


func _init(npc_row: int, npc: Node3D, npc_body: Node3D) -> void:
	row = npc_row
	body = npc_body
	character = body as CharacterBody3D
	anchor = npc if body.is_ancestor_of(npc) else body
	world = body.get_world_3d()


func actual_velocity() -> Vector3:
	return character.get_real_velocity() if character and active else velocity


func is_under_way() -> bool:
	return cursor < route.size()


## Physics queries for its size, which pass through its own colliders.
func probe() -> Probe:
	if _probe == null:
		var colliders: Array[RID] = []
		if body is CollisionObject3D:
			colliders.append((body as CollisionObject3D).get_rid())
		for child: CollisionObject3D in body.find_children("*", "CollisionObject3D", true, false):
			colliders.append(child.get_rid())
		_probe = Probe.shared(world, profile, colliders)
	return _probe


## For when its size or its colliders may have changed.
func forget_probe() -> void:
	_probe = null


## Whether the feet are beyond the line that crosses the route at the point it is heading for.
func has_passed_waypoint(feet: Vector3) -> bool:
	var leg := route[cursor] - route[cursor - 1]
	var ahead := route[cursor] - feet
	return leg.x * ahead.x + leg.z * ahead.z <= 0.0


## A direction in global space, as seen from the space that the body's position is in.
func to_parent_space(direction: Vector3) -> Vector3:
	var parent := body.get_parent_node_3d()
	return parent.global_basis.inverse() * direction if parent else direction
