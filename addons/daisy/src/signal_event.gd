@tool
@icon("../icons/signal_event.svg")
class_name DaisySignalEvent
extends Node
## Sends an event to an NPC or a Commander whenever a node emits a signal.
##
## Put it under the node that has the signal. It passes on no signal of a character that is hostile
## to the receiver, since NPCs may only know what they perceive.

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _FairPlay := preload("internal/game_data/fair_play.gd")
const _Members := preload("internal/game_data/node_members.gd")
const _Owners := preload("internal/runtime/owners.gd")
const _ShownWarnings := preload("internal/setup/shown_warnings.gd")

## The node that emits the signal. If empty, the parent is used.
@export var source: Node:
	set(value):
		source = value
		_refresh()
		notify_property_list_changed()
## The name of the signal, such as [code]body_entered[/code].
@export var signal_name := &"":
	set(value):
		signal_name = value
		_refresh()
## The name of the event that is sent. If empty, the signal's name is used.
@export var event := &""
## The [NPCEntity] or [DaisyCommander] that gets the event. If empty, the one above or beside this
## node is used.
@export var receiver: Node:
	set(value):
		receiver = value
		_refresh()
## The key of the receiver's blackboard that gets the signal's argument, or an array if it has
## several. If empty, they are dropped.
@export var argument_key := &""

var _connected := Signal()
var _has_refused := false


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY:
		_refresh()


func _validate_property(described: Dictionary) -> void:
	if described.name == "signal_name" and Engine.is_editor_hint() and _find_source():
		described.hint = PROPERTY_HINT_ENUM_SUGGESTION
		described.hint_string = ",".join(_Members.list_signals(_find_source()))


func _get_configuration_warnings() -> PackedStringArray:
	var found := _Members.check_keeper(_find_receiver(), "Receiver")
	if _find_source():
		var names := _Members.list_signals(_find_source())
		found += _Members.check_name(_find_source(), "signal", signal_name, names)
	return found + _ShownWarnings.of(self)


func _find_source() -> Node:
	return source if is_instance_valid(source) else get_parent()


func _find_receiver() -> Node:
	return receiver if is_instance_valid(receiver) else _Owners.find(self, _Members.KEEPERS)


func _refresh() -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
	elif _Core.current and is_node_ready():
		if is_instance_valid(_connected.get_object()):
			_connected.disconnect(_on_signal)
		_connected = Signal()
		_Checks.repeat_warnings(self)
		if _get_configuration_warnings().is_empty():
			_connected = Signal(_find_source(), signal_name)
			_connected.connect(_on_signal)


func _on_signal(...arguments: Array) -> void:
	var to := _find_receiver()
	if to == null or not is_inside_tree() or _Core.current.network.is_client:
		return
	var hostile := _FairPlay.find_hostile(_connected.get_object(), _FairPlay.member_of(to))
	if hostile.is_empty():
		if argument_key:
			to.blackboard.set_value(
				argument_key, arguments[0] if arguments.size() == 1 else arguments
			)
		to.send_event(event if event else signal_name)
	elif not _has_refused:
		_has_refused = true
		var fix := "NPCs may only know what they perceive: emit a sound, or show a trait."
		push_error(
			(
				"Daisy: %s does not pass on %s of %s, who is hostile. %s"
				% [name, signal_name, hostile, fix]
			)
		)
