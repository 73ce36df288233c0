extends RefCounted
## Works out where one melee strike, shot, throw or area attack goes, and what it hits.

const AttackTarget := preload("attack_target.gd")
const Ballistics := preload("ballistics.gd")
const HitQueue := preload("hit_queue.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Spatial := preload("../engine/spatial.gd")

## Cover within this many metres in front of a last known position may be shot at, as suppressive
## fire.
const SUPPRESSED := 2.5
## Metres per second from which somebody counts as moving.
const MOVING := 0.5
## Radians to either side that a melee strike sweeps.
const SWEEP := PI / 3.0
## A shot that strays does so by at least this share of the sway.
const LEAST_STRAY := 0.3
const TRIES := 4

var _ballistics: Ballistics
var _hit_queue: HitQueue


func _init(ballistics: Ballistics, hit_queue: HitQueue) -> void:
	_ballistics = ballistics
	_hit_queue = hit_queue


## Points the attack at its target. Returns false if a wall or a friend is in the way.
func aim(record: NpcRecord, attack: DaisyAttack, attack_target: AttackTarget) -> bool:
	_ballistics.world = record.mover.world
	_ballistics.weapon = attack.weapon
	var height := record.profile.height * Ballistics.MUZZLE
	if record.order.get_stance() == DaisyOrder.STANCE_CROUCH:
		height *= Ballistics.Senses.Traits.CROUCH.x
	var pose := record.mover.get_pose()
	attack._origin = pose.origin + pose.basis.y.normalized() * height
	if attack.weapon.type == DaisyWeapon.Type.THROWN:
		return _ballistics.lob(attack, attack_target.feet)
	if attack.weapon.type == DaisyWeapon.Type.AREA:
		attack._position = pose.origin
		return true
	var points := attack_target.points()
	for point in points:
		var wall := _ballistics.wall(attack._origin, point)
		if wall and not attack_target.is_part(wall.collider):
			var short: float = wall.position.distance_to(point)
			var is_cover := short < minf(SUPPRESSED, wall.position.distance_to(attack._origin))
			var is_shot := attack.weapon.type == DaisyWeapon.Type.RANGED
			if attack_target.is_exact or not (is_cover and is_shot and point == points[-1]):
				continue
		var is_melee := attack.weapon.type == DaisyWeapon.Type.MELEE
		if is_melee and not record.mover.can_reach(pose.origin, point, attack_target.node):
			continue
		if not _ballistics.has_friend_between(attack, attack._origin, point):
			attack._position = point
			return true
	return false


## Carries out an attack that has been aimed. [param target_speed] is in metres per second. Returns
## false if the NPC has to hold its fire.
func strike(
	record: NpcRecord, attack: DaisyAttack, attack_target: AttackTarget, target_speed: float
) -> bool:
	var difficulty := record.get_difficulty()
	var is_moving := maxf(target_speed, record.mover.actual_velocity().length()) > MOVING
	var accuracy := difficulty.accuracy_moving if is_moving else difficulty.accuracy_still
	var sway := minf(deg_to_rad(difficulty.aim_sway * attack.weapon.sway), 1.2)
	if _hit_queue.random().randf() < accuracy * attack.weapon.accuracy:
		sway = 0.0
	match attack.weapon.type:
		DaisyWeapon.Type.MELEE:
			_swing(record, attack, attack_target)
		DaisyWeapon.Type.RANGED:
			return _shoot(attack, attack_target, sway)
		DaisyWeapon.Type.THROWN:
			return _throw(attack, sway)
		DaisyWeapon.Type.AREA:
			_hit_queue.explode(attack, record.mover.world)
	return true


## A burst makes one sound. A weapon with a blast makes none but that of the blast.
func make_sound(attack: DaisyAttack) -> void:
	if attack.shot == 0 and attack.weapon.type <= DaisyWeapon.Type.RANGED:
		_hit_queue.make_sound(attack, attack._origin)


func _swing(record: NpcRecord, attack: DaisyAttack, attack_target: AttackTarget) -> void:
	if attack_target.node == null or (attack_target.member and attack_target.member.fall != 0):
		return
	attack_target.feet = Spatial.position_of(
		attack_target.member.node if attack_target.member else attack_target.node
	)
	var feet := record.mover.get_feet()
	var point := attack_target.points()[0]
	var wall := _ballistics.wall(attack._origin, point)
	if (
		attack_target.metres_from(feet) <= attack.weapon.max_range
		and absf(record.mover.angle_to(attack_target.feet - feet)) <= SWEEP
		and (wall.is_empty() or attack_target.is_part(wall.collider))
		and record.mover.can_reach(feet, point, attack_target.node)
		and not _ballistics.has_friend_between(attack, attack._origin, point)
	):
		_hit_queue.add_hit(attack, attack_target.node, attack.weapon.damage)


func _shoot(attack: DaisyAttack, attack_target: AttackTarget, sway: float) -> bool:
	var true_way := attack._origin.direction_to(attack._position)
	for _try in TRIES:
		var way := _stray(true_way, sway)
		var end := attack._origin + way * (attack.weapon.max_range + 1.0)
		var wall := _ballistics.wall(attack._origin, end)
		end = wall.get("position", end)
		var first := _ballistics.first_character(attack, attack._origin, end)
		if first and _ballistics.is_friend(attack, first[0]):
			continue
		attack._position = first[1] if first else end
		if first:
			_hit_queue.add_hit(attack, first[0].body, attack.weapon.damage)
		elif wall and Spatial.is_placed(wall.collider):
			var thing: Node = (
				attack_target.node if attack_target.is_part(wall.collider) else wall.collider
			)
			if thing == attack_target.node or _hit_queue.can_be_hurt(thing):
				_hit_queue.add_hit(attack, thing, attack.weapon.damage)
		return true
	return false


func _throw(attack: DaisyAttack, sway: float) -> bool:
	var meant := attack._position
	var off := Vector3.RIGHT.rotated(Vector3.UP, _hit_queue.random().randf() * TAU)
	off *= attack._origin.distance_to(meant) * tan(_angle_within(sway))
	var ground := _ballistics.wall(meant + off + Vector3.UP, meant + off + Vector3.DOWN * 3.0)
	if not (
		_ballistics.lob(attack, ground.get("position", meant)) or _ballistics.lob(attack, meant)
	):
		return false
	_hit_queue.add_missile(attack, attack.flight_time, attack.flight_time + attack.weapon.fuse)
	return true


func _stray(way: Vector3, sway: float) -> Vector3:
	if sway == 0.0 or way == Vector3.ZERO:
		return way
	var side := way.cross(Vector3.UP if absf(way.y) < 0.9 else Vector3.RIGHT).normalized()
	return way.rotated(side.rotated(way, _hit_queue.random().randf() * TAU), _angle_within(sway))


func _angle_within(sway: float) -> float:
	return sway * _hit_queue.random().randf_range(LEAST_STRAY, 1.0)
