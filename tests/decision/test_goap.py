import math
import random

import pytest

from daisy import FAILURE, SUCCESS, Behaviour, Goal, Step, Vector3, goap
from daisy.decision import planning
from daisy.decision.planning import Facts, Move, Puzzle
from support.deciding import Act, Run, flag


def step(name, gives, needs="", script="RS", **options):
    facts = [{f.lstrip("!"): f[0] != "!" for f in each.split()} for each in (gives, needs)]
    return Step(name, Act(name, script), *facts, **options)


def want(fact, **options):
    return Goal(fact, {fact: True}, **options)


def cheapest(puzzle, state, place, seen):
    """Every sequence of moves that does not come back to where it has been."""
    if puzzle.wants.hold_in(state):
        return 0
    best = math.inf
    for move in puzzle.moves:
        after, there = move.gives.applied_to(state), move.place or place
        if move.needs.hold_in(state) and after not in seen:
            cost = move.cost + math.dist(place, there) * puzzle.cost_per_metre
            best = min(best, cost + cheapest(puzzle, after, there, seen | {after}))
    return best


def test_plans_cost_the_same_as_exhaustive_search():
    solved = long = 0
    for seed in range(800):
        chance = random.Random(seed)

        def facts(count, chance=chance):
            bits = [1 << at for at in chance.sample(range(4), count)]
            true = sum(bit for bit in bits if chance.random() < 0.75)
            return Facts(true, sum(bits) - true)

        places = [(chance.randint(0, 20), 0, chance.randint(0, 20)) for _ in range(3)] + [None]
        moves = tuple(
            Move(
                at,
                facts(chance.randint(0, 2)),
                facts(chance.randint(1, 2)),
                chance.randint(0, 5),
                chance.choice(places),
            )
            for at in range(7)
        )
        puzzle = Puzzle(
            chance.randrange(4), facts(chance.randint(1, 3)), moves, (0, 0, 0), 0.3, 999
        )
        plan = planning.solve(puzzle)
        assert plan.cost == pytest.approx(
            cheapest(puzzle, puzzle.state, puzzle.start, {puzzle.state})
        )
        if plan.steps is not None:
            state = puzzle.state
            for index in plan.steps:
                assert moves[index].needs.hold_in(state)
                state = moves[index].gives.applied_to(state)
            assert puzzle.wants.hold_in(state) and planning.missing_fact(puzzle) is None
            solved, long = solved + 1, long + (len(plan.steps) > 2)
    assert 300 < solved < 750 and long > 30


def test_it_carries_out_a_plan_and_succeeds():
    run = Run(goap([want("fire")], [step("light", "fire !wood", "wood"), step("chop", "wood")]))
    assert [run.at(0), run.activity(), run.at(1)] == ["+chop", "fire/chop/chop", "-chop:s +light"]
    assert (run.at(2), run.status) == ("-light:s", SUCCESS)
    assert run.actor.blackboard == {"wood": False, "fire": True}
    assert len(run.decisions) == 1


@pytest.mark.parametrize(("x", "chosen"), [(0, "+west"), (60, "+east")])
def test_distance_counts(x, chosen):
    steps = [step("west", "fed", at=Vector3(-10)), step("east", "fed", at=Vector3(50))]
    run = Run(goap([want("fed")], steps))
    run.actor.position = Vector3(x)
    assert run.at(0) == chosen


def test_it_takes_the_first_goal_that_has_a_plan_and_yields_to_a_higher_one():
    goals = [want("fed"), want("rich", priority=9), want("safe", priority=5, when=flag("scared"))]
    run = Run(goap(goals, [step("eat", "fed", script="R"), step("hide", "safe")]))
    assert run.at(0) == "+eat"
    assert dict(run.decisions[-1].rejected) == {
        "rich": "no plan: missing rich; no step gives it",
        "safe": "not scared",
    }
    assert run.at(1, scared=True) == "-eat:i +hide"


def test_it_plans_again_when_a_fact_changes_and_leaves_a_fitting_step_alone():
    steps = [
        step("chop", "wood", script="R"),
        step("light", "fire", "wood dry"),
        step("dry", "dry", "wood"),
    ]
    run = Run(goap([want("fire")], steps, {"wood": flag("logs")}))
    assert (run.at(0), run.at(1, dry=True)) == ("+chop", "")
    assert run.decisions[-1].reason.startswith("plan: chop, light (")
    assert run.at(2, logs=3) == "-chop:i +light"


def test_a_failed_step_is_left_out_for_a_while_and_a_slow_one_is_not_broken_off():
    steps = [step("chop", "wood", script="RF"), step("gather", "wood", script="R", cost=5)]
    run = Run(goap([want("wood")], steps, retry_after=2))
    assert [run.at(0), run.at(1), run.at(9)] == ["+chop", "-chop:f +gather", ""]
    run.interrupt()
    assert run.at(10) == "+chop"


@pytest.mark.parametrize(
    ("steps", "options", "reason"),
    [
        (
            [step("light", "fire", "wood"), step("chop", "wood", "axe")],
            {},
            "missing axe; no step gives it",
        ),
        ([step("light", "fire", script="F")], {}, "missing fire; light failed lately"),
        ([step("light", "fire", at=flag("nowhere"))], {}, "missing fire; light has no known place"),
        (
            [step("a", "fire", "b"), step("b", "b", "fire")],
            {},
            "missing b; its steps need each other",
        ),
        (
            [step("l", "fire", "a b"), step("a", "a !b"), step("b", "b !a")],
            {},
            "the steps to fire undo each other",
        ),
        (
            [step("l", "fire", "a"), step("a", "a")],
            {"limit": 1},
            "the search for fire reached its limit of 1",
        ),
    ],
)
def test_without_a_plan_it_names_what_is_missing(steps, options, reason):
    run = Run(goap([want("fire")], steps, **options))
    run.at(0)
    assert (run.status, run.decisions[-1].reason) == (FAILURE, f"no plan: {reason}")


def test_npcs_in_the_same_situation_share_a_plan():
    root = goap([want("cached")], [step("make", "cached", at=Vector3(123))])
    before = planning.solve.cache_info().misses
    for x in (0, 0.1, 0.2):
        run = Run(root)
        run.actor.position = Vector3(x)
        assert run.at(0) == "+make"
    assert planning.solve.cache_info().misses == before + 1


def test_a_misspelt_fact_is_found():
    root = goap([want("fire")], [step("chop", "has_wood"), step("light", "fire", "has_wod")])
    (problem,) = Behaviour(root).problems()
    assert problem.message == "No step gives 'has_wod'. Did you mean 'has_wood'?"


def test_an_instant_step_that_leaves_its_sensed_fact_alone_gives_way():
    steps = [step("dud", "lit", script="S"), step("real", "lit", cost=5)]
    run = Run(goap([want("lit")], steps, {"lit": flag("burning")}, limit=math.inf))
    assert run.at(0) == "+dud -dud:s +real"


def test_a_higher_goal_is_tried_again_while_a_lower_one_runs():
    steps = [step("high", "a", script="F"), step("low", "b", script="R")]
    run = Run(goap([want("a", priority=1), want("b")], steps))
    assert (run.at(0), run.wake_at, run.at(4)) == ("+high -high:f +low", 5, "")
    assert "+high" in run.at(5)
