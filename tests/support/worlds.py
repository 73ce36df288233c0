"""Levels and shorthands for the tests that run on the stand-in engine."""

import math

from daisy import Outcome
from daisy.testing import FlatWorld

YARD = [
    ((0, 1.25, -12), (0.4, 2.5, 12)),
    ((20, 0.6, -15), (6, 1.2, 0.4)),
    ((20, 0.6, -9), (6, 1.2, 0.4)),
    ((17, 0.6, -12), (0.4, 1.2, 6)),
    ((23, 0.6, -12), (0.4, 1.2, 6)),
    ((-20, 2.9, -12), (6, 0.2, 6)),
]


def yard(**options):
    """scenes/orders/yard.tscn: 60 by 40 m, with a wall, a closed pen and a balcony."""
    world = FlatWorld((60, 40), **options)
    for centre, size in YARD:
        world.add_wall(centre, size)
    return world


def across(a, b):
    return math.hypot(a[0] - b[0], a[2] - b[2])


def reach_state(world, npc, state, within=30):
    """Returns the seconds that it took."""
    return world.advance_until(lambda: npc.activity.startswith(state), within)


def until(world, node, signal="noticed", count=1, within=40):
    """Seconds from now until the node has emitted that signal `count` times in all."""
    return world.advance_until(lambda: len(node.signals(signal)) >= count, within)


def emitted(node, signal="noticed"):
    """The value of each emission of that signal so far."""
    return [each.value for each in node.signals(signal)]


def announced(node, name):
    """The value of each announcement of that name so far."""
    return [each.value for each in node.announcements(name)]


def finish(world, order, within=30):
    """Plays until the order has ended, and returns its outcome and reason."""
    world.advance_until(lambda: order.outcome != Outcome.PENDING, within)
    return order.outcome, order.reason


def times(node, signal):
    """The time of each emission of that signal so far."""
    return [each.time for each in node.signals(signal)]


def did(npc, part):
    """Whether that has been part of any of its activities so far."""
    return any(part in activity for activity in emitted(npc, "activity_changed"))


def doing(world, npc, part, within=15):
    """Plays until that is part of its activity."""
    return world.advance_until(lambda: part in npc.activity, within)


def each_tick(world, seconds):
    """Plays that long, and yields after each tick."""
    for _ in range(round(seconds * 60)):
        world.advance(1 / 60)
        yield


def is_hidden(world, feet, height, watcher):
    """Whether a wall lies between a height above one place and a muzzle at another."""
    start, end = (feet[0], height, feet[2]), (watcher[0], 1.4, watcher[2])
    return world._engine.space.count_opaque(start, end) > 0
