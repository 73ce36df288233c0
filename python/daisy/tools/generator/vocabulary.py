"""Writes what the addon's set-up checks have to know even without Python."""

from daisy import roles
from daisy.scripting import mentions, spelling
from daisy.scripting.fields import exports_of
from daisy.tools.generator.gdscript import literal, script


def vocabulary() -> str:
    fields = {name.lower(): list(exports_of(getattr(roles, name))) for name in roles.__all__}
    constants = {
        "ROLE_FIELDS": fields,
        "BUILT_IN": mentions.BUILT_IN,
        "SEPARATORS": spelling.SEPARATORS,
        "SERIAL": spelling.SERIAL,
        "LONG_NAME": spelling.LONG_NAME,
        "ORDINARY_WORDS": spelling.ORDINARY_WORDS,
    }
    return script(
        "The fields of each role, and the constants of Python's mentions.py and spelling.py.",
        [f"const {name} := {literal(value)}" for name, value in constants.items()],
    )
