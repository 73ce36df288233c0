import math

import pytest

import daisy
from daisy import FAILURE, Consideration, Option, utility
from daisy.decision.curves import sampled
from support.deciding import Act, Actor, Run, flag


@pytest.mark.parametrize(
    ("curve", "x", "y"),
    [
        (daisy.linear(0.5, 0.1), 0.4, 0.3),
        (daisy.linear(3), 0.5, 1),
        (daisy.quadratic(), 0.5, 0.25),
        (daisy.logistic(), 0.7, 1 / (1 + math.exp(-2))),
        (daisy.logistic(1e6), 0, 0),
        (daisy.inverse(), 0.3, 0.7),
        (daisy.inverse(2), 7, 0),
        (sampled([0, 1, 0.5]), 0.75, 0.75),
        (sampled([0, 1, 0.5]), 1, 0.5),
    ],
)
def test_curves(curve, x, y):
    assert curve.at(x) == pytest.approx(y)


@pytest.mark.parametrize(
    ("combine", "score"), [("product", 2 * 0.5 * 0.2**3), ("mean", 2 * 1.1 / 4)]
)
def test_considerations_combine(combine, score):
    parts = Consideration(flag("a"), low=10, high=20), Consideration(flag("b"), weight=3)
    option = Option("x", Act("x"), *parts, weight=2, combine=combine)
    assert option._score(Actor(a=15, b=0.2))[0] == pytest.approx(score)


@pytest.mark.parametrize(("inertia", "switches"), [(0, 20), (0.25, 1)])
def test_inertia_stops_flip_flopping(inertia, switches):
    run = Run(
        utility(Option("a", Act("a"), flag("a")), Option("b", Act("b"), 0.5), inertia=inertia)
    )
    assert sum(bool(run.at(time, a=0.45 + 0.1 * (time % 2))) for time in range(20)) == switches
    run.at(20, a=0.1)
    assert run.at(21, a=0.7) == "-b:i +a"
    assert str(run.decisions[-1]) == "a (score 0.70: a 0.70); not b (score 0.50: 0.5 0.50)"


def test_an_option_that_fails_gives_way_for_a_while():
    run = Run(utility(Option("a", Act("a", "F")), Option("b", Act("b"), weight=0.1), retry_after=3))
    assert (run.at(0), run.at(2), run.wake_at) == ("+a -a:f +b", "", 3)
    assert run.decisions[-1].rejected == (("a", "failed lately"),)
    assert "+a" in run.at(3)


def test_it_fails_when_nothing_scores():
    run = Run(utility(Option("a", Act("a"), flag("a"))), a=1)
    assert (run.at(0), run.at(1, a=None), run.status) == ("+a", "-a:i", FAILURE)


def test_a_favourite_that_always_fails_lets_a_slow_option_finish():
    run = Run(utility(Option("a", Act("a", "F")), Option("b", Act("b", "RRRRRRS"), weight=0.5)))
    assert any("-b:s" in run.at(time) for time in range(20))
