extends RefCounted
## Combat's part of the addon's share of a save. An attack that was under way winds up afresh.

const Combat := preload("../combat/combat.gd")
const Record := preload("../runtime/npc_record.gd")
const Roster := preload("../runtime/roster.gd")

var _roster: Roster
var _combat: Combat


func _init(roster: Roster, combat: Combat) -> void:
	_roster = roster
	_combat = combat


## [param refer_to] gives the name by which the save knows a node.
func save(refer_to: Callable) -> Dictionary:
	var state := {"encounters": [], "healths": [], "kits": [], "missiles": [], "figures": []}
	var general := _combat.difficulties.general()
	if general and general.is_dynamic:
		state.figures = general._figures()
	for node in _combat.directors:
		if node.has_method(&"_save"):
			state.encounters.append([refer_to.call(node), node._save()])
	for health: Node in _combat.blows.healths.values():
		state.healths.append([refer_to.call(health), health._save()])
	for record in _roster.records:
		if record and record.kit and not record.is_leaving:
			var arms := record.kit.save(record.own_time(_roster.now))
			state.kits.append([refer_to.call(record.node), arms])
	for missile in _combat.blows.missiles:
		var attack := missile.attack
		if attack._record and attack._record.row >= 0:
			var place := [attack.position.x, attack.position.y, attack.position.z]
			var head := [refer_to.call(attack._record.node), str(attack.weapon), attack.is_lethal]
			state.missiles.append(head + place + [missile.lands_in, missile.explodes_in])
	return state


## Spawns the waves' NPCs. [param nodes] has the present node for each saved name.
func reinstate_encounters(state: Dictionary, nodes: Dictionary) -> void:
	var general := _combat.difficulties.general()
	if state.figures and general and general.is_dynamic:
		general._take(state.figures)
	for saved: Array in state.encounters:
		var node: Variant = nodes.get(saved[0])
		if is_instance_valid(node) and node is Node3D and node.has_method(&"_note_death"):
			node._reinstate(saved[1])


## Comes once the NPCs are as the save has them. [param find] takes a saved id.
func reinstate(state: Dictionary, find: Callable) -> void:
	for saved: Array in state.healths:
		var health: Node = find.call(int(saved[0]))
		if health and _combat.blows.healths.get(health.get_parent()) == health:
			health._reinstate(saved[1])
	for saved: Array in state.kits:
		var record := _armed(find.call(int(saved[0])))
		if record:
			record.kit.reinstate(saved[1], record.own_time(_roster.now))
			_combat.attacks.note_arms(record)
	_combat.blows.missiles.clear()
	for saved: Array in state.missiles:
		var record := _armed(find.call(int(saved[0])))
		var arm := record.kit.find(saved[1]) if record else null
		if arm:
			var attack := Combat.Blows.begin_attack(record, arm.weapon)
			attack.is_lethal = saved[2]
			attack.position = Vector3(saved[3], saved[4], saved[5])
			attack.origin = attack.position
			_combat.blows.add_missile(attack, saved[6], saved[7])


func _armed(node: Node) -> Record:
	var record := node.get(&"_record") as Record if node else null
	return record if record and record.kit and record.row >= 0 else null
