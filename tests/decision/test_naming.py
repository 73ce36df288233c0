"""What explanations call a branch."""

from typing import Any

import pytest

import daisy as d
from daisy.decision.state_migration import outline
from support.deciding import Act, Run, flag

THERE = (1, 0, 0)


@pytest.mark.parametrize(
    ("branch", "name"),
    [
        (d.steps(d.sees_hostile, d.chase, d.report, d.wait(1)), "chase"),
        (d.steps(d.sees(), d.face(), d.say("Hello"), d.wait(1)), "say"),
        (d.steps(d.shout, d.flee(), d.wander()), "flee"),
        (d.steps(d.move_to(THERE), d.interact(THERE), d.move_to(THERE)), "interact"),
        (d.steps(d.find_cover("spot"), d.move_to(d.board("spot")), d.call("sigh")), "move_to"),
        (d.steps(d.choose_target(), d.look_at(THERE), d.look_around, d.report), "report"),
        (d.steps(d.remember("x"), d.dismiss, d.wait(1), d.erase("x"), d.fail), "wait"),
        (d.steps(flag("a"), d.remember("x"), flag("b")), "remember x"),
        (d.cooldown(1, d.steps(d.force_success(d.timeout(1, d.search())), d.wait)), "search"),
        (d.run_limit(d.for_each([1], d.shuffle(d.wait(1), d.investigate()))), "investigate"),
        (d.with_token("x", d.parallel(d.idle, d.patrol)), "patrol"),
        (d.steps(d.heard(), d.selector(d.attack, d.chase, d.flee(), d.wait)), "attack or chase"),
        (d.weighted_random(d.wait(1), d.wait(2), d.look_around), "wait or look_around"),
        (d.steps(d.steps(d.chase, d.attack).named("Hunt"), d.wait), "Hunt"),
        (d.steps(d.chase, d.wait).named("Mine"), "Mine"),
        (d.steps(d.wait(1), Act("dance"), d.report), "dance"),
    ],
)
def test_a_branch_goes_by_its_main_action(branch: Any, name: str) -> None:
    for chooser in (
        d.selector(Act("x"), branch),
        d.weighted_random(Act("x"), branch, weights=[1, 0]),
    ):
        run = Run(chooser)
        run.at(0)
        assert run.decisions[0].rejected[0][0] == name


def test_causes_use_that_name_but_the_activity_and_saves_do_not() -> None:
    hunt = d.timeout(1, d.steps(flag("go"), Act("chase", "S"), Act("rest")))
    run = Run(d.selector(hunt, Act("patrol"), memory=True), go=True)
    run.at(0)
    assert (run.decisions[-1].choice, run.activity()) == ("chase", "rest")
    run.at(2)
    assert run.decisions[-1].rejected == (("chase", "chase timed out"),)
    stored = [each.name for each in outline(run.behaviour)]
    assert stored == ["selector", "rest", "rest", "go", "chase", "rest", "patrol"]
