"""Telling a slow server from a stuck one, and getting one back however often it fails."""

import re
from functools import partial

import pytest

from daisy.server import breadcrumb
from support.running import notes

QUICK = {"daisy/server_timeout": 0.5}


@pytest.fixture
def case(play_case, tmp_path):
    def run(function, env=None, **options):
        env = {"TEST_FOLDER": str(tmp_path), **(env or {})}
        return play_case("supervision", function, env=env, **options)

    return partial(run, seconds=100_000, record_npcs=False)


@pytest.mark.parametrize("function", ["stall_in_a_script", "work_for_long"])
def test_a_slow_server_is_left_alone(case, function):
    assert case(function, settings=QUICK, real_time=True).errors == []


@pytest.mark.parametrize(
    "function", ["pause_while_it_is_late", "pause_and_resume_while_it_is_late"]
)
def test_a_pause_that_the_server_hears_of_late_stops_clocks_on_time(case, function):
    assert case(function, real_time=True).errors == []


def test_a_checkpoint_may_take_longer_than_the_timeout(case, stand_in):
    run = case("sit_out_a_slow_checkpoint", stand_in("slow_checkpoint"), settings=QUICK)
    assert "packed slowly" in run.output


def test_only_time_that_the_server_could_use_counts_as_effort():
    assert breadcrumb.effort(elapsed=0.105, computed=0) == 0.105, "a script sleeps"
    assert breadcrumb.effort(elapsed=2, computed=0.001) == 0.001, "the system had stopped it"
    assert breadcrumb.effort(elapsed=0.4, computed=0.05) == 0.05, "it gets an eighth of a core"


@pytest.mark.parametrize(
    "line",
    [
        "while True: pass",
        "while True: __import__('time').sleep(0.01)",
        "__import__('threading').Event().wait()",
        "__import__('re').match('(a+)+$', 'a' * 200 + 'b')",
        "while True: self.announce('again'); self._script_host.outbox.messages.clear()",
    ],
    ids=["loop", "sleepy loop", "deadlock", "loop in C", "loop that calls Daisy"],
)
def test_a_stuck_script_is_named(case, line):
    run = case("get_stuck", {"TEST_LINE": line}, settings=QUICK, allow=["did not answer"])
    assert re.search(r"did not answer for \d\.\d s while .* ran \S+script1.py", run.errors[0])


def test_a_server_that_keeps_failing_is_tried_again_ever_more_slowly(case):
    run = case("outlast_many_losses", allow=["ended unexpectedly"])
    assert notes(run, "waits")[0] == pytest.approx([0, 0, 0, 1, 2, 4], abs=0.5)


@pytest.mark.parametrize("fault", ["slow_start", "silent_once"])
def test_npcs_act_after_a_slow_first_start(case, stand_in, fault):
    settings = {"daisy/server_timeout": 0.25}
    run = case("start_late", stand_in(fault), settings=settings, allow=["was not ready after"])
    assert len(run.errors) == 1


def test_while_it_is_down_a_save_is_the_last_checkpoint(case, stand_in):
    allow = ["ended unexpectedly", "stand-in is broken", "not loaded: there is no server"]
    run = case("save_while_down", stand_in("breakable"), allow=allow)
    assert len(run.errors) == 3
    assert re.search(r"this save holds the last checkpoint, \d\.\d s old", "".join(run.warnings))


def test_with_no_checkpoint_nothing_is_saved(case):
    env = {"DAISY_PYTHON": "/no/such/python"}
    run = case("save_before_any_server", env, allow=["Daisy: "])
    assert "nothing was saved: there is no server" in run.errors[1]


def test_game_code_can_restart_it(case, stand_in):
    allow = ["ended unexpectedly", "stand-in is broken"]
    assert len(case("restart_from_game_code", stand_in("breakable"), allow=allow).errors) == 2


def test_strikes_and_bans_expire(case):
    run = case("let_strikes_and_bans_expire", allow=["ended unexpectedly", "too often"])
    assert re.findall(r"so the file is off for (\d+) s", "".join(run.errors)) == ["60", "120"]
