@tool
extends RefCounted
## The handling of scripts and their fields that NPCEntity and DaisyCommander share. This is not a
## base class, because Godot 4.6 leaks scripts at exit if two with a common base name each other.

enum Source { ROLE, SCRIPT, BEHAVIOUR_FILE }

const Core := preload("../runtime/core.gd")
const Member := preload("../runtime/member.gd")

const PREFIX := Member.ScriptState.Fields.PREFIX


static func set_source(member: Member, which: Source, source: String) -> void:
	var state := member.get_script_state()
	if which == Source.ROLE:
		state.fields.leave_role(state.sources[which])
	state.sources[which] = source
	member.node.notify_property_list_changed()
	note(member)


static func list_properties(member: Member) -> Array[Dictionary]:
	if member.script_state == null:
		return []
	return member.script_state.fields.list_properties(member.node, member.script_state.sources)


static func get_property(member: Member, property: StringName) -> Variant:
	if member and member.script_state and property.begins_with(PREFIX):
		return member.script_state.fields.get_value(property.trim_prefix(PREFIX))
	return null


static func set_property(member: Member, property: StringName, value: Variant) -> bool:
	if not property.begins_with(PREFIX):
		return false
	var fields := member.get_script_state().fields
	if not fields.changed.has_connections():
		fields.changed.connect(_on_fields_changed.bind(member.get_instance_id()))
	fields.set_value(property.trim_prefix(PREFIX), value)
	return true


static func default_of(member: Member, property: StringName) -> Variant:
	if member.script_state and property.begins_with(PREFIX):
		return member.script_state.fields.default_of(property.trim_prefix(PREFIX))
	return null


static func warnings(member: Member) -> PackedStringArray:
	if member.script_state == null:
		return []
	return member.script_state.fields.warnings(member.node, member.script_state.sources)


static func send_event(member: Member, event: StringName) -> void:
	if not member.get_script_state().events.add(event):
		var parts := [Member.Schema.MAX_EVENTS, member.get_title()]
		push_warning("Daisy: %d events wait for %s, so the oldest are dropped. Send fewer." % parts)
	if Core.current:
		Core.current.named_calls.note_event(event)
	note(member)


static func note_fields(member: Member) -> void:
	member.get_script_state().has_new_fields = true
	note(member)


static func note(member: Member) -> void:
	if Engine.is_editor_hint():
		member.node.update_configuration_warnings()
	elif Core.current:
		Core.current.bindings.note(member)


static func _on_fields_changed(member_id: int) -> void:
	var member := instance_from_id(member_id) as Member
	if is_instance_valid(member.node):
		note_fields(member)
