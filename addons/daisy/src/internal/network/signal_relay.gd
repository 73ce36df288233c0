extends RefCounted
## Packs the argument of an NPC's signal for the other peers, and unpacks it there.

## The signals that clients get. [signal NPCEntity.attack_hit] is left out, because games deal
## damage from it.
const EXPRESSION: Array[StringName] = [&"said", &"animate_started", &"animate_ended"]
const COMBAT: Array[StringName] = [
	&"attack_started",
	&"attack_cancelled",
	&"attack_struck",
	&"attack_exploded",
	&"reload_started",
	&"damage_perceived",
]
## The properties of a [DaisyAttack] that travel as they are.
const PLAIN: Array[StringName] = [
	&"_is_2d", &"_origin", &"_position", &"shot", &"_velocity", &"flight_time", &"is_lethal"
]


static func pack(npc: Node, argument: Variant) -> Variant:
	if argument is DaisyWeapon:
		return [argument.name, argument.type, npc.weapons.find(argument)]
	if argument is not DaisyAttack:
		return argument
	var packed := {
		"weapon": pack(npc, argument.weapon), "target": path_to(npc, argument._get_target())
	}
	for property in PLAIN:
		packed[property] = argument.get(property)
	return packed


static func unpack(npc: Node, body: Node, packed: Variant) -> Variant:
	if packed is Array:
		return _find_weapon(npc, packed[0], packed[1], packed[2])
	if packed is not Dictionary:
		return packed
	var attack := DaisyAttack.new()
	attack.weapon = unpack(npc, body, packed.weapon)
	attack._attacker = body
	attack._target = npc.get_node_or_null(packed.target)
	for property in PLAIN:
		attack.set(property, packed[property])
	return attack


## Returns the path by which another peer finds [param node], or an empty one if there is none.
static func path_to(from: Node, node: Node) -> NodePath:
	return from.get_path_to(node) if node and node.is_inside_tree() else ^""


## Returns this peer's copy of a weapon. One that only the authority has given to the NPC is
## represented by its name and type.
static func _find_weapon(npc: Node, name: StringName, type: int, slot: int) -> DaisyWeapon:
	var weapons: Array = npc.weapons
	for weapon: DaisyWeapon in weapons.slice(slot, slot + 1) + weapons:
		if weapon and weapon.name == name and weapon.type == type:
			return weapon
	var stand_in := DaisyWeapon.new()
	stand_in.name = name
	stand_in.type = type as DaisyWeapon.Type
	return stand_in
