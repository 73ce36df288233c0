"""NPC AI for Godot 4. `scripting/api.py` lists what scripts can import from here.

Those names are loaded on first use, so that set-up code can run before numpy is installed.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from daisy.scripting.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name == "__all__" or not (name.startswith("_") or _is_module(name)):
            api = import_module("daisy.scripting.api")
            if name == "__all__":
                return globals().setdefault(name, _starred(api.__all__))
            if name in api.__all__:
                # Keeping it spares each later `daisy.move_to` a search of the disk for a module.
                return globals().setdefault(name, getattr(api, name))
        raise AttributeError(f"module 'daisy' has no attribute '{name}'")

    def _starred(names: list[str]) -> list[str]:
        """Leaves out the later words, which would replace a game's own functions of those names."""
        from daisy.decision.reserved_words import RESERVED_WORDS
        from daisy.decision.words import WORDS

        return [name for name in names if name in RESERVED_WORDS or name not in WORDS]

    def _is_module(name: str) -> bool:
        return find_spec(f"daisy.{name}") is not None


__version__ = "0.2.0"
