@tool
@icon("../icons/commander.svg")
class_name DaisyCommander
extends Node3D
## Decides for the NPCs below it or assigned to it, from what they know and have reported.
##
## Choose a [member role], or give it a [member behaviour_file] or a [member python_script].
## With none of these it only makes a squad.

@warning_ignore_start("unused_signal")  # the ledger emits them

## One of its NPCs has reported something new. [member DaisyKnowledge.reporter] says which.
signal noticed(entry: DaisyKnowledge)
## An entry's confidence has run out.
signal forgot(entry: DaisyKnowledge)
## Its script has called [code]announce[/code].
signal announced(what: StringName, value: Variant)
## Its Python script has raised an exception, or could not be loaded, and has stopped.
## The message names the file and line.
signal script_failed(message: String)

enum Role {
	NONE,  ## Only a script or a behaviour file decides.
	GUARD,  ## Patrols a Path3D or the markers below this node, investigates, chases and searches.
	WILDLIFE,  ## Wanders, startles, flees and hides.
	SOLDIER,  ## Fights as a squad: cover, flanking, grenades, melee, retreat and searches.
	COMPANION,  ## Follows the player, keeps out of the way, takes commands and helps to fight.
	VILLAGER,  ## Eats, sleeps, works and meets friends by the world's clock, and takes jobs.
	STRATEGIST,  ## Builds through a DaisyEconomy below this node, scouts, and leads an army.
}

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
## Each with whether it needs a target.
const _COMMANDS := {&"follow": false, &"hold": false, &"go_to": true, &"attack": true, &"use": true}
## Seconds for which a command is kept beside a later one, and how many are.
const _RECENT := 1.0
const _MOST_RECENT := 15
const _ScriptProperties := preload("internal/scripting/script_properties.gd")

## A Commander that comes with Daisy. Its settings appear below, under Fields.
@export var role := Role.NONE:
	set(value):
		if _Checks.accepts(self, &"role", value, 0.0, Role.size() - 1):
			role = value
			_ScriptProperties.set_source(
				_member,
				_ScriptProperties.Source.ROLE,
				Role.find_key(value).to_lower() if value != Role.NONE else ""
			)
## A YAML file with a behaviour. It takes the place of the role's or the script's own.
@export_file_path("*.yaml", "*.yml") var behaviour_file := "":
	set(value):
		behaviour_file = value
		_ScriptProperties.set_source(_member, _ScriptProperties.Source.BEHAVIOUR_FILE, value)
## A Python file with a subclass of [code]daisy.Commander[/code]. It takes the place of the role.
@export_file_path("*.py") var python_script := "":
	set(value):
		python_script = value
		_ScriptProperties.set_source(_member, _ScriptProperties.Source.SCRIPT, value)
## How often an NPC thinks when it has no news. Knowledge, events, timers and the end of an order
## make it think at once.
@export_range(0.02, 2.0, 0.01, "or_greater", "suffix:s") var think_interval := 0.5:
	set(value):
		if _Checks.accepts(self, &"think_interval", value, 0.01):
			think_interval = value
			_ScriptProperties.note_fields(_member)
## How long it remembers a report.
@export_range(1.0, 300.0, 0.5, "or_greater", "suffix:s") var memory_time := 30.0:
	set(value):
		if _Checks.accepts(self, &"memory_time", value, 0.01):
			memory_time = value
			_refresh()
## What a save knows it by. If empty: its path, which will do for what is placed in the editor.
@export var save_id := ""

## The values that game code shares with its script and its whole squad.
var blackboard: DaisyBlackboard:
	get:
		return _member.get_script_state().board
	set(_value):
		_Checks.refuse_write(self, "blackboard", "its set_value()")

var _member := _Core.Member.new(self, _Core.Member.Role.COMMANDER)


func _notification(what: int) -> void:
	var core: _Core = _Core.current
	if core == null:
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			core.senses.enter(_member)
			core.combat.enter(_member)
			_refresh()
			_ScriptProperties.note(_member)
		NOTIFICATION_EXIT_TREE:
			core.bindings.forget(_member)
			core.combat.leave_commander(_member)
			core.senses.leave(_member)
		NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED, NOTIFICATION_DISABLED, NOTIFICATION_ENABLED:
			_refresh()
		NOTIFICATION_PREDELETE:
			core.senses.leave(_member)
			_member.unsent.clear()


func _get_property_list() -> Array[Dictionary]:
	return _ScriptProperties.list_properties(_member)


func _get(property: StringName) -> Variant:
	return _ScriptProperties.get_property(_member, property)


func _set(property: StringName, value: Variant) -> bool:
	return _ScriptProperties.set_property(_member, property, value)


func _property_can_revert(property: StringName) -> bool:
	return property.begins_with(_ScriptProperties.PREFIX)


func _property_get_revert(property: StringName) -> Variant:
	return _ScriptProperties.default_of(_member, property)


func _get_configuration_warnings() -> PackedStringArray:
	var found := _ScriptProperties.warnings(_member)
	if role != Role.NONE and python_script:
		found.append("The Python Script takes the place of the Role. Clear one of the two.")
	return found


## Sets a field that its script exports, as the inspector does. Null goes back to the default.
func set_field(field: String, value: Variant) -> void:
	_ScriptProperties.set_property(_member, _ScriptProperties.PREFIX + field, value)


## What the inspector or [method set_field] has set. In a game it is null if neither has.
func get_field(field: String) -> Variant:
	return _ScriptProperties.get_property(_member, _ScriptProperties.PREFIX + field)


## For its script's [code]on_event[/code], and for all its NPCs. Events are handled one by one, in
## the order in which they were sent.
func send_event(event: StringName) -> void:
	_ScriptProperties.send_event(_member, event)


## Gives companions the player's command: [code]&"follow"[/code], [code]&"hold"[/code],
## [code]&"go_to"[/code] a place or a node, [code]&"attack"[/code] a character, or
## [code]&"use"[/code] a node. Pointing at an enemy shows them where it is.
func command(what: StringName, target: Variant = null) -> void:
	var is_node: bool = is_instance_valid(target) and target is Node3D and target.is_inside_tree()
	var is_place: bool = what == &"go_to" and not DaisyOrder._OrderRecord.fault_of_place(target)
	if not _COMMANDS.has(what):
		push_error("Daisy: %s is no command. Use one of %s." % [what, ", ".join(_COMMANDS.keys())])
	elif _COMMANDS[what] and not (is_node or is_place):
		var kinds := "a Node3D in the tree" + (" or a Vector3" if what == &"go_to" else "")
		push_error("Daisy: the command %s needs %s, not %s." % [what, kinds, target])
	else:
		for npc: NPCEntity in get_npcs() if what == &"attack" else []:
			npc.perceive_sight(target)
		var number: int = blackboard.get_value(&"command", [0])[0]
		var given := [number + 1, what, target if _COMMANDS[what] else null]
		blackboard.set_value(&"command", given)
		_add_recent_command(given)


## Its NPCs that are in the tree.
func get_npcs() -> Array[NPCEntity]:
	var npcs: Array[NPCEntity] = []
	for member: _Core.Member in _member.squad:
		npcs.append(member.node)
	return npcs


## All that it has been told and still remembers, oldest first.
func get_knowledge() -> Array[DaisyKnowledge]:
	var none: Array[DaisyKnowledge] = []
	return _Core.current.senses.knowledge_cache.knowledge_of(_member) if _Core.current else none


## Its latest entry about [param character], or null.
func get_knowledge_of(character: Node3D) -> DaisyKnowledge:
	return (
		_Core.current.senses.knowledge_cache.latest_about(_member, character)
		if _Core.current
		else null
	)


## Companions may not think between two commands, and carry out both.
func _add_recent_command(given: Array) -> void:
	var now: float = _Core.current.roster.now if _Core.current else 0.0
	var recent: Array = blackboard.get_value(&"recent_commands", []).filter(
		func(each: Array) -> bool:
			var is_freed: bool = typeof(each[2]) == TYPE_OBJECT and not is_instance_valid(each[2])
			return absf(now - each[3]) < _RECENT and not is_freed
	)
	blackboard.set_value(&"recent_commands", recent.slice(-_MOST_RECENT) + [given + [now]])


func _refresh() -> void:
	if _member and _member.row >= 0:
		_Core.current.roster.set_running(_member, can_process())
		_Core.current.senses.traits.note(_member)
