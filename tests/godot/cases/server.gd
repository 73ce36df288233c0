extends "../case.gd"
## Run by test_bridge.py, mostly in real time and against stand-ins for the server.


## Godot's loggers are what feed the editor's Output panel.
class Transcript:
	extends Logger
	var text := ""

	func _log_message(message, _error):
		text += message


## Walks 4 m beside an NPC that waits, and notes how that went.
func errand():
	yard()
	Daisy.server_ready.connect(func(): note("ready", Daisy.server_pid))
	Daisy.server_lost.connect(func(): note("lost", Daisy.is_server_ready))
	var walk = spawn().receive_order(DaisyOrder.move_to(Vector3(4, 0, 0)))
	var wait = spawn().receive_order(DaisyOrder.wait(1))
	await walk.wait_finished()
	await wait.wait_finished()
	await ticks(2)
	expect_equal(heard.size(), 2)
	note("reasons", [walk.reason, wait.reason])


func wait_paused_for_chatter():
	var transcript = Transcript.new()
	OS.add_logger(transcript)
	get_tree().paused = true
	while not ("line 2998 " in transcript.text and "line 2999 " in transcript.text):
		await ticks(5)
	OS.remove_logger(transcript)
	expect(Daisy.is_server_ready, "a server")
	note("logged", transcript.text)
