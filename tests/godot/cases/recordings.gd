extends "../deciding.gd"
## For test_recording.py, which reads what these write to $TEST_FOLDER.

const SCRIPT := """import daisy
from recorded_words import WORD


class Talker(daisy.Commander):
    behaviour = daisy.steps(daisy.wait(0.5), daisy.announce(WORD))

    def on_event(self, name):
        self.announce(1 / 0)
"""

var _out := OS.get_environment("TEST_FOLDER")


func write(file, text):
	FileAccess.open(_out.path_join(file), FileAccess.WRITE).store_string(text)


func talker():
	write("talker.py", SCRIPT)
	write("recorded_words.py", "WORD = 'old'")
	var commander = squad()
	commander.python_script = _out.path_join("talker.py")
	recruit(commander).name = "Ann"
	return commander


func keep_the_last_minutes():
	Daisy.recording_saved.connect(func(path): note("saved", path))
	var commander = talker()
	await seconds(20)
	get_tree().paused = true
	await seconds(20)
	get_tree().paused = false
	expect_equal(await Daisy.save_recording(_out.path_join("asked.daisyrec")), OK)
	expect_equal(await Daisy.save_recording(_out), ERR_FILE_CANT_WRITE)
	commander.send_event(&"fail")
	await seconds(1)


func reload_and_crash():
	expect_equal(await Daisy.save_recording(), ERR_UNCONFIGURED)
	talker()
	await seconds(2)
	Daisy.start_recording(_out.path_join("run.daisyrec"))
	await seconds(1)
	var reloads = []
	Daisy.reloaded.connect(func(paths): reloads.append(paths))
	write("recorded_words.py", "WORD = 'new'")
	while reloads.is_empty():
		OS.delay_msec(10)
		await ticks(1)
	await seconds(1)
	OS.execute("kill", ["-9", str(Daisy.server_pid)])
	await Daisy.server_ready
	await seconds(2)
	note("stopped", Daisy.time)
	Daisy.stop_recording()
	await seconds(2)
