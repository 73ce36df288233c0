extends "../deciding.gd"
## The only file of cases that runs with hot reload on.

const MACHINE := """
behaviour:
  machine:
    states:
      - {name: First, do: {wait: 0.2}, transitions: [{to: Second, on: done}]}
      - {name: Second, final: true, do: {steps: [{wait: %s}, {announce: %s}]}}
"""
const PROFILE := """[gd_%s format=3]
[ext_resource type="Script" path="res://addons/daisy/src/profile.gd" id="1"]
[ext_resource type="Script" path="res://addons/daisy/src/npc_entity.gd" id="2"]
%s
script = ExtResource("1")
%s
"""

var _verdicts := []


func _ready():
	Daisy.reloaded.connect(func(paths): _verdicts.append(paths))
	Daisy.reload_failed.connect(func(message): _verdicts.append(message))


func write(path, text):
	var bytes = text.to_utf8_buffer() if text is String else PackedByteArray(Array(text))
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)


## Saves the files, and returns the paths that were reloaded or the message.
func save(texts):
	_verdicts.clear()
	for path in texts:
		write(path, texts[path])
	while _verdicts.is_empty():
		OS.delay_msec(5)  # the files are watched in real time
		await ticks(1)
	return _verdicts[0]


func edit(path, old, new):
	return await save({path: FileAccess.get_file_as_string(path).replace(old, new)})


func counter(word = "'old'", more = []):
	var lines = ["count: int = state(0)", "def on_start(self): self.announce('start')"]
	lines += ["def on_event(self, name):", "    self.count += 1"]
	return chief(lines + ["    self.announce(%s, self.count)" % word] + more)


func answer_of(commander):
	commander.send_event(&"ping")
	await seconds(0.2)
	return news[-1].slice(1, 3)


func test_a_saved_script_takes_over_and_keeps_state_and_knowledge():
	var commander = counter()
	var npc = recruit(commander)
	expect_equal(await answer_of(commander), [&"old", 1])
	npc.perceive_hearing(Vector3(3, 0, 3), &"bang")
	var pid = Daisy.server_pid
	var path = commander.python_script
	expect_equal(await edit(path, "'old'", "'new'"), PackedStringArray([path]))
	await seconds(1.5)
	expect_equal(await answer_of(commander), [&"new", 2])
	expect_equal([said(commander, &"start").size(), Daisy.server_pid], [1, pid])
	expect((await npc.explain_hearing()) and npc.get_knowledge()[0].kind == &"bang")
	await edit(path, "self.count)", "self.knowledge[0].kind)")
	expect_equal(await answer_of(commander), [&"new", "bang"])


func test_a_saved_behaviour_file_keeps_the_state_and_restarts_its_action():
	var commander = chief(MACHINE % [1000, "old"])
	var npc = recruit(commander)
	await reach_state(npc, "Second")
	await save({commander.behaviour_file: MACHINE % [0.1, "new"]})
	expect_between(await until(npc, &"new"), 0.0, 0.3)
	expect_equal(states(npc), ["First", "Second"])
	await edit(commander.behaviour_file, "Second", "Third")
	await reach_state(npc, "Third", 1)
	expect_equal(states(npc), ["First", "Second", "First", "Third"])


# alone
# error: cannot be reloaded, so the old version runs on. .*script1.py:5: SyntaxError
# error: cannot be reloaded.*script1.py:3: NameError
# error: cannot be reloaded.*script2.yaml:6: .*Did you mean 'wait'
# error: the server ended unexpectedly
func test_a_broken_edit_leaves_the_old_version_running_even_on_a_new_server():
	var commander = counter()
	var other = chief(MACHINE % [0.3, "tick"])
	var npc = recruit(other)
	await seconds(0.5)
	var good = FileAccess.get_file_as_string(commander.python_script)
	expect((await edit(commander.python_script, "name):", "name)")).contains("SyntaxError"))
	expect((await save({commander.python_script: good.replace("state(0)", "nope")})) is String)
	OS.execute("kill", ["-9", str(Daisy.server_pid)])
	await Daisy.server_ready
	await seconds(0.5)
	commander.send_event(&"ping")
	await seconds(0.2)
	expect_equal(said(commander, &"old"), [1])
	var both = {other.behaviour_file: (MACHINE % [0.3, "tock"]).replace("wait: 0.3", "wiat: 0.3")}
	both[commander.python_script] = good.replace("'old'", "'new'")
	await save(both)
	var before = said(npc, &"tick").size()
	commander.send_event(&"ping")
	await seconds(1)
	expect_equal(said(commander, &"new"), [2])
	expect(said(npc, &"tick").size() > before and said(npc, &"tock").is_empty())


# error: the script of .* has stopped.*ZeroDivisionError
# error: the script of .* has stopped.*SyntaxError
func test_a_fix_revives_a_script_that_had_stopped_or_never_started():
	var commander = counter("1 / 0")
	await answer_of(commander)
	await edit(commander.python_script, "1 / 0", "'well'")
	expect_equal(await answer_of(commander), [&"well", 2])
	var unborn = chief(["behaviour = announce('alive'"])
	var npc = recruit(unborn)
	await seconds(0.5)
	await edit(unborn.python_script, "'alive'", "'alive')")
	expect_between(await until(npc, &"alive"), -0.2, 0.2)


# error: cannot be reloaded.*reloaded_words.py:1: NameError
func test_a_module_that_a_script_imports():
	var module = _folder.get_current_dir().path_join("reloaded_words.py")
	write(module, "WORD = 'old'")
	var commander = counter("self.WORD", ["from reloaded_words import WORD"])
	expect_equal(await answer_of(commander), [&"old", 1])
	await edit(module, "old", "new")
	expect_equal(await answer_of(commander), [&"new", 2])
	await edit(module, "'new'", "new")
	expect_equal(await answer_of(commander), [&"new", 3])


# error: The field level of .* must be from 0 to 3
func test_fields_follow_their_new_declarations():
	var commander = counter("str(self.level)", ["level: int = export(1, range=(0, 9))"])
	commander.set_field("level", 5)
	expect_equal(await answer_of(commander), [&"5", 1])
	await edit(commander.python_script, "(0, 9)", "(0, 3)")
	expect_equal(await answer_of(commander), [&"1", 2])
	await edit(commander.python_script, "(0, 3)", "(0, 7)")
	expect_equal(await answer_of(commander), [&"5", 3])


# error: a profile's walk_speed must be a number above 0
# error: cannot be reloaded.*tres:6: walk_speed cannot be -1
# error: cannot be reloaded.*tres:6: a profile has no wlak_speed
func test_a_saved_profile():
	yard()
	var heading = ['resource type="Resource"', "[resource]"]
	var path = file_of(PROFILE % (heading + ["walk_speed = 1.0\nhearing = 2.0"]), "tres")
	var npc = spawn(Vector3(-25, 0, 5))
	npc.profile = load(path)
	npc.profile.sight_range = 7
	npc.receive_order(DaisyOrder.move_to(Vector3(28, 0, 5)))
	await seconds(1)
	expect_near(await speed_of(npc), 1, 0.1)
	await save({path: PROFILE % (heading + ["walk_speed = 2.0"])})
	await seconds(0.3)
	expect_near(await speed_of(npc), 2, 0.1)
	expect_equal([npc.profile.sight_range, npc.profile.hearing], [7.0, 1.0])
	await edit(path, "2.0", "-1\nhearing = 3.0")
	await edit(path, "walk_speed", "wlak_speed")
	expect_equal([npc.profile.walk_speed, npc.profile.hearing], [2.0, 1.0])


func test_a_profile_inside_a_saved_scene():
	var node = '[node name="N" type="Node3D"]\nscript = ExtResource("2")\nprofile = SubResource("p")'
	var parts = ["scene", '[sub_resource type="Resource" id="p"]', "sight_range = 5.0\n" + node]
	var path = file_of(PROFILE % parts, "tscn")
	var npc = load(path).instantiate()
	add_child(npc)
	var player = intruder(Vector3(0, 0, -10))
	await seconds(1)
	expect_equal(npc.get_detection(player), 0.0)
	await edit(path, "5.0", "20.0")
	await seconds(1)
	expect(npc.get_detection(player) > 0.0)


# error: cannot be reloaded.*yaml:2: This is not UTF-8 text
func test_files_arrive_as_the_bytes_that_were_saved():
	var commander = chief("behaviour:\n\tsteps: [{announce: Tor}, idle]\n")
	var npc = recruit(commander)
	expect_between(await until(npc, &"Tor"), 0, 1)
	var text = "behaviour:\n\t\tselector: [{steps: [{announce: Tür}, idle]}]\n"
	var in_code_page = text.to_utf32_buffer().to_int32_array()
	await save({commander.behaviour_file: in_code_page})
	await save({commander.behaviour_file: ("\ufeff" + text).to_utf16_buffer()})
	expect_between(await until(npc, &"Tür"), 0, 1)
