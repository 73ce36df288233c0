extends "deciding.gd"
## The base of the cases about set-up mistakes. It reads what the checks print.

const Core := preload("res://addons/daisy/src/internal/runtime/core.gd")
const PlayCheck := preload("res://addons/daisy/src/internal/setup/play_check.gd")


class Lines:
	extends Logger

	var lines := []

	func _log_message(message, _is_error):
		if PlayCheck.PREFIX in message:
			lines.append(message.get_slice(PlayCheck.PREFIX, 1))


var _output := Lines.new()


func _enter_tree():
	Core.current.use(PlayCheck).printed.clear()
	Core.current.named_calls.clear()
	OS.add_logger(_output)


func _exit_tree():
	OS.remove_logger(_output)


## Waits for the checks. Each pattern must match one new line, and there must be no other.
func expect_lines(patterns):
	await seconds(3 * PlayCheck.INTERVAL + 0.5)
	expect(_output.lines.size() == patterns.size(), "%s, not %s" % [patterns, _output.lines])
	for pattern in patterns:
		var expression = RegEx.create_from_string(pattern)
		expect(_output.lines.any(expression.search), "%s in %s" % [pattern, _output.lines])
	_output.lines.clear()


func bare_player():
	var body = CharacterBody3D.new()
	body.name = "Hero"
	body.add_child(Camera3D.new())
	body.position = Vector3(25, 0, 15)
	add_child(body)
	return body


func hidden_player(faction = &"player"):
	var target = intruder(Vector3(25, 0, 15)).get_node("DaisyTarget")
	target.faction = faction
	target.visibility = 0
	return target


func wave_of(scene, parent = self):
	var encounter = DaisyEncounter.new()
	var trigger = DaisyTrigger.new()
	trigger.kind = DaisyTrigger.Kind.KILLS
	encounter.add_child(trigger)
	var wave = DaisyWave.new()
	wave.npc_scene = load("res://scenes/%s.tscn" % scene)
	encounter.add_child(wave)
	parent.add_child(encounter)
	return wave


func relate(faction, other):
	Daisy.world.set_relation(faction, other, DaisyRelation.NEUTRAL)
