extends RefCounted
## The moving part of one NPC: its body, and the route that it was given. mover_2d.gd overrides
## the methods that touch its nodes.

const AvoidanceAgent := preload("../engine/avoidance_agent.gd")
const BodyAdapter := preload("../engine/body_adapter.gd")
const CharacterBody := preload("../engine/character_body.gd")
const Colliders := preload("../engine/colliders.gd")
const ForwardPacing := preload("forward_pacing.gd")
const NavMap := preload("../engine/nav_map.gd")
const Probe := preload("../engine/probe.gd")
const RigidBody := preload("../engine/rigid_body.gd")
const Solids := preload("../engine/solids.gd")
const Spatial := preload("../engine/spatial.gd")

## Seconds in which an NPC reaches its speed, unless its profile has an acceleration.
const USUAL_RAMP := 0.2
## Metres per second squared for a rigid body whose profile has no acceleration.
const RIGID_ACCELERATION := 30.0

var row: int
var profile: DaisyProfile
var body: Node
var body_id: int
var body_rid: RID  # of a 3D character body
var is_2d := false
## The adapter of the body if that is a character body or an unfrozen rigid body, else null.
var character: BodyAdapter
## The adapter of the body if that is a rigid body, frozen or not.
var rigid: RigidBody
## The node whose origin is the feet and whose -Z is the front.
var anchor: Node
var world: World3D
var solids: Solids
## Whether the game moves the body, and Daisy only says how.
var is_manual: bool
## Whether the game also turns the NPC. A 2D body that stays upright leaves that to Daisy.
var is_turned_by_game: bool
## Paces the body if the game moves it, and is null otherwise.
var pacing: ForwardPacing
## Whether the NPC is alive and not paused.
var active := false
## Whether the NPC is alive but Daisy has stopped it, so that a rigid body has to be held in place.
var is_parked := false
## Whether a blow has thrown or toppled its rigid body, which has yet to recover.
var is_knocked := false
## Whether its rigid body stays upright although the NPC is down, because an animation shows the
## fall.
var is_propped := false
## Whether its order lets a flier stay under its range of heights, to touch something.
var stays_low := false
## Whether the NPC has left the tree or changed bodies, so that this mover is no longer used.
var is_retired := false

## The points being walked. The first is where the NPC set off. It is empty at a halt.
var route := PackedVector3Array()
## The index of the point that the NPC is heading for, or the size of the route at its end.
var cursor := 0
var speed := 0.0
var desired_velocity := Vector3.ZERO
## The direction that the NPC should face. It is zero until there has been a reason to turn.
var desired_facing := Vector3.ZERO
## The real velocity, not counting what carries the NPC. A character body keeps its own.
var velocity := Vector3.ZERO
## The velocity that Inertia last gave it, before avoidance and collisions.
var momentum := Vector3.ZERO
## The velocity of its animation's root motion, or INF if that does not move it.
var root_velocity := Vector3.INF
## Whether that velocity moves it even while it stands, as in a lunge.
var is_root_free := false
## A Vector3 or a node to face in place of the direction of travel, or null.
var gaze: Variant
var gaze_pin: RefCounted  # moves that Vector3 with a deck, or is null

# Level of detail.
var is_remote := false  # its tier is low or minimal
var is_far := false  # it is remote, and FarMovers moves it
var is_low := false  # its tier is low
var is_medium := false  # its tier is medium
var is_coarse := false  # it is medium or off every screen, so it is steered less often
var is_attentive := false  # its order needs frequent reports
var must_slide := false  # it is low or attentive, so it takes no long steps
var lag := 0.0  # seconds of walking that the node has yet to do
var usual_speed := 0.0  # its normal speed while it hurries to make up lag, else 0
var haste_until := 0  # the slot of GaitBlending in which that hurry ends
var baulked_at := Vector3.INF  # where FarMovers could not take it any farther

# Navigation.
var map: NavMap
var layers := 1
var stalled_at := Vector3.INF
var refused_links: Dictionary[RID, float] = {}  # with the time of the refusal
var found_ticket := 0  # of the latest search, whose links and deck follow
var found_links: Dictionary[Vector3, DaisyLink] = {}
var found_deck: Node3D
var found_deck_pose: Transform3D  # for which the points of the route hold
var links: Dictionary[Vector3, DaisyLink] = {}  # of the route, by where they start
var link: DaisyLink  # the link that it is at or on
var is_held := false  # it waits at a link or leaps it, so nothing else may move the body

# Avoidance.
var avoider: AvoidanceAgent
var priority := 0.0  # what the server has granted
var priority_left := 0.0  # seconds until that lapses
var veer := 0.0  # radians to the right that it tries while it is obstructed
var is_deflected := false  # by avoidance, on the last tick
var is_hindered := false  # by a solid or a fall, when it was last steered
var close_rows := PackedInt32Array()  # see NeighbourGrid.close_to
var has_strayed := false  # from the line to its waypoint
var steered_speed := 0.0  # after avoidance, on the last tick
var has_made_way := false  # while idle, and has yet to step back
var displacement := Vector3.ZERO  # from where it stood before that
var aside_for := 0.0  # seconds since it last had to make way

# Turning.
var turn_side := 0.0  # of its last fast turn: 1 for the left, and -1 for the right
var turned_at := -INF  # when that was, on the clock of Turning

# Underfoot.
var has_last_feet := false  # it was steered on the last tick, so a teleport can be noticed
var slope := Vector3.ZERO  # uphill, as long as the rise per metre
var platform: Node3D  # the moving body that a plain node stands on
var step_top := 0.0  # the height of the step that a character is climbing
var step_left := 0.0  # metres until it stands on it
var probe_at := 0.0  # before when a stride is not worth probing, on the clock of SteeredMovers
var is_gliding := false  # a character has changed its velocity without a real move
var real_velocity := Vector3.ZERO  # that a character was given for its last real move
var is_pushable := false  # a body that can move was near it at the last survey
var surveyed_until := 0  # the physics frame in which that survey lapses
var slot := -1  # its place in the arrays of KinematicMovers

var _probe: Probe
var _probe_kind: Script = Probe
var _body_3d: Node3D
var _anchor_3d: Node3D


func _init(npc_row: int, npc: Node, npc_body: Node, manual: bool) -> void:
	row = npc_row
	body = npc_body
	body_id = body.get_instance_id()
	anchor = npc if body.is_ancestor_of(npc) else body
	world = Spatial.world_of(body)
	is_manual = manual
	pacing = ForwardPacing.new() if manual else null
	_attach(npc)
	if rigid:
		character = null if rigid.is_frozen() else rigid


func get_feet() -> Vector3:
	return _anchor_3d.get_global_position()


## The global transform of its feet.
func get_pose() -> Transform3D:
	return _anchor_3d.get_global_transform()


func get_body_pose() -> Transform3D:
	return _body_3d.get_global_transform()


## Puts the body's origin at [param place], with that rotation in global space.
func place_body(place: Vector3, turn: Quaternion) -> void:
	var basis := Basis(turn) * Basis.from_scale(_body_3d.global_basis.get_scale())
	_body_3d.global_transform = Transform3D(basis, place)


## The body's position in the space of its parent.
func get_local_position() -> Vector3:
	return _body_3d.get_position()


func actual_velocity() -> Vector3:
	if character and active and not (is_manual or is_held or is_far or is_gliding):
		return character.own_velocity()
	return velocity


## In metres per second squared.
func get_acceleration() -> float:
	if profile.acceleration > 0.0:
		return profile.acceleration
	if rigid and character:
		return RIGID_ACCELERATION
	return maxf(maxf(speed, profile.walk_speed), momentum.length()) / USUAL_RAMP


func is_under_way() -> bool:
	return cursor < route.size() and not is_held


## Whether the server has given it a turn in a jam, or it has yet to step back after making way.
func is_jammed() -> bool:
	return priority_left > 0.0 or has_made_way


## Whether it is a plain node: one without physics that Daisy moves along the ground.
func is_plain() -> bool:
	return not (character or is_manual or profile.flies)


## Whether it has a gaze and can keep to it. A body that only goes forward has to face the direction
## of travel.
func is_gazing() -> bool:
	return typeof(gaze) != TYPE_NIL and not (pacing and pacing.is_forward_only and is_under_way())


## Physics queries for its size, which pass through its own colliders.
func probe() -> Probe:
	if _probe == null:
		_probe = Probe.shared(_probe_kind, world, profile, solid_mask(), Colliders.rids_in(body))
	return _probe


## The physics layers that stop it.
func solid_mask() -> int:
	return character.solid_mask() if character else profile.solid_mask


## Drops the cached probe. Call it when the body's size or colliders may have changed.
func forget_probe() -> void:
	_probe = null


## Whether, standing at [param feet], it has a clear line to [param target].
func can_touch(feet: Vector3, target: Node) -> bool:
	if not target.is_inside_tree():
		return false
	return can_reach(feet, Spatial.position_of(target) + Vector3.UP * 0.1, target)  # off the floor


## Whether nothing solid, glass included, keeps it from that point. [param target] may be null.
func can_reach(feet: Vector3, point: Vector3, target: Node) -> bool:
	var masks := Vector2i(solid_mask(), solids.baked_layers_in.call(world))
	var hand := feet + Vector3.UP * profile.height * 0.6
	return not solids.bars(world, masks, hand, point, target)


## Whether the feet are beyond the line that crosses the route at the point it is heading for.
func has_passed_waypoint(feet: Vector3) -> bool:
	var leg := route[cursor] - route[cursor - 1]
	var ahead := route[cursor] - feet
	return leg.x * ahead.x + leg.z * ahead.z + (leg.y * ahead.y if profile.flies else 0.0) <= 0.0


## The horizontal offset from its feet to its gaze, or zero if it has none.
func to_gaze() -> Vector3:
	if typeof(gaze) == TYPE_VECTOR3:
		var point: Vector3 = gaze_pin.get_change() * gaze if gaze_pin else gaze
		return (point - get_feet()) * Vector3(1, 0, 1)
	if is_instance_valid(gaze) and gaze.is_inside_tree():
		return (Spatial.position_of(gaze) - get_feet()) * Vector3(1, 0, 1)
	return Vector3.ZERO


## Radians that it would have to turn to the left to face [param direction].
func angle_to(direction: Vector3) -> float:
	var back := _anchor_3d.get_global_basis().z
	return Vector2(-back.z, -back.x).angle_to(Vector2(direction.z, direction.x))


## Turns it to the left about [param axis], which is upward in the space of the body's parent.
func rotate(axis: Vector3, angle: float) -> void:
	_body_3d.rotate(axis, angle)


## A direction in global space, as seen from the space that the body's position is in.
func to_parent_space(direction: Vector3) -> Vector3:
	var parent := _body_3d.get_parent_node_3d()
	return parent.global_basis.inverse() * direction if parent else direction


## Whether [param stride] keeps it on the navmesh. The line of its route does.
func may_take(feet: Vector3, stride: Vector3) -> bool:
	return not (has_strayed and map) or map.holds(feet, stride, layers)


## Moves the body by [param offset] in global space, through anything.
func shift(offset: Vector3) -> void:
	shift_locally(to_parent_space(offset))


## Like [method shift], for an offset that [method to_parent_space] has given.
func shift_locally(offset: Vector3) -> void:
	_body_3d.set_position(_body_3d.get_position() + offset)


func _attach(_npc: Node) -> void:
	_body_3d = body
	_anchor_3d = anchor
	is_turned_by_game = is_manual
	if Colliders.is_rigid(body):
		rigid = RigidBody.new(body)
	elif Colliders.is_character(body):
		character = CharacterBody.new(body)
		body_rid = body.get_rid()
