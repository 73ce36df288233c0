extends RefCounted
## Finds what a shot's line or a throw's arc hits. Characters are upright cylinders, so they need no
## collider.

const Member := preload("../runtime/member.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const ProximityGrid := preload("proximity_grid.gd")
const Roster := preload("../runtime/roster.gd")
const Senses := preload("../perception/senses.gd")
const Spatial := preload("../engine/spatial.gd")

const GRAVITY := Vector3(0.0, -9.8, 0.0)
## Heights on a character, as shares of its height.
const MUZZLE := 0.78
const CHEST := 0.65
const HEAD := 0.93
## Metres by which a shot has to clear a friend.
const CLEARANCE := 0.15
## Tangents of the angles at which a throw is tried, flattest first.
const LOBS: Array[float] = [0.5, 1.0, 2.0]
const ARC_PIECES := 8

var grid: ProximityGrid
## Set the world and the weapon before each use.
var world: World3D
var weapon: DaisyWeapon

var _senses: Senses


static func height_of(member: Member) -> float:
	if member is NpcRecord:
		return member.profile.height * (Senses.Traits.CROUCH.x if member.is_crouching else 1.0)
	return member.node.crouch_height if member.node.crouching else member.node.height


static func radius_of(member: Member) -> float:
	return member.profile.radius if member is NpcRecord else member.node.radius


static func point_on(member: Member, share: float) -> Vector3:
	return Spatial.position_of(member.node) + Vector3.UP * height_of(member) * share


func _init(roster: Roster, senses: Senses) -> void:
	_senses = senses
	grid = ProximityGrid.new(roster)


func is_hostile(faction: StringName, member: Member) -> bool:
	return _senses.scenery.world.get_relation(faction, member.node.faction) == DaisyRelation.HOSTILE


## Returns the first solid on the line that is not a character, as a hit in the form that
## engine/space.gd describes.
func wall(from: Vector3, to: Vector3) -> Dictionary:
	var mask: int = _senses.scenery.world.occlusion_mask | weapon.also_blocked_by
	return _senses.solids.first_hit(world, mask, from, to)


## Returns the first character on the line as a member and a point, or an empty array. Friends, who
## are neither hostile nor the target, count as a little wider.
func first_character(attack: DaisyAttack, from: Vector3, to: Vector3) -> Array:
	var way := to - from
	var flat := Vector2(way.x, way.z)
	var length_squared := maxf(flat.length_squared(), 1e-6)
	var first := []
	var least := INF
	for member in grid.near(from, to):
		var offset := Spatial.position_of(member.node) - from
		var along := (offset.x * flat.x + offset.z * flat.y) / length_squared
		var aside := (Vector2(offset.x, offset.z) - flat * clampf(along, 0.0, 1.0)).length()
		if along <= 0.0 or along >= least or aside > radius_of(member) + CLEARANCE:
			continue
		var spare := CLEARANCE if is_friend(attack, member) else 0.0
		var up := way.y * minf(along, 1.0) - offset.y
		if aside <= radius_of(member) + spare and up >= 0.0 and up <= height_of(member) + spare:
			if _counts(attack, member):
				least = along
				first = [member, from + way * minf(along, 1.0)]
	return first


func is_friend(attack: DaisyAttack, member: Member) -> bool:
	return member.body != attack._get_target() and not is_hostile(attack._faction, member)


func has_friend_between(attack: DaisyAttack, from: Vector3, to: Vector3) -> bool:
	var first := first_character(attack, from, to)
	return not first.is_empty() and is_friend(attack, first[0])


## Returns each conscious character in the blast that no wall shields, with its share of the damage.
func in_blast(place: Vector3) -> Dictionary[Member, float]:
	var found: Dictionary[Member, float] = {}
	for member in grid.near(place, place, weapon.blast_radius):
		var metres := maxf(
			Spatial.position_of(member.node).distance_to(place) - radius_of(member), 0.0
		)
		if metres < weapon.blast_radius and _senses.bodies.member_of(member.node) == member:
			if wall(place + Vector3.UP * 0.3, point_on(member, CHEST)).is_empty():
				found[member] = 1.0 - metres / weapon.blast_radius
	return found


## Gives the attack a clear arc to [param place]. Returns false if there is none, or if a friend is
## within the blast.
func lob(attack: DaisyAttack, place: Vector3) -> bool:
	for member in in_blast(place):
		if is_friend(attack, member):
			return false
	var way := place + Vector3.UP * 0.15 - attack._origin
	for slope in LOBS:
		var drop := Vector2(way.x, way.z).length() * slope - way.y
		var seconds := sqrt(maxf(2.0 * drop / -GRAVITY.y, 0.1))
		var velocity := way / seconds - GRAVITY * seconds / 2.0
		if _is_arc_clear(attack, velocity, seconds):
			attack._position = place
			attack._velocity = velocity
			attack.flight_time = seconds
			return true
	return false


func _is_arc_clear(attack: DaisyAttack, velocity: Vector3, seconds: float) -> bool:
	var from := attack._origin
	for piece in range(1, ARC_PIECES + 1):
		var time := seconds * piece / ARC_PIECES
		var to := attack._origin + velocity * time + GRAVITY * time * time / 2.0
		if wall(from, to) or has_friend_between(attack, from, to):
			return false
		from = to
	return true


## Whether the attack can hit the member. It cannot hit the attacker, or a DaisyTarget that only
## gives an NPC footsteps.
func _counts(attack: DaisyAttack, member: Member) -> bool:
	return member != attack._record and _senses.bodies.member_of(member.node) == member
