"""What the editor runs to learn a node's exported fields, and what is wrong with its files."""

import json
from pathlib import Path

from daisy.scripting.fields import Exported, exports_of
from daisy.scripting.gdscript import scanning
from daisy.scripting.library import Library
from daisy.scripting.scripts import Commander, NPCEntity


def main(request_file: str) -> int:
    """Replaces the request, a JSON list, with the answer, a JSON object."""
    path = Path(request_file)
    library = Library()
    library.project, is_commander, *sources = json.loads(path.read_text("utf-8"))
    scanning.add_to(library)
    for source in filter(None, sources[1:]):
        library.read(source)
    definition = library.define(Commander if is_commander else NPCEntity, sources)
    problems = definition.errors + definition.warnings_for_godot()
    answer = {
        "fields": [each.describe() for each in _own_first(definition.script)],
        "problems": [library.say(each) for each in problems],
        "mentions": library.list_mentions(definition),
        "is_whole": not definition.errors,
    }
    path.write_text(json.dumps(answer), "utf-8")
    return 0


def _own_first(script: type) -> list[Exported]:
    """A class's own fields come before those that it inherits, of which a role has many."""
    depths = {each: at for at, each in enumerate(script.__mro__)}
    return sorted(exports_of(script).values(), key=lambda each: depths.get(each.owner, 0))
