"""What an opponent is up to, judged by what it has been seen to spend on."""

import math
from collections.abc import Iterable, Sequence

from daisy.kits.build_orders import Item

STYLES = {"army": "rush", "defence": "turtle", "economy": "boom"}
COUNTERS = {"rush": "turtle", "turtle": "boom", "boom": "rush"}

WEIGHTS = {"army": 1.0, "defence": 1.6, "economy": 0.7}
"""Every style builds some economy, and only one builds defences early."""


def judge(threats: Iterable[float], items: Sequence[Item]) -> dict[str, float]:
    """Each style's share of the evidence. Half the cheapest item counts for each from the start.

    The opponent is taken to have the same items. What is like none of them says nothing.
    """
    spent = dict.fromkeys(STYLES, min(item.cost for item in items) / 2)
    for threat in threats:
        item = min(items, key=lambda item: abs(item.strength - threat))
        if math.isclose(item.strength, threat, rel_tol=0.25, abs_tol=0.01):
            spent[item.kind] += item.cost * WEIGHTS[item.kind]
    return {STYLES[kind]: cost / sum(spent.values()) for kind, cost in spent.items()}
