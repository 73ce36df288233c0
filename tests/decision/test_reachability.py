"""The warning for a selector's branch that never gets its turn."""

import json
import random
from pathlib import Path
from typing import Any

import pytest

import daisy as d
from daisy.cli.main import main
from daisy.decision.reachability import endings_of
from daisy.decision.traits import Odds
from daisy.scripting import editor_query
from daisy.testing import FlatWorld
from support.deciding import Act, Run, flag

HUNT = d.sequence(d.sees_hostile, d.chase)
HOME = d.move_to(d.home)

FILE = """\
subtrees:
  hunt: {sequence: [sees_hostile, chase, report]}
behaviour:
  selector:
    - idle
    - hunt
    - patrol
"""
WARNING = (
    "The branch hunt is unreachable: the earlier branch idle never fails. "
    "Move it up, or give that one a condition."
)


def messages(root: Any) -> list[str]:
    return [each.message for each in d.Behaviour(root).problems()]


@pytest.mark.parametrize(
    "first",
    [
        d.idle,
        d.succeed,
        d.look_around,
        d.say("Hello"),
        d.steps(d.report, d.shout, d.remember("x"), d.announce("x"), d.dismiss),
        d.force_success(HUNT),
        d.invert(d.fail),
        d.retry(HUNT),
        d.repeat(d.delay(1, d.think_every(1, d.succeed))),
        d.selector(HUNT, d.idle),
        d.parallel(d.idle, d.shuffle(d.report, d.shout)),
        d.weighted_random(HUNT, d.idle),
        d.machine(d.State("Only", HUNT)),
    ],
)
def test_nothing_comes_after_what_cannot_fail(first: Any) -> None:
    (message,) = messages(d.selector(first, HOME, HUNT))
    assert message.startswith("The branch move_to is unreachable")


@pytest.mark.parametrize(
    "first",
    [
        HUNT,
        Act("own"),
        d.action(lambda npc: None),
        d.sequence(d.heard(), d.idle),
        d.timeout(1, d.idle),
        d.cooldown(1, d.succeed),
        d.run_limit(d.succeed),
        d.with_token("x", d.idle),
        d.retry(HUNT, 3),
        d.repeat(HUNT),
        d.force_failure(d.report),
        d.invert(d.wait(1)),
        d.parallel(d.idle, HUNT, succeed_on="any"),
        d.weighted_random(HUNT, d.idle, weights=[1, 0]),
        d.weighted_random(HUNT, d.idle, weights=[1, d.board("x")]),
        d.machine(d.State("Only", HUNT, d.Transition("failure", on="done"))),
        d.utility(d.Option("Rest", d.idle, d.board("x"))),
        d.wait(d.board("may be missing")),
    ],
)
def test_what_can_fail_causes_no_warning(first: Any) -> None:
    assert messages(d.selector(first, HUNT, HOME)) == []


def test_a_wait_in_front_hides_every_branch() -> None:
    (message,) = messages(d.selector(d.wait(2), d.patrol))
    assert "patrol is all but unreachable: the earlier branch wait hardly ever fails" in message


@pytest.mark.parametrize("first", [d.patrol, d.wander()])
def test_a_walk_in_front_hides_reactions_but_may_have_a_fallback(first: Any) -> None:
    for reaction in (HUNT, d.chase, d.attack, d.flee(), d.cooldown(1, d.investigate()), d.search()):
        assert len(messages(d.selector(first, HOME, reaction))) == 1
    assert messages(d.selector(first, HOME, d.selector(HUNT, d.wait))) == []


def test_the_fix_for_force_success_is_to_remove_it() -> None:
    assert messages(d.selector(d.force_success(HUNT), HOME))[0].endswith("remove force_success.")


def test_one_use_of_a_shared_selector_that_reaches_a_branch_is_enough() -> None:
    def or_home(first: Any) -> d.Node:
        return d.selector(first, HOME)

    assert messages(d.steps(or_home(HUNT), or_home(d.idle))) == []
    assert len(messages(d.steps(or_home(d.succeed), or_home(d.idle)))) == 1


def random_tree(chance: random.Random, depth: int) -> Any:
    if depth == 0:
        return chance.choice([d.idle, d.succeed, d.fail, flag("a"), Act("s", "RS"), Act("f", "RF")])
    one, two = (random_tree(chance, chance.randrange(depth)) for _ in range(2))
    pairs = [d.sequence, d.steps, d.selector, d.parallel, d.weighted_random, d.shuffle]
    singles = [d.invert, d.force_success, d.force_failure, d.repeat, d.retry]
    return chance.choice(
        [
            *(make(one, two) for make in pairs),
            *(make(one) for make in singles),
            *(make(2, one) for make in (d.timeout, d.delay, d.cooldown)),
            *(make(one, 2) for make in (d.repeat, d.retry)),
            d.parallel(one, two, succeed_on="any"),
        ]
    )


def test_no_random_tree_ends_in_a_way_that_was_ruled_out() -> None:
    chance, ruled_out = random.Random(1), 0
    for _ in range(300):
        run = Run(random_tree(chance, 4))
        endings = endings_of(run.behaviour.root)._asdict()
        never = [result for result, odds in endings.items() if odds is Odds.NEVER]
        ruled_out += len(never)
        for time in range(12):
            run.at(time, a=chance.random() < 0.5)
            assert run.status.value not in never
    assert ruled_out > 100


def test_it_reaches_the_check_the_editor_and_the_game(
    tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    (tmp_path / "lazy.yaml").write_text(FILE)
    assert main(["check", str(tmp_path)]) == 1
    assert f"lazy.yaml:6: warning: {WARNING}\n1 file checked, 1 problem" in capsys.readouterr().out

    request = tmp_path / "request.json"
    request.write_text(json.dumps([str(tmp_path), True, "", "", "res://lazy.yaml"]))
    editor_query.main(str(request))
    assert json.loads(request.read_text())["problems"] == [f"res://lazy.yaml:6: {WARNING}"]

    world = FlatWorld(project=tmp_path)
    commander = world.add_commander("lazy.yaml")
    for x in (0, 3):
        world.add_npc((x, 0, 0), commander)
    world.advance(0.5)
    assert [WARNING in each for each in world.warnings] == [True]


def test_a_step_after_one_that_never_succeeds_is_unreachable() -> None:
    warning = "The step chase is unreachable: idle never succeeds. Move it up."
    assert messages(d.steps(HOME, d.idle, d.chase, d.report)) == [warning]
    assert messages(d.steps(HOME, d.wait(1), d.idle)) == []
