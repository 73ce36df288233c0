extends Node
## support/exporting.py makes this the main scene of the exported game.


func _ready():
	var commander = DaisyCommander.new()
	commander.python_script = "res://my ai/böss.py"
	commander.behaviour_file = "res://my ai/böss.yaml"
	commander.announced.connect(func(what, value): print("%s: %s" % [what, value]))
	commander.script_failed.connect(func(_message): get_tree().quit())
	commander.name = "Boss"
	var npc = NPCEntity.new()
	commander.add_child(npc, true)
	add_child(commander)
	await Daisy.server_ready
	print("%s: %s" % await npc.announced)
	print("loaded: ", await Daisy.load_state(await Daisy.save_state()))
	var kill = OS.get_environment("TEST_KILL") if OS.has_environment("TEST_KILL") else "kill -9"
	OS.execute("/bin/sh", ["-c", "%s %d" % [kill, Daisy.server_pid]])
	await Daisy.server_ready
	var player = DaisyTurnPlayer.new()
	player.game_script = "res://four.py"
	add_child(player)
	print("move: ", await player.choose_move([0, 6, 0, 6, 0, 5]))
	print("server: ", Daisy.server_pid)
	commander.send_event(&"fail")
