"""The name by which explanations call a branch: that of its main action."""

from daisy.decision.nodes import Node
from daisy.decision.traits import Prominence

MOST_ALTERNATIVES = 2


def title_of(node: Node) -> str:
    """Returns the name that the author gave the node, or else that of its most prominent leaf.

    Among equals the first counts. A node that picks one of its children may have two, as in
    "attack or chase".
    """
    return " or ".join(_main_actions(node)[1])


def _main_actions(node: Node) -> tuple[Prominence, list[str]]:
    if not node.children or node._parts():
        return node._prominence, [str(node.name)]
    found = [_main_actions(child) for child in node.children]
    highest = max(prominence for prominence, _ in found)
    best = [names for prominence, names in found if prominence == highest]
    if node._label:
        return highest, [str(node._label)]
    if not node._picks_one:
        return highest, best[0]
    return highest, [*dict.fromkeys(name for names in best for name in names)][:MOST_ALTERNATIVES]
