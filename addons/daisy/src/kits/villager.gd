@tool
@icon("../../icons/villager.svg")
class_name DaisyVillager
extends Node
## One villager's personality, and a view of its needs and friends. Put it under the [NPCEntity].
##
## This node is optional. The role Villager gives each NPC a random personality, and these settings
## apply on top.

const _Checks := preload("../internal/runtime/checks.gd")
const _Core := preload("../internal/runtime/core.gd")
const _NEEDS: Array[StringName] = [&"hunger", &"rest", &"company"]

## The villager works at smart objects that satisfy this trade. If this is empty, it works at those
## that satisfy [code]work[/code].
@export var trade := &"":
	set(value):
		trade = value
		_publish()
## Hours by which the villager's whole day is moved later, as for a night watchman.
@export_range(-12.0, 12.0, 0.25, "suffix:h") var schedule_shift := 0.0:
	set(value):
		if _Checks.accepts(self, &"schedule_shift", value, -24.0, 24.0):
			schedule_shift = value
			_publish()
## Scales how fast the villager gets hungry. At 0 it never does.
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:×") var hunger_rate := 1.0:
	set(value):
		if _Checks.accepts(self, &"hunger_rate", value):
			hunger_rate = value
			_publish()
## Scales how fast the villager gets tired. At 0 it never does.
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:×") var rest_rate := 1.0:
	set(value):
		if _Checks.accepts(self, &"rest_rate", value):
			rest_rate = value
			_publish()
## Scales how fast the villager gets lonely. At 0 it never does.
@export_range(0.0, 4.0, 0.05, "or_greater", "suffix:×") var company_rate := 1.0:
	set(value):
		if _Checks.accepts(self, &"company_rate", value):
			company_rate = value
			_publish()
## The villagers who are this one's friends from the start. Assign each one's [NPCEntity] or body.
## A villager who wants company prefers places where its friends are. Friendship is one-way, so
## list it on both to make it mutual.
@export var friends: Array[Node3D] = []:
	set(value):
		friends = value
		_publish()
## In a 2D game, the villagers who are this one's friends from the start. Assign each one's
## [NPCEntity2D] or body.
@export var friends_2d: Array[Node2D] = []:
	set(value):
		friends_2d = value
		_publish()


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and not Engine.is_editor_hint():
		_Checks.repeat_warnings(self)
		_publish()


func _validate_property(property: Dictionary) -> void:
	if property.name == ("friends" if get_parent() is Node2D else "friends_2d"):
		property.usage &= ~PROPERTY_USAGE_EDITOR


func _get_configuration_warnings() -> PackedStringArray:
	return [] if _get_npc() else ["It is nobody. Put it right under an NPCEntity."]


## Returns how pressing [code]hunger[/code], [code]rest[/code] or [code]company[/code] is, from 0
## to 1. It is worked out from the clock, so it is current in every tier.
func get_need(need: StringName) -> float:
	return minf(_levels().get(need, 0.0), 1.0) if _is_need(need) else 0.0


## Sets a need to a level from 0 to 1. This works once the villager's role has begun, which is a
## tick or two after the server is ready.
func set_need(need: StringName, level: float) -> void:
	var needs := _needs()
	if not _is_need(need):
		return
	if needs.is_empty() or not (level >= 0.0 and level <= 1.0):
		var fix := "Give a level from 0 to 1, once its Commander's role has begun."
		push_error("Daisy: the %s of %s cannot be set to %s. %s" % [need, get_parent(), level, fix])
		return
	var levels := _levels().merged({need: level}, true)
	for each in _NEEDS:
		needs[String(each)][0] = levels[each]
	needs["at"] = _Core.current.senses.scenery.world.hours
	get_parent().blackboard.set_value(&"needs", needs)


## Returns the villagers that this one knows, each with how close they are, from 0 to 1.
func get_friends() -> Dictionary[Node3D, float]:
	var found: Dictionary[Node3D, float] = {}
	found.assign(_list_friends("Node3D"))
	return found


## Returns the villagers that this one knows, as [method get_friends] does, for a 2D game.
func get_friends_2d() -> Dictionary[Node2D, float]:
	var found: Dictionary[Node2D, float] = {}
	found.assign(_list_friends("Node2D"))
	return found


func _list_friends(type: String) -> Dictionary:
	var found := {}
	for pair: Array in _value(&"friends", []):
		if is_instance_valid(pair[0]) and pair[0].is_class(type):
			found[pair[0]] = pair[1]
	return found


func _get_npc() -> Node:
	return get_parent() if get_parent() and get_parent().has_signal(&"order_stuck") else null


func _is_need(need: StringName) -> bool:
	if need not in _NEEDS:
		push_error("Daisy: %s is no need. Use one of %s." % [need, ", ".join(_NEEDS)])
	return need in _NEEDS


func _value(key: StringName, default: Variant) -> Variant:
	var npc := _get_npc()
	return npc.blackboard.get_value(key, default) if npc else default


func _needs() -> Dictionary:
	return _value(&"needs", {})


func _levels() -> Dictionary:
	var needs := _needs()
	var levels := {}
	for need: StringName in _NEEDS if needs else []:
		var elapsed: float = maxf(_Core.current.senses.scenery.world.hours - needs["at"], 0.0)
		levels[need] = maxf(needs[String(need)][0] + needs[String(need)][1] * elapsed, 0.0)
	return levels


func _publish() -> void:
	if is_node_ready() and _get_npc() and not Engine.is_editor_hint():
		var personality := {"trade": String(trade), "shift": schedule_shift}
		personality.merge({"hunger": hunger_rate, "rest": rest_rate, "company": company_rate})
		personality["friends"] = ([] + friends + friends_2d).filter(is_instance_valid)
		get_parent().blackboard.set_value(&"personality", personality)
