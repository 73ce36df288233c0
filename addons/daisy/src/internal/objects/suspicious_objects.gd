extends RefCounted
## The system that tells the server of every DaisySuspiciousObject, casts the rays at them, and has
## them put right.

const Checks := preload("../runtime/checks.gd")
const Core := preload("../runtime/core.gd")
const Tables := preload("../protocol/tables.gd")
const UsualState := preload("usual_state.gd")

## Each object is looked at once in this many ticks.
const POLL_TICKS := 6


class Suspect:
	var marker: Node  # it has been freed if the object is missing for good
	var usual: UsualState
	var title: String
	var box: AABB
	var row := {}  # as it was last described


var _roster: Core.Roster
var _senses: Core.Senses
var _suspects: Dictionary[int, Suspect] = {}  # by the object's id
var _new: Dictionary[Node, bool] = {}
var _urgent: Dictionary[int, bool] = {}  # the objects to poll in this tick, out of turn
var _changed: Dictionary[int, bool] = {}
var _rays := {}
var _blocked := PackedByteArray()
var _chores: Array[Array] = []  # each is an object's id, and the NPC that has worked on it


func _init(core: Core) -> void:
	_roster = core.roster
	_senses = core.senses


func add(marker: Node) -> void:
	_new[marker] = true


func remove(marker: Node) -> void:
	var id := marker.get_parent().get_instance_id()
	if _new.erase(marker) and marker._usual and not _suspects.has(id):
		_register(marker)  # a game that loads may free the loot in the tick in which it adds it
	_urgent[id] = true


## Returns the id by which the server knows [param node] or an object above it, or 0.
func find_subject(node: Node) -> int:
	while node and not _suspects.has(node.get_instance_id()):
		node = node.get_parent()
	return node.get_instance_id() if node else 0


func apply(reply: Dictionary) -> void:
	_rays = reply.get("object_rays", _rays)
	for index: int in reply.put_rights.row.size() if reply.has("put_rights") else 0:
		var record := _roster.at(reply.put_rights.row[index])
		if record and record.life == reply.put_rights.life[index]:
			_chores.append([reply.put_rights.subject[index], record])


func flush() -> void:
	for marker: Node in _new.keys() if _new else []:
		_new.erase(marker)
		Checks.repeat_warnings(marker)
		if marker._find_usual():
			_register(marker)
	for chore in _chores:
		var suspect: Suspect = _suspects.get(chore[0])
		if suspect and is_instance_valid(suspect.marker):
			suspect.marker.restore(chore[1].body if chore[1].row >= 0 else null)
			_urgent[chore[0]] = true
	_chores.clear()
	var ids := _suspects.keys()
	for index in range(Engine.get_physics_frames() % POLL_TICKS, ids.size(), POLL_TICKS):
		_poll(ids[index])
	for id: int in _urgent:
		if _suspects.has(id):
			_poll(id)
	_urgent.clear()


func query() -> void:
	if _rays.is_empty():
		return
	var world := _senses.transforms.world
	var mask: int = _senses.scenery.world.occlusion_mask
	_blocked.clear()
	while _blocked.size() < _rays.subject.size():
		var at := _blocked.size()
		var object := instance_from_id(_rays.subject[at]) as Node
		var is_blocked := (
			world == null
			or _senses.solids.hides_object(
				world, mask, [_rays.start[at], _rays.end[at]], object, _rays.from_lamp[at] != 0
			)
		)
		_senses.caster.total += 1
		for _each: int in 1 if is_blocked else 1 + _rays.spares[at]:
			_blocked.append(int(is_blocked))
	_rays = {}


func add_to(frame: Dictionary) -> void:
	if _blocked:
		Tables.open(frame, "object_hits").blocked = _blocked
		_blocked = PackedByteArray()
	if _changed.is_empty():
		return
	var names := []
	for id in _changed:
		Tables.add_row(frame, "objects", _suspects[id].row)
		names.append([str(id), _suspects[id].title])
		if _suspects[id].row.is_gone:
			_suspects.erase(id)
	Tables.open(frame, "object_names").text = JSON.stringify(names).to_utf8_buffer()
	_changed.clear()


func start_over() -> void:
	_rays = {}
	_blocked.clear()
	for id in _suspects:
		_changed[id] = true


func _register(marker: Node) -> void:
	var object := marker.get_parent()
	var suspect: Suspect = _suspects.get_or_add(object.get_instance_id(), Suspect.new())
	if (
		is_instance_valid(suspect.marker)
		and suspect.marker != marker
		and suspect.marker.get_parent() == object
	):
		push_warning("Daisy: %s has two DaisySuspiciousObjects. Remove one." % object.name)
		return
	suspect.marker = marker
	suspect.title = object.name
	_describe(suspect)


func _poll(id: int) -> void:
	var suspect := _suspects[id]
	var marker: Variant = suspect.marker
	if is_instance_valid(marker) and marker.is_inside_tree() and marker._find_usual():
		_describe(suspect)
		return
	var usual := suspect.usual
	var holder := instance_from_id(usual.holder_id) as Node
	# What has been taken from a level that goes on leaves its empty place behind.
	var is_missed := usual.when == UsualState.When.MISSING and usual.is_disturbed()
	var is_gone := not (is_missed and holder and holder.is_inside_tree())
	_update(
		suspect,
		suspect.row.merged({"is_suspicious": true, "is_absent": true, "is_gone": is_gone}, true)
	)


func _describe(suspect: Suspect) -> void:
	var marker := suspect.marker
	var usual: UsualState = marker._usual
	var place := usual.locate()
	if usual != suspect.usual or usual.when == UsualState.When.LEFT_OPEN:
		suspect.usual = usual
		suspect.box = usual.measure()
	var box := suspect.box
	var has_valid_place := Checks.is_in_bounds(place.origin) and place.is_finite()
	var is_missing := usual.when == UsualState.When.MISSING
	var is_suspicious: bool = marker.is_suspicious and has_valid_place
	place = place if has_valid_place else Transform3D.IDENTITY
	var across := (
		place.basis.x * box.size.x if box.size.x >= box.size.z else place.basis.z * box.size.z
	)
	var row := {
		"subject": usual.object.get_instance_id(),
		"is_gone": false,
		"is_suspicious": is_suspicious,
		"is_absent": is_missing and is_suspicious,
		"kind": _senses.kinds.number_of(marker.kind if marker.kind else usual.KINDS[usual.when]),
		"alarm": clampi(marker.alarm, 0, 2),
		"noticed_by": _senses.factions.number_of(marker.noticed_by) if marker.noticed_by else -1,
		"position": place.origin,
		"centre": place * box.get_center(),
		"across": Vector3(across.x, 0.0, across.z) / 2.0,
		"rise": (place * box).size.y / 2.0,
		"notice_range": marker.notice_range,
		"notice_time": marker.notice_time,
		"needs_light": usual.when != UsualState.When.PUT_OUT,
		"merge_radius": marker.merge_radius,
		"can_be_put_right": marker.can_be_put_right and not is_missing,
		"put_right_time": marker.put_right_time,
	}
	_update(suspect, row)


func _update(suspect: Suspect, row: Dictionary) -> void:
	if row != suspect.row:
		suspect.row = row
		_changed[row.subject] = true
