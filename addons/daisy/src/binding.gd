@tool
@icon("../icons/binding.svg")
class_name DaisyBinding
extends Node
## Binds a node's property to a key of an NPC's or a Commander's blackboard, so that a behaviour can
## read the game's data or set it.
##
## Put it under the node that has the property. It never reads a character that is hostile to the
## NPC: use [member DaisyTarget.traits] for that.

## The ways in which a value can travel.
enum Direction {
	TO_BLACKBOARD,  ## The key follows the property.
	FROM_BLACKBOARD,  ## The property follows the key. Without a value there, it is reset.
	BOTH_WAYS,  ## Each follows the other. If both have changed, the property wins.
}

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _DataBindings := preload("internal/game_data/data_bindings.gd")
const _Members := preload("internal/game_data/node_members.gd")
const _Owners := preload("internal/runtime/owners.gd")

## The node that has the property. If empty, the parent is used.
@export var source: Node:
	set(value):
		source = value
		_refresh()
		notify_property_list_changed()
## The name of the property, such as [code]mana[/code]. A colon reaches a part of it, as in
## [code]stats:mana[/code] or [code]velocity:y[/code].
@export var property := "":
	set(value):
		property = value
		_refresh()
## The blackboard key. If empty, the last part of [member property] is used.
@export var key := &"":
	set(value):
		key = value
		_refresh()
## Whether the behaviour reads the property, sets it, or both.
@export var direction := Direction.TO_BLACKBOARD:
	set(value):
		direction = value
		_refresh()
## The [NPCEntity] or [DaisyCommander] whose blackboard has the key. If empty, the one above or
## beside this node is used.
@export var keeper: Node:
	set(value):
		keeper = value
		_refresh()
## Seconds between two checks of the property for a change. With 0 it is checked in every physics
## tick.
@export_range(0.0, 2.0, 0.01, "or_greater", "suffix:s") var interval := 0.1:
	set(value):
		if _Checks.accepts(self, &"interval", value):
			interval = value
## The blackboard gets numbers rounded to a multiple of this. Each change makes the NPC evaluate its
## behaviour again, so round a value that changes all the time. With 0 nothing is rounded.
@export_range(0.0, 10.0, 0.01, "or_greater") var step := 0.0:
	set(value):
		if _Checks.accepts(self, &"step", value):
			step = value


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		_refresh()
	elif what == NOTIFICATION_EXIT_TREE and _Core.current:
		_Core.current.use(_DataBindings).note(self, false)


func _validate_property(described: Dictionary) -> void:
	if described.name == "property" and Engine.is_editor_hint() and _find_source():
		described.hint = PROPERTY_HINT_ENUM_SUGGESTION
		described.hint_string = ",".join(_Members.list_properties(_find_source()))


func _get_configuration_warnings() -> PackedStringArray:
	var found := _Members.check_keeper(_find_keeper(), "Keeper")
	if _find_source():
		var names := _Members.list_properties(_find_source())
		found += _Members.check_name(_find_source(), "property", property.get_slice(":", 0), names)
		if not (found or Engine.is_editor_hint()):
			found += _Members.check_path(_find_source(), property)
	return found


func _get_key() -> StringName:
	return key if key else StringName(property.rsplit(":")[-1])


func _find_source() -> Node:
	return source if is_instance_valid(source) else get_parent()


func _find_keeper() -> Node:
	return keeper if is_instance_valid(keeper) else _Owners.find(self, _Members.KEEPERS)


func _make_sync() -> _DataBindings.PropertySync:
	var reads := direction != Direction.FROM_BLACKBOARD
	var writes := direction != Direction.TO_BLACKBOARD
	return _DataBindings.PropertySync.new(self, _find_source(), _find_keeper(), reads, writes)


func _refresh() -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
	elif _Core.current and is_inside_tree():
		_Core.current.use(_DataBindings).note(self, true)
