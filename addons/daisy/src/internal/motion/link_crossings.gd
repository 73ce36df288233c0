extends RefCounted
## Takes NPCs over navigation links: on foot, in a leap, or by waiting while the game does it.

## The crossing is over, or goes on as an ordinary leg. The mover needs sorting again.
signal changed(mover: Mover)
## The NPC has come to a link, and waits there until [method finish] is called.
signal reached(mover: Mover)
## The NPC has come to the far end of that link.
signal crossed(mover: Mover, link: DaisyLink)

enum Stage { ASKING, WALKING, LEAPING }

const Mover := preload("mover.gd")
const Poses := preload("poses.gd")

const GRAVITY := 9.8
const UNMOVED := 0.05  # metres
const TELEPORT := 1.0  # metres
const AT_END := 0.6  # metres


class Crossing:
	var stage := Stage.ASKING
	var link: DaisyLink
	var time := 0.0
	var duration := 0.0
	var from: Vector3
	var to: Vector3
	var apex := 0.0
	var latest: Vector3  # where the leap has put the feet


var _clock := 0.0
var _poses: Poses
var _crossings: Dictionary[Mover, Crossing] = {}


func _init(poses: Poses) -> void:
	_poses = poses


func advance(delta: float) -> void:
	_clock += delta
	if not (_crossings or _poses.at_links):
		return
	while _poses.at_links:
		var mover: Mover = _poses.at_links.pop_front()
		if _crossings.has(mover):  # one link has led straight to the next
			crossed.emit(mover, _crossings[mover].link)
		_crossings[mover] = Crossing.new()
		_crossings[mover].link = mover.link
		_crossings[mover].from = mover.get_feet()
		if mover.rigid and not mover.is_manual:
			mover.rigid.set_velocity(Vector3.ZERO)
		changed.emit(mover)
		reached.emit(mover)
	for mover: Mover in _crossings.keys():
		var crossing := _crossings[mover]
		if mover.link != crossing.link:
			_crossings.erase(mover)  # walked to its end, or called off
			if crossing.stage == Stage.WALKING and _is_at_end(mover, crossing.link):
				crossed.emit(mover, crossing.link)
		elif mover.active:
			crossing.time += delta
			if crossing.stage == Stage.LEAPING:
				_leap(mover, crossing, delta)
			elif mover.route.is_empty() and mover.get_feet().distance_to(crossing.from) < UNMOVED:
				_end(mover)  # called off before the game began to move it
			elif crossing.time > crossing.duration + mover.profile.link_timeout:
				refuse(mover)


func finish(mover: Mover, ok: bool) -> void:
	var crossing: Crossing = _crossings.get(mover)
	if crossing == null or crossing.stage != Stage.ASKING:
		return
	var feet := mover.get_feet()
	if not ok:
		refuse(mover)
	elif (
		mover.route.is_empty()
		or feet.distance_to(mover.link._end) < feet.distance_to(mover.link._start)
	):
		_end(mover)
		if feet.distance_to(crossing.link._end) < feet.distance_to(crossing.link._start):
			crossed.emit(mover, crossing.link)
	else:
		_cross(mover, crossing, feet)


## Ends the crossing, and keeps the link out of the NPC's next searches.
func refuse(mover: Mover) -> void:
	mover.refused_links[mover.link._rid] = _clock
	_poses.drop_route(mover)
	_end(mover)


## Lets a new order try refused links again, except those refused in the last [param within]
## seconds.
func forgive(mover: Mover, within: float) -> void:
	for link: RID in mover.refused_links.keys():
		if _clock - mover.refused_links[link] >= within:
			mover.refused_links.erase(link)


## The offset to the NPC's landing place if it is in mid-leap, and else zero.
func rest_of_leap(mover: Mover) -> Vector3:
	var crossing: Crossing = _crossings.get(mover)
	var is_leaping := crossing and crossing.stage == Stage.LEAPING
	return crossing.to - mover.get_feet() if is_leaping else Vector3.ZERO


func forget(mover: Mover) -> void:
	_crossings.erase(mover)
	_poses.at_links.erase(mover)
	mover.link = null
	_poses.set_held(mover, false)


func _cross(mover: Mover, crossing: Crossing, feet: Vector3) -> void:
	var probe := mover.probe()
	var lift := clampf(mover.link._start.y - feet.y, 0.0, 0.75)
	var landing := probe.ray(mover.link._end + Vector3.UP * 0.3, mover.link._end + Vector3.DOWN)
	crossing.time = 0.0
	crossing.from = feet
	crossing.latest = feet
	crossing.to = landing.position if landing else mover.link._end + Vector3.DOWN * lift
	var across := ((crossing.to - feet) * Vector3(1, 0, 1)).length()
	if mover.is_manual or _has_floor(mover, crossing, across):
		crossing.stage = Stage.WALKING
		crossing.duration = across / mover.speed
		_poses.set_held(mover, false)
	else:
		crossing.stage = Stage.LEAPING
		crossing.apex = 0.3 + 0.35 * absf(crossing.to.y - feet.y)
		crossing.duration = maxf(
			sqrt(8.0 * crossing.apex / GRAVITY), across / mover.profile.run_speed
		)
	changed.emit(mover)


func _has_floor(mover: Mover, crossing: Crossing, across: float) -> bool:
	if mover.is_2d:  # a pit or a river is a collider there
		return (
			mover.probe().share_past_characters(crossing.from, crossing.to - crossing.from) >= 1.0
		)
	var step := Vector3.UP * mover.profile.step_height
	var samples := ceili(across / 0.25)
	var last := crossing.from
	for sample in samples:
		var point := crossing.from.lerp(crossing.to, (sample + 1.0) / samples)
		point.y = last.y
		var ground := mover.probe().ray(point + step, point - step)
		if ground.is_empty():
			return false
		last = ground.position
	return absf(last.y - crossing.to.y) <= step.y


func _leap(mover: Mover, crossing: Crossing, delta: float) -> void:
	if mover.get_feet().distance_to(crossing.latest) > TELEPORT:
		_poses.drop_route(mover)
		_end(mover)
		return
	var share := minf(crossing.time / crossing.duration, 1.0)
	var feet := crossing.from.lerp(crossing.to, share)
	feet.y += 4.0 * crossing.apex * share * (1.0 - share)
	mover.velocity = (feet - mover.get_feet()) / delta
	mover.desired_velocity = mover.velocity
	mover.shift(feet - mover.get_feet())
	if mover.rigid:
		mover.rigid.set_velocity(Vector3.ZERO)
	crossing.latest = feet
	if share >= 1.0:
		_end(mover)
		crossed.emit(mover, crossing.link)


func _is_at_end(mover: Mover, link: DaisyLink) -> bool:
	var offset := link._end - mover.get_feet()
	return Vector2(offset.x, offset.z).length() < AT_END


func _end(mover: Mover) -> void:
	forget(mover)
	mover.has_last_feet = false  # it was not teleported
	mover.velocity = Vector3.ZERO
	if mover.character:
		mover.character.set_velocity(Vector3.ZERO)
	if mover.route:
		_poses.pass_waypoint(mover)
	changed.emit(mover)
