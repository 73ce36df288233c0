extends RefCounted
## Tells the server where everyone stands and faces, a page at a time, ten times a second.

const Colliders := preload("../engine/colliders.gd")
const Facing := preload("facing.gd")
const Member := preload("../runtime/member.gd")
const Schema := preload("../protocol/schema.gd")
const Spatial := preload("../engine/spatial.gd")
const Tables := preload("../protocol/tables.gd")

## Physics ticks that a newcomer waits. CSG and GridMap build their colliders after a delay.
const SETTLING_TICKS := 2
const NOWHERE := Transform3D(Basis.IDENTITY, Vector3.INF)
const OTHER_WORLD := (
	"Daisy: %s can neither sense nor be sensed. Senses work in the one World3D that has the most "
	+ "NPCs and targets, and the viewport %s has another. Put all characters in one world, for "
	+ "example by switching off Own World 3D on the SubViewport."
)
const OTHER_DIMENSION := (
	"Daisy: %s can neither sense nor be sensed. Senses work either in 2D or in 3D, and %s "
	+ "is in the other. In 2D, use NPCEntity2D and DaisyTarget2D for all of them."
)

## The world with the most NPCs and targets in it, or null. The senses work in that one.
var world: World3D
## Number of pages that are due. Saves keep it, so that a loaded game senses on the same ticks.
var owed := 1.0

var _anchors: Array[Node3D] = []  # null where there is nothing to sense or be sensed, and in 2D
var _members_2d: Array[Member] = []  # the same for 2D
var _members: Dictionary[int, Member] = {}
var _worlds: Dictionary[World3D, Dictionary] = {}  # for each world, its anchors by row
var _world_of: Dictionary[int, World3D] = {}
## The physics frame and the process frame in which each new row entered, in order of entry.
var _newcomers: Dictionary[int, Vector2i] = {}
var _riders: Dictionary[int, Member] = {}  # targets, which may stand on something that moves
var _pages: Array[int] = [0]  # page 0 and the pages that are in use, in order
var _counts: Dictionary[int, int] = {}  # by page, how many rows have an anchor
var _close: Dictionary[int, Dictionary] = {}  # by page, the rows that are not far
var _warned: Dictionary[int, bool] = {}  # the ids of the worlds that were warned about
var _takes_all := false
var _next := 0  # the index in _pages of the next page to send


func set_anchor(member: Member, anchor: Node) -> void:
	var row := member.row
	var page := _page_of(row)
	if row >= _anchors.size():
		_anchors.resize(row + 1)
		_members_2d.resize(row + 1)
	_anchors[row] = null
	_members_2d[row] = null
	_members.erase(row)
	_newcomers.erase(row)
	_riders.erase(row)
	if _world_of.has(row):
		_worlds[_world_of[row]].erase(row)
		if _worlds[_world_of[row]].is_empty():
			_worlds.erase(_world_of[row])
		_world_of.erase(row)
		_counts[page] -= 1
	if anchor:
		_counts[page] = _counts.get(page, 0) + 1
		set_far(row, false)
		if page not in _pages:
			_pages.append(page)
			_pages.sort()
		_members[row] = member
		_world_of[row] = Spatial.world_of(anchor)
		_worlds.get_or_add(_world_of[row], {})[row] = anchor
		_newcomers[row] = Vector2i(Engine.get_physics_frames(), Engine.get_process_frames())
		if member.role == Member.Role.TARGET:
			_riders[row] = member
	_choose_world()


## Rows that are far are left out here, because their poses already report their positions.
func set_far(row: int, is_far: bool) -> void:
	var rows: Dictionary = _close.get_or_add(_page_of(row), {})
	if is_far:
		rows.erase(row)
	else:
		rows[row] = true


## Returns the physics frame before which every member that had entered has been placed.
func placed_until() -> int:
	for row in _newcomers:
		return _newcomers[row].x
	return Engine.get_physics_frames() + 1


## Whether a member has entered too recently to be placed in this tick.
func is_settling() -> bool:
	return _newcomers.values().any(_is_unsettled)


## Has the next frame take every page, and in each every row.
func hurry() -> void:
	_takes_all = true
	owed = _pages.size()


## Whether a frame that covers [param dt] seconds will have a page.
func is_due(dt: float) -> bool:
	return owed + _pages.size() * dt / Schema.ROUND + 0.001 >= 1.0


## Adds the pages that are due, which share [param quota] rays. Returns whether page 0 is among
## them, which begins a round.
func add_to(frame: Dictionary, quota: int, per_tick: int) -> bool:
	var rows: int = frame.rows
	var pages := _pages.size() if rows > 0 else 0
	owed = minf(owed + pages * frame.dt / Schema.ROUND, pages + 0.999 if pages else 1.0)
	var count := mini(int(owed + 0.001), pages)
	if count == 0:
		return false
	owed -= count
	_anchors.resize(rows)
	_members_2d.resize(rows)
	var rounds := Tables.open(frame, "rounds")
	var anchors := _anchors
	var transforms := Tables.open(frame, "transforms")
	var listed: PackedInt64Array = transforms.row
	var positions: PackedVector3Array = transforms.position
	var backs: PackedVector3Array = transforms.back
	for _round in count:
		var first := _pages[_next] * Schema.PAGE
		_admit(first, first + Schema.PAGE)
		var close: Dictionary = _close.get(_pages[_next], {})
		listed.append_array(
			range(first, mini(first + Schema.PAGE, rows)) if _takes_all else close.keys()
		)
		rounds.page.append(_pages[_next])
		rounds.quota.append(ceili(quota / float(count)))
		rounds.plenty.append(ceili(per_tick / float(pages)))
		_next = (_next + 1) % pages
	for row in listed:
		var anchor := anchors[row]
		var pose := anchor.get_global_transform() if anchor else _find_pose(row)
		positions.append(pose.origin)
		backs.append(pose.basis.z)
		var up := pose.basis.y
		if absf(up.x) + absf(up.z) > Schema.LEAST_TILT * up.y:
			Tables.add_row(frame, "tilts", {"row": row, "back": pose.basis.z, "up": up})
	_takes_all = false
	Facing.correct(transforms)
	_add_carried(frame)
	if _next == 0 and pages > 1:
		_pages = _pages.filter(_is_in_use)
	return 0 in rounds.page


func _find_pose(row: int) -> Transform3D:
	var member := _members_2d[row]
	if member:
		return (
			member.mover.get_pose()
			if member.role == Member.Role.NPC
			else Spatial.pose_of(member.node)
		)
	if not _world_of.has(row):
		set_far(row, true)  # this round tells the server that nobody is there
	return NOWHERE


## Has the row sense and be sensed if it is in the senses' world, and otherwise not.
func _link(row: int) -> void:
	var anchor: Node = _worlds[world].get(row)
	_anchors[row] = anchor as Node3D
	_members_2d[row] = _members[row] if anchor is Node2D else null


func _page_of(row: int) -> int:
	return floori(row / float(Schema.PAGE))


func _is_in_use(page: int) -> bool:
	return page == 0 or _counts[page] > 0 or not _close[page].is_empty()


func _admit(first: int, end: int) -> void:
	for row: int in _newcomers.keys():
		if _is_unsettled(_newcomers[row]):
			return
		if row >= first and row < end:
			_newcomers.erase(row)
			_place(row)


## Lets a new row take part in sensing. Warns once for each world that the senses do not work in.
func _place(row: int) -> void:
	_link(row)
	var own := _world_of[row]
	if own != world and not _warned.has(own.get_instance_id()):
		_warned[own.get_instance_id()] = true
		var anchor: Node = _worlds[own][row]
		if Spatial.is_2d(own) == Spatial.is_2d(world):
			push_warning(OTHER_WORLD % [anchor.get_path(), anchor.get_viewport().name])
		else:
			var other: Node = _worlds[world].values()[0]
			push_warning(OTHER_DIMENSION % [anchor.get_path(), other.get_path()])


func _is_unsettled(born: Vector2i) -> bool:
	return (
		Engine.get_physics_frames() < born.x + SETTLING_TICKS
		or Engine.get_process_frames() == born.y
	)


func _choose_world() -> void:
	var fullest := world if _worlds.has(world) else null
	for each in _worlds:
		if fullest == null or _worlds[each].size() > _worlds[fullest].size():
			fullest = each
	if fullest != world:
		world = fullest
		for row in _world_of:
			if not _newcomers.has(row):
				_link(row)
				# The row is checked again once any change of scene is over.
				if _world_of[row] != world:
					_newcomers[row] = Vector2i(
						Engine.get_physics_frames(), Engine.get_process_frames()
					)


func _add_carried(frame: Dictionary) -> void:
	for row in _riders:
		var velocity := Colliders.carried_velocity(_riders[row].body)
		if velocity != Vector3.ZERO:
			Tables.add_row(frame, "carried", {"row": row, "velocity": velocity})
