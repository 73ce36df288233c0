"""The packages that the server needs, and those that a game declares."""

import json
import re
from importlib import metadata
from pathlib import Path

from daisy.protocol import constants
from daisy.tools.godot import SetupError
from daisy.tools.godot.project_file import STRING, ProjectFile

OWN = ("numpy>=2.0", "msgpack>=1.0", "PyYAML>=6.0")
BUNDLER = "pyinstaller>=6.10"
SETTING = constants.PYTHON_PACKAGES_SETTING
SET_UP = "Project > Tools > Set Up Daisy's Python, or `python3 addons/daisy/server/set_up.py`"


def declared(project: Path) -> list[str]:
    listed = ProjectFile(project).get(*SETTING.split("/")) or ""
    return cleaned([json.loads(each, strict=False) for each in re.findall(STRING, listed)])


def cleaned(requirements: list[str]) -> list[str]:
    """Without blanks. Raises SetupError on what is not a requirement."""
    kept = [each.strip() for each in requirements if each.strip()]
    for each in kept:
        name_of(each)
    return kept


def name_of(requirement: str) -> str:
    found = re.match(r"([A-Za-z0-9][\w.-]*)\s*($|[\[<>=!~@;(])", requirement)
    if not found:
        raise SetupError(
            f"The project setting {SETTING} has '{requirement}'. "
            "Give one package in each element, as pip takes it: networkx, or networkx==3.4."
        )
    return normal(found[1])


def normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def missing(requirements: list[str]) -> list[str]:
    """One with a marker, such as `; os_name == "nt"`, may rightly be absent."""
    installed = versions()
    return [each for each in requirements if name_of(each) not in installed and ";" not in each]


def versions() -> dict[str, str]:
    return {normal(each.name or ""): each.version for each in metadata.distributions()}


def modules_of(requirements: list[str]) -> list[str]:
    """The top-level modules that they install."""
    names = set(map(name_of, requirements))
    owners = metadata.packages_distributions().items()
    found = (module for module, each in owners if names.intersection(map(normal, each)))
    return sorted(module for module in found if module.isidentifier() and module != "__pycache__")
