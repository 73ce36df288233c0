"""The conditions, values and actions that come with Daisy. Importing this registers their words."""

from daisy.decision import composites, curves, decorators, goap, machines, utility
from daisy.leaves import acting, finding, knowing, logic, places, tactics, talking

__all__ = [
    "acting",
    "composites",
    "curves",
    "decorators",
    "finding",
    "goap",
    "knowing",
    "logic",
    "machines",
    "places",
    "tactics",
    "talking",
    "utility",
]
