"""The probability maps of the searches that are going on, for the overlay."""

import numpy as np

from daisy.scripting import searches
from daisy.scripting.host import ScriptHost

ACTIVE = 1.0
"""Seconds since its last look within which a search is shown."""

MOST_CELLS = 3000
FAINTEST = 0.03
"""Cells whose heat is under this are left out."""


def cells(host: ScriptHost) -> list[list[float]]:
    """Lists x, y, z, the width and the heat of each cell. The heat is 0.5 for a place that is as
    likely as the average one was at first, and nears 1 for much likelier ones."""
    found: list[list[float]] = []
    for commander in host.commanders.values():
        for search in commander._script_state.searches:
            is_active = commander.time - search["worked_at"] < ACTIVE
            if is_active and (chances := searches.map_of(commander, search)):
                density = chances.density(searches.reach_of(search, commander.time))
                heat = density / (density + 1 / np.count_nonzero(chances.prior))
                floor = chances.floor
                rows = np.column_stack([floor.centres, np.full(len(floor), floor.cell), heat])
                found += rows[heat >= FAINTEST].round(2).tolist()
    return found[:MOST_CELLS]
