"""Random trees give the same results, enters, ticks and interruptions as in py_trees 2.6."""

import itertools
import random
from types import SimpleNamespace

import py_trees
import pytest
from py_trees import composites, decorators
from py_trees.common import ParallelPolicy, Status

import daisy

TICKS = 40


def outcome(seed, name, tick):
    return random.Random(f"{seed} {name} {tick}").choice(
        ["SUCCESS", "FAILURE", "RUNNING", "RUNNING", "SUCCESS"]
    )


class Ours(daisy.Action):
    def __init__(self, name):
        self.name = name

    def enter(self, world, memo):
        world.ours.append(("enter", self.name))

    def tick(self, world, memo):
        world.ours.append(("tick", self.name))
        return daisy.Status[outcome(world.seed, self.name, world.time)]

    def exit(self, world, memo, status):
        world.ours.append((status.name, self.name))


class Theirs(py_trees.behaviour.Behaviour):
    def __init__(self, name, world):
        super().__init__(name)
        self.world, self.is_entered = world, False

    def initialise(self):
        self.is_entered = True
        self.world.theirs.append(("enter", self.name))

    def update(self):
        self.world.theirs.append(("tick", self.name))
        return Status[outcome(self.world.seed, self.name, self.world.time)]

    def terminate(self, status):
        # The documented difference: py_trees also tells leaves that have ended, or never began.
        if self.is_entered:
            name = "INTERRUPTED" if status == Status.INVALID else status.name
            self.world.theirs.append((name, self.name))
        self.is_entered = False


def grow(chance, world, names, depth):
    name = str(next(names))
    if depth == 0 or chance.random() < 0.15:
        return Ours(name), Theirs(name, world)
    kind = chance.choice(["sequence", "selector"] * 3 + ["parallel"] * 2 + ["decorator"] * 4)
    count = 1 if kind == "decorator" else chance.randint(1, 4)
    ours, theirs = zip(*(grow(chance, world, names, depth - 1) for _ in range(count)), strict=True)
    coin, number = chance.random() < 0.5, chance.randint(1, 3)
    if kind == "sequence":
        return daisy.sequence(*ours, memory=coin), composites.Sequence(name, coin, theirs)
    if kind == "selector":
        return daisy.selector(*ours, memory=coin), composites.Selector(name, coin, theirs)
    if kind == "parallel":
        policy = ParallelPolicy.SuccessOnAll() if coin else ParallelPolicy.SuccessOnOne()
        ours = daisy.parallel(*ours, succeed_on="all" if coin else "any")
        return ours, composites.Parallel(name, policy, theirs)
    (one,), (other,) = ours, theirs
    return chance.choice(
        [
            lambda: (daisy.invert(one), decorators.Inverter(name, other)),
            lambda: (daisy.force_success(one), decorators.FailureIsSuccess(name, other)),
            lambda: (daisy.force_failure(one), decorators.SuccessIsFailure(name, other)),
            lambda: (daisy.repeat(one, number), decorators.Repeat(name, other, number)),
            lambda: (daisy.repeat(one), decorators.Repeat(name, other, -1)),
            lambda: (daisy.retry(one, number), decorators.Retry(name, other, number)),
            lambda: (
                daisy.timeout(number - 0.5, one),
                decorators.Timeout(name, other, number - 0.5),
            ),
        ]
    )()


@pytest.mark.parametrize("first", [0, 150])
def test_random_trees(first, monkeypatch):
    interruptions = 0
    for seed in range(first, first + 150):
        world = SimpleNamespace(seed=seed, time=0, ours=[], theirs=[])
        monkeypatch.setattr(decorators, "time", SimpleNamespace(monotonic=lambda w=world: w.time))
        ours, theirs = grow(random.Random(seed), world, itertools.count(), 4)
        runner = daisy.Runner(daisy.Behaviour(ours), world)
        for world.time in range(TICKS):
            theirs.tick_once()
            assert runner.tick(world.time).name == theirs.status.name, (seed, world.time)
            assert world.ours == world.theirs, (seed, world.time)
        theirs.stop(Status.INVALID)
        runner.interrupt()
        assert world.ours == world.theirs, seed
        interruptions += sum(what == "INTERRUPTED" for what, _ in world.ours)
    assert interruptions > 1000
