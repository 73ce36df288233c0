"""Tests of a game's NPCs: without Godot in a `FlatWorld`, or in headless Godot with `run_scene`."""

from daisy.testing.flat.animator import FlatAnimator
from daisy.testing.flat.background import FlatBackground, FlatCall
from daisy.testing.flat.doors import FlatDoor
from daisy.testing.flat.economy import FlatBuildItem, FlatEconomy
from daisy.testing.flat.game_senses import FlatStimulusEmitter
from daisy.testing.flat.health import FlatHealth
from daisy.testing.flat.leaves import FlatRun
from daisy.testing.flat.nodes import Emission, FlatCommander, FlatNode, FlatTarget
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.objects import FlatSuspiciousObject
from daisy.testing.flat.orders import FlatOrder
from daisy.testing.flat.space import FlatWall
from daisy.testing.flat.strikes import FlatAttack
from daisy.testing.flat.village import FlatJob, FlatSmartObject
from daisy.testing.flat.villager import FlatVillager
from daisy.testing.flat.weapons import FlatWeapon
from daisy.testing.flat.world import FlatWorld
from daisy.testing.results import SceneEvent, SceneFailed, SceneRun
from daisy.testing.runner import run_scene

__all__ = [
    "Emission",
    "FlatAnimator",
    "FlatAttack",
    "FlatBackground",
    "FlatBuildItem",
    "FlatCall",
    "FlatCommander",
    "FlatDoor",
    "FlatEconomy",
    "FlatHealth",
    "FlatJob",
    "FlatNPC",
    "FlatNode",
    "FlatOrder",
    "FlatRun",
    "FlatSmartObject",
    "FlatStimulusEmitter",
    "FlatSuspiciousObject",
    "FlatTarget",
    "FlatVillager",
    "FlatWall",
    "FlatWeapon",
    "FlatWorld",
    "SceneEvent",
    "SceneFailed",
    "SceneRun",
    "run_scene",
]
