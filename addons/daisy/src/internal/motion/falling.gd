extends RefCounted
## Lets plain nodes that have been set down in the air fall to the ground. Characters have gravity.

const Colliders := preload("../engine/colliders.gd")
const Mover := preload("mover.gd")
const Poses := preload("poses.gd")
const Space := preload("../engine/space.gd")

const GRAVITY := 9.8
## Metres above the ground within which a node counts as standing on it.
const GROUNDED := 0.05
## Metres that a node falls at most.
const DEEPEST := 200.0
## Metres above the ground from which a navmesh with no collider under it is a floor of its own.
const STOREY := 1.0
## The most idle NPCs that are checked in one tick.
const LOOKS := 16
## Ticks between two checks of one NPC. It falls only if the game has not moved it for that long,
## and by then CSG has built its colliders.
const GAP := 6
## Checks for which an NPC waits for a navmesh that is changing.
const PATIENCE := 10


class Watch:
	var seen_at := Vector3.INF  # in its parent's space, as is judged_at
	var judged_at := Vector3.INF
	var waited := 0
	var support := 0  # the id of the collider that it stood on then, if any


var _poses: Poses
var _idle: Dictionary[Mover, Watch] = {}
var _turns: Array[Mover] = []  # the movers still to be checked in this pass
var _ticks := 0  # since the pass began
var _falls: Dictionary[Mover, Vector2] = {}  # the speed, and the height at which it was left


## The ground below [param feet]. Returns that point itself if there is no ground, or if the NPC
## already stands on the ground or on a navmesh.
static func landing(mover: Mover, feet: Vector3) -> Vector3:
	var ground := mover.probe().ground(feet + Vector3.UP * 0.3, feet + Vector3.DOWN * DEEPEST)
	if not ground.is_finite() or feet.y - ground.y <= GROUNDED:
		return feet
	return feet if feet.y - ground.y > STOREY and _is_on_navmesh(mover, feet) else ground


## Whether the route only leads to the floor below. There is nothing to walk on such a route, so the
## NPC should be left idle, and fall.
static func leads_straight_down(mover: Mover, route: PackedVector3Array) -> bool:
	if route.size() > 2 or route.is_empty() or not mover.is_plain():
		return false
	var way := route[-1] - mover.get_feet()
	return way.y < -STOREY and Vector2(way.x, way.z).length() < mover.profile.radius


static func _is_on_navmesh(mover: Mover, feet: Vector3) -> bool:
	var map := mover.map.rid if mover.map else Space.default_map(mover.world)
	var offset := Space.nearest_on_navmesh(map, feet) - feet
	return (
		absf(offset.y) < STOREY * 0.75
		and Vector2(offset.x, offset.z).length() < mover.profile.radius * 2.0
	)


func _init(poses: Poses) -> void:
	_poses = poses


## Sets whether the mover is watched. Only idle ones are, since walking finds the ground by itself.
func set_idle(mover: Mover, is_idle: bool) -> void:
	if not is_idle:
		_idle.erase(mover)
		_falls.erase(mover)
	elif not _idle.has(mover):
		_idle[mover] = Watch.new()


## Returns the movers that have landed.
func advance(delta: float) -> Array[Mover]:
	_ticks += 1
	if _turns.is_empty() and _ticks >= GAP:
		_ticks = 0
		_turns = _idle.keys()
	for _look in mini(LOOKS, _turns.size()):
		var mover: Mover = _turns.pop_back()
		if _idle.has(mover) and not _falls.has(mover):
			_look_at(mover, _idle[mover])
	var landed: Array[Mover] = []
	for mover: Mover in _falls.keys() if _falls else []:
		if not _fall(mover, delta):
			_falls.erase(mover)
			mover.velocity = Vector3.ZERO
			_poses.report(mover.row)
			landed.append(mover)
	return landed


func _look_at(mover: Mover, watch: Watch) -> void:
	var place := mover.get_local_position()
	var is_at_rest := place == watch.seen_at
	watch.seen_at = place
	if not is_at_rest or (place == watch.judged_at and _is_there(watch.support)):
		return
	var feet := mover.get_feet()
	var height := feet.y - landing(mover, feet).y if feet.is_finite() else 0.0
	watch.waited += 1
	if height > STOREY and mover.map and mover.map.is_busy and watch.waited < PATIENCE:
		return
	watch.judged_at = place
	watch.waited = 0
	watch.support = 0
	if height > 0.0 and not _is_mounted(mover):
		_falls[mover] = Vector2(0.0, place.y)
	elif feet.is_finite():
		var under := mover.probe().ray(feet + Vector3.UP * 0.3, feet + Vector3.DOWN * 0.3)
		watch.support = under.get("collider_id", 0)


func _is_there(support: int) -> bool:
	var collider := instance_from_id(support)
	return (
		support == 0 or (collider != null and (not collider is Node or collider.is_inside_tree()))
	)


## Returns whether it is still falling.
func _fall(mover: Mover, delta: float) -> bool:
	var feet := mover.get_feet()
	if mover.get_local_position().y != _falls[mover].y or not feet.is_finite():
		return false  # the game has picked it up
	var speed := _falls[mover].x + GRAVITY * delta
	var end := feet + Vector3.DOWN * speed * delta
	var ground := mover.probe().ground(feet + Vector3.UP * 0.3, end)
	mover.shift((ground if ground.is_finite() else end) - feet)
	mover.velocity = Vector3.DOWN * speed
	_falls[mover] = Vector2(speed, mover.get_local_position().y)
	return not ground.is_finite() and speed * speed < 2.0 * GRAVITY * DEEPEST


## Whether the NPC is tilted, as on a wall, or hangs from a node that is meant to hold it in place.
func _is_mounted(mover: Mover) -> bool:
	var above := mover.body.get_parent()
	while above:
		if (
			Colliders.is_rigid(above)
			or Colliders.is_character(above)
			or above is PathFollow3D
			or above is BoneAttachment3D
		):
			return true
		above = above.get_parent()
	return mover.get_pose().basis.y.normalized().y < 0.99
