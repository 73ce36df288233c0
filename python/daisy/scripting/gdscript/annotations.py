"""What a behaviour file may write for the settings of a GDScript leaf."""

from enum import Enum
from typing import Annotated, Any

from daisy.decision.words import Anything, Flag, Number, Place, Text
from daisy.scripting.gdscript.catalogue import Setting

_BY_KIND = {
    **{"bool": Flag, "int": Number, "float": Number},
    **{"text": Text, "resource": Text, "vector": Place},
}


def annotation_of(setting: Setting) -> Any:
    """Returns the annotation that a word's parameter would have."""
    if setting.kind == "choice":
        choices = Enum("choice", [each.upper() for each in setting.choices])  # type: ignore[misc]
        return Annotated[Any, choices]
    return _BY_KIND.get(setting.kind, Anything)
