@tool
extends "triggered_state.gd"
## The workings of a DaisyPhase or a DaisyPhase2D: what it changes about the NPCs of its wave.


func start() -> void:
	var encounter := find_encounter()
	if has_begun or encounter == null or not is_under_wave():
		return
	has_begun = true
	for npc: Node in _node.get_parent().get_living():
		apply(npc)
		if _node.event:
			npc.send_event(_node.event)
	if _node.event:
		encounter.send_event(_node.event)
	_node.started.emit()
	encounter.phase_started.emit(_node)


func is_under_wave() -> bool:
	return _node.get_parent() != null and NodeKinds.of(_node.get_parent()) == &"DaisyWave"


func apply(npc: Node) -> void:
	npc.blackboard.set_value(&"phase", String(_node.name))
	if _node.weapons:
		npc.weapons = _node.weapons
	if _node.profile:
		npc.profile = _node.profile
