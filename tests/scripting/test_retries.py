"""A request to Godot that keeps failing does not hold up the later branches of a selector."""

import pytest

from daisy import (
    FAILURE,
    RUNNING,
    SUCCESS,
    Status,
    animate,
    announce,
    board,
    call,
    check_line,
    disc,
    find_place,
    gdscript_action,
    hidden_from,
    idle,
    move_to,
    received,
    selector,
    sequence,
    steps,
    wait,
)
from daisy.testing import FlatWorld

ERRAND = steps(wait(1), move_to((0, 0, 6)), announce("arrived"), idle).named("Errand")


class Game:
    """Each kind of request fails until `allow` is called."""

    def __init__(self, branch):
        self.world, self.result = FlatWorld(), FAILURE
        self.runs = self.world.add_action("cast", lambda npc: self.result)
        self.wall = self.world.add_wall((0, 2, -8), (30, 4, 1))
        self.npc = self.world.add_npc(commander=self.world.add_commander(selector(branch, ERRAND)))
        self.npc.methods["cast"] = lambda: self.result is SUCCESS

    def allow(self):
        self.result = SUCCESS
        self.world.remove_wall(self.wall)
        self.world.add_wall((8, 2, 0), (1, 4, 30))


@pytest.mark.parametrize(
    "asking",
    [
        gdscript_action("cast"),
        call("cast"),
        check_line((0, 0, -12)),
        find_place("spot", disc(3, around=(0, 0, 0)), hidden_from((20, 0, 0))),
    ],
    ids=lambda each: each.name,
)
def test_the_later_branch_runs_on_until_the_request_succeeds(asking):
    game = Game(steps(asking, idle).named("Cast"))
    game.world.advance(5)
    assert [(each.kind, each.reason) for each in game.npc.orders] == [("wait", ""), ("move_to", "")]
    assert game.npc.announcements("arrived") and game.npc.states == ["Cast", "Errand"]
    game.allow()
    game.world.advance(1)
    assert game.npc.activity == "Cast/idle"


def test_a_missing_animation_is_reported_and_lets_the_later_branch_run():
    game = Game(animate("wave"))
    game.world.advance(5)
    assert game.npc.announcements("arrived") and len(game.npc.orders) == 2
    assert "no DaisyAnimator" in game.world.warnings[0]


def test_it_is_tried_twice_a_second_and_explains_the_failure():
    game = Game(gdscript_action("cast"))
    game.world.advance(5)
    assert 8 <= len(game.runs) <= 11
    assert "cast failed" in game.npc.explain()


def test_an_action_that_goes_on_takes_over():
    game = Game(gdscript_action("cast"))
    game.world.advance(0.2)
    game.result = RUNNING
    game.world.advance(2)
    assert game.npc.activity == "cast" and len(game.runs) == 2
    assert [(each.kind, each.reason) for each in game.npc.orders] == [("wait", "cancelled")]


@pytest.mark.parametrize(
    "stop", [lambda npc: npc.blackboard.update(may=False), lambda npc: npc.suspend_commander()]
)
def test_a_try_in_the_background_ends_when_its_branch_is_left(stop):
    game = Game(sequence(board("may"), gdscript_action("cast")))
    game.npc.blackboard["may"] = True
    game.world.advance(0.3)
    game.result = RUNNING
    game.world.advance_until(lambda: len(game.runs) == 2, 1)
    stop(game.npc)
    game.world.advance(1)
    assert [each.status for each in game.runs] == [FAILURE, Status.INTERRUPTED]


def test_an_old_failure_does_not_lose_a_later_event():
    game = Game(steps(received("go"), call("cast"), idle).named("Cast"))
    game.world.advance(0.2)
    game.npc.send_event("go")
    game.world.advance(1)
    game.allow()
    game.npc.send_event("go")
    game.world.advance(0.2)
    assert game.npc.activity == "Cast/idle"


def test_a_behaviour_that_fails_as_a_whole_says_why():
    world = FlatWorld()
    npc = world.add_npc(commander=world.add_commander(steps(move_to(board("patinet")))))
    world.advance(1)
    assert "move_to failed: its target is missing" in npc.explain()
