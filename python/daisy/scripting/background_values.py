"""The arguments and results of background calls, as JSON text that Godot passes on unread."""

import json
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any, cast

import numpy as np

from daisy.scripting import values
from daisy.scripting.context import Context
from daisy.scripting.scene import Scene
from daisy.scripting.script_types import SceneNode

_ALLOWED = "Use numbers, strings, Vector3s, nodes and entries, in lists and dicts."


class Unsendable(ValueError):
    """Its message continues "cannot be sent:"."""


def pack(value: Any) -> str:
    """Raises Unsendable. The nodes in the value travel with what scripts know of them."""
    if why := values.excess(value):
        raise Unsendable(f"it is {why}. Keep such data in a file.")
    nodes = {node._id: node for node in _nodes_in(value, 0)}
    try:
        data = values.encode([[vars(node) for node in nodes.values()], value])
        json.dumps(data, ensure_ascii=False).encode()
    except UnicodeError:
        raise Unsendable("it holds a string that is not valid Unicode.") from None
    except (TypeError, ValueError) as error:
        raise Unsendable(f"{error}. {_ALLOWED}") from None
    return json.dumps(data, separators=(",", ":"))


def unpack(text: str, scene: Scene | None = None) -> Any:
    """The reverse of `pack`. Nodes are those of `scene`, or copies if there is none."""
    described, data = json.loads(text)
    if scene is None:
        copies = [SceneNode(**each) for each in _decoder(Scene())(described)]
        scene = Scene(nodes={node._id: node for node in copies})
    return _decoder(scene)(data)


def _decoder(scene: Scene) -> values.Decoder:
    """Of a host, a decoder needs only the scene, unless the data holds NPCs."""
    return values.Decoder(cast(Context, SimpleNamespace(scene=scene)))


def _nodes_in(value: Any, depth: int) -> Iterator[SceneNode]:
    """Yields the nodes, and raises Unsendable at whatever is not plain data."""
    if isinstance(value, SceneNode):
        yield value
    elif isinstance(value, list | tuple | dict):
        if depth >= values.DEEPEST:
            raise Unsendable(f"its lists and dicts are over {values.DEEPEST} deep.")
        if isinstance(value, dict) and any(type(key) is tuple for key in value):
            raise Unsendable("it holds a dict whose keys are tuples. Use numbers or strings.")
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _nodes_in(item, depth + 1)
    elif isinstance(value, np.ndarray):
        raise Unsendable("it holds a numpy array. Convert it with .tolist().")
    elif hasattr(type(value), "receive_order"):
        raise Unsendable("it holds an NPC. Pass what is needed of it, such as its position.")
    elif not (value is None or isinstance(value, int | float | str | np.generic)):
        raise Unsendable(f"it holds a value of the type {type(value).__name__}. {_ALLOWED}")
