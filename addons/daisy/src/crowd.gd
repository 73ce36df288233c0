@tool
@icon("../icons/crowd.svg")
class_name DaisyCrowd
extends Node3D
## Many cheap pedestrians without nodes, drawn through [MultiMesh]. A member is promoted to a full
## [NPCEntity] while a viewer (the current camera or a [DaisyViewer]) is near.
##
## Members walk along the [Path3D]s below this node. If there are none, they walk looped routes on
## the navmesh within [member size]. Members that are not promoted sense nothing, cannot be sensed,
## and pass through each other.

@warning_ignore_start("unused_signal")  # its parts emit them

## Emitted when the crowd's routes are laid out and its members have their positions.
signal populated
## Emitted when a member has been promoted to [param npc], which is already in the tree. Use
## [param person] to give the NPC that member's looks.
signal promoted(npc: NPCEntity, person: DaisyPerson)
## Emitted just before a promoted NPC is freed and its member goes back into the crowd. Store
## whatever should outlast the node, by [member DaisyPerson.index].
signal demoting(npc: NPCEntity, person: DaisyPerson)

const _BoxPreview := preload("../editor/box_preview.gd")
const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _CrowdRuntime := preload("internal/crowds/crowd_runtime.gd")
const _Salt := _Schema.Salt
const _Schema := preload("internal/protocol/schema.gd")
const _ShownWarnings := preload("internal/setup/shown_warnings.gd")

## Number of members in the crowd. Their indices start at 0.
@export_range(0, 100000, 1, "or_greater") var count := 500:
	set(value):
		if _Checks.accepts(self, &"count", value, 0.0, _Schema.MAX_MEMBERS):
			count = value
			_note_settings_changed()
## Random seed of the crowd. The same seed gives the same people on the same routes.
@export_range(0, 9999, 1, "or_greater") var crowd_seed := 1:
	set(value):
		if _Checks.accepts(self, &"crowd_seed", value, 0.0, (1 << 31) - 1):
			crowd_seed = value
			rebuild_routes()
## The scene that is instantiated when a member is promoted to a full NPC: an [NPCEntity], or a body
## that has one. If empty, a plain [NPCEntity] with [member mesh] is used.
@export var npc_scene: PackedScene
## Members within this many metres of a viewer (the current camera or a [DaisyViewer]) are promoted
## to full NPCs, the nearest first.
@export_range(0.0, 50.0, 0.5, "or_greater", "suffix:m") var promote_distance := 8.0:
	set(value):
		if _Checks.accepts(self, &"promote_distance", value):
			promote_distance = value
## Maximum number of members that are full NPCs at once. [method promote] may exceed this limit.
@export_range(0, 256, 1, "or_greater") var most_promoted := 24:
	set(value):
		if _Checks.accepts(self, &"most_promoted", value):
			most_promoted = value

@export_group("Looks")
## The mesh that is drawn for each member, with its origin at the feet and facing -Z. Its material
## must use vertex colours to show [member colors]. If empty, a placeholder is drawn.
@export var mesh: Mesh:
	set(value):
		mesh = value
		for model in _crowd_runtime.models:
			model.multimesh.mesh = _member_mesh()
## The colours of the members. Each member is tinted with one of them, chosen by
## [member crowd_seed].
@export
var colors := PackedColorArray(["#c9584d", "#d9a441", "#5f9e6e", "#4f86b8", "#8d6fb3", "#ddd6c8"]):
	set(value):
		colors = value
		_note_settings_changed()
## Members that are more than this many metres from every viewer (the current camera or a
## [DaisyViewer]) are not drawn.
@export_range(0.0, 500.0, 0.5, "or_greater", "suffix:m") var draw_distance := 120.0:
	set(value):
		if _Checks.accepts(self, &"draw_distance", value):
			draw_distance = value

@export_group("Walking")
## Walking speed of the slowest members, in metres per second. Each member has its own speed,
## between this and [member fastest].
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:m/s") var slowest := 1.0:
	set(value):
		if _Checks.accepts(self, &"slowest", value, 0.01, 1000.0):
			slowest = value
			_note_settings_changed()
## Walking speed of the fastest members, in metres per second. Each member has its own speed,
## between [member slowest] and this.
@export_range(0.1, 5.0, 0.05, "or_greater", "suffix:m/s") var fastest := 1.7:
	set(value):
		if _Checks.accepts(self, &"fastest", value, 0.01, 1000.0):
			fastest = value
			_note_settings_changed()
## Metres that a member may walk to either side of its route. Routes on a navmesh pass close to
## corners, so a large value puts members into walls.
@export_range(0.0, 5.0, 0.05, "or_greater", "suffix:m") var spread := 0.2:
	set(value):
		if _Checks.accepts(self, &"spread", value, 0.0, 1000.0):
			spread = value
			_note_settings_changed()

@export_group("Routes on the Navmesh")
## Size in metres of the box, centred on this node, in which routes are generated. The node's origin
## must be on the navmesh. Unused if there are [Path3D]s below the crowd.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector3(60, 4, 60):
	set(value):
		if value.is_finite():
			size = value.abs()
			if _preview:
				_preview.resize(size)
			rebuild_routes()
		else:
			push_error("Daisy: size of %s must be finite, not %s." % [name, value])
## Number of looped routes that are generated on the navmesh. The members share them.
@export_range(1, 512, 1, "or_greater") var route_count := 32:
	set(value):
		if _Checks.accepts(self, &"route_count", value, 1.0, 4096.0):
			route_count = value
			rebuild_routes()
## Side length in metres of the square in which one generated route has its stops.
@export_range(0.0, 300.0, 0.5, "or_greater", "suffix:m") var route_size := 80.0:
	set(value):
		if _Checks.accepts(self, &"route_size", value, 1.0):
			route_size = value
			rebuild_routes()
## The navigation layers that generated routes may use.
@export_flags_3d_navigation var navigation_layers := 1:
	set(value):
		navigation_layers = value
		rebuild_routes()

@export_group("Details")
## Maps the name of each trait, such as a name or a trade, to its possible values. Each member gets
## one value of each trait, always the same, in [member DaisyPerson.traits].
@export var traits: Dictionary[StringName, PackedStringArray] = {}
## Maps an hour of [member DaisyWorld.time_of_day], from 0 to 24, to the activity that begins then.
## The activity is a label in [member DaisyPerson.activity], and does not change where members walk.
@export var schedule: Dictionary[float, StringName] = {}
## Hours between the first and the last member to begin an activity of [member schedule].
@export_range(0.0, 6.0, 0.1, "suffix:h") var schedule_spread := 1.0:
	set(value):
		if _Checks.accepts(self, &"schedule_spread", value, 0.0, 24.0):
			schedule_spread = value

## Whether the crowd's routes are laid out. Once the navmesh is ready, that takes one physics tick
## for every four routes. Read-only.
var is_populated: bool:
	get:
		return _crowd_runtime.is_populated()
	set(_value):
		_Checks.refuse_write(self, "is_populated", "rebuild_routes()")

var _crowd_runtime := _CrowdRuntime.new(self)
var _time := 0.0
var _placeholder_mesh: Mesh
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
	return found + _ShownWarnings.of(self)


## Returns who the member with that [param index] is and what it is doing. Returns null, with an
## error, if there is no such member.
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


## Returns the index of the member that is nearest to [param place], or -1 if none is [param within]
## that many metres. This checks every member whose route comes that near, so call it on a click and
## not on every tick.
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


## Promotes the member with that [param index] to a full NPC, wherever it is, and keeps it promoted
## until [method release]. Returns the NPC, or null if the member is gone
## ([member DaisyPerson.is_gone]).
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


## Lets a member that [method promote] has promoted go back into the crowd, once no viewer is near.
func release(index: int) -> void:
	if _has_member(index) and _crowd_runtime.promotions.promoted.has(index):
		_crowd_runtime.promotions.promoted[index].is_held = false


## Returns the NPC of the member with that [param index], or null if the member is not promoted.
func get_npc(index: int) -> NPCEntity:
	return _crowd_runtime.promotions.npc_of(index)


## Returns the indices of the members that are promoted to full NPCs at present.
func get_promoted() -> Array[int]:
	var found: Array[int] = []
	found.assign(_crowd_runtime.promotions.promoted.keys().filter(get_npc))
	return found


## Lays out the routes again. Call this after the navmesh, the paths or this node have moved.
## Members jump to their new positions.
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
	if mesh == null and _placeholder_mesh == null:
		_placeholder_mesh = _CrowdRuntime.InstancedMeshes.person()
	return mesh if mesh else _placeholder_mesh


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


func _note_settings_changed() -> void:
	if _crowd_runtime:
		_crowd_runtime.has_unsent_settings = true
