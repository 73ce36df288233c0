extends SceneTree
## Runs one scene for the pytest plugin, and logs what happens as lines of JSON. The user argument
## names a JSON file of options. Project settings change in memory only.

const Facing := preload("../src/internal/perception/facing.gd")
const Settings := preload("../src/settings.gd")
const Space := preload("../src/internal/engine/space.gd")

## Game seconds for each byte of the clock file, whose size shows how far the run is.
const CLOCK_STEP := 0.25
const NPC_SIGNALS: Array[StringName] = [
	&"order_started",
	&"order_completed",
	&"order_stuck",
	&"order_cancelled",
	&"order_repathed",
	&"interaction_started",
	&"attack_started",
	&"attack_cancelled",
	&"attack_struck",
	&"attack_exploded",
	&"attack_hit",
	&"reload_started",
	&"died",
	&"knocked_out",
	&"woke",
	&"noticed",
	&"lost_sight",
	&"forgot",
	&"reported",
	&"awareness_changed",
	&"activity_changed",
	&"decided",
	&"announced",
	&"said",
	&"script_failed",
]
const ENTRY_FIELDS: PackedStringArray = [
	"sense", "kind", "subject", "position", "heading", "confidence", "is_certain", "is_reported"
]
const OUTCOMES: Array[StringName] = [&"order_completed", &"order_stuck", &"order_cancelled"]

var _options: Dictionary = JSON.parse_string(
	FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0].trim_prefix("--daisy-test="))
)
var _log := FileAccess.open(_options.log, FileAccess.WRITE)
var _clock := FileAccess.open(_options.clock, FileAccess.WRITE) if _options.clock else null
var _time := 0.0
var _npcs: Dictionary[Node, String] = {}
var _open_orders := 0
var _has_had_orders := false


func _init() -> void:
	for setting: String in _options.settings:
		if setting.begins_with("daisy/") and not Settings.DEFAULTS.has(setting):
			push_error(
				(
					"Daisy: there is no setting %s. Use one of %s."
					% [setting, Settings.DEFAULTS.keys()]
				)
			)
		elif not (setting.begins_with("daisy/") or ProjectSettings.has_setting(setting)):
			push_warning("Daisy: the project has no setting %s. Check the spelling." % setting)
		ProjectSettings.set_setting(setting, str_to_var(_options.settings[setting]))
	seed(int(_options.seed))


func _initialize() -> void:
	Engine.physics_ticks_per_second = ProjectSettings.get_setting(
		"physics/common/physics_ticks_per_second"
	)
	for signal_name in NPC_SIGNALS:
		_write("known", "", {"reason": signal_name})
	Space.set_map_async(
		Space.default_map(root.world_3d),
		ProjectSettings.get_setting("navigation/world/map_use_async_iterations")
	)
	var packed := load(_options.scene) as PackedScene
	if packed == null:
		quit(1)
		return
	var scene := packed.instantiate()
	for path: String in _options.properties:
		_set_property(scene, path, str_to_var(_options.properties[path]))
	if scene.get_script():
		for declared: Dictionary in (scene.get_script() as Script).get_script_signal_list():
			scene.connect(declared.name, _on_scene_signal.bind(declared.name))
			_write("known", "", {"reason": declared.name})
	if _options.record_npcs:
		node_added.connect(_on_node_added)
	root.add_child(scene)
	current_scene = scene


func _physics_process(delta: float) -> bool:
	if _options.track:
		for npc in _npcs:
			if npc.is_inside_tree():
				var pose := {"position": _plain(npc.global_position), "yaw": Facing.yaw_of(npc)}
				_write("pose", _npcs[npc], pose)
	while _clock and (_clock.get_position() + 1) * CLOCK_STEP <= _time:
		_clock.store_8(0)
		_clock.flush()
	if _options.until_idle and _has_had_orders and _open_orders == 0 and not _is_anyone_busy():
		return true
	if _time >= _options.seconds:
		_write("time_limit", "", {})
		return true
	_time += delta
	return false


func _is_anyone_busy() -> bool:
	return _npcs.keys().any(func(npc: Node) -> bool: return npc.current_order != null)


func _set_property(scene: Node, path: String, value: Variant) -> void:
	var parts := path.split(":", true, 1) if path.contains(":") else PackedStringArray([".", path])
	if not parts[0].contains("*"):
		var found := scene.get_node_or_null(parts[0])
		if found:
			_set_on(found, parts, value)
		else:
			var alike := scene.find_child(parts[0].get_file(), true, false)
			var fix := "Did you mean %s?" % scene.get_path_to(alike) if alike else ""
			push_error("Daisy: the scene's root has no node at %s. %s" % [parts[0], fix])
		return
	var property := parts[1].get_slice(":", 0)
	var nodes := scene.find_children("*", "", true, false).filter(
		func(node: Node) -> bool:
			var has_it := node.has_method(&"set_field") if "/" in property else property in node
			return has_it and String(scene.get_path_to(node)).match(parts[0])
	)
	for node: Node in nodes if nodes else [null]:
		_set_on(node, parts, value)


## [param parts] are the node's path and the property's.
func _set_on(node: Node, parts: PackedStringArray, value: Variant) -> void:
	var path := ":".join(parts).trim_prefix(".:")
	if node and parts[1].begins_with("fields/"):
		node.set(
			parts[1],
			NodePath(value.substr(1)) if value is String and value.begins_with("^") else value
		)
		return
	if node == null or node.get_indexed(parts[1]) == null and parts[1] not in node:
		push_error("Daisy: %s has no property %s to set." % [_options.scene, path])
		return
	var old: Variant = node.get_indexed(parts[1])
	if value is String and value.begins_with("res://") and old is not String:
		value = load(value)
	elif old is Vector3 and value is Array and value.size() == 3:
		value = Vector3(value[0], value[1], value[2])
	elif old is Vector2 and value is Array and value.size() == 2:
		value = Vector2(value[0], value[1])
	var is_cut: bool = old is int and value is float and value != floorf(value)
	if is_cut or (_family(old) != _family(value) and old != null and value != null):
		push_error(
			(
				"Daisy: %s is of the type %s, and cannot be set to %s."
				% [path, type_string(typeof(old)), var_to_str(value)]
			)
		)
	else:
		node.set_indexed(parts[1], value)


func _family(value: Variant) -> int:
	var alike := {TYPE_INT: TYPE_FLOAT, TYPE_STRING_NAME: TYPE_STRING, TYPE_NODE_PATH: TYPE_STRING}
	return mini(alike.get(typeof(value), typeof(value)), TYPE_ARRAY)


func _on_node_added(node: Node) -> void:
	if node.has_method(&"get_npcs") and not node.has_meta(&"_daisy_recorded"):
		node.set_meta(&"_daisy_recorded", true)
		_write("known", node.name, {"reason": "announced"})
		for signal_name: StringName in [&"announced", &"script_failed"]:
			node.connect(signal_name, _on_npc_signal.bind(signal_name, node, String(node.name)))
	if not node.has_signal(&"order_repathed"):
		return
	var npc := node
	# Left with its default name, an NPC goes by the name of the body that it drives.
	var label := String(
		npc._chosen_body().name if npc.name in [&"NPCEntity", &"NPCEntity2D"] else npc.name
	)
	_npcs[npc] = label
	_write("known", label, {"reason": "pose"})
	npc.tree_exiting.connect(_forget.bind(npc), CONNECT_ONE_SHOT)
	if not npc.has_meta(&"_daisy_recorded"):
		npc.set_meta(&"_daisy_recorded", true)
		for signal_name in NPC_SIGNALS:
			npc.connect(signal_name, _on_npc_signal.bind(signal_name, npc, label))


func _forget(npc: Node) -> void:
	_npcs.erase(npc)


func _on_npc_signal(...arguments: Array) -> void:
	var label: String = arguments.pop_back()
	var npc: Node = arguments.pop_back()
	var signal_name: StringName = arguments.pop_back()
	var details := {}
	if npc.is_inside_tree():
		details.position = _plain(npc.global_position)
	if signal_name == &"decided":
		details.decision = {}
		for field: String in ["by", "choice", "reason", "rejected"]:
			details.decision[field] = arguments[0].get(field)
	elif signal_name.begins_with("attack_"):
		var attack: RefCounted = arguments[0]
		var whom: Node = attack.victim if attack.victim else attack.target
		details.args = _plain([attack.weapon, whom, attack.amount])
	elif (
		signal_name in [&"announced", &"reload_started"]
		or (arguments and arguments[0] is not Object)
	):
		details.args = _plain(arguments)
	elif arguments and not arguments[0].has_signal(&"finished"):
		details.entry = {}
		for field in ENTRY_FIELDS:
			details.entry[field] = _plain(arguments[0].get(field))
	elif arguments:
		var order: RefCounted = arguments[0]
		details.merge({"order": order._record.id, "order_kind": order.kind})
		if signal_name in OUTCOMES:
			details.reason = order.reason
			_open_orders -= 1
		elif signal_name == &"order_started":
			_open_orders += 1
			_has_had_orders = true
	_write(signal_name, label, details)


func _on_scene_signal(...arguments: Array) -> void:
	var signal_name: String = arguments.pop_back()
	_write(signal_name, "", {"args": _plain(arguments)})


func _write(kind: String, npc: String, details: Dictionary) -> void:
	details.merge({"kind": kind, "npc": npc, "time": _time})
	_log.store_line(JSON.stringify(details))
	if kind != "pose":
		_log.flush()


func _plain(value: Variant) -> Variant:
	if value is Vector2 or value is Vector3:
		value = [value.x, value.y] + ([value.z] if value is Vector3 else [])
	if value is Array:
		return value.map(_plain)
	if value is Dictionary:
		var plain := {}
		for key: Variant in value:
			plain[key] = _plain(value[key])
		return plain
	if value is float and not is_finite(value):
		return null
	if value is RefCounted:
		return str(value)
	return value.name if value is Node else value
