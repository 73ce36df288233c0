extends RefCounted
## Refuses bad values of settings, with an error that says which values are valid.

const Schema := preload("../protocol/schema.gd")
const Spatial := preload("../engine/spatial.gd")


## Whether [param value] is finite and from [param least] to [param most].
static func accepts(
	object: Object, setting: StringName, value: float, least := 0.0, most := INF
) -> bool:
	if value >= least and value <= most and value < INF:
		return true
	var whose: String = object.name if object is Node else "a " + _sort_of(object)
	var span := "from %s " % _plain(least) + ("up" if most == INF else "to " + _plain(most))
	push_error(
		(
			"Daisy: %s of %s must be a number %s, not %s. It stays %s."
			% [setting, whose if whose else "a node", span, _plain(value), object.get(setting)]
		)
	)
	return false


## Whether [param value] is finite and above 0.
static func accepts_positive(resource: Resource, setting: StringName, value: float) -> bool:
	if value > 0.0 and value < INF:
		return true
	var parts := [_sort_of(resource), setting, value, resource.get(setting)]
	push_error("Daisy: a %s's %s must be a number above 0, not %s. It stays %s." % parts)
	return false


## Whether [param point] is finite, and near enough to the origin for the server to work with.
static func is_in_bounds(point: Vector3) -> bool:
	return point.length() < Schema.FARTHEST


## Returns a point that the game has given in metres, or INF if it is no point.
static func to_point(value: Variant) -> Vector3:
	value = Spatial.from_game(value)
	return value if typeof(value) == TYPE_VECTOR3 else Vector3.INF


## Whether [param tier] is from [param least] to the minimal tier.
static func is_tier(tier: int, least: int) -> bool:
	var names := Schema.Tier.keys()
	if tier < least or tier >= names.size():
		push_error(
			(
				"Daisy: the tier must be from NPCEntity.Tier.%s to MINIMAL, not %d."
				% [names[least], tier]
			)
		)
	return tier >= least and tier < names.size()


static func refuse_write(node: Node, property: String, instead: String) -> void:
	push_error("Daisy: %s of %s is read-only. Use %s." % [property, node.name, instead])


## Prints the node's configuration warnings in a running game.
static func repeat_warnings(node: Node) -> void:
	var is_unnamed := node.name.begins_with("Daisy") and node.get_parent() != null
	var title := "%s/%s" % [node.get_parent().name, node.name] if is_unnamed else String(node.name)
	for warning: String in node._get_configuration_warnings():
		push_warning("Daisy: %s: %s" % [title, warning])


static func _sort_of(resource: Object) -> String:
	var script: Script = resource.get_script()
	while script.get_base_script():
		script = script.get_base_script()
	return script.get_global_name().trim_prefix("Daisy").to_lower()


static func _plain(number: float) -> String:
	return str(number).trim_suffix(".0")
