extends RefCounted
## Spawns and despawns the NPCs of one population, where no viewer can see that happen.

const Checks := preload("../runtime/checks.gd")
const PrecomputedRoutes := preload("../engine/precomputed_routes.gd")
const ProxySpawner := preload("proxy_spawner.gd")
const Space := preload("../engine/space.gd")
const Viewers := preload("../lod/viewers.gd")

## Points along each side of the box, at which it is checked whether a viewer is near.
const GRID := 8
## How far a viewer has to be before a member is despawned, as a multiple of `appear_distance`.
const RELEASE := 1.25
const CLEARANCE := 5.0  # metres from any viewer
const AT_ONCE := 4  # the most searches for a place that run at once
const TRIES := 12  # random places that are tried for each search
const REVIEW_TICKS := 10
## Number of reviews without a navmesh, or searches that find none in the box, after which a warning
## is printed.
const MOST_MISSES := 60


class Presence:
	var npc: Node3D
	var activity: StringName
	var is_counted := true


var members: Dictionary[int, Presence] = {}  # by a number that is never used twice
var last_number := 0
var viewers: Viewers
## Metres beyond which nobody is seen, and the physics layers that block the view.
var reach := INF
var occlusion := 1

var _region: Node3D
var _pending_routes: Array[PrecomputedRoutes.PrecomputedRoute] = []
var _random := RandomNumberGenerator.new()
var _tick := 0
var _wanted := 0
var _is_broken := false
var _misses := 0


func _init(region: Node3D) -> void:
	_region = region


func living() -> Array:
	return members.values().filter(func(each: Presence) -> bool: return each.is_counted)


func advance(precomputed_routes: PrecomputedRoutes) -> void:
	if _tick == 0:
		_random.seed = randi()
	_tick += 1
	if _pending_routes and _pending_routes[0].is_done:
		_arrive(_pending_routes.pop_front())
	if _tick % REVIEW_TICKS != 0:
		return
	_note_losses()
	_wanted = mini(roundi(_region.count * _share_in_reach()), _region.most_present)
	_despawn_one()
	var missing := mini(_wanted - living().size(), AT_ONCE) - _pending_routes.size()
	if missing > 0 and _region.npc_scene and not _is_broken:
		if precomputed_routes.has_navmesh(_region.get_world_3d()):
			for _each in missing:
				_look_for_place(precomputed_routes)
		else:
			_miss()


func add(number: int, activity: StringName, pose: Transform3D) -> Presence:
	var npc := ProxySpawner.add(_region, _region.npc_scene.instantiate(), pose, number)
	_is_broken = npc == null
	if npc == null:
		return null
	var presence := Presence.new()
	presence.npc = npc
	presence.activity = activity
	members[number] = presence
	if activity:
		npc.blackboard.set_value(&"activity", activity)
	_region.appeared.emit(npc, activity)
	return presence


func remove(number: int) -> void:
	var npc: Variant = members[number].npc
	members.erase(number)
	if is_instance_valid(npc):
		_region.vanishing.emit(npc)
		ProxySpawner.remove(npc)


func save() -> Dictionary:
	_note_losses()
	var state := {"count": _region.count, "last_number": last_number, "npcs": []}
	for number in members:
		var each := members[number]
		var feet := each.npc.global_position if each.npc.is_inside_tree() else Vector3.INF
		if Checks.is_in_bounds(feet):
			state.npcs.append([number, each.activity, each.is_counted, feet.x, feet.y, feet.z])
	return state


func restore(state: Dictionary) -> void:
	for number: int in members.keys():
		remove(number)
	_pending_routes.clear()
	_region.count = state.count
	last_number = int(state.last_number)
	for saved: Array in state.npcs if _region.npc_scene else []:
		if not members.has(int(saved[0])):
			var pose := Transform3D(Basis.IDENTITY, Vector3(saved[3], saved[4], saved[5]))
			var presence := add(int(saved[0]), saved[1], pose)
			last_number = maxi(last_number, int(saved[0]))
			if presence:
				presence.is_counted = saved[2]


## Subtracts from the count each member that has died or that the game has freed.
func _note_losses() -> void:
	for number: int in members.keys():
		var each := members[number]
		var is_alive: bool = is_instance_valid(each.npc) and not each.npc.is_dead
		if is_alive != each.is_counted:
			each.is_counted = is_alive
			_region.count = maxf(_region.count + (1.0 if is_alive else -1.0), 0.0)
		if not is_instance_valid(each.npc):
			members.erase(number)


func _share_in_reach() -> float:
	var near := 0
	for x in GRID:
		for z in GRID:
			var point := _point_at((x + 0.5) / GRID, (z + 0.5) / GRID)
			near += int(viewers.distance_to(point) <= _region.appear_distance)
	return near / float(GRID * GRID)


func _point_at(x: float, z: float) -> Vector3:
	return _region.global_transform * (Vector3(x - 0.5, 0.0, z - 0.5) * _region.size)


func _despawn_one() -> void:
	var has_surplus := living().size() > _wanted + int(_wanted * 0.1)
	for number in members:
		var npc := members[number].npc
		if ProxySpawner.is_needed(npc):
			continue
		var is_far: bool = (
			viewers.distance_to(npc.global_position) > _region.appear_distance * RELEASE
		)
		if (is_far or (has_surplus and not npc.is_dead)) and _is_hidden(npc.global_position):
			remove(number)
			return


## Starts a path search from the region's origin, so that no NPC spawns where it cannot leave.
func _look_for_place(precomputed_routes: PrecomputedRoutes) -> void:
	for _try in TRIES:
		var place := _point_at(_random.randf(), _random.randf())
		if not _is_suitable(place) and viewers.positions:  # in a large box, most places are far off
			var eye := viewers.positions[_random.randi() % viewers.positions.size()]
			var metres: float = _region.appear_distance * sqrt(_random.randf())
			place = Vector3(eye.x, place.y, eye.z)
			place += Vector3.RIGHT.rotated(Vector3.UP, _random.randf() * TAU) * metres
		if _is_suitable(place):
			var stops := PackedVector3Array([_region.global_position, place])
			_pending_routes.append(
				precomputed_routes.ask(_region.get_world_3d(), _region.navigation_layers, stops)
			)
			return


func _arrive(found: PrecomputedRoutes.PrecomputedRoute) -> void:
	if found.legs.is_empty() or not _is_inside(found.legs[0].points[-1]):
		_miss()
		return
	_misses = 0
	if living().size() >= _wanted or _region.npc_scene == null or _is_broken:
		return
	var place := found.legs[0].points[-1]
	place = Space.floor_under(_region.get_world_3d(), place, occlusion)
	if _is_suitable(place):
		last_number += 1
		var pose := Transform3D(Basis(Vector3.UP, _random.randf() * TAU), place)
		add(last_number, _scarcest_activity(), pose)


func _miss() -> void:
	_misses += 1
	if _misses == MOST_MISSES:
		var fix := "Put its origin on a navmesh of its Navigation Layers."
		push_warning("Daisy: the members of %s have nowhere to appear. %s" % [_region.name, fix])


func _is_inside(place: Vector3) -> bool:
	var local := _region.to_local(place).abs()
	return local.x <= _region.size.x / 2.0 and local.z <= _region.size.z / 2.0


func _is_suitable(place: Vector3) -> bool:
	var distance := viewers.distance_to(place)
	var is_near: bool = distance >= CLEARANCE and distance <= _region.appear_distance
	return _is_inside(place) and is_near and _is_hidden(place)


func _is_hidden(feet: Vector3) -> bool:
	return viewers.hides(feet, _region.get_world_3d(), occlusion, reach)


func _scarcest_activity() -> StringName:
	var lacking: Dictionary = _region._shares()
	var present := living()
	for activity: StringName in lacking:
		lacking[activity] *= present.size() + 1
	for each: Presence in present:
		if lacking.has(each.activity):
			lacking[each.activity] -= 1.0
	return lacking.find_key(lacking.values().max()) if lacking else &""
