"""The conditions, values and actions that come with Daisy. Importing this registers their words."""

from daisy.decision import composites, curves, decorators, goap, machines, utility
from daisy.scripting.words import (
    communication,
    knowledge,
    logic,
    order_actions,
    position_queries,
    query_criteria,
    tactics,
)

__all__ = [
    "communication",
    "composites",
    "curves",
    "decorators",
    "goap",
    "knowledge",
    "logic",
    "machines",
    "order_actions",
    "position_queries",
    "query_criteria",
    "tactics",
    "utility",
]
