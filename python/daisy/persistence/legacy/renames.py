"""The names in saves 1 to 3 and in recording 1 that have changed since."""

from typing import Any

from daisy.protocol.frames import Frame, Reply
from daisy.protocol.perception_tables import Knowledge, TraitChanges
from daisy.protocol.script_tables import Commands
from daisy.scripting.host import ScriptHost
from daisy.scripting.script_state import ScriptState
from daisy.world.senses import Perceivers, Senses
from daisy.world.state import World

RENAMED: dict[tuple[type | str, str], str | None] = {
    ("start", "letters"): "notes",
    ("snapshot", "staff"): "host",
    ("share", "backdrop"): "ambient",
    ("share/members", "post"): "script_state",
    ("part", "minds"): "knowledge",
    (Frame, "acuities"): "sense_settings",
    (Frame, "glances"): "transforms",
    (Frame, "mail"): "messages",
    (Frame, "parcels"): "chunks",
    (Frame, "cargo"): "chunk_data",
    (Reply, "manners"): "avoidance_priorities",
    (Reply, "moods"): "alert_levels",
    (Reply, "mail"): "messages",
    (Reply, "parcels"): "chunks",
    (Reply, "cargo"): "chunk_data",
    (Commands, "brief"): "binding",
    (TraitChanges, "acuity"): "settings_row",
    (Knowledge, "lasts"): None,
    (World, "scrutiny"): "lod",
    (Senses, "beings"): "perceivers",
    (Perceivers, "glanced_at"): "synced_at",
    (ScriptHost, "enquiries"): "queries",
    (ScriptHost, "secretive"): "holding_writes",
    (ScriptState, "brief"): "binding",
    (ScriptState, "secrets"): "held_writes",
}
"""Maps an owner and an old name to the present name, or to None if the data is dropped on purpose.

Each line has the form `(Owner, "old"): "new",`. Renaming a class needs no line. The owner is:

- for a field, an attribute or a column, the class that declares it, such as `ScriptState` or
  `World`. The line also serves its subclasses, and its mirror in `knowledge_snapshots.py`;
- for a table of the wire, `Frame` or `Reply`;
- for a key of a plain map, one of "start" (a recording's first record), "snapshot", "part",
  "id map" and "share" (the addon's, of a save). A map within the share goes by the old keys that
  lead to it, such as "share/members/npc".

`tests/persistence/test_legacy.py` fails if a name in a stored sample needs a line and has none.
"""


def present_name(old: str, *owners: type | str) -> str | None:
    for owner in owners:
        for each in owner.__mro__ if isinstance(owner, type) else [owner]:
            if (each, old) in RENAMED:
                return RENAMED[each, old]
    return old


def renamed(data: dict[str, Any], *owners: type | str) -> dict[str, Any]:
    """A copy of the map with the present names as its keys."""
    names = (present_name(old, *owners) for old in data)
    return {new: item for new, item in zip(names, data.values(), strict=True) if new is not None}


def renamed_within(data: Any, path: str) -> Any:
    """Like `renamed`, for JSON with maps at any depth."""
    if not any(f"{owner}/".startswith(f"{path}/") for owner, _ in RENAMED):
        return data
    if isinstance(data, list):
        return [renamed_within(item, path) for item in data]
    if isinstance(data, dict):
        return renamed({k: renamed_within(item, f"{path}/{k}") for k, item in data.items()}, path)
    return data
