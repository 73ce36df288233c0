"""The senses: what NPCs notice, remember and tell each other.

Every module here is imported with the package, so a sense registers itself by being in this folder.
"""

import pkgutil
from importlib import import_module

from daisy.perception.registry import SENSES

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
SENSES.check_numbers()
