@tool
extends RefCounted
## Reads what a 2D world's navmeshes are made from: tile maps, navigation regions, and the colliders
## that a DaisyNavRegion2D covers. Godot has no signal for a changed tile, so it compares.

const NavShapes := preload("nav_shapes.gd")
const NodeKinds := preload("../../setup/node_kinds.gd")
const Shapes2D := preload("shapes_2d.gd")
const TileCatalogue := preload("tile_catalogue.gd")
const TileSource := preload("tile_source.gd")

const ALL_LAYERS := 0xFFFFFFFF
## A scan costs about a microsecond for this many cells, and this many microseconds for a node.
const CELLS_PER_USEC := 40.0
const USEC_PER_NODE := 4.0

## The sources of all bakes, as of the last scan. The array is replaced when any has changed.
var sources := []
## For each DaisyNavRegion2D, those of the sources that it covers.
var covered: Dictionary[NavigationRegion2D, Array] = {}
var links: Array[NavigationLink2D] = []
var areas: Array[Node2D] = []
## Roughly the microseconds that a scan takes.
var cost := 0.0
## Whether a node has come, gone or moved, so that the next scan should not wait.
var is_stale := true

var _world: World2D
var _nodes: Dictionary[Node, bool] = {}
## By node: its state, its transform, and its source.
var _read: Dictionary[Node, Array] = {}
var _bounds: Dictionary[NavigationRegion2D, NavShapes] = {}
var _catalogues: Dictionary[TileSet, TileCatalogue] = {}


## Whether a DaisyNavRegion2D bakes the node. It leaves out doors and what else is meant to move.
static func is_geometry(node: Node) -> bool:
	if node is StaticBody2D:
		return not (node is AnimatableBody2D or NodeKinds.is_or_has(node, &"DaisyDoor"))
	return node is TileMapLayer or (node is NavigationObstacle2D and node.affect_navigation_mesh)


func _init(world: World2D) -> void:
	var tree := Engine.get_main_loop() as SceneTree
	_world = world
	tree.node_added.connect(_on_node_added)
	tree.node_removed.connect(_on_node_removed)
	for node in tree.root.find_children("*", "Node2D", true, false):
		_on_node_added(node)


func scan() -> void:
	var before := _read
	var found := []
	is_stale = false
	cost = _nodes.size() * USEC_PER_NODE
	_read = {}
	_list_nodes()
	for node in _nodes:
		var owners := covered.keys().filter(func(each: Node) -> bool: return each._covers(node))
		var source := _take(node, owners, before.get(node, []))
		if source:
			found.append(source)
			for region: NavigationRegion2D in owners:
				covered[region].append(source)
	for region in covered:
		if _lacks_floor(region):
			found.append(_bound(region))
			covered[region].append(found[-1])
	if found != sources:
		sources = found


func _list_nodes() -> void:
	covered = {}
	links = []
	areas = []
	for node in _nodes:
		if node is NavigationLink2D:
			links.append(node)
		elif NodeKinds.of(node) == &"DaisyArea":
			areas.append(node)
		elif NodeKinds.of(node) == &"DaisyNavRegion" and node.enabled:
			covered[node as NavigationRegion2D] = []


## Returns the node's source, which is the earlier one unless the node has changed. A node that
## moves is read again once it has come to rest.
func _take(node: Node2D, owners: Array, earlier: Array) -> RefCounted:
	var state := _state_of(node, owners)
	if state.is_empty() or not node.global_transform.is_finite():
		return null
	var place := node.global_transform
	var is_moving: bool = earlier and not place.is_equal_approx(earlier[1])
	is_stale = is_stale or is_moving
	state.append(place)
	if earlier and (is_moving or state == earlier[0]):
		_read[node] = [earlier[0], place, earlier[2]]
	else:
		_read[node] = [state, place, _make_source(node, state)]
	return _read[node][2]


## What the node's source depends on besides its transform. It is empty if the node has none.
func _state_of(node: Node2D, owners: Array) -> Array:
	if node is TileMapLayer:
		return _state_of_tiles(node, owners)
	if node is NavigationRegion2D:
		var polygon: NavigationPolygon = node.navigation_polygon
		if not (node.enabled and polygon):
			return []
		var shape: Variant = polygon.get("outlines" if covered.has(node) else "vertices")
		var margin := 0.0 if covered.has(node) else polygon.agent_radius
		var terms := Vector3(node.travel_cost, node.enter_cost, margin)
		return [hash(shape), node.navigation_layers, terms] if shape else []
	if owners.is_empty() or not is_geometry(node):
		return []
	if node is NavigationObstacle2D:
		return [node.radius, node.vertices, node.carve_navigation_mesh]
	var state := [node.collision_layer]
	for child in node.get_children():
		state.append(child.transform * Shapes2D.rect_of(child) if child is Node2D else Rect2())
	return state


func _state_of_tiles(layer: TileMapLayer, owners: Array) -> Array:
	if not (layer.enabled and layer.tile_set):
		return []
	var data := layer.tile_map_data
	var catalogue := _catalogue_of(layer.tile_set)
	var is_plain: bool = owners and not _has_own_floor(owners[0])
	var whole_cell_layers: int = owners[0].navigation_layers if is_plain else 0
	var has_floor: bool = layer.navigation_enabled or owners
	cost += data.size() / (TileSource.CELL_BYTES * CELLS_PER_USEC)
	return [data, catalogue, has_floor, layer.collision_enabled, whole_cell_layers] if data else []


func _make_source(node: Node2D, state: Array) -> RefCounted:
	if node is TileMapLayer:
		var tiles := TileSource.new(node, state[0], state[1])
		tiles.has_floor = state[2]
		tiles.has_solids = state[3]
		tiles.whole_cell_layers = state[4]
		return tiles
	if node is not NavigationRegion2D:
		return _parse_solid(node)
	var ground := NavShapes.new(NavShapes.Kind.FLOOR, node.navigation_layers)
	var polygon: NavigationPolygon = node.navigation_polygon
	ground.terms = state[2]
	for piece: PackedVector2Array in (
		polygon.get("outlines") if covered.has(node) else NavShapes.pieces_of(polygon)
	):
		ground.add(node.global_transform * piece)
	return ground


func _parse_solid(node: Node2D) -> NavShapes:
	var settings := NavigationPolygon.new()
	var geometry := NavigationMeshSourceGeometryData2D.new()
	settings.parsed_geometry_type = NavigationPolygon.PARSED_GEOMETRY_STATIC_COLLIDERS
	NavigationServer2D.parse_source_geometry_data(settings, geometry, node)
	var solid := NavShapes.new(NavShapes.Kind.SOLID, ALL_LAYERS)
	if node is StaticBody2D:
		solid.layers = node.collision_layer
	elif node.carve_navigation_mesh:
		solid.kind = NavShapes.Kind.CARVED
	for outline in geometry.get_obstruction_outlines():
		solid.add(node.global_transform * outline)
	for obstruction: Dictionary in geometry.get_projected_obstructions():
		var outline: PackedVector2Array = obstruction.vertices.to_byte_array().to_vector2_array()
		solid.add(node.global_transform * outline)
	return solid


## Whether the region has an outline, or covers tiles that have navigation polygons.
func _has_own_floor(region: NavigationRegion2D) -> bool:
	if region.navigation_polygon and region.navigation_polygon.get_outline_count() > 0:
		return true
	for node in _nodes:
		if node is TileMapLayer and node.tile_set and region._covers(node):
			if _catalogue_of(node.tile_set).has_navigation:
				return true
	return false


func _lacks_floor(region: NavigationRegion2D) -> bool:
	var is_solid := func(source: RefCounted) -> bool:
		return (
			source.is_only_walls() if source is TileSource else source.kind != NavShapes.Kind.FLOOR
		)
	return covered[region] and covered[region].all(is_solid)


## The floor of a region that has only colliders: the rectangle around them.
func _bound(region: NavigationRegion2D) -> NavShapes:
	var points := PackedVector2Array()
	for solid: RefCounted in covered[region]:
		for polygon: PackedVector2Array in (
			[solid.corners] if solid is TileSource else solid.polygons
		):
			points.append_array(polygon)
	var rect := Shapes2D.bounds_of(points) if points else Rect2()
	var ground := NavShapes.new(NavShapes.Kind.FLOOR, region.navigation_layers)
	var right := Vector2(rect.size.x, 0.0)
	ground.add([rect.position, rect.position + right, rect.end, rect.end - right])
	var known: NavShapes = _bounds.get(region)
	if known == null or known.polygons != ground.polygons or known.layers != ground.layers:
		_bounds[region] = ground
	return _bounds[region]


func _catalogue_of(tile_set: TileSet) -> TileCatalogue:
	if not _catalogues.has(tile_set) or _catalogues[tile_set].is_stale:
		_catalogues[tile_set] = TileCatalogue.new(tile_set)
	return _catalogues[tile_set]


func _on_node_added(node: Node) -> void:
	var is_read := (
		node is TileMapLayer
		or node is StaticBody2D
		or node is NavigationRegion2D
		or node is NavigationLink2D
		or node is NavigationObstacle2D
		or (node is Node2D and NodeKinds.of(node) == &"DaisyArea")
	)
	if is_read and node.is_inside_tree() and node.get_world_2d() == _world:
		_nodes[node] = true
		is_stale = true


func _on_node_removed(node: Node) -> void:
	if _nodes.erase(node):
		is_stale = true
		_read.erase(node)
		if node is NavigationRegion2D:
			_bounds.erase(node)
		if _nodes.is_empty():
			_catalogues.clear()
