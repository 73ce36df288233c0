"""The packages that the server needs, and those that a game declares."""

import json
import re
from importlib import metadata
from pathlib import Path

from daisy.protocol import constants
from daisy.tools.godot import SetupError
from daisy.tools.godot.project_file import STRING, ProjectFile

OWN = constants.SERVER_PACKAGES
FOR_EXPORT = constants.EXPORT_PACKAGES
FOR_COMMANDS = constants.COMMAND_PACKAGES
SETTING = constants.PYTHON_PACKAGES_SETTING
SET_UP = "Project > Tools > Set Up Daisy's Python, or run addons/daisy/server/set_up.py"

_LOCATION = re.compile(r"@\s*(.+?)(?=\s+;|;\s|$)")
_REQUIREMENT = re.compile(
    r"""[A-Za-z0-9][\w.-]*\s*(\[[\w\s,.-]*\])?\s*"""  # a name, and extras
    r"""(@.+|[\s(]*((===?|[<>]=?|[~!]=)\s*[\w.*+!-]+[\s,)]*)*(;.*(".*"|'.*').*)?)"""
)


def declared(project: Path) -> list[str]:
    listed = ProjectFile(project).get(*SETTING.split("/")) or ""
    return cleaned([json.loads(each, strict=False) for each in re.findall(STRING, listed)])


def cleaned(requirements: list[str]) -> list[str]:
    """Without blanks. Raises SetupError on what is not a requirement."""
    kept = [each.strip() for each in requirements if each.strip()]
    for each in kept:
        if not _REQUIREMENT.fullmatch(each):
            raise SetupError(
                f"The project setting {SETTING} has '{each}'. Give one package in each element, "
                "such as networkx, networkx==3.4, mylib @ ./libs/mylib or pywin32; os_name == 'nt'."
            )
    return kept


def for_pip(requirement: str, project: Path) -> str:
    """Turns a folder within the project, as in `mylib @ ./libs/mylib`, into an address."""
    found = _LOCATION.search(requirement)
    if not (found and found[1].startswith(".")):
        return requirement
    folder = (project / found[1]).resolve()
    return requirement.replace(found[0], f"@ {folder.as_uri()}")


def without_location(requirement: str) -> str:
    return _LOCATION.sub("", requirement)


def name_of(requirement: str) -> str:
    return normal(re.split(r"[^\w.-]", requirement)[0])


def normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def missing(requirements: list[str]) -> list[str]:
    """One with a marker, such as `; os_name == "nt"`, may rightly be absent."""
    return [each for each in requirements if not _installed(each) and ";" not in each]


def mismatched(requirements: list[str]) -> list[str]:
    """Returns those of which another version is installed. It needs the packages for exports."""
    from packaging.requirements import InvalidRequirement, Requirement

    found = []
    for each in requirements:
        try:
            wanted = Requirement(without_location(each))
        except InvalidRequirement as error:
            cause = str(error).splitlines()[0]
            raise SetupError(
                f"Correct '{each}' in the project setting {SETTING}: {cause}."
            ) from error
        package, applies = _installed(each), not wanted.marker or wanted.marker.evaluate()
        if package and applies and not wanted.specifier.contains(package.version, prereleases=True):
            found.append(each)
    return found


def needed_for(requirements: list[str]) -> dict[str, metadata.Distribution]:
    """Returns the installed packages that those lead to, on any system, by name."""
    found, waiting = {}, list(requirements)
    for requirement in waiting:
        if package := _installed(requirement):
            found[name_of(requirement)] = package
            asked = re.match(r"[\w.-]+\s*\[(.*?)\]", requirement)
            extras = {normal(each.strip()) for each in asked[1].split(",")} if asked else set()
            for each in package.requires or ():
                only_for = set(map(normal, re.findall(r"""extra\s*==\s*["'](.*?)["']""", each)))
                if each not in waiting and (not only_for or only_for & extras):
                    waiting.append(each)
    return found


def _installed(requirement: str) -> metadata.Distribution | None:
    return next(iter(metadata.distributions(name=name_of(requirement))), None)


def modules_of(requirements: list[str]) -> list[str]:
    """The top-level modules that they install."""
    names = set(map(name_of, requirements))
    owners = metadata.packages_distributions().items()
    found = (module for module, each in owners if names.intersection(map(normal, each)))
    return sorted(module for module in found if module.isidentifier() and module != "__pycache__")
