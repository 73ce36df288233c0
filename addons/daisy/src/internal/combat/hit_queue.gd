extends RefCounted
## Holds the hits that have not been delivered yet, and the thrown weapons that have not exploded
## yet.

const Ballistics := preload("ballistics.gd")
const Ledger := preload("../runtime/ledger.gd")
const Member := preload("../runtime/member.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Senses := preload("../perception/senses.gd")
const Spatial := preload("../engine/spatial.gd")

## An optional method of a victim, which is called for each hit.
const TELL_VICTIM := &"daisy_hit"
## The kind of sound that a thrown weapon makes as it lands, and that sound's range in blast radii.
const LANDING_SOUND := &"grenade"
const LANDING_SOUND_REACH := 2.0
const USUAL_SOUND := 10.0  # metres


class Missile:
	var attack: DaisyAttack
	var world: World3D
	var lands_in: float
	var explodes_in: float


## The DaisyHealth nodes, by their parents.
var healths: Dictionary[Node, Node] = {}
var missiles: Array[Missile] = []

var _ledger: Ledger
var _senses: Senses
var _ballistics: Ballistics
var _hits: Array[DaisyAttack] = []
var _random: RandomNumberGenerator


static func begin_attack(record: NpcRecord, weapon: DaisyWeapon) -> DaisyAttack:
	var attack := DaisyAttack.new()
	attack.weapon = weapon
	attack._attacker = record.body
	attack._record_id = record.get_instance_id()
	attack._faction = record.node.faction
	attack._is_2d = record.is_2d
	return attack


func _init(ledger: Ledger, senses: Senses, ballistics: Ballistics) -> void:
	_ledger = ledger
	_senses = senses
	_ballistics = ballistics


## Returns combat's random generator, which is seeded from the game's when it is first needed.
func random() -> RandomNumberGenerator:
	if _random == null:
		_random = RandomNumberGenerator.new()
		_random.seed = randi()
	return _random


func health_of(node: Node) -> Node:
	var member := _senses.bodies.member_of(node)
	return healths.get(member.body, healths.get(member.node)) if member else healths.get(node)


func standing_near(place: Vector3, reach: float) -> Array[Member]:
	return _ballistics.grid.near(place, place, reach)


func can_be_hurt(thing: Node) -> bool:
	return healths.has(thing) or thing.has_method(TELL_VICTIM)


func add_hit(attack: DaisyAttack, victim: Node, amount: float) -> void:
	if attack.weapon.resolves_hits:
		var hit := attack._copy()
		hit._victim = victim
		hit.amount = amount
		_hits.append(hit)


func add_missile(attack: DaisyAttack, lands_in: float, explodes_in: float) -> void:
	if attack.weapon.resolves_hits:
		var missile := Missile.new()
		missile.attack = attack
		missile.world = Spatial.world_of(attack._record.node)
		missile.lands_in = lands_in
		missile.explodes_in = explodes_in
		missiles.append(missile)


func make_sound(attack: DaisyAttack, place: Vector3) -> void:
	var weapon := attack.weapon
	var metres: float = _senses.scenery.world.sound_radii.get(weapon.sound, USUAL_SOUND)
	metres = weapon.sound_radius if weapon.sound_radius > 0.0 else metres
	if weapon.sound and metres > 0.0:
		_senses.stimuli.add_sound(place, metres, weapon.sound, attack._get_attacker())


func advance(delta: float) -> void:
	for missile: Missile in missiles.duplicate():
		var attack := missile.attack
		if missile.lands_in > 0.0 and missile.lands_in <= delta:
			var metres := attack.weapon.blast_radius * LANDING_SOUND_REACH
			_senses.stimuli.add_sound(
				attack._position, metres, LANDING_SOUND, attack._get_attacker()
			)
		missile.lands_in = maxf(missile.lands_in - delta, 0.0)
		missile.explodes_in -= delta
		if missile.explodes_in <= 0.0:
			missiles.erase(missile)
			explode(attack, missile.world)


## Delivers the queued hits. This runs the game's own code, at the point in the tick where signals
## do.
func flush() -> void:
	while _hits:
		var hit: DaisyAttack = _hits.pop_front()
		if hit._get_victim() and hit._record and is_instance_valid(hit._record.node):
			hit._record.node.emit_signal(&"attack_hit", hit)
		deliver(hit)


func deliver(hit: DaisyAttack) -> void:
	if hit._get_victim() == null:
		return
	var health := health_of(hit._get_victim())
	var member := _senses.bodies.member_of(hit._get_victim())
	if health:
		health.take_damage(hit.amount, hit._get_attacker(), hit.is_lethal)
	elif member is NpcRecord:
		member.node.perceive_damage(hit.amount, hit._get_attacker())
	if hit._get_victim() and hit._get_victim().has_method(TELL_VICTIM):
		hit._get_victim().call(TELL_VICTIM, hit)


## Hurts whoever is within the weapon's blast radius of the attack's position, but for friends.
func explode(attack: DaisyAttack, world: World3D) -> void:
	_ballistics.world = world
	_ballistics.weapon = attack.weapon
	make_sound(attack, attack._position + Vector3.UP * 0.3)
	if attack._record and attack._record.row >= 0:
		_ledger.announce(attack._record, &"attack_exploded", attack)
	var caught := _ballistics.in_blast(attack._position)
	for member in caught:
		if not (_ballistics.is_friend(attack, member) or _is_own_stomp(attack, member)):
			add_hit(attack, member.body, attack.weapon.damage * caught[member])
	for thing: Node in healths:
		if Spatial.is_placed(thing) and _senses.bodies.member_of(thing) == null:
			_blast_thing(attack, thing)


func _blast_thing(attack: DaisyAttack, thing: Node) -> void:
	var share := (
		1.0 - Spatial.position_of(thing).distance_to(attack._position) / attack.weapon.blast_radius
	)
	if share > 0.0:
		var lift := Vector3.UP * 0.3
		var wall := _ballistics.wall(attack._position + lift, Spatial.position_of(thing) + lift)
		if wall.is_empty() or wall.collider == thing or thing.is_ancestor_of(wall.collider as Node):
			add_hit(attack, thing, attack.weapon.damage * share)


func _is_own_stomp(attack: DaisyAttack, member: Member) -> bool:
	return attack.weapon.type == DaisyWeapon.Type.AREA and member == attack._record
