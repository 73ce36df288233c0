extends RefCounted
## Tracks navigation regions that may move, called decks: a ship, a lift, a level that is shifted.
## Ten times a second the server is told how each has moved, and moves what it remembers there.
## A [code]Pin[/code] does the same in the addon for one point.

## A deck has moved in this round of sensing. [param has_set_off] is true if one of those that moved
## was at rest before.
signal moved(has_set_off: bool)

const Maps := preload("maps.gd")
const NavmeshOutline := preload("navmesh_outline.gd")
const Tables := preload("../protocol/tables.gd")

## Metres beside, below and above a navmesh within which a point lies on it.
const MARGIN := AABB(Vector3(-1.0, -1.5, -1.0), Vector3(2.0, 4.0, 2.0))
## Rounds without a move after which a deck is at rest.
const REST := 10


class Deck:
	var node: NavigationRegion3D
	var first_pose: Transform3D
	var still_for := REST  # rounds

	var _box := AABB()
	var _outline: NavmeshOutline
	var _measured := []  # the navmesh that the box and the outline were made for

	func is_moving() -> bool:
		return still_for < REST

	func is_there() -> bool:
		return is_instance_valid(node) and node.is_inside_tree()

	func get_polygon_count() -> int:
		return node.navigation_mesh.get_polygon_count() if node.navigation_mesh else 0

	## Whether its navmesh lies under a point in its own space.
	func is_under(point: Vector3) -> bool:
		if _outline == null:
			_outline = NavmeshOutline.new(node.navigation_mesh)
		return (
			_outline.height_under(point - Vector3.UP * MARGIN.position.y) > point.y - MARGIN.end.y
		)

	## The deck's bounds in its own space. They have no volume until the navmesh is baked.
	func get_box() -> AABB:
		var mesh := node.navigation_mesh
		var state := [mesh, get_polygon_count()]
		if state != _measured:
			_measured = state
			_outline = null
			var vertices := mesh.get_vertices() if mesh else PackedVector3Array()
			_box = AABB(vertices[0], Vector3.ZERO) if vertices else AABB()
			for vertex in vertices:
				_box = _box.expand(vertex)
			if vertices:
				_box = AABB(_box.position + MARGIN.position, _box.size + MARGIN.size)
		return _box


## A point that moves with the deck that it lies on. That deck is looked up only once some deck has
## moved.
class Pin:
	var _decks: RefCounted
	var _point: Vector3
	var _is_aloft: bool
	var _poses: Dictionary  # of the decks, when the point was taken
	var _is_settled := false
	var _waits_until := -1  # decks must be listed in this tick or later, since its own may be new
	var _deck: Deck
	var _into_deck: Transform3D
	var _change := Transform3D.IDENTITY

	func _init(
		decks: RefCounted, point: Vector3, is_aloft: bool, poses: Dictionary, waits: bool
	) -> void:
		_waits_until = Engine.get_physics_frames() + 2 if waits else -1
		_decks = decks
		_point = point
		_is_aloft = is_aloft
		_poses = poses

	## The deck that the point lies on. It is null if there is none, or if that is not known yet.
	func get_deck() -> Deck:
		if not _is_settled and _decks.has_any_moved:
			_deck = _decks.find(_point, _is_aloft, _poses)
			_is_settled = (
				_decks.listed_at >= _waits_until and (_deck != null or not _decks.is_any_baking())
			)
			if _deck:
				_into_deck = _poses.get(_deck, _deck.first_pose).affine_inverse()
		return _deck

	func is_settled() -> bool:
		get_deck()
		return _is_settled

	func is_moving() -> bool:
		return get_deck() and _deck.is_moving()

	## How its deck has moved since the point was taken.
	func get_change() -> Transform3D:
		if get_deck() and _deck.is_there():
			_change = _deck.node.global_transform * _into_deck
		return _change


var has_any_moved := false
## The tick in which the regions were last listed.
var listed_at := 0

var _maps: Maps
var _get_world: Callable
var _decks: Dictionary[int, Deck] = {}  # by the node's id
# The decks' poses as the server was last told them, and as they were in the tick _present_at.
# Pins share these dictionaries, so they are replaced and never changed.
var _told := {}
var _present := {}
var _present_at := -9


## [param get_world] returns the world that the NPCs are in.
func _init(maps: Maps, get_world: Callable) -> void:
	_get_world = get_world
	_maps = maps


## Pins a point that the server has named. If it [param is_aloft], it may be at any height above its
## deck.
func pin_as_told(point: Vector3, is_aloft: bool) -> Pin:
	return Pin.new(self, point, is_aloft, _told, false)


## Pins a point that has just been read from the scene.
func pin(point: Vector3, is_aloft: bool) -> Pin:
	if _present_at != Engine.get_physics_frames():
		_present_at = Engine.get_physics_frames()
		_present = _poses()
	return Pin.new(self, point, is_aloft, _present, true)


## Call it for each frame. Returns the poses of the decks that are under way, by node.
func follow(world: World3D) -> Dictionary:
	var tick := Engine.get_physics_frames()
	if tick - _present_at <= 1 and listed_at != tick:  # a new pin may lie on a deck that is new too
		_list(world)
	var poses := {}
	for deck: Deck in _decks.values() if has_any_moved else []:
		if deck.is_moving() and deck.is_there():
			poses[deck.node] = deck.node.global_transform
	return poses


## Adds how each deck has moved to a frame that begins a round of sensing.
func add_to(frame: Dictionary) -> void:
	if not Tables.begins_round(frame):
		return
	_list(_get_world.call())
	var before := _told
	var has_set_off := false
	var has_moved := false
	_told = _poses()
	for deck: Deck in _told:
		var has_left: bool = before.has(deck) and before[deck] != _told[deck]
		if has_left:
			has_set_off = has_set_off or not deck.is_moving()
			has_moved = true
			_add_shift(frame, deck.get_box(), before[deck], _told[deck])
		deck.still_for = 0 if has_left else deck.still_for + 1
	if has_moved:
		has_any_moved = true
		moved.emit(has_set_off)


## The deck that the point lay on when the decks had those [param poses], or null.
func find(point: Vector3, is_aloft: bool, poses: Dictionary) -> Deck:
	var found: Dictionary[Deck, Vector3] = {}  # with the point in its space
	for deck: Deck in _decks.values():
		var local: Vector3 = poses.get(deck, deck.first_pose).affine_inverse() * point
		var box := deck.get_box() if deck.is_there() else AABB()
		if (
			box.has_volume()
			and box.has_point(local.min(Vector3(INF, box.end.y if is_aloft else INF, INF)))
		):
			found[deck] = local
	var decks := found.keys()  # a lift lies within a building, and a ship beside a quay
	decks.sort_custom(
		func(a: Deck, b: Deck) -> bool: return a.get_polygon_count() < b.get_polygon_count()
	)
	for deck: Deck in decks:
		if deck == decks[-1] or deck.is_under(found[deck]):
			return deck
	return null


func is_any_baking() -> bool:
	return (
		_decks.is_empty()
		or _decks.values().any(
			func(deck: Deck) -> bool: return deck.is_there() and deck.node.is_baking()
		)
	)


func _list(world: World3D) -> void:
	listed_at = Engine.get_physics_frames()
	var known := _decks
	_decks = {}
	for node in _maps.owners_in(world) if world else []:
		var deck: Deck = known.get(node.get_instance_id())
		if deck == null:
			deck = Deck.new()
			deck.node = node
			deck.first_pose = node.global_transform
		_decks[node.get_instance_id()] = deck


func _poses() -> Dictionary:
	var poses := {}
	for deck: Deck in _decks.values():
		if deck.is_there() and deck.node.global_transform.is_finite():
			poses[deck] = deck.node.global_transform
	return poses


func _add_shift(frame: Dictionary, box: AABB, before: Transform3D, now: Transform3D) -> void:
	var space := before.translated_local(box.get_center()).scaled_local(box.size / 2.0)
	if absf(space.basis.determinant()) > 1e-9:
		var rows := space.basis.inverse().transposed()
		var change := now * before.affine_inverse()
		var shift := {"centre": space.origin, "x": rows.x, "y": rows.y, "z": rows.z}
		shift.merge({"new_centre": change * space.origin, "new_x": change.basis.x})
		shift.merge({"new_y": change.basis.y, "new_z": change.basis.z})
		Tables.add_row(frame, "shifts", shift)
