class_name DaisyAttack
extends RefCounted
## One moment of an attack, for the game's animation, projectiles and damage.
##
## Each signal brings its own, which does not change afterwards. Places are in global space.

## What it is made with.
var weapon: DaisyWeapon
## The game's own node for the NPC that attacks. Null once that is freed.
var attacker: Node3D:
	get:
		return _attacker if is_instance_valid(_attacker) else null
## Whom it is meant for. Null for a place.
var target: Node3D:
	get:
		return _target if is_instance_valid(_target) else null
## The muzzle or the hand.
var origin := Vector3.ZERO
## Where it aims, while it winds up. Afterwards, where the blow, the shot or the throw ends.
var position := Vector3.ZERO
## From [member origin] to [member position], of length 1.
var direction: Vector3:
	get:
		return origin.direction_to(position)
## Which of its burst this is, from 0.
var shot := 0
## What a thrown weapon sets off with, under a gravity of 9.8 m/s².
var velocity := Vector3.ZERO
## Seconds until a thrown weapon lands.
var flight_time := 0.0
## False if it is to leave its victim alive, as a companion's does.
var is_lethal := true
## For a hit: the game's own node that was hit.
var victim: Node3D:
	get:
		return _victim if is_instance_valid(_victim) else null
## For a hit: the damage.
var amount := 0.0

var _attacker: Node3D
var _target: Node3D
var _victim: Node3D
var _record_id := 0  # the attacker's, which holds this, and so is not held by it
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
