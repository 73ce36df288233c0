extends RefCounted
## Finds the places where a wave's NPCs appear: on the navmesh, apart, and out of view.

const PrecomputedRoutes := preload("../engine/precomputed_routes.gd")
const Space := preload("../engine/space.gd")
const Spatial := preload("../engine/spatial.gd")
const Viewers := preload("../lod/viewers.gd")

const TRIES := 8
const APART := 1.2  # metres
## Each time that this many seconds pass without a place, the search radius grows by the wave's
## radius, up to `WIDEST` times that.
const WIDEN := 3.0
const WIDEST := 4.0
## Seconds without a place after which a warning is printed.
const PATIENCE := 15.0

var _wave: Node
var _route: PrecomputedRoutes.PrecomputedRoute
var _waited := 0.0


func _init(wave: Node) -> void:
	_wave = wave


func forget() -> void:
	_route = null
	_waited = 0.0


## Call this on each tick until it returns a finite place. The search starts from the wave's origin,
## so that no NPC spawns where it cannot leave.
func find(core: RefCounted, delta: float) -> Vector3:
	if _waited < PATIENCE and _waited + delta >= PATIENCE:
		var fix := "Put it on a navmesh, near somewhere that the camera does not show."
		push_warning("Daisy: the NPCs of %s have nowhere to appear. %s" % [_wave.name, fix])
	_waited += delta
	var world := Spatial.world_of(_wave)
	if _route and _route.is_done:
		var place := _route.legs[0].points[-1] if _route.legs else Vector3.INF
		_route = null
		if place.is_finite():
			place = Space.floor_under(world, place, core.senses.scenery.world.occlusion_mask)
			if _is_suitable(core, place):
				_waited = 0.0
				return place
	elif _route == null and core.paths.precomputed_routes.has_navmesh(world):
		_set_out(core)
	return Vector3.INF


func _set_out(core: RefCounted) -> void:
	var random: RandomNumberGenerator = core.combat.hit_queue.random()
	var radius: float = _wave.radius * minf(1.0 + _waited / WIDEN, WIDEST)
	for _try in TRIES:
		var offset := Vector3.RIGHT.rotated(Vector3.UP, random.randf() * TAU)
		var place := Spatial.position_of(_wave) + offset * radius * sqrt(random.randf())
		if _is_suitable(core, place):
			var stops := PackedVector3Array([Spatial.position_of(_wave), place])
			_route = core.paths.precomputed_routes.ask(
				Spatial.world_of(_wave), _wave.navigation_layers, stops
			)
			return


func _is_suitable(core: RefCounted, place: Vector3) -> bool:
	for member: RefCounted in core.combat.hit_queue.standing_near(place, APART):
		if Spatial.position_of(member.node).distance_to(place) < APART:
			return false
	var viewers: Viewers = core.tiers.viewers
	var mask: int = core.senses.scenery.world.occlusion_mask
	return not _wave.out_of_view or viewers.hides(place, Spatial.world_of(_wave), mask)
