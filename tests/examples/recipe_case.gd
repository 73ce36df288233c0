extends "../godot/planar.gd"
## The base of recipes.gd. It opens a recipe's scene, presses keys and waits for what follows.

var guard
var hero
var target
var lines := []
var states := []
var announcements := []


## [param change] gets the scene's root before that enters the tree.
func begin(recipe, change = func(_level): pass):
	level = load("res://daisy_examples/recipes/%s/%s.tscn" % [recipe, recipe]).instantiate()
	change.call(level)
	add_child(level)
	hero = level.get_node_or_null("Player")
	target = level.get_node_or_null("Player/DaisyTarget")
	guard = level.get_node_or_null("DaisyCommander/Guard")
	if guard:
		guard.said.connect(lines.append)
		guard.activity_changed.connect(func(activity): states.append(activity.get_slice("/", 0)))
		guard.announced.connect(func(what, _value): announcements.append(what))
	for node in level.find_children("*"):
		if node.has_method(&"_get_configuration_warnings"):
			expect_equal(node._get_configuration_warnings(), PackedStringArray())
	await seconds(1)


func at(path):
	return level.get_node(path)


func until(condition, limit, what):
	var deadline = now() + limit
	while not condition.call() and now() < deadline:
		await ticks(1)
	expect(condition.call(), "%s within %s s. The guard's states: %s" % [what, limit, states])


func until_state(state, limit):
	await until(func(): return guard.activity.begins_with(state), limit, state)


func until_caught(limit):
	await until(func(): return &"caught" in announcements, limit, "a catch")


func hold(key, time = 0.05):
	for is_down in [true, false]:
		var event = InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)
		await seconds(time if is_down else 0.05)


func expect_only_patrols():
	expect_equal(states.filter(func(state): return state != "Patrol"), [])


func log_signals(node, names):
	var emitted = []
	for each in names:
		node.connect(each, func(..._arguments): emitted.append(each))
	return emitted
