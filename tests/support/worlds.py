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
