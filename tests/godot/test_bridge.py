"""Starting, losing and outliving the server, in real Godot."""

import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from support.running import ROOT, is_gone, notes

BOTH_MODES = pytest.mark.parametrize("real_time", [True, False], ids=["non_blocking", "lockstep"])
NO_SERVER = [["no_server", "no_server"]]
COMPLETED = [["", ""]]


@pytest.fixture
def errand(play_case):
    def run(env, real_time=True, timeout=30, allow=("Daisy: ", "Traceback")):
        settings = {"daisy/server_timeout": timeout}
        return play_case(
            "server", "errand", env=env, real_time=real_time, settings=settings, allow=allow
        )

    return run


def only_message(run):
    (message,) = [error for error in run.errors if "Traceback" not in error]
    return message


@BOTH_MODES
def test_missing_python(errand, real_time):
    run = errand({"DAISY_PYTHON": "/no/such/python"}, real_time)
    assert "/no/such/python, which does not exist. Correct or unset it" in only_message(run)
    assert notes(run, "reasons") == NO_SERVER


def test_a_python_without_numpy(errand, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    run = errand({"DAISY_PYTHON": str(tmp_path / "bare/bin/python")})
    assert re.search("cannot import numpy.*pip install numpy msgpack", only_message(run))
    assert notes(run, "reasons") == NO_SERVER


@pytest.mark.parametrize(
    ("fault", "timeout", "message"),
    [
        ("version", 30, r"addon is version \S+ and its server is 0.0.1. Run `daisy init`"),
        ("token", 30, "without the right token was refused. Run `daisy doctor`"),
        ("silent", 0.1, "was not ready after 1.0 s. Run `daisy doctor`"),
    ],
)
@BOTH_MODES
def test_a_server_that_cannot_start(errand, stand_in, fault, timeout, message, real_time):
    run = errand(stand_in(fault), real_time, timeout)
    assert re.search(message, only_message(run))
    assert notes(run, "reasons") == NO_SERVER
    assert notes(run, "ready") == []


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("kill", "ended unexpectedly"),
        ("raise", "ended unexpectedly.*traceback"),
        ("spin", "did not answer for 1.[56] s.*daisy/server_timeout"),
        ("garbage", "sent a malformed message"),
        ("ragged", "sent a malformed reply"),
        ("oversized", "over the limit"),
    ],
)
@BOTH_MODES
def test_a_failed_server_is_replaced_and_orders_go_on(errand, stand_in, fault, message, real_time):
    run = errand(stand_in(fault), real_time, timeout=1.5)
    assert re.search(message, only_message(run))
    assert notes(run, "reasons") == COMPLETED
    assert len(notes(run, "lost")) == 1
    first, second = notes(run, "ready")
    assert is_gone(first) and is_gone(second)
    if fault == "raise":
        assert "RuntimeError: the stand-in broke" in run.output
    if fault == "spin" and real_time:
        lost = next(event for event in run.of("noted") if event.args[0] == "lost")
        ready = next(event for event in run.of("noted") if event.args[0] == "ready")
        assert lost.time - ready.time > 1, "the game went on while the server hung"


@BOTH_MODES
def test_a_server_that_stays_frozen_is_replaced_after_ten_timeouts(errand, stand_in, real_time):
    run = errand(stand_in("stop"), real_time, timeout=0.5)
    assert re.search(
        r"answer for 5.\d s, in which the system did not let it run", only_message(run)
    )
    assert notes(run, "reasons") == COMPLETED
    assert all(map(is_gone, notes(run, "ready")))


def test_orders_do_not_wait_for_a_server_that_keeps_failing(errand, stand_in):
    run = errand(stand_in("always_raise"), real_time=False)
    assert len(notes(run, "ready")) == 4
    assert "keeps failing. The next starts in 1 s" in run.errors[-1]
    assert notes(run, "reasons") == NO_SERVER


def test_a_slow_server_neither_holds_the_game_nor_sends_anyone_past_the_goal(errand, stand_in):
    run = errand(stand_in("crawl"), allow=())
    assert notes(run, "reasons") == COMPLETED
    (arrival,) = [each for each in run.of("order_completed") if each.order_kind == "move_to"]
    assert 3.5 <= arrival.position[0] <= 4


def test_strangers_are_refused_and_do_not_keep_the_server_out(errand, stand_in):
    run = errand(stand_in("strangers"), allow=())
    assert run.output.count("stranger refused: True") == 3
    assert notes(run, "reasons") == COMPLETED


@BOTH_MODES
def test_prints_go_through_godot_even_in_a_flood_while_paused(play_case, stand_in, real_time):
    env = stand_in("chatter")
    run = play_case("server", "wait_paused_for_chatter", env=env, real_time=real_time)
    (logged,) = notes(run, "logged")
    assert "hello from Python: é" in logged
    assert len(re.findall(r"line \d+ x{60}\n", logged)) == 3000


def test_two_games_run_at_once(errand):
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: errand({}, allow=()), range(2)))
    assert [notes(run, "reasons") for run in runs] == [COMPLETED] * 2
    assert notes(runs[0], "ready") != notes(runs[1], "ready")


@pytest.mark.parametrize("ending", ["SIGKILL", "SIGTERM"])
@pytest.mark.parametrize("fault", ["none", "spin", "stop"])
def test_no_python_outlives_godot(daisy_godot, stand_in, ending, fault):
    command = [daisy_godot, "--headless", "--path", ROOT, "scenes/demo/demo.tscn"]
    with subprocess.Popen(command, env={**os.environ, **stand_in(fault)}) as godot:
        try:
            server = _wait_until_serving(godot.pid)
            time.sleep(0.8)  # past the twentieth frame, at which the fault sets in
            assert server.is_running()
        finally:
            godot.send_signal(signal.Signals[ending])
    assert is_gone(server.pid)


def _wait_until_serving(godot_pid):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        for child in psutil.Process(godot_pid).children():
            with suppress(psutil.Error):  # Godot also runs short-lived helpers
                if child.net_connections():
                    return child
        time.sleep(0.02)
    pytest.fail("no server connected")


def test_the_server_ends_when_its_input_closes_on_any_system():
    code = "from daisy.server import parent_watch; parent_watch.die_with_parent()\nwhile True: pass"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE) as busy:
        busy.stdin.close()
        try:
            assert busy.wait(20) == 0
        finally:
            busy.kill()
