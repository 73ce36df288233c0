"""Testing a game's NPCs: without Godot in a `FlatWorld`, or in headless Godot with `run_scene`."""

from daisy.testing.flat.nodes import FlatCommander, FlatNode, FlatTarget, Signal
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.orders import FlatOrder
from daisy.testing.flat.world import FlatWorld
from daisy.testing.results import SceneEvent, SceneFailed, SceneRun
from daisy.testing.runner import run_scene

__all__ = [
    "FlatCommander",
    "FlatNPC",
    "FlatNode",
    "FlatOrder",
    "FlatTarget",
    "FlatWorld",
    "SceneEvent",
    "SceneFailed",
    "SceneRun",
    "Signal",
    "run_scene",
]
