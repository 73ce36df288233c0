"""Any of the four nests in any other, and where an NPC stands is plain data."""

import itertools
import json
import random

import daisy
from daisy.scripting.values import Decoder, encode
from support.deciding import Act, Run, flag

FLAGS = "abc"


def grow(chance, names, depth):
    if depth == 0:
        return Act(str(next(names)), chance.choice(["S", "F", "R", "RS", "RF", "RRS"]))
    one, two = (grow(chance, names, depth - 1) for _ in range(2))
    test, other = (flag(chance.choice(FLAGS)) for _ in range(2))
    ways = daisy.Transition("two", when=test), daisy.Transition("success", on="success")
    back = daisy.Transition("one", on="done"), daisy.Transition("failure", when=other, after=2)
    steps = [daisy.Step("one", one, {"x": True}), daisy.Step("two", two, {"a": True}, {"x": True})]
    states = daisy.State("one", one, *ways, min_time=1), daisy.State("two", two, *back)
    return chance.choice(
        [
            daisy.machine(*states, history=chance.random() < 0.5),
            daisy.utility(daisy.Option("one", one, test), daisy.Option("two", two, weight=0.5)),
            daisy.goap([daisy.Goal("goal", {"a": True})], steps, retry_after=1),
            daisy.selector(daisy.sequence(test, one), daisy.cooldown(2, two)),
            daisy.parallel(daisy.timeout(3, one), daisy.delay(1, two)),
            daisy.weighted_random(one, daisy.retry(two, 2)),
        ]
    )


def test_every_enter_gets_one_exit_and_a_copy_goes_on_alike():
    entered = 0
    for seed in range(150):
        chance = random.Random(seed)
        root = grow(chance, itertools.count(), 3)
        run, active = Run(root), set()
        for time in range(30):
            kept = json.dumps(encode({name: getattr(run, name) for name in run.KEPT}))
            twin = Run(root, **run.actor.blackboard)
            vars(twin).update(Decoder(None)(json.loads(kept)))
            twin.chance.state = run.chance.state
            board = {chance.choice(FLAGS): chance.random() < 0.5}
            assert run.at(time, **board) == twin.at(time, **board)
            assert run.activity() == twin.activity()
            if time % 10 == 9:
                run.interrupt()
            for line in run.actor.log:
                name = line[1:].split(":")[0]
                assert (name in active) == line.startswith("-"), (seed, time)
                active ^= {name}
                entered += line.startswith("+")
            assert run.is_running or not active, (seed, time)
    assert entered > 2500
