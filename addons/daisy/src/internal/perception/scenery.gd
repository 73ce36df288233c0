extends RefCounted
## Tells the server of the DaisyWorld, the zones and the lamps, whenever any of them has changed.

const Lamps := preload("lamps.gd")
const NameTable := preload("../protocol/name_table.gd")
const OverrideStack := preload("../runtime/override_stack.gd")
const Spatial := preload("../engine/spatial.gd")
const Tables := preload("../protocol/tables.gd")

## The DaisyWorld in force.
var world: Node:
	get:
		return worlds.latest
var worlds := OverrideStack.new()
var are_zones_stale := false

var _factions: NameTable
var _limits: Vector2i
var _zones: Dictionary[Node, bool] = {}
var _zone_table := _tabulate_zones()
var _lamps := Lamps.new()
var _space: World3D
var _sent := []


## [param limits] are the most sound rays, and the most path searches for sounds, that may be in
## flight.
func _init(factions: NameTable, limits: Vector2i) -> void:
	_factions = factions
	_limits = limits


func set_zone(zone: Node, is_present: bool) -> void:
	if is_present:
		_zones[zone] = true
	else:
		_zones.erase(zone)
	are_zones_stale = true


func start_over() -> void:
	_sent = []


func add_to(frame: Dictionary, space: World3D) -> void:
	var lamps := {}
	var light: float = world.ambient_light
	var scale := Spatial.Pixels.per_metre if Spatial.is_2d(space) else 0.0
	if world.scene_lights == 0:
		_lamps.stop_watching()
	else:
		var all: bool = world.scene_lights == world.Lights.ALL
		lamps = _lamps.table(world.get_tree(), space, all, world.scene_light_strength)
		light *= _lamps.find_canvas_light(space)
	var relations: Dictionary = world._relation_table()
	var alarming: Array = world.alarming_sounds
	var state := [light, scale, world.wall_factor, alarming.duplicate(), relations, lamps]
	if are_zones_stale or space != _space:
		_space = space
		_zone_table = _tabulate_zones()
	elif state == _sent:
		return
	are_zones_stale = false
	_sent = state
	var scenery := {
		"light": light,
		"pixels_per_metre": scale,
		"wall_factor": world.wall_factor,
		"alarming_shouts": &"shout" in alarming,
		"alarming_footsteps": &"footsteps" in alarming,
		"most_lines": _limits.x,
		"most_ways": _limits.y,
	}
	Tables.add_row(frame, "scenery", scenery)
	frame.zones = _zone_table
	frame.relations = _tabulate_relations(relations)
	if lamps:
		frame.lamps = lamps


func _tabulate_relations(relations: Dictionary) -> Dictionary:
	var rows: Array[Vector3i] = []
	for pair: Array in relations:
		rows.append(
			Vector3i(_factions.number_of(pair[0]), _factions.number_of(pair[1]), relations[pair])
		)
	rows.sort()
	var table := Tables.blank("relations")
	for row in rows:
		table.faction.append(row.x)
		table.other.append(row.y)
		table.relation.append(row.z)
	return table


func _tabulate_zones() -> Dictionary:
	var table := Tables.blank("zones")
	for zone in _zones:
		var box := Spatial.frame_of(zone).scaled_local(Spatial.size_of(zone.size) / 2.0)
		var half := box.basis
		if (
			Spatial.world_of(zone) != _space
			or not (box.is_finite() and absf(half.determinant()) > 1e-9)
		):
			continue
		var rows := half.inverse().transposed()
		table.centre.append(box.origin)
		table.x.append(rows.x)
		table.y.append(rows.y)
		table.z.append(rows.z)
		table.extent.append((half.x.abs() + half.y.abs() + half.z.abs()).length())
		table.light.append(zone.light)
		table.brightens.append(int(zone.brightens))
		table.fog.append(zone.fog)
		table.sound.append(zone.sound)
	return table
