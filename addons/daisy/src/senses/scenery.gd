extends RefCounted
## Tells the server of the DaisyWorld, the zones and the lamps, whenever any of them has changed.

const Lamps := preload("lamps.gd")
const Names := preload("names.gd")
const Succession := preload("../succession.gd")

## The DaisyWorld in force.
var world: Node:
	get:
		return worlds.latest
var worlds := Succession.new()
var are_zones_stale := false

var _factions: Names
var _limits: Vector2i
var _zones: Dictionary[Node3D, bool] = {}
var _zone_table := _tabulate_zones()
var _lamps := Lamps.new()
var _space: World3D
var _sent := []


## [param limits] are the sound lines and the ways round that may be in flight.
func _init(factions: Names, limits: Vector2i) -> void:
	_factions = factions
	_limits = limits


func set_zone(zone: Node3D, is_present: bool) -> void:
	if is_present:
		_zones[zone] = true
	else:
		_zones.erase(zone)
	are_zones_stale = true


func start_over() -> void:
	_sent = []


func add_to(frame: Dictionary, space: World3D) -> void:
	var lamps := {}
	if world.scene_lights == 0:
		_lamps.stop_watching()
	else:
		var all: bool = world.scene_lights == world.Lights.ALL
		lamps = _lamps.table(world.get_tree(), space, all, world.scene_light_strength)
	var relations: Dictionary = world._relation_table()
	var alarming: Array = world.alarming_sounds
	var state := [world.ambient_light, world.wall_factor, alarming.duplicate(), relations, lamps]
	if are_zones_stale or space != _space:
		_space = space
		_zone_table = _tabulate_zones()
	elif state == _sent:
		return
	are_zones_stale = false
	_sent = state
	frame.scenery = {
		"light": PackedFloat64Array([world.ambient_light]),
		"wall_factor": PackedFloat64Array([world.wall_factor]),
		"alarming_shouts": PackedByteArray([int(&"shout" in alarming)]),
		"alarming_footsteps": PackedByteArray([int(&"footsteps" in alarming)]),
		"most_lines": PackedInt64Array([_limits.x]),
		"most_ways": PackedInt64Array([_limits.y]),
	}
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
	var table := {
		"faction": PackedInt64Array(), "other": PackedInt64Array(), "relation": PackedInt64Array()
	}
	for row in rows:
		table.faction.append(row.x)
		table.other.append(row.y)
		table.relation.append(row.z)
	return table


func _tabulate_zones() -> Dictionary:
	var table := {"brightens": PackedByteArray()}
	for column: String in ["centre", "x", "y", "z"]:
		table[column] = PackedVector3Array()
	for column: String in ["extent", "light", "fog", "sound"]:
		table[column] = PackedFloat64Array()
	for zone in _zones:
		var box := zone.global_transform.scaled_local(zone.size / 2.0)
		var half := box.basis
		if (
			zone.get_world_3d() != _space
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
