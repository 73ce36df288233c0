class_name DaisyAttack
extends RefCounted
## One moment of an attack, for the game's animation, projectiles and damage.
##
## Each attack signal of [NPCEntity] passes its own snapshot, which does not change afterwards.
## Positions are in global space.
##
## In 2D, each point of this class is a [Vector2] in pixels, and each node a [Node2D]. Their
## declared types stay the 3D ones, so in typed 2D code use the properties that end in
## [code]_2d[/code].

const _Pixels := preload("internal/engine/2d/pixels.gd")

## The weapon that the attack is made with.
var weapon: DaisyWeapon
## The game's own node for the attacking NPC, such as its [CharacterBody3D]. Null once that node is
## freed.
var attacker: Node3D:
	get = _get_attacker
## The node that the attack is aimed at. Null if the attack is aimed at a position.
var target: Node3D:
	get = _get_target
## Global position of the muzzle or the hand from which the attack starts.
var origin: Vector3:
	get = _get_origin,
	set = _set_origin
## During the wind-up, the global position that the NPC aims at. Afterwards, the position at which
## the melee strike, the shot or the throw ends. For an area weapon it is always the NPC's feet.
var position: Vector3:
	get = _get_position,
	set = _set_position
## Unit vector from [member origin] to [member position].
var direction: Vector3:
	get = _get_direction
## Index of this strike within its burst, from 0. See [member DaisyWeapon.burst].
var shot := 0
## Launch velocity of a thrown weapon in metres per second, for a gravity of 9.8 m/s². Zero for
## other weapons.
var velocity: Vector3:
	get = _get_velocity,
	set = _set_velocity
## Seconds from the throw until a thrown weapon lands. 0 for other weapons.
var flight_time := 0.0
## Whether the attack may kill. If false, the victim should be left alive, as when a companion
## leaves the kill to the player. [DaisyHealth] does that by itself.
var is_lethal := true
## The game's own node that was hit. Null unless this snapshot reports a hit, as in
## [signal NPCEntity.attack_hit].
var victim: Node3D:
	get = _get_victim
## Damage of the hit, in hit points. 0 unless this snapshot reports a hit.
var amount := 0.0
## [member origin] as a [Vector2] in pixels, for 2D.
var origin_2d: Vector2:
	get:
		return _Pixels.of(_origin)
## [member position] as a [Vector2] in pixels, for 2D.
var position_2d: Vector2:
	get:
		return _Pixels.of(_position)
## [member velocity] as a [Vector2] in pixels, for 2D.
var velocity_2d: Vector2:
	get:
		return _Pixels.of(_velocity)
## [member direction] as a [Vector2], for 2D.
var direction_2d: Vector2:
	get:
		return origin_2d.direction_to(position_2d)
## [member attacker] as a [Node2D], or null in 3D.
var attacker_2d: Node2D:
	get:
		return _get_attacker() as Node2D
## [member target] as a [Node2D], or null in 3D.
var target_2d: Node2D:
	get:
		return _get_target() as Node2D
## [member victim] as a [Node2D], or null in 3D.
var victim_2d: Node2D:
	get:
		return _get_victim() as Node2D

# The points are kept in metres, whichever way the game reads them.
var _is_2d := false
var _origin := Vector3.ZERO
var _position := Vector3.ZERO
var _velocity := Vector3.ZERO
var _attacker: Node
var _target: Node
var _victim: Node
# The id of the attacker's record. A reference would make a cycle, since the record holds attacks.
var _record_id := 0
var _record: RefCounted:
	get:
		return instance_from_id(_record_id)
var _faction := &""


func _to_string() -> String:
	return "%s at %s" % [weapon, _target.name if _get_target() else "%.1v" % _get_position()]


func _copy() -> DaisyAttack:
	var copy := DaisyAttack.new()
	copy.weapon = weapon
	copy._is_2d = _is_2d
	copy._origin = _origin
	copy._position = _position
	copy.shot = shot
	copy.is_lethal = is_lethal
	copy._attacker = _get_attacker()
	copy._target = _get_target()
	copy._record_id = _record_id
	copy._faction = _faction
	return copy


func _get_origin() -> Variant:
	return _choose(_origin, origin_2d)


func _set_origin(value: Vector3) -> void:
	_origin = value


func _get_position() -> Variant:
	return _choose(_position, position_2d)


func _set_position(value: Vector3) -> void:
	_position = value


func _get_velocity() -> Variant:
	return _choose(_velocity, velocity_2d)


func _set_velocity(value: Vector3) -> void:
	_velocity = value


func _get_direction() -> Variant:
	return _choose(_origin.direction_to(_position), direction_2d)


func _get_attacker() -> Variant:
	return _attacker if is_instance_valid(_attacker) else null


func _get_target() -> Variant:
	return _target if is_instance_valid(_target) else null


func _get_victim() -> Variant:
	return _victim if is_instance_valid(_victim) else null


func _choose(in_3d: Variant, in_2d: Variant) -> Variant:
	return in_2d if _is_2d else in_3d
