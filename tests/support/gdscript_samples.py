"""Has Godot compile the manual's GDScript samples."""

import json
import re
import tempfile
import textwrap
from pathlib import Path

USUAL = ("var npc: NPCEntity", "var commander: DaisyCommander", "var player: Node3D")
# A member that Godot cannot find is a mistake on Daisy's classes. `$Label.text` is fine.
UNKNOWN_MEMBER = r'is not present on the inferred type "(?!Daisy|NPCEntity|res://addons)'
TOP_LEVEL = r"(?m)^(func|static|signal|const|enum|class|@\w+) "


def as_script(code, given):
    """Completes a sample that holds only members, or only statements."""
    if re.search(r"(?m)^extends ", code):
        return re.sub(r"(?m)^class_name \w+$", "", code)
    declared = {each.split()[1].rstrip(":"): each for each in (*USUAL, *given.split("; ")) if each}
    if re.search(TOP_LEVEL, code):
        for name in re.findall(r"(?m)^(?:@.* )?var (\w+)", code):
            declared.pop(name, None)
    else:
        code = "func sample():\n" + textwrap.indent(code, "    ")
    return "\n".join(["extends Node3D", *declared.values(), code])


def errors_in(play, samples):
    """Maps the name of each (code, given) that does not compile to Godot's messages."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "samples.json")
        file.write_text(json.dumps({name: as_script(*each) for name, each in samples.items()}))
        run = play(
            "tests/docs/compiler.tscn", properties={"file": str(file)}, allow=["Parse Error"]
        )
    assert run.of("finished")[0].args == [len(samples)]
    errors = {}
    for event in run.of("refused"):
        name, message = event.args
        if not re.search(UNKNOWN_MEMBER, message):
            errors.setdefault(name, []).append(message)
    return errors
