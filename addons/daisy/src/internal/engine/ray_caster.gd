extends RefCounted
## Casts the rays that the senses ask for, up to a budget in each tick, in the order of asking.
## Sight and sound each get half the budget, and whatever the other leaves unused.

const Bodies := preload("../perception/bodies.gd")
const PlanarRay := preload("2d/planar_ray.gd")
const PlanarWorld := preload("2d/planar_world.gd")
const Solids := preload("solids.gd")
const SoundLine := preload("sound_line.gd")
const Tables := preload("../protocol/tables.gd")

## Metres past a hit from which a ray goes on. A ray does not hit a shape that it starts in.
const PAST := 0.01
## Metres from a sound within which nothing counts as a wall, since the sound may lie on the floor.
const AT_SOURCE := 0.1
## Characters' colliders that one ray passes before it counts as blocked.
const MOST_PASSES := 64


class Cast:
	var page: int
	var rays: Dictionary  # a table of the reply, in which this cast's rays begin at `first`
	var first: int
	var from_lamps: int  # how many of its last rays start at a lamp, and not at an eye
	var blocked := PackedByteArray()
	var done := 0


var budget: int
## Rays of sight that are waiting.
var backlog := 0
## Rays that have been cast, in all. A line of sight counts once, though it is cast both ways.
var total := 0
## The world that rays are cast in. While it is null, every ray counts as blocked.
var world: World3D

var _bodies: Bodies
var _solids: Solids
var _sight := PhysicsRayQueryParameters3D.new()  # excludes the characters met so far
var _revision := -1  # of the list of those characters
var _sound := PhysicsRayQueryParameters3D.new()
var _space: PhysicsDirectSpaceState3D  # null in 2D, where the next two are used
var _planar_sight := PlanarRay.new()
var _planar_sound := PlanarRay.new()
var _casts: Array[Cast] = []
var _lines: Array[SoundLine] = []
var _answers := {}  # tables for the next frame


func _init(rays_per_tick: int, bodies: Bodies, solids: Solids) -> void:
	budget = rays_per_tick
	_bodies = bodies
	_solids = solids
	_sight.hit_from_inside = true
	_planar_sight.hits_from_inside = true
	_sound.hit_back_faces = false  # or a wall made of triangles would count twice


func set_mask(mask: int) -> void:
	_sight.collision_mask = mask
	_sound.collision_mask = mask
	_planar_sight.mask = mask
	_planar_sound.mask = mask


func ask_sight(page: int, rays: Dictionary, first: int, count: int, from_lamps: int) -> void:
	var cast := Cast.new()
	cast.page = page
	cast.rays = rays
	cast.first = first
	cast.from_lamps = from_lamps
	cast.blocked.resize(count)
	_casts.append(cast)
	backlog += count


func ask_sound(line: SoundLine) -> void:
	_lines.append(line)


func update() -> void:
	if _casts.is_empty() and _lines.is_empty():
		return
	var planar := world as PlanarWorld
	_space = world.direct_space_state if world and planar == null else null
	if planar:
		_planar_sight.set_world(planar)
		_planar_sound.set_world(planar)
	if _casts and _revision != _bodies.revision:
		_revision = _bodies.revision
		_sight.exclude = _bodies.colliders.keys()
		_planar_sight.set_excluded(_bodies.colliders.keys())
	var limit := total + budget
	var counted := 0
	while counted < _lines.size() and total < limit - mini(backlog, budget >> 1):
		_answer_sound(_lines[counted])
		counted += 1
	if counted > 0:
		_lines = _lines.slice(counted)
	limit = maxi(limit, total + maxi(budget >> 1, 1))
	while _casts and total < limit:
		_advance(_casts[0], limit - total)


func add_to(frame: Dictionary) -> void:
	if _answers:
		frame.merge(_answers)
		_answers = {}


## Drops what an earlier server asked.
func forget() -> void:
	_casts.clear()
	_lines.clear()
	_answers = {}
	backlog = 0


func _advance(cast: Cast, most: int) -> void:
	var starts: PackedVector3Array = cast.rays.start
	var ends: PackedVector3Array = cast.rays.end
	var vouches: PackedInt64Array = cast.rays.vouches
	var blocked := cast.blocked
	var ray := _sight
	var space := _space
	var solids := _bodies.solids
	var first := cast.first
	var last := blocked.size()
	var first_lamp := last - cast.from_lamps
	var mask := ray.collision_mask
	var index := cast.done
	var left := most if world else 0
	while index < last and left > 0:
		var start := starts[first + index]
		var end := ends[first + index]
		var hit: Dictionary
		if space:
			ray.set_from(start)
			ray.set_to(end)
			hit = space.intersect_ray(ray)
		else:
			hit = _planar_sight.cast(start, end)
		var is_blocked := false
		if index >= first_lamp:
			is_blocked = hit and _solids.shades(world, mask, start, end)
		else:  # the common cases of Solids.hides(), which costs several times as much
			if hit.is_empty() and space:  # a 2D shape has no back
				ray.set_from(end.move_toward(start, Solids.GAP))
				ray.set_to(start)
				hit = space.intersect_ray(ray)
			is_blocked = (
				hit and (solids.has(hit["collider_id"]) or _solids.hides(world, mask, start, end))
			)
		var next := index + 1
		if is_blocked:
			next = mini(next + maxi(vouches[first + index], 0), last)
			for each in range(index, next):
				blocked[each] = 1
		else:
			next = mini(next - mini(vouches[first + index], 0), last)
		index = next
		left -= 1
	if world == null:
		blocked.fill(1)
		index = last
	total += most - left
	backlog -= index - cast.done
	cast.done = index
	if index == last:
		_casts.pop_front()
		var casts := Tables.open(_answers, "casts")
		casts.page.append(cast.page)
		casts.count.append(last)
		Tables.open(_answers, "hits").blocked.append_array(blocked)


## Follows the ray from [param hit] on, through characters. Empty if it reaches its end.
func _first_solid(ray: PhysicsRayQueryParameters3D, hit: Dictionary) -> Dictionary:
	for _pass in MOST_PASSES:
		if hit.is_empty() or not _bodies.is_character(hit):
			break
		hit = _go_on(ray, hit.position, PAST)
	return hit


func _go_on(ray: PhysicsRayQueryParameters3D, from: Vector3, metres: float) -> Dictionary:
	total += 1
	ray.from = from.move_toward(ray.to, metres)
	if ray.from == ray.to:
		return {}
	return _space.intersect_ray(ray) if _space else _planar_sound.cast_past_seams(ray.from, ray.to)


func _answer_sound(line: SoundLine) -> void:
	var walls := 0 if world else line.most
	for leg in range(1, line.points.size()):
		_sound.to = line.points[leg]
		var from := line.points[leg - 1]
		var metres := AT_SOURCE if leg == 1 else 0.0
		while walls < line.most:
			var hit := _first_solid(_sound, _go_on(_sound, from, metres))
			if hit.is_empty():
				break
			walls += 1
			from = hit.position
			metres = PAST
	var table := Tables.open(_answers, "ways" if line.map else "walls")
	table.ticket.append(line.ticket)
	table.walls.append(walls)
	if line.map:
		table.length.append(line.length())
