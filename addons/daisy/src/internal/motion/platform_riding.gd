extends RefCounted
## Carries plain nodes with the platforms that they stand on, and routes with the regions that they
## lie on. A CharacterBody3D rides by itself.

const Colliders := preload("../engine/colliders.gd")
const Mover := preload("mover.gd")
const Poses := preload("poses.gd")

var _poses: Poses
var _unsure: Dictionary[Mover, bool] = {}
var _riders: Dictionary[Mover, Array] = {}  # with the platform and where it was
var _routes: Dictionary[Mover, Array] = {}  # with the region and where it was


func _init(poses: Poses) -> void:
	_poses = poses


## Finds out on the next tick what a plain node stands on. Call it when the node has appeared or
## come to a halt.
func look_down(mover: Mover) -> void:
	_unsure[mover] = true


## Records the platform, if any, that a plain node has found underfoot while walking.
func note_platform(mover: Mover) -> void:
	if mover.platform == null or mover.platform.is_ancestor_of(mover.body):
		_riders.erase(mover)
	elif not _riders.has(mover) or _riders[mover][0] != mover.platform:
		_riders[mover] = [mover.platform, mover.platform.global_transform]


func set_deck(mover: Mover, deck: Node3D) -> void:
	if deck:
		_routes[mover] = [deck, deck.global_transform]
	else:
		_routes.erase(mover)


## Whether the mover or its route is being carried.
func carries(mover: Mover) -> bool:
	return _riders.has(mover) or _routes.has(mover)


func forget(mover: Mover) -> void:
	_unsure.erase(mover)
	_riders.erase(mover)
	_routes.erase(mover)


func advance() -> void:
	if not (_unsure or _riders or _routes):
		return
	for mover in _unsure:
		var feet := mover.get_feet()
		if feet.is_finite():
			var ground := mover.probe().ray(feet + Vector3.UP * 0.3, feet + Vector3.DOWN * 0.3)
			mover.platform = (
				ground.collider if Colliders.is_platform(ground.get("collider")) else null
			)
			note_platform(mover)
	_unsure.clear()
	for mover: Mover in _riders.keys():
		var change := _change(_riders, mover)
		if change != Transform3D.IDENTITY and not mover.is_held:
			var feet := mover.get_feet()
			mover.shift(change * feet - feet)
			mover.body.global_rotate(Vector3.UP, change.basis.get_euler().y)
	for mover: Mover in _routes.keys():
		mover.route = _change(_routes, mover) * mover.route
		_poses.note_progress(mover)


## How the carrier has moved since the last tick.
func _change(carried: Dictionary[Mover, Array], mover: Mover) -> Transform3D:
	var entry := carried[mover]
	if not is_instance_valid(entry[0]) or not entry[0].is_inside_tree():
		carried.erase(mover)
		return Transform3D.IDENTITY
	var before: Transform3D = entry[1]
	entry[1] = entry[0].global_transform
	return Transform3D.IDENTITY if entry[1] == before else entry[1] * before.affine_inverse()
