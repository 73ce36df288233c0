extends RefCounted
## The links that lead through one doorway, one on each map whose bodies fit it. A navmesh has a gap
## there if the door was baked shut, or if the doorway is narrow.

const Maps := preload("maps.gd")

## Metres from the door's plane at which a link ends. Godot joins it to the navmesh within 1 m.
const REACH := 0.9
## Metres by which a link costs more than the floor, which is used where there is no gap.
const ENTER_COST := 0.5
## Metres to each side of a doorway's middle within which feet may leave the navmesh, at the least.
const LEAST_LANE := 0.1
## Every navigation layer that a profile can have.
const ANY_WALKER := Maps.NavMap.SWIMMERS - 1

var _maps: Maps
var _links: Dictionary[Maps.NavMap, RID] = {}
var _cells: Dictionary[Maps.NavMap, Array] = {}


func _init(maps: Maps) -> void:
	_maps = maps


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for map in _links:
			_maps.door_links.erase(_links[map])
			NavigationServer3D.free_rid(_links[map])
			_count_cells(map, _cells[map], -1)


static func _count_cells(map: Maps.NavMap, cells: Array, change: int) -> void:
	for cell: Vector3i in cells:
		map.doorway_cells[cell] = map.doorway_cells.get(cell, 0) + change
		if map.doorway_cells[cell] == 0:
			map.doorway_cells.erase(cell)


## Call it again when the doorway has moved, or the world may have another map.
func place(world: World3D, sill: Vector3, normal: Vector3, width: float) -> void:
	for map: Maps.NavMap in _maps.all_in(world):
		if map.radius > Maps.ORDINARY and width < 2.0 * (map.radius - Maps.SQUEEZE):
			continue
		if not _links.has(map):
			_links[map] = NavigationServer3D.link_create()
			_maps.door_links[_links[map]] = true
			NavigationServer3D.link_set_enter_cost(_links[map], ENTER_COST)
			NavigationServer3D.link_set_navigation_layers(_links[map], ANY_WALKER)
			NavigationServer3D.link_set_map(_links[map], map.rid)
		var half := normal * (REACH + map.radius - Maps.ORDINARY)
		NavigationServer3D.link_set_start_position(_links[map], sill + Vector3.UP * 0.25 + half)
		NavigationServer3D.link_set_end_position(_links[map], sill + Vector3.UP * 0.25 - half)
		_count_cells(map, _cells.get(map, []), -1)
		var lane := maxf(width / 2.0 - map.radius, LEAST_LANE)  # or NPCs are pushed into the jambs
		_cells[map] = _list_cells(sill, half, normal.cross(Vector3.UP) * lane)
		_count_cells(map, _cells[map], 1)


## Lists the cells of the floor that reaches that far to both sides, and along the door.
func _list_cells(sill: Vector3, depth: Vector3, along: Vector3) -> Array:
	var cells := {}
	var counts := Vector2i((Vector2(depth.length(), along.length()) * 8.0).ceil())
	for x in range(-counts.x, counts.x + 1):
		for y in range(-counts.y, counts.y + 1):
			for lift: float in [-0.3, 0.3]:
				var point := sill + depth * x / counts.x + along * y / counts.y + Vector3.UP * lift
				cells[Maps.NavMap.cell_of(point)] = true
	return cells.keys()
