@tool
@icon("../icons/commander.svg")
class_name DaisyCommander
extends Node3D
## Runs the behaviour of a squad of NPCs, using only what those NPCs have perceived and reported.
##
## The squad is made of the NPCs below this node, and those whose [member NPCEntity.commander] names
## it. Choose a [member role], or set a [member behaviour_file] or a [member python_script]. With
## none of these, the Commander gives no orders, and the squad only shares its reports.

@warning_ignore_start("unused_signal")  # the ledger emits them

## Emitted when an NPC of the squad has reported something new. [member DaisyKnowledge.reporter]
## says which NPC.
signal noticed(entry: DaisyKnowledge)
## Emitted when the Commander forgets a knowledge entry, because its
## [member DaisyKnowledge.confidence] has fallen to 0.
signal forgot(entry: DaisyKnowledge)
## Emitted when the Commander's Python script calls [code]announce[/code], with that call's name and
## value.
signal announced(what: StringName, value: Variant)
## Emitted when the Commander's Python script has raised an exception or could not be loaded, and
## has stopped. [param message] names the file and line.
signal script_failed(message: String)

## The built-in behaviours that a Commander can run.
enum Role {
	## No built-in behaviour runs. Only a Python script or a behaviour file gives orders.
	NONE,
	## Each NPC patrols a [Path3D] or the markers below the Commander, investigates, chases and
	## searches.
	GUARD,
	## Each NPC wanders, startles, flees and hides. Those that start together move as a herd.
	WILDLIFE,
	## The NPCs fight as a squad, with cover, flanking, grenades, melee, retreat and searches.
	SOLDIER,
	## Each NPC follows the player, keeps out of the way, takes commands and helps to fight.
	COMPANION,
	## Each NPC eats, sleeps, works and meets friends by [member DaisyWorld.time_of_day], and takes
	## jobs.
	VILLAGER,
	## The Commander builds through a [DaisyEconomy] below it, scouts, and leads an army.
	STRATEGIST,
	## Each NPC is a melee monster that roams near its home. As a pack they surround their prey and
	## attack in turn.
	CREATURE,
}

const _Checks := preload("internal/runtime/checks.gd")
const _CompanionCommands := preload("internal/scripting/companion_commands.gd")
const _Core := preload("internal/runtime/core.gd")
const _ScriptProperties := preload("internal/scripting/script_properties.gd")
const _ShownWarnings := preload("internal/setup/shown_warnings.gd")

## The built-in behaviour that the squad runs. The role's settings appear in the inspector under
## Fields.
@export var role := Role.NONE:
	set(value):
		if _Checks.accepts(self, &"role", value, 0.0, Role.size() - 1):
			role = value
			_ScriptProperties.set_source(
				_member,
				_ScriptProperties.Source.ROLE,
				Role.find_key(value).to_lower() if value != Role.NONE else ""
			)
## Path of a YAML file with the behaviour that the squad runs. The file replaces the behaviour of
## [member role] or [member python_script].
@export_file_path("*.yaml", "*.yml") var behaviour_file := "":
	set(value):
		behaviour_file = value
		_ScriptProperties.set_source(_member, _ScriptProperties.Source.BEHAVIOUR_FILE, value)
## Path of a Python file with a subclass of [code]daisy.Commander[/code], which runs in place of
## [member role].
@export_file_path("*.py") var python_script := "":
	set(value):
		python_script = value
		_ScriptProperties.set_source(_member, _ScriptProperties.Source.SCRIPT, value)
## Seconds between two evaluations of an NPC's behaviour while nothing happens. New knowledge, an
## event, a timer or the end of an order causes an evaluation at once.
@export_range(0.02, 2.0, 0.01, "or_greater", "suffix:s") var think_interval := 0.5:
	set(value):
		if _Checks.accepts(self, &"think_interval", value, 0.01):
			think_interval = value
			_ScriptProperties.note_fields(_member)
## Seconds for which the Commander remembers what an NPC has reported.
@export_range(1.0, 300.0, 0.5, "or_greater", "suffix:s") var memory_time := 30.0:
	set(value):
		if _Checks.accepts(self, &"memory_time", value, 0.01):
			memory_time = value
			_refresh()
## Unique name that identifies this Commander in a save. If empty, its node path is used, which is
## enough for a node that is placed in the editor.
@export var save_id := ""

## The named values that game code shares with the Commander's script and its whole squad.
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
	return found + _ShownWarnings.of(self)


## Sets a field that the Commander's role, script or behaviour file exports, as the inspector does
## under Fields. Null restores the default.
func set_field(field: String, value: Variant) -> void:
	_ScriptProperties.set_property(_member, _ScriptProperties.PREFIX + field, value)


## Returns the value that the inspector or [method set_field] has given to an exported field. In a
## running game, returns null for a field that neither has set.
func get_field(field: String) -> Variant:
	return _ScriptProperties.get_property(_member, _ScriptProperties.PREFIX + field)


## Sends a named event to the [code]on_event[/code] hook of the Commander's script, and to all NPCs
## of the squad. Events are handled one by one, in the order in which they were sent.
func send_event(event: StringName) -> void:
	_ScriptProperties.send_event(_member, event)


## Gives the player's command to a squad with the role [constant COMPANION]. [param what] is
## [code]&"follow"[/code], [code]&"hold"[/code], [code]&"go_to"[/code] with a position or a node as
## [param target], [code]&"attack"[/code] with a character, or [code]&"use"[/code] with a node. An
## attack command also shows the companions where that character is.
func command(what: StringName, target: Variant = null) -> void:
	_CompanionCommands.give(_member, what, target)


## Returns the NPCs of the squad that are in the tree.
func get_npcs() -> Array[NPCEntity]:
	var npcs: Array[NPCEntity] = []
	for member: _Core.Member in _member.squad:
		npcs.append(member.node)
	return npcs


## Returns every knowledge entry that was reported to the Commander and is not yet forgotten, oldest
## first.
func get_knowledge() -> Array[DaisyKnowledge]:
	var none: Array[DaisyKnowledge] = []
	return _Core.current.senses.knowledge_cache.knowledge_of(_member) if _Core.current else none


## Returns the Commander's latest knowledge entry about [param character], or null if it has none.
func get_knowledge_of(character: Node3D) -> DaisyKnowledge:
	return (
		_Core.current.senses.knowledge_cache.latest_about(_member, character)
		if _Core.current
		else null
	)


func _refresh() -> void:
	if _member and _member.row >= 0:
		_Core.current.roster.set_running(_member, can_process())
		_Core.current.senses.traits.note(_member)
