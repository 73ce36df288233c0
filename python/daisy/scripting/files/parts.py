"""The plain pieces of a behaviour file: numbers, flags, names, lists and mappings."""

import math
import re
from collections.abc import Collection
from typing import Any, NoReturn

import yaml

from daisy.decision.origins import DefinitionError, ExactOrigin, Origin, suggest
from daisy.decision.vector import Vector3

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
IN_2D = "A 2D point is [x, 0, y], in metres."


class Parts:
    """Each method raises DefinitionError, with the line, if the node is not what it reads."""

    def __init__(self, file: str) -> None:
        self.file = file

    def origin(self, node: yaml.Node) -> Origin:
        origin = ExactOrigin(self.file, node.start_mark.line + 1)
        origin.column = node.start_mark.column
        return origin

    def refuse(self, node: yaml.Node, message: str) -> NoReturn:
        raise DefinitionError(message, self.origin(node))

    def text(self, node: yaml.Node) -> str:
        if not isinstance(node, yaml.ScalarNode) or not node.value:
            self.refuse(node, f"Expected a name here, not {shown(node)}.")
        return str(node.value)

    def number(self, node: yaml.Node) -> float:
        if not is_number(node):
            self.refuse(node, f"Expected a number such as 2.5, without a unit, not {shown(node)}.")
        return number_from(node.value)

    def whole(self, node: yaml.Node) -> int:
        if not float(value := self.number(node)).is_integer():
            self.refuse(node, f"Expected a whole number, not {shown(node)}.")
        return int(value)

    def flag(self, node: yaml.Node) -> bool:
        if not is_flag(node):
            self.refuse(node, f"Expected true or false, not {shown(node)}.")
        return FLAGS[node.value.lower()]

    def choice(self, node: yaml.Node, allowed: Collection[str]) -> str:
        name = self.text(node).lower()
        if name not in allowed:
            self.refuse(node, f"'{node.value}' is not allowed here. {suggest(name, allowed)}")
        return name

    def vector(self, node: yaml.Node) -> Vector3:
        if not (isinstance(node, yaml.SequenceNode) and len(node.value) == 3):
            is_pair = isinstance(node, yaml.SequenceNode) and len(node.value) == 2
            hint = f" {IN_2D}" if is_pair else ""
            self.refuse(node, f"Expected a point such as [4, 0, -2], not {shown(node)}.{hint}")
        return Vector3(*(float(self.number(each)) for each in node.value))

    def items(self, node: yaml.Node) -> list[yaml.Node]:
        """Reads a list. A single item may stand without its list."""
        return list(node.value) if isinstance(node, yaml.SequenceNode) else [node]

    def pairs(self, node: yaml.Node, allowed: Collection[str] | None = None) -> dict[str, Any]:
        """Reads a mapping. Returns the key's node and the value's node for each key."""
        if not isinstance(node, yaml.MappingNode):
            self.refuse(node, f"Expected 'name: value' pairs here, not {shown(node)}.")
        found = {}
        for key, value in node.value:
            name = self.text(key)
            if name in found:
                self.refuse(
                    key, f"'{name}' is given twice. Remove one, or make them a list with '-'."
                )
            if allowed is not None and name not in allowed:
                hint = suggest(name, allowed)
                if node.flow_style and is_empty(value):
                    hint = "Put a space after each colon, and text with a comma in quotes."
                self.refuse(key, f"'{name}' is not known here. {hint}")
            found[name] = key, value
        return found


def is_bare(node: yaml.Node) -> bool:
    """Returns whether the node is a scalar without quotes."""
    return isinstance(node, yaml.ScalarNode) and not node.style


def is_empty(node: yaml.Node) -> bool:
    return is_bare(node) and node.value in ("", "~", "null")


def is_number(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and spells_number(node.value)


def spells_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text)) or text.lstrip(".").lower() == "inf"


def number_from(text: str) -> float:
    """Reads a text that `spells_number`. A whole number gives an int."""
    if text.lstrip(".").lower() == "inf":
        return math.inf
    return int(text) if re.fullmatch(r"[-+]?\d{1,15}", text) else float(text)


def is_flag(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and node.value.lower() in FLAGS


def is_point(node: yaml.Node) -> bool:
    return isinstance(node, yaml.SequenceNode) and bool(node.value) and is_number(node.value[0])


def shown(node: yaml.Node) -> str:
    if isinstance(node, yaml.ScalarNode):
        return f"'{node.value[:40]}'" if node.value else "nothing"
    return "a list" if isinstance(node, yaml.SequenceNode) else "a mapping"
