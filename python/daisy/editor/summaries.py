"""Items as short lines of text."""

from daisy.editor.items import Item
from daisy.editor.schema import Shape
from daisy.editor.yaml_text.syntax import Scalar
from daisy.scripting.files.parts import FLAGS

LONGEST = 120


def summary(item: Item) -> str:
    """Returns an item on one line, such as "move_to(home, pace: run)"."""
    if isinstance(item.node, Scalar):
        return shortened(item.text)
    if item.word == "invert" and item.kind.label != "behaviour" and item.arguments:
        return "not " + summary(item.arguments["do"])
    if item.word:
        inner = details(item, with_branches=True)
        return shortened(f"{item.word}({inner})" if inner else item.word)
    if item.kind.part:
        return item.arguments["name"].text if "name" in item.arguments else details(item)
    if item.kind.shape is Shape.MAPPING:
        return ", ".join(_pair(each) for each in item.elements)
    if item.elements:
        return ", ".join(map(summary, item.elements))
    if item.node is None:
        return ""
    return "[" + ", ".join(getattr(entry.value, "value", "…") for entry in item.node.entries) + "]"


def gist(item: Item) -> str:
    """Like `summary`, but a word with others below it lists only the names of its leaves."""
    nodes = [each for each in item.walk() if each.kind.is_behaviour and each is not item]
    below = [each.word for each in nodes if not any(map(is_branch, each.arguments.values()))]
    return shortened(f"{item.word}: {', '.join(below)}") if below else summary(item)


def details(item: Item, with_branches: bool = False) -> str:
    """Returns a word's arguments. Those with rows of their own are left out, unless asked for."""
    shown = [
        summary(each) if name == item.first_parameter else f"{name}: {summary(each)}"
        for name, each in item.arguments.items()
        if each.node
        and (name != "name" or name == item.first_parameter)
        and (with_branches or not is_branch(each))
    ]
    return shortened(", ".join(shown))


def is_branch(argument: Item) -> bool:
    """Returns whether the outline shows an argument as rows below its word."""
    kind = argument.kind
    is_list = kind.shape is Shape.LIST and kind.element is not None and kind.element.is_node
    return kind.is_behaviour or (is_list and not argument.field)


def cause(transition: Item) -> str:
    """Returns what a transition waits for, such as "on done, after 2 s"."""
    on, after, when = (summary(transition.arguments[name]) for name in ("on", "after", "when"))
    causes = [on and f"on {on}", after and f"after {after} s", when and f"when {when}"]
    return ", ".join(filter(None, causes)) or "no cause"


def shortened(text: str) -> str:
    text = " ".join(text.split("\n"))
    return text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"


def _pair(item: Item) -> str:
    if item.kind.label == "flag" and item.kind.shape is Shape.FIXED:
        return "not " * (FLAGS.get(item.text.lower()) is False) + item.name
    return f"{item.name}: {summary(item)}"
