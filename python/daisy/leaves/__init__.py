"""The conditions, values and actions that come with Daisy. Importing this registers their words."""

from daisy.decision import composites, curves, decorators, goap, machines, utility
from daisy.leaves import acting, knowing, logic, places, talking

__all__ = [
    "acting",
    "composites",
    "curves",
    "decorators",
    "goap",
    "knowing",
    "logic",
    "machines",
    "places",
    "talking",
    "utility",
]
