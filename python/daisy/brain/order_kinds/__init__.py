"""One module for each kind of order. Importing this package registers them all."""

import importlib
import pkgutil

from daisy.brain.order_registry import KINDS, NO_ORDER, as_enum, flags_of, name_of, named

__all__ = ["KINDS", "NO_ORDER", "as_enum", "flags_of", "name_of", "named"]

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
