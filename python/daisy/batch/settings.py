"""What `--set` and the scene's name on the command line stand for."""

import json
import math
import re
from pathlib import Path
from typing import Any

from daisy.tools.godot import SetupError

MOST_VALUES = 1000

_NUMBER = r"\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")
_ITEM = re.compile(r'(?:"(?:\\.|[^"\\])*"|\[[^\]]*\]|[^,])+')


def locate(scene: str, project: Path | None) -> tuple[Path, str]:
    """The project's folder and the scene's `res://` path."""
    is_res = scene.startswith("res://")
    file = Path(scene.removeprefix("res://")).expanduser()
    if project is None:
        here = Path.cwd() / "_" if is_res else file.resolve()
        project = next((each for each in here.parents if (each / "project.godot").is_file()), None)
    if project is None or not (project / "project.godot").is_file():
        raise SetupError(f"{scene} is in no Godot project. Name the game's folder with --project.")
    project = project.resolve()
    file = file.resolve() if file.is_file() and not is_res else project / file
    if not (file.is_file() and file.is_relative_to(project) and file.suffix in (".tscn", ".scn")):
        raise SetupError(f"{project} has no scene {scene}. Give the path of a .tscn file in it.")
    return project, "res://" + file.relative_to(project).as_posix()


def read(options: list[str]) -> dict[str, list[Any]]:
    """Each is NAME=VALUES. The values are a list with commas, or FROM..TO:STEP."""
    found: dict[str, list[Any]] = {}
    for option in options:
        name, _, text = (part.strip() for part in option.partition("="))
        values = _range(option, text) or [_value(item.strip()) for item in _ITEM.findall(text)]
        if not (name and values):
            raise SetupError(
                f"--set {option} needs a name and values, as in 'Guard:profile:sight_range=10,20'."
            )
        if name in found:
            raise SetupError(f"--set names {name} twice. List its values once, with commas.")
        found[name] = list({json.dumps(value): value for value in values}.values())
    return found


def split(chosen: dict[str, Any]) -> dict[str, Any]:
    """As `run_scene` takes them. A name with a slash and no colon is a project setting."""
    settings = {name: value for name, value in chosen.items() if "/" in name and ":" not in name}
    properties = {name: value for name, value in chosen.items() if name not in settings}
    return {"settings": settings, "properties": properties}


def show(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _range(option: str, text: str) -> list[Any]:
    found = _RANGE.fullmatch(text)
    if not found and not re.match(rf"{_NUMBER}\.\.", text):
        return []
    low, high, step = (float(each) for each in found.groups("1")) if found else (0, 0, 0)
    if not (step > 0 and 0 <= (high - low) / step < MOST_VALUES):
        raise SetupError(
            f"--set {option} is no range. Write FROM..TO:STEP, rising, for at most "
            f"{MOST_VALUES} values."
        )
    values = [round(low + step * n, 9) for n in range(int((high - low) / step + 1e-6) + 1)]
    return [int(value) if value.is_integer() else value for value in values]


def _value(text: str) -> Any:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        value = json.loads(text)
    except ValueError:
        value = float(text) if re.fullmatch(_NUMBER, text) else text
    if isinstance(value, float) and not math.isfinite(value):
        raise SetupError(f"--set cannot take {text}. Give a finite number.")
    return value


def mistakes_in(warnings: list[str]) -> list[str]:
    """A game only warns of these, but they mean that a run did not have the settings asked for."""
    return [each for each in warnings if re.search("Daisy: (The field|the project has no)", each)]
