extends Node
## test_export.py makes this the main scene of the exported game.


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
	await npc.announced
	print("loaded: ", await Daisy.load_state(await Daisy.save_state()))
	OS.execute("/bin/sh", ["-c", "kill -9 %d" % Daisy.server_pid])
	await Daisy.server_ready
	var player = DaisyTurnPlayer.new()
	player.game_script = "res://four.py"
	add_child(player)
	print("move: ", await player.choose_move([0, 6, 0, 6, 0, 5]))
	print("server: ", Daisy.server_pid)
	commander.send_event(&"fail")
