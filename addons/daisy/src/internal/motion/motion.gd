extends RefCounted
## Moves every NPC along the route that the server gave it, and no farther.

## FarMovers has taken that row over, or given it back.
signal went_far(row: int, is_far: bool)

const AvoidanceAgent := preload("../engine/avoidance_agent.gd")
const LinkCrossings := preload("link_crossings.gd")
const GaitBlending := preload("gait_blending.gd")
const Falling := preload("falling.gd")
const Inertia := preload("inertia.gd")
const KinematicMovers := preload("kinematic_movers.gd")
const Mover := preload("mover.gd")
const Poses := preload("poses.gd")
const PlatformRiding := preload("platform_riding.gd")
const RigidMovers := preload("rigid_movers.gd")
const FarMovers := preload("far_movers.gd")
const SteppingBack := preload("stepping_back.gd")
const Tier := preload("../protocol/schema.gd").Tier
const Turning := preload("turning.gd")
const SteeredMovers := preload("steered_movers.gd")

## Seconds that an NPC may have walked on while its new route was being found.
const ROUTE_AGE := 0.25
## Seconds for which a right of way holds.
const PRIORITY_LASTS := 0.5
## Metres that a blocked far mover must get past that place before FarMovers takes it again.
const PAST_OBSTACLE := 1.5
## The slope of an NPC's own X axis from which it counts as rolled.
const ROLLED := 0.01
## Ticks between two reviews of the remote NPCs that FarMovers cannot take.
const REVIEW_TICKS := 20

## Whether nobody moves, because a load is putting everyone in place.
var is_suspended := false
var poses := Poses.new()
var crossings := LinkCrossings.new(poses)
var far_movers: FarMovers
var rigid_movers := RigidMovers.new(poses)

var _turning := Turning.new(poses)
var _riding := PlatformRiding.new(poses)
var _falling := Falling.new(poses)
var _kinematic_movers := KinematicMovers.new(_turning, poses, _riding)
var _steered_movers := SteeredMovers.new(_turning, poses, _riding)
var _gait_blending := GaitBlending.new()
var _kept_close: Dictionary[Mover, bool] = {}
var _tick := 0


func _init() -> void:
	far_movers = FarMovers.new(_turning, poses, _gait_blending)
	for changed: Signal in [crossings.changed, far_movers.stopped, _gait_blending.changed]:
		changed.connect(_sort)
	_steered_movers.came_to_rest.connect(_sort)
	crossings.crossed.connect(_on_link_crossed)
	rigid_movers.changed.connect(_on_frozen_or_unfrozen)
	far_movers.baulked.connect(_on_baulked)


func advance(delta: float) -> void:
	if delta > 0.0 and not is_suspended:
		_tick += 1
		if _kept_close and _tick % REVIEW_TICKS == 0:
			for mover: Mover in _kept_close.keys().filter(_can_be_far):
				_sort(mover)
		for mover in _falling.advance(delta):
			_riding.look_down(mover)
		_riding.advance()
		rigid_movers.advance(delta)
		far_movers.advance(delta)
		_kinematic_movers.advance(delta)
		_gait_blending.before_moving()
		_steered_movers.advance(delta)
		_gait_blending.after_moving(delta)
		crossings.advance(delta)
		_turning.advance(delta)


func set_viewers(viewers: FarMovers.Viewers) -> void:
	far_movers.viewers = viewers
	_steered_movers.viewers = viewers


## Sets whether the frame budget is so far exceeded that some NPCs move or steer less often.
func set_strained(is_strained: bool) -> void:
	_steered_movers.is_strained = is_strained
	far_movers.lines.is_strained = is_strained


func set_tier(mover: Mover, tier: Tier) -> void:
	var is_remote := tier >= Tier.LOW
	mover.is_medium = tier == Tier.MEDIUM
	if is_remote == mover.is_remote and (tier == Tier.LOW) == mover.is_low:
		return
	mover.is_remote = is_remote
	mover.is_low = tier == Tier.LOW
	_sort(mover)


## Sets whether the NPC is attentive, which means that its order depends on more than where its
## route ends.
func set_attentive(mover: Mover, is_attentive: bool) -> void:
	if mover and mover.is_attentive != is_attentive:
		mover.is_attentive = is_attentive
		if mover.is_far:
			_sort(mover)


## Makes a far mover take its next long step now. Call it only within the tick.
func settle(mover: Mover) -> void:
	if mover.is_far:
		far_movers.settle(mover)


func walk(mover: Mover, route: PackedVector3Array, route_id: int, speed: float) -> void:
	if mover.link or mover.found_ticket != route_id:
		return  # it was found before the link was reached; the server will see that and ask again
	_gait_blending.calm(mover)
	var deck: Node3D = mover.found_deck if is_instance_valid(mover.found_deck) else null
	if deck and deck.is_inside_tree():  # the deck has moved on while the path was being found
		route = deck.global_transform * mover.found_deck_pose.affine_inverse() * route
	if Falling.leads_straight_down(mover, route):
		route = []
	mover.route = route
	mover.links = mover.found_links
	mover.speed = speed
	mover.cursor = 1
	mover.has_made_way = false
	mover.forget_probe()
	var feet := mover.get_feet()
	while mover.cursor < route.size() - 1 and mover.has_passed_waypoint(feet):
		var behind := route[mover.cursor] - feet
		if (
			Vector2(behind.x, behind.z).length() > speed * ROUTE_AGE
			or mover.links.has(route[mover.cursor])
		):
			break
		mover.cursor += 1
	poses.set_route(mover, route_id)
	_riding.set_deck(mover, deck)
	_sort(mover)


func set_speed(mover: Mover, speed: float) -> void:
	settle(mover)
	_gait_blending.calm(mover)
	mover.speed = speed
	_sort(mover)


## Gives the mover its right of way in a jam. An idle one that has to stand aside steps back later.
func set_priority(mover: Mover, priority: float) -> void:
	_grant_priority(mover, priority)
	if priority == 0.0 and mover.avoider and not mover.is_under_way():
		SteppingBack.begin(mover)


## Keeps two NPCs in a jam from overlapping, if both walk and avoid others.
func keep_apart(one: Mover, other: Mover) -> void:
	if one.avoider and other.avoider and not (one.profile.flies or other.profile.flies):
		_steered_movers.separation.add_pair(one, other)
		_steered_movers.interrupt_soon(one.row)
		_steered_movers.interrupt_soon(other.row)


## [param gaze] is a Vector3 or a node to face, or null to face the direction of travel. With a
## [param pin], a Vector3 moves with a deck.
func set_gaze(mover: Mover, gaze: Variant, pin: RefCounted = null) -> void:
	if mover and (typeof(gaze) != TYPE_NIL or typeof(mover.gaze) != TYPE_NIL):
		mover.gaze = gaze
		mover.gaze_pin = pin
		mover.desired_facing = Vector3.ZERO
		if mover.is_far:
			_sort(mover)
		else:
			if typeof(gaze) == TYPE_NIL and mover.is_under_way():  # it faces its way again
				_steered_movers.interrupt_soon(mover.row)
			_turning.review(mover)
			if mover.active and (mover.is_held or mover.slot >= 0):
				_sort(mover)


## Like [method set_gaze] for a point that is followed from tick to tick.
func move_gaze(mover: Mover, point: Vector3) -> void:
	if typeof(mover.gaze) == TYPE_NIL:
		set_gaze(mover, point)
	elif typeof(mover.gaze) != TYPE_VECTOR3 or mover.gaze != point:
		mover.gaze = point
		_turning.follow_gaze(mover)


## Lets the NPC go on at the velocity that it had, as after a load.
func set_momentum(mover: Mover, velocity: Vector3) -> void:
	mover.momentum = velocity if mover.profile.flies else velocity * Inertia.LEVEL
	mover.steered_speed = mover.momentum.length()
	_sort(mover)


## Sets the velocity of the root motion that moves the NPC, or INF for none.
func set_root_velocity(mover: Mover, velocity: Vector3) -> void:
	var is_switched := velocity.is_finite() != mover.root_velocity.is_finite()
	mover.root_velocity = velocity
	if is_switched:
		_sort(mover)


## Stops the NPC, at once unless it [param brakes]. A leap, or a link that the game is handling, is
## finished first.
func halt(mover: Mover, brakes := false) -> void:
	if mover and not mover.route.is_empty():
		var most := mover.actual_velocity().length() if brakes else 0.0  # it may have been held up
		mover.momentum = mover.momentum.limit_length(most)
		poses.drop_route(mover)
		_gait_blending.calm(mover)
		_riding.set_deck(mover, null)
		_sort(mover)


func teleport(mover: Mover, feet: Vector3) -> void:
	halt(mover)
	mover.shift(feet - mover.get_feet())
	mover.body.reset_physics_interpolation()
	mover.has_last_feet = false
	mover.momentum = Vector3.ZERO
	mover.has_made_way = false
	if mover.rigid:
		mover.rigid.set_velocity(Vector3.ZERO)
	crossings.forget(mover)
	set_active(mover, mover.active)


## Call it when the NPC has appeared, paused, died, or had its profile changed.
func set_active(mover: Mover, active: bool) -> void:
	mover.active = active
	mover.forget_probe()
	mover.is_remote = mover.is_remote and not mover.is_retired
	if not active:
		_riding.forget(mover)
	if mover.rigid:
		rigid_movers.review(mover)
	_steered_movers.review_body(mover)
	_sort(mover)


func _grant_priority(mover: Mover, priority: float) -> void:
	_steered_movers.interrupt_soon(mover.row)
	mover.priority = priority
	mover.priority_left = PRIORITY_LASTS


func _on_frozen_or_unfrozen(mover: Mover) -> void:
	mover.forget_probe()
	_riding.forget(mover)
	_sort(mover)


func _on_link_crossed(mover: Mover, _link: DaisyLink) -> void:
	Inertia.resume(mover)


func _on_baulked(mover: Mover) -> void:
	mover.baulked_at = mover.get_feet()
	_sort(mover)


func _can_be_far(mover: Mover) -> bool:
	if mover.is_manual or mover.profile.flies or mover.link or _riding.carries(mover):
		return false
	if mover.rigid:  # the physics engine moves it at any distance
		return false
	var basis := mover.get_pose().basis if mover.active else Basis.IDENTITY
	if absf(basis.x.y) > ROLLED or basis.y.y <= ROLLED:  # far movers report no roll
		return false
	var body := mover.character
	if body and mover.active and not mover.is_far:
		if not body.is_grounded() or body.carried_velocity() != Vector3.ZERO:
			return false
	if mover.baulked_at.is_finite():
		var has_passed := mover.get_feet().distance_to(mover.baulked_at) > PAST_OBSTACLE
		if not has_passed and (body or mover.is_under_way()):
			return false
		mover.baulked_at = Vector3.INF
	return true


func _set_far(mover: Mover, is_far: bool) -> void:
	if not is_far:
		far_movers.remove(mover)
		if mover.active and Engine.is_in_physics_frame():
			far_movers.land(mover)
			if mover.character:
				_gait_blending.part(mover)
			if mover.profile.avoidance and not mover.is_under_way():
				_grant_priority(mover, 0.0)  # another may have come to stand in the same place
		_gait_blending.hurry(mover)
		Inertia.resume(mover)
	mover.has_made_way = false
	mover.is_far = is_far
	poses.set_far(mover.row, is_far)
	went_far.emit(mover.row, is_far)


func _fit_avoider(mover: Mover) -> void:
	var profile := mover.profile
	var avoids := mover.active and profile.avoidance and not mover.is_far
	if mover.avoider and not (avoids and mover.avoider.fits(profile)):
		_steered_movers.neighbours.remove(mover)
		mover.avoider = null
	if avoids and mover.avoider == null:
		mover.avoider = AvoidanceAgent.new(mover.world, profile)
		mover.avoider.on_objection = _steered_movers.interrupt_soon.bind(mover.row)


## Hands the mover to the system that should move it now: far, kinematic or steered.
func _sort(mover: Mover) -> void:
	var is_plain := mover.is_plain()
	var can_coast := mover.active and not (mover.is_remote or mover.is_held)
	if not (Inertia.applies_to(mover) and (can_coast or mover.is_under_way())):
		mover.momentum = Vector3.ZERO
	var is_idle := mover.active and not (mover.is_under_way() or mover.link)
	_falling.set_idle(mover, is_plain and is_idle and not mover.is_2d)
	var is_far := mover.is_remote and _can_be_far(mover)
	if mover.is_remote and not is_far:
		_kept_close[mover] = true
	elif _kept_close:
		_kept_close.erase(mover)
	if is_far and mover.is_far:
		_sort_far(mover)
		return
	if is_far != mover.is_far:
		_set_far(mover, is_far)
	_fit_avoider(mover)
	_steered_movers.interrupt(mover.row)
	var is_kinematic := is_plain and mover.avoider == null and not mover.root_velocity.is_finite()
	var walking := mover.active and mover.is_under_way()
	is_kinematic = is_kinematic and (mover.is_under_way() or mover.momentum == Vector3.ZERO)
	if is_kinematic and walking and not is_far:
		_kinematic_movers.add(mover)
	else:
		_kinematic_movers.remove(mover)
	_steered_movers.set_member(mover, mover.active and not (is_kinematic or is_far))
	if is_far:
		_sort_far(mover)
		return
	if is_plain and mover.active and not walking:
		_riding.look_down(mover)
	_turning.review(mover)
	if mover.active and mover.is_held:
		_turning.face(mover, mover.link._end - mover.link._start)


func _sort_far(mover: Mover) -> void:
	mover.must_slide = mover.is_low or mover.is_attentive
	far_movers.add(mover)
	if mover.active and not (mover.character or mover.is_under_way()):
		_riding.look_down(mover)
	_turning.review(mover)
