extends RefCounted
## Promotes a crowd's members to NPCs, keeps those walking along their routes, and demotes them
## again.

const Loops := preload("loops.gd")
const Motion := preload("../motion/motion.gd")
const ProxySpawner := preload("proxy_spawner.gd")
const Viewers := preload("../lod/viewers.gd")

## How far a viewer has to be before a member is demoted, as a multiple of `promote_distance`.
const RELEASE := 1.3
## An NPC within this many metres of its route may be demoted even on screen.
const SEAMLESS := 0.4
## Metres along its route that an NPC is sent at a time, and metres from that goal at which it gets
## the next.
const LEG := Vector2(10.0, 3.0)
const REVIEW_TICKS := 12
const RETRY := 1.0  # seconds


class Promotion:
	var npc: Node3D
	var order: DaisyOrder
	var is_held := false  # the game has called promote(), and not yet release()
	var next_at := 0.0


var promoted: Dictionary[int, Promotion] = {}
var gone: Dictionary[int, bool] = {}
## The members whose changes have not been sent to the server yet.
var edited: Dictionary[int, bool] = {}

var _crowd: Node3D
var _loops: Loops
var _tick := 0
var _leaving: Array[Node3D] = []  # demoted NPCs, which stay until the crowd draws them again
var _is_broken := false


func _init(crowd: Node3D, loops: Loops) -> void:
	_crowd = crowd
	_loops = loops


func npc_of(member: int) -> Node3D:
	var promotion: Promotion = promoted.get(member)
	return promotion.npc if promotion and is_instance_valid(promotion.npc) else null


## Promotes [param member] if there is room. The server has found it [param distance] metres from a
## viewer.
func offer(member: int, distance: float, viewers: Viewers, motion: Motion) -> void:
	if _is_broken or promoted.has(member) or gone.has(member):
		return
	if promoted.size() >= _crowd.most_promoted and not _make_room(distance, viewers):
		return
	add(member, _loops.pose_of(member, _crowd._time), motion)


## Promotes a member. Returns null if the crowd's scene holds no NPC.
func add(member: int, pose: Transform3D, motion: Motion) -> Promotion:
	var person: DaisyPerson = _crowd.get_person(member)
	var npc := ProxySpawner.add(_crowd, _crowd._make_npc(person), pose, member)
	_is_broken = npc == null
	if npc == null:
		return null
	var promotion := Promotion.new()
	promotion.npc = npc
	promoted[member] = promotion
	edited[member] = true
	npc.profile.walk_speed = person.pace
	# The NPC starts to walk at once, without waiting for its first path.
	if motion and _walk_on(member, promotion) and npc._record.mover:
		var ahead := _loops.pose_of(member, _crowd._time, 1.0).origin
		motion.walk(npc._record.mover, [pose.origin, ahead], 0, person.pace)
	_crowd.promoted.emit(npc, person)
	return promotion


## Frees the demoted NPCs, once the server has answered a frame that had their demotion.
func free_demoted() -> void:
	if _leaving and edited.is_empty():
		for npc: Node3D in _leaving.filter(is_instance_valid):
			ProxySpawner.remove(npc)
		_leaving.clear()


func advance(viewers: Viewers) -> void:
	_tick += 1
	for member: int in promoted.keys():
		if (member + _tick) % REVIEW_TICKS == 0 and promoted.has(member):
			_review(member, viewers)


func clear() -> void:
	for member: int in promoted.keys():
		if npc_of(member):
			_demote(member)
	promoted.clear()
	edited.clear()
	free_demoted()
	gone.clear()
	_is_broken = false


func _review(member: int, viewers: Viewers) -> void:
	var npc := npc_of(member)
	if npc == null:
		promoted.erase(member)
		gone[member] = true
	elif npc.is_inside_tree():
		var distance := viewers.distance_to(npc.global_position)
		if not (distance > _crowd.promote_distance * RELEASE and _try_to_demote(member, viewers)):
			_walk_on(member, promoted[member])


func _make_room(distance: float, viewers: Viewers) -> bool:
	var farthest := -1
	var most := distance * RELEASE + 1.0
	for member in promoted:
		var npc := npc_of(member)
		if npc and npc.is_inside_tree() and not promoted[member].is_held:
			var metres := viewers.distance_to(npc.global_position)
			if metres > most:
				most = metres
				farthest = member
	return farthest >= 0 and _try_to_demote(farthest, viewers)


func _try_to_demote(member: int, viewers: Viewers) -> bool:
	var promotion := promoted[member]
	var npc := promotion.npc
	if promotion.is_held or ProxySpawner.is_needed(npc, promotion.order):
		return false
	var feet := npc.global_position
	var is_seen := viewers.shows(feet, npc._record.profile.height, _crowd.draw_distance)
	if npc.is_dead:
		if is_seen:
			return false
		gone[member] = true
	elif _rejoin(member, feet) > SEAMLESS:
		var place := _loops.pose_of(member, _crowd._time).origin
		if is_seen or viewers.shows(place, 2.0, _crowd.draw_distance):
			return false
	_demote(member)
	return true


func _demote(member: int) -> void:
	var npc := promoted[member].npc
	_crowd.demoting.emit(npc, _crowd.get_person(member))
	promoted.erase(member)
	edited[member] = true
	if is_instance_valid(npc):
		npc.save_id = ""  # the member may be promoted again before this NPC is freed
		npc._record.is_leaving = true
		_leaving.append(npc)


## Shifts the member to the nearest point of its route. Returns the metres from [param feet] to
## there.
func _rejoin(member: int, feet: Vector3) -> float:
	var gap := _loops.move_near(member, _crowd._time, feet, 2.0)
	return gap if gap < 2.0 else _loops.move_near(member, _crowd._time, feet)


## Sends the NPC on along its route, unless the game or a Commander controls it. Returns whether an
## order was given.
func _walk_on(member: int, promotion: Promotion) -> bool:
	var npc := promotion.npc
	var commander: RefCounted = npc._record.commander
	if (
		npc._record.is_down()
		or (commander and commander.script_state and commander.script_state.has_sources())
	):
		return false
	var order: DaisyOrder = npc.current_order
	if order and order != promotion.order:
		return false
	_rejoin(member, npc.global_position)
	if (
		_crowd._time < promotion.next_at
		or (npc._record.script_state and npc._record.script_state.is_suspended)
	):
		return false
	if order and npc.global_position.distance_to(order._record.get_goal()) > LEG.y:
		return false
	order = DaisyOrder.move_to(_loops.pose_of(member, _crowd._time, LEG.x).origin)
	order.accept_nearest = true
	promotion.order = npc.receive_order(order)
	promotion.next_at = _crowd._time + RETRY
	return true
