extends RefCounted
## Saves and restores combat's part of the scene state. An attack that was under way winds up again.

const Combat := preload("../combat/combat.gd")
const NpcRecord := preload("../runtime/npc_record.gd")
const Roster := preload("../runtime/roster.gd")
const Spatial := preload("../engine/spatial.gd")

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
		state.figures = general._preset_setting_values()
	for node in _combat.directors:
		if node.has_method(&"_save"):
			state.encounters.append([refer_to.call(node), node._save()])
	for health: Node in _combat.hit_queue.healths.values():
		state.healths.append([refer_to.call(health), health._save()])
	for record in _roster.records:
		if record and record.loadout and not record.is_leaving:
			var arms := record.loadout.save(record.own_time(_roster.now))
			state.kits.append([refer_to.call(record.node), arms])
	for missile in _combat.hit_queue.missiles:
		var attack := missile.attack
		if attack._record and attack._record.row >= 0:
			var place := [attack._position.x, attack._position.y, attack._position.z]
			var head := [refer_to.call(attack._record.node), str(attack.weapon), attack.is_lethal]
			state.missiles.append(head + place + [missile.lands_in, missile.explodes_in])
	return state


## Spawns the waves' NPCs. [param nodes] has the present node for each saved name.
func restore_encounters(state: Dictionary, nodes: Dictionary) -> void:
	var general := _combat.difficulties.general()
	if state.figures and general and general.is_dynamic:
		general._take(state.figures)
	for saved: Array in state.encounters:
		var node: Variant = nodes.get(saved[0])
		if Spatial.is_placed(node) and node.has_method(&"get_enemies"):
			node._restore_saved_state(saved[1])


## Restores health, ammunition and thrown weapons, once the NPCs are restored. [param find] takes a
## saved id and returns its node.
func restore(state: Dictionary, find: Callable) -> void:
	for saved: Array in state.healths:
		var health: Node = find.call(int(saved[0]))
		if health and _combat.hit_queue.healths.get(health.get_parent()) == health:
			health._restore_saved_state(saved[1])
	for saved: Array in state.kits:
		var record := _armed(find.call(int(saved[0])))
		if record:
			record.loadout.restore(saved[1], record.own_time(_roster.now))
			_combat.cooldowns.note(record)
	_combat.hit_queue.missiles.clear()
	for saved: Array in state.missiles:
		var record := _armed(find.call(int(saved[0])))
		var arm := record.loadout.find(saved[1]) if record else null
		if arm:
			var attack := Combat.HitQueue.begin_attack(record, arm.weapon)
			attack.is_lethal = saved[2]
			attack._position = Vector3(saved[3], saved[4], saved[5])
			attack._origin = attack._position
			_combat.hit_queue.add_missile(attack, saved[6], saved[7])


func _armed(node: Node) -> NpcRecord:
	var record := node.get(&"_record") as NpcRecord if node else null
	return record if record and record.loadout and record.row >= 0 else null
