"""The conditions, values and actions that come with Daisy. Importing this registers their words."""

from daisy.decision import composites, curves, decorators, goap, iteration, machines, utility
from daisy.scripting.words import (
    animation,
    background,
    communication,
    doors,
    knowledge,
    logic,
    order_actions,
    perceived_traits,
    position_queries,
    query_criteria,
    roaming,
    social,
    tactics,
)

__all__ = [
    "animation",
    "background",
    "communication",
    "composites",
    "curves",
    "decorators",
    "doors",
    "goap",
    "iteration",
    "knowledge",
    "logic",
    "machines",
    "order_actions",
    "perceived_traits",
    "position_queries",
    "query_criteria",
    "roaming",
    "social",
    "tactics",
    "utility",
]
