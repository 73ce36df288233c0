"""The script host: the scripts' context, with the library that turns files into their classes."""

from daisy.scripting.context import ScriptContext
from daisy.scripting.library import Library
from daisy.scripting.scripts import Commander, NPCEntity
from daisy.world.state import World


class ScriptHost(ScriptContext[NPCEntity, Commander]):
    library: Library

    def __init__(self, world: World) -> None:
        super().__init__(world, Library())
