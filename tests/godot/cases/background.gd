extends "../fighting.gd"
## in_background with real worker processes. test_background.py runs the functions without `test_`.

const SCRIPT := """from daisy import *
import asyncio, os, urllib.request; from daisy import in_background
def fetch(address):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return opener.open(address).read().decode()
def spin(file):
    try:
        open(file, "w").write("began")
        while True:
            pass
    finally:
        open(file, "w").write("stopped")
async def nap(file):
    try:
        await asyncio.sleep(60)
    finally:
        open(file, "w").write("stopped")
def crash(_):
    os._exit(1)
def divide(_):
    return 1 / 0
class Asker(Commander):
    behaviour = selector(
        sequence(is_set(board("halt")), idle),
        steps(in_background(%s, %s, into="answer", time_limit=%s), announce("done"), idle),
        steps(announce("failed"), idle),
    )
"""


func asker(function, argument = "", limit = 30):
	var commander = squad()
	commander.name = function
	commander.python_script = file_of(SCRIPT % [function, JSON.stringify(argument), limit], "py")
	var npc = recruit(commander)
	npc.name = "Asker"
	return npc


func until_file_says(file, text):
	while FileAccess.get_file_as_string(file) != text:
		await ticks(1)


# error: in_background divide failed. .*py:21.*ZeroDivisionError
# error: in_background crash failed. .*py:18: Its worker process ended
# error: in_background nap failed. .*It took over 0.2 s
func test_an_exception_a_crash_and_the_time_limit_each_fail_the_action():
	var file = file_of("", "txt")
	for npc in [asker("divide"), asker("crash"), asker("nap", file, 0.2)]:
		await soon(func(): return not said(npc, &"failed").is_empty(), 1)
	await until_file_says(file, "stopped")


## In real time. The server is slower than Daisy's watchdog is patient.
func ask_a_server():
	var npc = asker("fetch", OS.get_environment("TEST_ADDRESS"))
	await until(npc, &"done")
	expect_equal(npc.blackboard.get_value(&"answer"), "answer 1")


func save_while_asking():
	var npc = asker("fetch", OS.get_environment("TEST_ADDRESS"))
	await seconds(0.3)
	var save = await Daisy.save_state()
	await until(npc, &"done")
	expect_equal(await Daisy.load_state(save), OK)
	expect_equal(npc.blackboard.get_value(&"answer"), null)
	await until(npc, &"done", 2)
	expect_equal(npc.blackboard.get_value(&"answer"), "answer 2")


## In real time. The function never returns, so all that happens here happens while it computes.
func walk_beside_endless_work():
	yard()
	var file = file_of("", "txt")
	var thinker = asker("spin", file)
	await until_file_says(file, "began")
	var walker = recruit(
		chief("behaviour: {steps: [{move_to: [8, 0, 8]}, {announce: there}, idle]}"),
		Vector3(5, 0, 8)
	)
	expect(await until(walker, &"there") < INF)
	expect("for spin" in await thinker.explain())
	expect_equal(FileAccess.get_file_as_string(file), "began")
	thinker.blackboard.set_value(&"halt", true)
	await until_file_says(file, "stopped")
