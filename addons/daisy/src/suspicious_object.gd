@tool
@icon("../icons/suspicious_object.svg")
class_name DaisySuspiciousObject
extends Node
## Makes NPCs notice its parent while that is out of its usual state: a door left open, missing
## loot, a lamp put out, or footprints.
##
## An NPC that notices the object gets an entry with the sense [code]object[/code]. The object still
## blocks sight. The object's usual state is the one that it has when it enters the scene.

## Emitted when the object has been returned to its usual state. [param by] is the NPC's body, or
## null. Connect this to restore what Daisy cannot, such as a flame's particles.
signal put_right(by: Node)

## The ways in which an object can be out of its usual state.
enum When {
	AUTOMATIC,  ## Left Open for a door, Put Out for a light, and otherwise Missing.
	LEFT_OPEN,  ## Its [DaisyDoor] is open, and no NPC has opened it.
	MISSING,  ## It is hidden, freed, or more than half a metre from its place.
	PUT_OUT,  ## It is a light that is hidden or has no energy.
	CHANGED,  ## Its [member property] has another value than at the start.
	PRESENT,  ## It is visible, as footprints are. Putting it right frees it.
	MANUAL,  ## The game has set [member is_suspicious].
}

const _Checks := preload("internal/runtime/checks.gd")
const _Core := preload("internal/runtime/core.gd")
const _Members := preload("internal/game_data/node_members.gd")
const _Objects := preload("internal/objects/suspicious_objects.gd")
const _ShownWarnings := preload("internal/setup/shown_warnings.gd")
const _UsualState := preload("internal/objects/usual_state.gd")

## When the object counts as suspicious.
@export var suspicious_when := When.AUTOMATIC:
	set(value):
		suspicious_when = value
		_usual = null
		notify_property_list_changed()
		update_configuration_warnings()
## The name of the parent's property that is watched if [member suspicious_when] is Changed.
@export var property := "":
	set(value):
		property = value
		_usual = null
		update_configuration_warnings()
## Whether the object is out of its usual state now. Setting it counts only if
## [member suspicious_when] is Manual.
@export var is_suspicious := false:
	set(value):
		_is_marked = value
	get:
		var is_watched := suspicious_when != When.MANUAL and _usual != null
		return _usual.is_disturbed() if is_watched else _is_marked
## The kind that entries of this object have, which behaviours can test for. If empty, it is
## [code]open_door[/code], [code]missing[/code], [code]light_out[/code], [code]trace[/code] or
## [code]changed[/code], by [member suspicious_when].
@export var kind := &""

@export_group("Noticing")
## The awareness to which the sight of the object raises an NPC. An alert guard calls for help, and
## searches.
@export_enum("Unaware", "Suspicious", "Alert") var alarm := 1
## Only NPCs of this faction and its allies notice the object. If empty, all do.
@export var noticed_by := &""
## The greatest distance in metres from which an NPC notices the object. Darkness and fog shorten
## it.
@export_range(0.5, 50.0, 0.5, "or_greater", "suffix:m") var notice_range := 12.0:
	set(value):
		if _Checks.accepts(self, &"notice_range", value, 0.01, 1e6):
			notice_range = value
## Seconds for which an NPC has to have the object in view to notice it.
@export_range(0.0, 5.0, 0.05, "or_greater", "suffix:s") var notice_time := 0.5:
	set(value):
		if _Checks.accepts(self, &"notice_time", value):
			notice_time = value
## An NPC that knows of another object of this kind within this many metres gets no second entry.
## Use it for a line of footprints.
@export_range(0.0, 20.0, 0.5, "or_greater", "suffix:m") var merge_radius := 0.0:
	set(value):
		if _Checks.accepts(self, &"merge_radius", value):
			merge_radius = value

@export_group("Putting Right")
## Whether an NPC can return the object to its usual state. What is missing can never be put right.
@export var can_be_put_right := true
## Seconds for which an NPC works on the object to put it right.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:s") var put_right_time := 1.0:
	set(value):
		if _Checks.accepts(self, &"put_right_time", value):
			put_right_time = value

var _is_marked := false
var _usual: _UsualState


func _notification(what: int) -> void:
	if _Core.current and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		var is_present := what == NOTIFICATION_ENTER_TREE
		_Core.current.kits.set_member(self, &"suspects", is_present)
		_Core.current.use(_Objects, _Core.Part.RAYS).call(&"add" if is_present else &"remove", self)
	elif _Core.current and what == NOTIFICATION_READY:
		_find_usual()


func _validate_property(described: Dictionary) -> void:
	if described.name == "property" and Engine.is_editor_hint() and get_parent():
		described.hint = PROPERTY_HINT_ENUM_SUGGESTION
		described.hint_string = ",".join(_Members.list_properties(get_parent()))
	var needs: Variant = {"property": When.CHANGED, "is_suspicious": When.MANUAL}.get(
		described.name
	)
	if needs != null and needs != suspicious_when:
		described.usage = PROPERTY_USAGE_NONE


func _get_configuration_warnings() -> PackedStringArray:
	var object := _UsualState.Spatial.as_placed(get_parent())
	if object == null:
		return [
			"This node marks its parent, which is no Node3D or Node2D. Put it under the object."
		]
	var found := _ShownWarnings.of(self)
	if suspicious_when == When.LEFT_OPEN and _UsualState.find_door(object) == null:
		found.append("%s has no DaisyDoor. Add one, or change Suspicious When." % object.name)
	elif suspicious_when == When.PUT_OUT and _UsualState.find_light(object) == null:
		found.append("%s has no light. Add one, or change Suspicious When." % object.name)
	elif suspicious_when == When.CHANGED:
		var names := _Members.list_properties(object)
		found += _Members.check_name(object, "property", property.get_slice(":", 0), names)
	return found


## Returns the object to its usual state, as an NPC would, and emits [signal put_right]. It does
## nothing if the object is in order or missing.
func restore(by: Node = null) -> void:
	if _find_usual() and is_suspicious and _usual.when != _UsualState.When.MISSING:
		_is_marked = false
		_usual.restore(by)
		put_right.emit(by)


func _find_usual() -> _UsualState:
	if _usual == null and _UsualState.Spatial.is_placed(get_parent()) and is_inside_tree():
		_usual = _UsualState.new(get_parent(), suspicious_when as int, property)
	return _usual


func _save() -> Array:
	return [_is_marked]


func _restore_saved_state(saved: Array) -> void:
	_is_marked = saved[0]
