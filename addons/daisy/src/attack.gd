class_name DaisyAttack
extends RefCounted
## One moment of an attack, for the game's animation, projectiles and damage.
##
## Each attack signal of [NPCEntity] passes its own snapshot, which does not change afterwards.
## Positions are in global space.

## The weapon that the attack is made with.
var weapon: DaisyWeapon
## The game's own node for the attacking NPC, such as its [CharacterBody3D]. Null once that node is
## freed.
var attacker: Node3D:
	get:
		return _attacker if is_instance_valid(_attacker) else null
## The node that the attack is aimed at. Null if the attack is aimed at a position.
var target: Node3D:
	get:
		return _target if is_instance_valid(_target) else null
## Global position of the muzzle or the hand from which the attack starts.
var origin := Vector3.ZERO
## During the wind-up, the global position that the NPC aims at. Afterwards, the position at which
## the melee strike, the shot or the throw ends. For an area weapon it is always the NPC's feet.
var position := Vector3.ZERO
## Unit vector from [member origin] to [member position].
var direction: Vector3:
	get:
		return origin.direction_to(position)
## Index of this strike within its burst, from 0. See [member DaisyWeapon.burst].
var shot := 0
## Launch velocity of a thrown weapon in metres per second, for a gravity of 9.8 m/s². Zero for
## other weapons.
var velocity := Vector3.ZERO
## Seconds from the throw until a thrown weapon lands. 0 for other weapons.
var flight_time := 0.0
## Whether the attack may kill. If false, the victim should be left alive, as when a companion
## leaves the kill to the player. [DaisyHealth] does that by itself.
var is_lethal := true
## The game's own node that was hit. Null unless this snapshot reports a hit, as in
## [signal NPCEntity.attack_hit].
var victim: Node3D:
	get:
		return _victim if is_instance_valid(_victim) else null
## Damage of the hit, in hit points. 0 unless this snapshot reports a hit.
var amount := 0.0

var _attacker: Node3D
var _target: Node3D
var _victim: Node3D
# The id of the attacker's record. A reference would make a cycle, since the record holds attacks.
var _record_id := 0
var _record: RefCounted:
	get:
		return instance_from_id(_record_id)
var _faction := &""


func _to_string() -> String:
	return "%s at %s" % [weapon, target.name if target else "%.1v" % position]


func _copy() -> DaisyAttack:
	var copy := DaisyAttack.new()
	copy.weapon = weapon
	copy.origin = origin
	copy.position = position
	copy.shot = shot
	copy.is_lethal = is_lethal
	copy._attacker = attacker
	copy._target = target
	copy._record_id = _record_id
	copy._faction = _faction
	return copy
