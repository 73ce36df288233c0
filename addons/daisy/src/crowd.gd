@tool
@icon("../icons/crowd.svg")
class_name DaisyCrowd
extends Node3D
## Walkers without nodes, drawn through MultiMesh. One becomes an [NPCEntity] when a viewer is near.
##
## They walk the [Path3D]s below this node or, without any, rounds on the navmesh in its box.
## Members that are not NPCs sense nothing, cannot be sensed, and pass through each other.

@warning_ignore_start("unused_signal")  # its parts emit them

## It has its routes, and its members have their places.
signal populated
## A member has become an NPC, which is in the tree. Dress it as [param person] says.
signal promoted(npc: NPCEntity, person: DaisyPerson)
## An NPC is about to be freed, to go back into the crowd. Keep what should outlast that.
signal demoting(npc: NPCEntity, person: DaisyPerson)

const _BoxPreview := preload("../editor/box_preview.gd")
const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _Salt := _Schema.Salt
const _Schema := preload("internal/protocol/schema.gd")
const _CrowdRuntime := preload("internal/crowds/crowd_runtime.gd")

## How many members it has. They are numbered from 0.
@export_range(0, 100000, 1, "or_greater") var count := 500:
	set(value):
		if _Checks.accepts(self, &"count", value, 0.0, _Schema.MAX_MEMBERS):
			count = value
			_retell()
## The same seed gives the same people on the same routes.
@export_range(0, 9999, 1, "or_greater") var crowd_seed := 1:
	set(value):
		if _Checks.accepts(self, &"crowd_seed", value, 0.0, (1 << 31) - 1):
			crowd_seed = value
			rebuild_routes()
## What a member becomes: an [NPCEntity], or a body with one. If empty: a plain one with the mesh.
@export var npc_scene: PackedScene
## Members within this of a viewer become NPCs, the nearest first.
@export_range(0.0, 50.0, 0.5, "or_greater", "suffix:m") var promote_distance := 8.0:
	set(value):
		if _Checks.accepts(self, &"promote_distance", value):
			promote_distance = value
## How many may be NPCs at once for being near.
@export_range(0, 256, 1, "or_greater") var most_promoted := 24:
	set(value):
		if _Checks.accepts(self, &"most_promoted", value):
			most_promoted = value

@export_group("Looks")
## With its origin at the feet, facing -Z. Its material needs vertex colours to show those below.
@export var mesh: Mesh:
	set(value):
		mesh = value
		for model in _crowd_runtime.models:
			model.multimesh.mesh = _member_mesh()
## Each member has one of these.
@export
var colors := PackedColorArray(["#c9584d", "#d9a441", "#5f9e6e", "#4f86b8", "#8d6fb3", "#ddd6c8"]):
	set(value):
		colors = value
		_retell()
## Members farther than this from every viewer are not drawn.
@export_range(0.0, 500.0, 0.5, "or_greater", "suffix:m") var draw_distance := 120.0:
	set(value):
		if _Checks.accepts(self, &"draw_distance", value):
			draw_distance = value

@export_group("Walking")
## Each member has a pace of its own, from this to [member fastest].
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:m/s") var slowest := 1.0:
	set(value):
		if _Checks.accepts(self, &"slowest", value, 0.01, 1000.0):
			slowest = value
			_retell()
## The pace of the quickest.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:m/s") var fastest := 1.7:
	set(value):
		if _Checks.accepts(self, &"fastest", value, 0.01, 1000.0):
			fastest = value
			_retell()
## How far to either side of its route a member may walk. Routes on a navmesh graze the corners.
@export_range(0.0, 5.0, 0.05, "or_greater", "suffix:m") var spread := 0.2:
	set(value):
		if _Checks.accepts(self, &"spread", value, 0.0, 1000.0):
			spread = value
			_retell()

@export_group("Routes on the Navmesh")
## The box in which the routes have their stops. Its origin has to be on the navmesh.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector3(60, 4, 60):
	set(value):
		if value.is_finite():
			size = value.abs()
			if _preview:
				_preview.resize(size)
			rebuild_routes()
		else:
			push_error("Daisy: size of %s must be finite, not %s." % [name, value])
## How many rounds the members share.
@export_range(1, 512, 1, "or_greater") var route_count := 32:
	set(value):
		if _Checks.accepts(self, &"route_count", value, 1.0, 4096.0):
			route_count = value
			rebuild_routes()
## The side of the square in which one round has its stops.
@export_range(0.0, 300.0, 0.5, "or_greater", "suffix:m") var route_size := 80.0:
	set(value):
		if _Checks.accepts(self, &"route_size", value, 1.0):
			route_size = value
			rebuild_routes()
## The layers of the navmesh that they may walk on.
@export_flags_3d_navigation var navigation_layers := 1:
	set(value):
		navigation_layers = value
		rebuild_routes()

@export_group("Details")
## For each trait, such as a name or a trade, the choices. A member always has the same one.
@export var traits: Dictionary[StringName, PackedStringArray] = {}
## By the hour at which it begins, what members are doing. See [member DaisyWorld.time_of_day].
@export var schedule: Dictionary[float, StringName] = {}
## The time between the earliest member and the latest.
@export_range(0.0, 6.0, 0.1, "suffix:h") var schedule_spread := 1.0:
	set(value):
		if _Checks.accepts(self, &"schedule_spread", value, 0.0, 24.0):
			schedule_spread = value

## Whether it has its routes. Once the navmesh is ready, they take a tick for every four.
var is_populated: bool:
	get:
		return _crowd_runtime.is_populated()
	set(_value):
		_Checks.refuse_write(self, "is_populated", "rebuild_routes()")

var _crowd_runtime := _CrowdRuntime.new(self)
var _time := 0.0
var _stand_in: Mesh
var _preview: _BoxPreview


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_Core.current.ambient.set_crowd(_crowd_runtime, what == NOTIFICATION_ENTER_TREE)
	elif what == NOTIFICATION_ENTER_TREE and Engine.is_editor_hint() and _preview == null:
		_preview = _BoxPreview.new(self, Color(1.0, 0.8, 0.4))
		_preview.resize(size)
	elif what == NOTIFICATION_READY and _Core.current:
		_Checks.repeat_warnings(self)


func _get_configuration_warnings() -> PackedStringArray:
	var found := PackedStringArray()
	for path: Path3D in find_children("*", "Path3D", false, false):
		if path.curve == null or path.curve.point_count < 2:
			found.append("%s is no route yet. Give it two or more points." % path.name)
	for hour in schedule:
		if not (hour >= 0.0 and hour <= 24.0):
			found.append("The Schedule has the hour %s. Use 0 to 24, such as 7.5 for 7:30." % hour)
	for key in traits:
		if traits[key].is_empty():
			found.append("The trait %s has no choices. Add some, or remove it." % key)
	if slowest > fastest:
		found.append("Slowest is above Fastest. Swap them.")
	return found


## Who the member with that number is, and what it is doing. Null if there is none.
func get_person(index: int) -> DaisyPerson:
	if not _has_member(index):
		return null
	var loops := _crowd_runtime.loops
	var person := DaisyPerson.new()
	var npc := _crowd_runtime.promotions.npc_of(index)
	person.index = index
	person.person_seed = int(loops.draw(index, _Salt.SEED) * (1 << 32))
	person.color = _palette()[int(loops.draw(index, _Salt.COLOR) * _palette().size())]
	person.pace = loops.pace_of(index)
	for key in traits:
		if traits[key]:
			var draw := loops.draw(index, _Salt.size() + (String(key).hash() & 0xFFFFFF))
			person.traits[key] = traits[key][int(draw * traits[key].size())]
	person.activity = _activity((loops.draw(index, _Salt.SCHEDULE) - 0.5) * schedule_spread)
	person.is_gone = npc.is_dead if npc else _is_absent(index)
	if npc and npc.is_inside_tree():
		person.position = npc.global_position
	elif is_populated and not _is_absent(index):
		person.position = loops.pose_of(index, _time).origin
	return person


## The number of the member that is nearest to [param place], or -1 if none is [param within].
## It looks at everyone whose route comes that near, so call it on a click and not every tick.
func find_member(place: Vector3, within := 2.0) -> int:
	var loops := _crowd_runtime.loops
	var best := -1
	for index in _crowd_runtime.promotions.promoted:
		var distance := get_person(index).position.distance_to(place) if index < count else INF
		if distance <= within:
			best = index
			within = distance
	for route in loops.routes.size() if is_populated else 0:
		if loops.bounds[route].grow(within + spread).has_point(place):
			for index in range(route, count, loops.routes.size()):
				var distance := loops.pose_of(index, _time).origin.distance_to(place)
				if distance <= within and not _is_absent(index):
					best = index
					within = distance
	return best


## Makes that member an NPC, wherever it is, and keeps it one until [method release].
## Null if it has gone for good.
func promote(index: int) -> NPCEntity:
	if not _has_member(index):
		return null
	var promotions := _crowd_runtime.promotions
	if not (is_populated and is_inside_tree()):
		push_error("Daisy: %s has no routes yet. Await its signal populated first." % name)
	elif not _is_absent(index):
		promotions.add(index, _crowd_runtime.loops.pose_of(index, _time), _Core.current.motion)
	if promotions.promoted.has(index):
		promotions.promoted[index].is_held = true
	return promotions.npc_of(index)


## Lets a member that [method promote] holds go back into the crowd, once no viewer is near.
func release(index: int) -> void:
	if _has_member(index) and _crowd_runtime.promotions.promoted.has(index):
		_crowd_runtime.promotions.promoted[index].is_held = false


## The NPC that the member is at present, or null.
func get_npc(index: int) -> NPCEntity:
	return _crowd_runtime.promotions.npc_of(index)


## The numbers of the members that are NPCs at present.
func get_promoted() -> Array[int]:
	var found: Array[int] = []
	found.assign(_crowd_runtime.promotions.promoted.keys().filter(get_npc))
	return found


## Lays the routes out anew, after the navmesh, the paths or this node have moved. Members jump.
func rebuild_routes() -> void:
	if _crowd_runtime and is_inside_tree() and _Core.current:
		_crowd_runtime.lay_out_again()


func _has_member(index: int) -> bool:
	if index < 0 or index >= count:
		push_error(
			"Daisy: %s has no member %d. Use a number from 0 to %d." % [name, index, count - 1]
		)
	return index >= 0 and index < count


func _is_absent(index: int) -> bool:
	return (
		_crowd_runtime.promotions.promoted.has(index) or _crowd_runtime.promotions.gone.has(index)
	)


func _activity(late_by: float) -> StringName:
	var now: float = _Core.current.senses.scenery.world.time_of_day if _Core.current else 0.0
	var found := &""
	var least := INF
	for hour in schedule:
		var since := fposmod(now - late_by - hour, 24.0)
		if since < least:
			least = since
			found = schedule[hour]
	return found


func _palette() -> PackedColorArray:
	return colors if colors else PackedColorArray([Color.WHITE])


func _member_mesh() -> Mesh:
	if mesh == null and _stand_in == null:
		_stand_in = _CrowdRuntime.InstancedMeshes.person()
	return mesh if mesh else _stand_in


func _make_npc(person: DaisyPerson) -> Node:
	if npc_scene:
		return npc_scene.instantiate()
	var npc := NPCEntity.new()
	var model := _CrowdRuntime.InstancedMeshes.make(_member_mesh(), 1)
	model.multimesh.set_instance_transform(0, Transform3D.IDENTITY)
	model.multimesh.set_instance_color(0, person.color)
	npc.name = "Member"
	npc.profile.avoidance = false
	npc.add_child(model)
	return npc


func _retell() -> void:
	if _crowd_runtime:
		_crowd_runtime.is_untold = true
