"""Influence maps, as one script may know them.

A map is a sum of cones, one for each source. It is worked out where it is read, so it has no edge
and no cell size, and costs nothing until then.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from daisy.decision.origins import suggest
from daisy.decision.vector import Vector3
from daisy.perception import factions
from daisy.protocol.columns import Floats
from daisy.protocol.enums import Relation, Role
from daisy.scripting.context import Context
from daisy.scripting.script_state import ScriptState
from daisy.scripting.script_types import Knowledge

BUILT_IN = ("threat", "territory", "resources")

REACH = 15.0
"""Metres at which a character's influence has fallen to nothing, by default."""

MOST_SAMPLES = 64
"""Maximum number of samples along a line, or along one side of a grid."""

Source = tuple[float, float, float, float]
"""One source of influence: its x, z, strength and radius."""


class InfluenceMap:
    """A number for each place, such as how dangerous it is, from `NPCEntity.influence` or
    `Commander.influence`.

    It is a snapshot of one layer, made from what the script knew at that moment. Heights do not
    count.
    """

    def __init__(self, sources: Sequence[Source] | Floats) -> None:
        self._sources = np.array(sources, np.float64).reshape(-1, 4)

    def at(self, place: Vector3) -> float:
        """Returns the map's value at one point."""
        return self.sample([place])[0]

    def sample(self, places: Iterable[Vector3]) -> list[float]:
        """Returns the map's value at each point. It is faster than calling `at` for each."""
        return list(self._values(np.array(list(places), np.float64).reshape(-1, 3)).tolist())

    def along(self, *places: Vector3) -> float:
        """Returns the map's value summed over each metre of the straight lines from one place to
        the next."""
        total = 0.0
        for start, end in pairwise(places):
            metres = math.hypot(end[0] - start[0], end[2] - start[2])
            count = min(max(math.ceil(metres), 1), MOST_SAMPLES)
            shares = (np.arange(count)[:, None] + 0.5) / count
            points = np.array(start) * (1 - shares) + np.array(end) * shares
            total += float(self._values(points).mean()) * metres
        return total

    def peak(self, around: Vector3, radius: float, lowest: bool = False) -> Vector3:
        """Returns roughly the point within `radius` metres of `around` where the value is highest,
        or with `lowest` where it is lowest.

        The point may be one that no NPC can reach.
        """
        steps = np.linspace(-radius, radius, MOST_SAMPLES // 2 + 1)
        x, z = (each.ravel() for each in np.meshgrid(steps, steps))
        distance = np.hypot(x, z)
        order = distance.argsort(kind="stable")[: np.count_nonzero(distance <= radius)]
        points = np.array(around) + np.stack([x, 0 * x, z], axis=1)[order]
        values = self._values(points)
        return Vector3(*points[values.argmin() if lowest else values.argmax()].tolist())

    def _values(self, points: Floats) -> Floats:
        x, z, _, radius = self._sources.T
        low, high = points.min(axis=0, initial=np.inf), points.max(axis=0, initial=-np.inf)
        matters = (x + radius > low[0]) & (x - radius < high[0])
        matters &= (z + radius > low[2]) & (z - radius < high[2])
        x, z, strength, radius = self._sources[matters].T
        distance = np.hypot(points[:, :1] - x, points[:, 2:] - z)
        result: Floats = np.maximum(1 - distance / radius, 0) @ strength
        return result


def read(
    host: Context, state: ScriptState, known: Sequence[Knowledge], layer: str, reach: float
) -> InfluenceMap:
    layers = [*BUILT_IN, *host.scene.names["layers"]]
    if layer not in layers:
        raise LookupError(
            f"There is no influence map '{layer}'. Add a DaisyInfluence with that Layer. "
            + suggest(layer, layers)
        )
    if not 0 < reach < math.inf:
        raise ValueError(f"The reach of an influence must be a number above 0, not {reach}.")
    side = int(host.world.senses.perceivers.faction[next(iter(state.squad), state.row)])
    sources = [_of_the_game(host, layer, side)]
    if layer == "threat":
        sources.append(_around(filter(_is_threatening, known), 1, reach))
    elif layer == "territory":
        seen = (entry for entry in known if entry.is_hostile and entry.sense == "sight")
        sources += [_around(seen, -1, reach), _of_allies(host, side, known, reach)]
    return InfluenceMap(np.concatenate(sources))


def _is_threatening(entry: Knowledge) -> bool:
    if entry.sense == "body":
        return entry.relation == Relation.ALLIED
    return entry.is_hostile and entry.sense != "object"


def _around(entries: Iterable[Knowledge], sign: float, reach: float) -> Floats:
    """Makes a source of each entry. A character that is known by several senses counts once."""
    best: dict[object, Source] = {}
    for entry in entries:
        strength = entry.confidence * (entry.threat if entry.sense == "sight" else 1)
        key = entry.subject or entry.id
        if key not in best or strength > abs(best[key][2]):
            best[key] = entry.position.x, entry.position.z, sign * strength, reach
    return np.array(list(best.values())).reshape(-1, 4)


def _of_allies(host: Context, side: int, known: Sequence[Knowledge], reach: float) -> Floats:
    """Makes a source of each ally. An ally who has fallen counts until its body is known of."""
    senses = host.world.senses
    perceivers = senses.perceivers
    rows = (perceivers.is_placed & (perceivers.role != Role.COMMANDER.value)).nonzero()[0]
    regard = factions.regard(senses.relations, np.array([side]), perceivers.faction[rows])
    fallen = [entry.subject._id for entry in known if entry.sense == "body" and entry.subject]
    rows = rows[(regard == factions.ALLIED) & ~np.isin(perceivers.subject[rows], fallen)]
    x, _, z = perceivers.position[rows].T
    return np.stack([x, z, perceivers.threat[rows], np.full(len(rows), reach)], axis=1)


def _of_the_game(host: Context, layer: str, side: int) -> Floats:
    world, names = host.world, host.scene.names["layers"]
    table = world.influences
    regard = factions.regard(world.senses.relations, np.array([side]), table.known_to)
    is_known = (table.known_to < 0) | (regard == factions.ALLIED)
    number = names.index(layer) if layer in names else len(names)
    rows = ((table.layer == number) & is_known).nonzero()[0]
    kept = np.maximum(1 - (world.senses.time - world.influenced_at) / table.left[rows], 0)
    x, _, z = table.position[rows].T
    return np.stack([x, z, table.strength[rows] * kept, table.radius[rows]], axis=1)
