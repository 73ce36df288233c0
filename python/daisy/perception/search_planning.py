"""Where searchers should go and look, given a probability map."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from daisy.perception.probability_map import ProbabilityMap
from daisy.protocol.columns import NEVER, Floats, Ints
from daisy.world.floor_graph import FloorGraph

SETTING_OFF = 10.0
"""Metres that are added to every way, for the time that a visit takes however near it is."""

APART = 8.0
"""Metres of path from another searcher or its goal, within which places are left to that one."""

SECTORS = 12
"""Number of directions among which a searcher chooses where to look."""

NARROW, DETOUR = 2.0, 8.0
"""An exit is a place where blocking `NARROW` metres around lengthens the way out by `DETOUR`."""

EXIT_TRIES = 32
"""Number of places that are tested for being an exit. Nooks along walls score as high as doors."""

BESIDE_EXIT = 2.0
"""Metres beyond an exit at which its watcher stands, so that it does not block the way."""


def next_place(floor: FloorGraph, density: Floats, metres: Floats, taken: Sequence[int]) -> int:
    """Returns the node with the most to find for the way there, or -1 if none has anything.

    `metres` are the searcher's own distances, and `taken` are the others' nodes and goals.
    """
    scores = np.sqrt(density * floor.blurred(floor.blurred(density))) / (metres + SETTING_OFF)
    if taken:
        scores *= np.clip(floor.distances(taken, APART) / APART, 0.1, 1) ** 2
    return int(scores.argmax()) if scores.any() else -1


def in_the_open(floor: FloorGraph, metres: Floats, position: Sequence[float]) -> Ints:
    """The nodes to which the way is about straight. Only they are worth a ray."""
    straight = np.linalg.norm(floor.centres - np.array(position), axis=1)
    return np.flatnonzero(metres <= 1.15 * straight + 1.5 * floor.cell)


def best_view(floor: FloorGraph, density: Floats, nodes: Ints, position: Sequence[float]) -> int:
    """Returns the one of `nodes` to look toward, for the most in view. It is -1 without nodes."""
    if not len(nodes):
        return -1
    x, _, z = (floor.nooks[nodes] - np.array(position)).T
    sectors = ((np.arctan2(x, z) / (2 * np.pi) + 0.5) * SECTORS).astype(np.int64) % SECTORS
    worth = density[nodes] / (np.hypot(x, z) + SETTING_OFF)
    sums = np.bincount(sectors, worth, SECTORS)
    best = (sums + (np.roll(sums, 1) + np.roll(sums, -1)) / 2 * (sums > 0)).argmax()
    return int(nodes[(worth * (sectors == best)).argmax()])


@lru_cache(maxsize=8)
def exit_post(chances: ProbabilityMap, radius: float) -> tuple[int, int] | None:
    """Returns a node from which to watch the way out and the node of the exit, or None in the open.

    The exit is the narrow place that most ways out of the search area lead through. If there is no
    way out, it is the one that most hiding places lie behind.
    """
    floor = chances.floor
    straight = np.linalg.norm((floor.centres - floor.centres[chances.origin]) * (1, 0, 1), axis=1)
    is_outside = (straight > radius - 1.5 * floor.cell) & (chances.metres < NEVER)
    flow = chances.flow(is_outside * 1.0 if is_outside.any() else chances.prior)
    room = floor.blurred(floor.blurred(np.ones(len(floor))))
    traffic = floor.blurred(flow)  # the ways through one doorway run side by side
    scores = traffic / room**2 * (chances.metres > NARROW + floor.cell) * (flow > 0)
    for _ in range(EXIT_TRIES):
        if not scores[gate := int(scores.argmax())] > 0.1 * traffic.max():
            break
        away = floor.distances([gate], 3 * NARROW)
        is_beyond = (away > NARROW) & (away < 2 * NARROW) & (chances.metres > chances.metres[gate])
        onward = int((flow * is_beyond).argmax())
        around = floor.distances([chances.origin], blocked=away <= NARROW)
        if is_beyond[onward] and around[onward] > chances.metres[onward] + DETOUR:
            gate = int(np.where((away <= NARROW) & (flow > 0), room, NEVER).argmin())
            return _beside(chances, gate, flow), gate
        scores[away <= NARROW / 2] = 0
    return None


def _beside(chances: ProbabilityMap, gate: int, flow: Floats) -> int:
    """The least used node just beyond an exit."""
    floor = chances.floor
    is_beside = np.abs(floor.distances([gate], 2 * BESIDE_EXIT) - BESIDE_EXIT) < floor.cell / 2
    is_beside &= chances.metres > chances.metres[gate] + 1
    return int(np.where(is_beside, flow, NEVER).argmin()) if is_beside.any() else gate
