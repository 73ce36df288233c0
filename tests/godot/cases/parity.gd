extends "../fighting.gd"
## Plays the scenarios of test_parity.py, which it gets as JSON in $TEST_SCENARIOS.

var nodes := {}
var history := {}
var began := 0.0


func play_scenarios():
	var scenarios = JSON.parse_string(OS.get_environment("TEST_SCENARIOS"))
	yard()
	await seconds(1)
	for title in scenarios:
		nodes = {}
		history = {}
		began = Daisy.time
		for step in scenarios[title]:
			await callv("step_" + step[0], step.slice(1).map(resolve))
		note(title, JSON.stringify(history))
		expect(not history.is_empty(), "somebody to act")
		for node in nodes.values():
			node.free()
		await seconds(0.2)


func resolve(value):
	if value is Array and value.size() == 3 and value[0] is float:
		return Vector3(value[0], value[1], value[2])
	if value is Dictionary:
		var resolved = {}
		for key in value:
			resolved[key] = resolve(value[key])
		return resolved
	return nodes.get(value, value) if value is String else value


func add_npc(place, weapons):
	return armed(weapons, place)


func log_event(title, what):
	history.get_or_add(title, []).append([Daisy.time - began, what])


func step_commander(title, source, fields):
	nodes[title] = chief(DaisyCommander.Role.get(source.to_upper(), source), fields)


func step_npc(title, commander, place, faction = "npc", weapons = []):
	var npc = add_npc(place, weapons.map(weapon))
	npc.faction = faction
	npc.commander = commander
	npc.decided.connect(func(made): log_event(title, ["decided", made.by, made.choice]))
	npc.announced.connect(func(what, _value): log_event(title, ["announced", what]))
	npc.awareness_changed.connect(func(level): log_event(title, ["awareness", level]))
	npc.order_completed.connect(func(order): log_event(title, ["completed", order.kind]))
	npc.order_stuck.connect(func(order, reason): log_event(title, ["stuck", order.kind, reason]))
	npc.attack_struck.connect(func(attack): log_event(title, ["struck", attack.weapon.name]))
	nodes[title] = npc


func step_target(title, place):
	nodes[title] = intruder(place)


func step_node(title, place):
	nodes[title] = marker(place)


func step_teleport(node, place):
	node.position = place


func step_sound(place, radius):
	Daisy.emit_sound(place, radius)


func step_call(node, method, argument = null):
	node.callv(method, [] if argument == null else [argument])


func step_advance(time):
	await seconds(time)
