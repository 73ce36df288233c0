"""Reads the addon's public classes with Godot's own parser of `##` comments."""

import json
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from daisy.tools.godot import SetupError

SOURCES = "res://addons/daisy/src"
TIMEOUT = 300
HOOKS = ("_enter", "_tick", "_exit", "_check")


@dataclass
class GodotClass:
    name: str
    source: str
    code: str
    base: str
    """The nearest base class that has a name."""
    documents: list[ElementTree.Element]
    """Its XML, and then that of each internal script between it and `base`."""
    exports: dict[str, dict[str, Any]]
    """What `list_exports.gd` says of each property that the inspector shows."""

    def find(self, tag: str) -> list[ElementTree.Element]:
        """Returns the public elements of one kind, such as "method".

        A name with an underscore is public only if it is one of a leaf's hooks.
        """
        found = (each for document in self.documents for each in document.iter(tag))
        return [each for each in found if each.attrib["name"] in HOOKS or not _is_private(each)]

    def enum_comment(self, name: str) -> str:
        """Returns the comment above an enum, which Godot's help shows and its XML leaves out."""
        found = re.search(rf"(?m)((?:^##.*\n)*)^enum {name} ", self.code)
        return " ".join(found[1].replace("##", " ").split()) if found else ""


def read(godot: Path, root: Path) -> dict[str, GodotClass]:
    """Returns the public classes by name, the autoload among them. The project must be imported."""
    script = Path(__file__).with_name("list_exports.gd")
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        listing = pool.submit(_run, godot, root, "--script", script)
        _run(godot, root, "--doctool", folder, "--gdscript-docs", SOURCES)
        roots = [ElementTree.parse(path).getroot() for path in Path(folder).glob("*.xml")]
        listed = json.loads(listing.result().partition("CLASSES ")[2].splitlines()[0])
    documents = {each.attrib["name"]: each for each in roots}
    classes = {}
    for name in sorted(listed):
        chain = [documents[name]]
        while (base := chain[-1].attrib["inherits"]).startswith('"'):
            chain.append(documents[base])
        source = listed[name]["path"].removeprefix("res://")
        code = (root / source).read_text("utf-8")
        classes[name] = GodotClass(name, source, code, base, chain, listed[name]["exports"])
    return classes


def _is_private(element: ElementTree.Element) -> bool:
    is_in_private_enum = element.tag == "constant" and element.get("enum", "").startswith("_")
    return is_in_private_enum or element.attrib["name"].startswith("_")


def _run(godot: Path, root: Path, *arguments: str | Path) -> str:
    done = subprocess.run(
        [godot, "--headless", "--path", root, *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=TIMEOUT,
    )
    if done.returncode or "SCRIPT ERROR" in done.stderr:
        raise SetupError(f"Godot could not read the addon's classes:\n{done.stderr}")
    return done.stdout
