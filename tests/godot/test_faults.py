"""Killing, stopping, hanging and debugging the server while a game runs in real time."""

import os
import re
import subprocess
import sys
import threading
import time

import pytest

from support.running import is_gone, notes

QUICK = {"daisy/server_timeout": 1}


@pytest.mark.parametrize("name", ["KILL", "STOP"])
def test_every_order_ends_once_and_no_process_is_left(play_case, name, tmp_path):
    run = play_case(
        "faults",
        "interrupt_orders",
        env={"TEST_SIGNAL": name, "TMPDIR": str(tmp_path)},
        real_time=True,
        settings={"daisy/server_timeout": 0.5},
        allow=["Daisy: the server"],
    )
    assert len(run.errors) == 1
    assert notes(run, "frames")[0] > 5, "the game went on meanwhile"
    assert all(map(is_gone, notes(run, "old") + notes(run, "new")))
    assert list(tmp_path.iterdir()) == []


def test_a_script_that_keeps_hanging_it_is_named_with_its_line(play_case):
    run = play_case("faults", "hang_in_a_leaf", settings=QUICK, allow=["Daisy: "])
    *losses, stopped = run.errors
    assert len(losses) == 3
    for loss in losses:
        assert re.search(r"did not answer .* while Sam ran \S+script1.py, at \S+script1.py:4", loss)
    assert "stopped the server too often" in stopped


def test_a_script_may_be_slow_to_load(play_case):
    assert play_case("faults", "import_slowly", settings=QUICK).errors == []


def test_a_server_in_a_debugger_is_not_hung(play_case, tmp_path):
    os.mkfifo(pipe := tmp_path / "keys")

    def type_late():
        with pipe.open("w") as keys:
            time.sleep(3.5)
            keys.write("p self.time < 9\ncontinue\n")

    threading.Thread(target=type_late, daemon=True).start()
    env = {"TEST_PIPE": str(pipe)}
    run = play_case("faults", "pause_in_pdb", env=env, settings=QUICK, real_time=True)
    assert "(Pdb) True" in run.output


def test_a_breakpoint_with_nowhere_to_type_does_not_hang(play_case):
    run = play_case("faults", "break_without_a_terminal")
    assert re.search(r"script1.py:3: breakpoint\(\) needs Godot to be run from", run.output)


@pytest.mark.linux
def test_a_breakpoint_opens_on_the_terminal_of_the_parent():
    ours, theirs = os.openpty()
    code = "from daisy.server import breakpoints; n = 41; breakpoints.pause(); pass"
    os.write(ours, b"p n + 1\ncontinue\n")
    command = f'"{sys.executable}" -c "{code}" < /dev/null; true'
    parent = [sys.executable, "-c", f"import os; os.system({'exec ' + command!r})"]
    subprocess.run(parent, stdin=theirs, timeout=30, check=True)
    assert b"(Pdb) 42" in os.read(ours, 4096)
