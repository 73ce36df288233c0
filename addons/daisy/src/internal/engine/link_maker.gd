extends RefCounted
## Keeps one map's drop and jump links up to date, for each pair of limits that a profile has.
## Each pair gets a navigation layer of its own, which its NPCs add to their searches.

const NavMap := preload("nav_map.gd")
const Space := preload("space.gd")

const FIRST_LAYER := 24
const MAX_LAYERS := 8
const SPACING := 1.5  # metres between links along a ledge
const SAMPLE := 0.2  # metres between the landings that are tried
## Metres that a drop carries forward, beyond what the bake takes off both edges.
const DROP_REACH := 0.7
const COST := 3.0  # metres that a route will go round to save a link


## The search for landings, which runs on the path worker.
class Survey:
	var limits: Vector2  # drop, jump
	var regions: Array[NavMap.Region] = []
	var radius := 0.0
	var climb := 0.0
	var found := PackedVector3Array()  # start, end

	func run() -> void:
		for region in regions:
			var edges := region.outline.edges
			for index in range(0, edges.size(), 3):
				var a := region.place * edges[index]
				var b := region.place * edges[index + 1]
				var count := roundi(a.distance_to(b) / SPACING)
				for each in count:
					var start := a.lerp(b, (each + 0.5) / count)
					_look_from(start, region.place.basis * edges[index + 2])

	func _look_from(start: Vector3, outward: Vector3) -> void:
		var distance := SAMPLE
		var landed := -INF  # after a drop, a jump may still reach something higher
		while distance <= 2.0 * radius + maxf(DROP_REACH, limits.y + SAMPLE):
			var end := start + outward * distance
			end.y = -INF
			for region in regions:
				var above := Vector3(end.x, start.y + climb, end.z) * region.place
				end.y = maxf(end.y, region.outline.height_under(above) + region.place.origin.y)
			var drop := start.y - end.y
			if end.y > landed + climb and (drop <= limits.x + SAMPLE or drop <= climb):
				var is_drop := drop > climb and distance <= 2.0 * radius + DROP_REACH
				if distance > SAMPLE and (is_drop or limits.y > 0.0):
					found.append_array([start, end])
					landed = end.y
				if drop <= climb:
					return
			distance += SAMPLE


## The kind of each link that was made.
var kinds: Dictionary[RID, StringName] = {}

var _map: NavMap
var _limits: Array[Vector2] = []
var _surveyed: Array[int] = []  # for each, a hash of the regions that its links were made for
var _links: Array[Array] = []


func _init(map: NavMap) -> void:
	_map = map


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for link in kinds:
			NavigationServer3D.free_rid(link)


## The navigation layer of the links for these limits. When the layers run out, it is that of the
## largest pair within the limits.
func layer_for(limits: Vector2) -> int:
	if limits != Vector2.ZERO and limits not in _limits and _limits.size() < MAX_LAYERS:
		_limits.append(limits)
		_surveyed.append(0)
		_links.append([])
	var best := -1
	for index in _limits.size():
		if _limits[index].x <= limits.x and _limits[index].y <= limits.y:
			best = index if best < 0 or _limits[index] > _limits[best] else best
	return 1 << (FIRST_LAYER + best) if best >= 0 else 0


## Adds a survey for each pair of limits whose links are out of date.
func poll(surveys: Array) -> void:
	if _limits.is_empty():
		return
	var regions: Array[NavMap.Region] = []
	var state := []
	var mesh: NavigationMesh
	for region: NavMap.Region in _map.regions.values():
		var maker := _maker_of(region)
		if maker and region.outline and region.layers != 0 and not region.has_moved:
			mesh = maker.navigation_mesh
			var copy := NavMap.Region.new()  # the original may change while the worker reads
			copy.outline = region.outline
			copy.place = region.place
			regions.append(copy)
			state.append([region.mesh_hash, region.place])
	for index in _limits.size():
		if _surveyed[index] != hash(state):
			_surveyed[index] = hash(state)
			var survey := Survey.new()
			survey.limits = _limits[index]
			survey.regions = regions
			survey.radius = mesh.agent_radius if mesh else 0.0
			survey.climb = mesh.agent_max_climb if mesh else 0.0
			surveys.append(survey)


## Replaces the links for the survey's limits with those of its results that rays confirm.
func finish(survey: Survey) -> void:
	var index := _limits.find(survey.limits)
	for link: RID in _links[index]:
		kinds.erase(link)
		NavigationServer3D.free_rid(link)
	_links[index].clear()
	for at in range(0, survey.found.size(), 2):
		var kind := _judge(survey, survey.found[at], survey.found[at + 1])
		if kind:
			var link := NavigationServer3D.link_create()
			NavigationServer3D.link_set_start_position(link, survey.found[at])
			NavigationServer3D.link_set_end_position(link, survey.found[at + 1])
			NavigationServer3D.link_set_bidirectional(link, false)
			NavigationServer3D.link_set_enter_cost(link, COST)
			NavigationServer3D.link_set_navigation_layers(link, 1 << (FIRST_LAYER + index))
			NavigationServer3D.link_set_map(link, _map.rid)
			kinds[link] = kind
			_links[index].append(link)


func _maker_of(region: NavMap.Region) -> NavigationRegion3D:
	var owner := region.get_owner()
	return owner if owner and owner.get(&"generate_links") else null


func _judge(survey: Survey, start: Vector3, end: Vector3) -> StringName:
	var over := Vector3(end.x, maxf(start.y, end.y), end.z)
	for height: float in [0.1, 1.2]:
		if _ray(start + Vector3.UP * height, over + Vector3.UP * height):
			return &""  # a wall or a railing
	var floors := [_floor(start), _floor(over, over.y - end.y)]
	var drop: float = floors[0] - floors[1]
	if (
		not is_finite(drop)
		or floors[1] > end.y + SAMPLE
		or drop > maxf(survey.limits.x + 0.01, survey.climb)
	):
		return &""
	var steps := ceili(start.distance_to(over) / 0.1)
	var gap := 0.0
	for step in steps:
		var under := _floor(start.lerp(over, (step + 0.5) / steps), maxf(drop, 0.0))
		gap += start.distance_to(over) / steps * int(under < floors.min() - survey.climb)
	if gap > 0.15:
		return &"jump" if gap <= survey.limits.y + 0.1 else &""
	return &"drop" if drop > survey.climb else &""  # level floor between means a narrow place


## The height of the floor under a point on the navmesh, or -INF.
func _floor(point: Vector3, deeper := 0.0) -> float:
	var hit := _ray(point + Vector3.UP * 0.3, point + Vector3.DOWN * (deeper + 1.5))
	return hit.position.y if hit else -INF


func _ray(from: Vector3, to: Vector3) -> Dictionary:
	return Space.ray_to_level(_map.world, from, to, 1)
