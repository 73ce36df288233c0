class_name DaisyBlackboard
extends RefCounted
## Named values that game code shares with an NPC's or a squad's behaviour.
##
## A blackboard holds booleans, numbers, strings, [Vector3]s and nodes, and arrays and dictionaries
## of those. A knowledge entry that a behaviour has stored reads as a [DaisyKnowledge]. Values are
## copied when they are written and when they are read. In 2D, a point is a [Vector2] in pixels,
## which behaviours get in metres.
## [br][br]
## Each NPC has one, [member NPCEntity.blackboard], and each squad shares
## [member DaisyCommander.blackboard]. A behaviour reads them with the word [code]board[/code] and
## the word [code]squad_board[/code].
## [codeblock]
## commander.blackboard.set_value(&"alarm", true)
## print(npc.blackboard.get_value(&"mood", "calm"))
## [/codeblock]

## Emitted when a behaviour or a Python script has changed the value of [param key].
## [method set_value] does not emit this signal.
@warning_ignore("unused_signal")  # the dispatch emits it
signal changed(key: StringName, value: Variant)

const _Values := preload("internal/scripting/values.gd")

var _values: Dictionary[StringName, Variant] = {}
var _unsent: Dictionary[StringName, bool] = {}
var _written: Dictionary[StringName, bool] = {}  # keys that the game, and no script, wrote last
var _member_id := 0  # the id of the owner's record, for error messages
var _is_2d := false
var _row := -1  # the owner's row while the server has a copy, else -1
# Shared by all blackboards: the rows whose changes the next frame sends.
var _rewritten: Dictionary[int, bool]


## Returns the value of [param key], or [param default] if the key has none or holds a freed node.
func get_value(key: StringName, default: Variant = null) -> Variant:
	var value: Variant = _values.get(key, default)
	if typeof(value) == TYPE_OBJECT and not is_instance_valid(value):
		return default
	return value.duplicate(true) if value is Array or value is Dictionary else value


## Stores [param value] under [param key], and makes the NPC or the squad re-evaluate its behaviour.
## Null removes the key. An array may have up to 262,144 items, and a value up to 1,048,576 in all.
## A larger value is refused with an error.
func set_value(key: StringName, value: Variant) -> void:
	var fault := _Values.fault_of(value, _is_2d)
	if fault:
		var member := instance_from_id(_member_id)
		var whose: String = (
			" of " + member.get_title() if member and is_instance_valid(member.node) else ""
		)
		push_error(
			"Daisy: a blackboard cannot hold %s, so %s%s is unchanged." % [fault, key, whose]
		)
		return
	_store(key, value.duplicate(true) if value is Array or value is Dictionary else value)
	_written[key] = true
	if _row >= 0:
		_unsent[key] = true
		_rewritten[_row] = true


## Returns whether [param key] has a value.
func has_value(key: StringName) -> bool:
	return _values.has(key)


## Returns every key that has a value.
func get_keys() -> Array[StringName]:
	return _values.keys()


func _store(key: StringName, value: Variant) -> void:
	if typeof(value) == TYPE_NIL:
		_values.erase(key)
	else:
		_values[key] = value
