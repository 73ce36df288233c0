"""Finds the pictures that `subjects/` declares."""

import importlib
import pkgutil
from fnmatch import fnmatchcase
from pathlib import PurePath

from daisy.tools.godot import SetupError
from tools.pictures import subjects
from tools.pictures.kinds import Picture


def declared() -> list[Picture]:
    return [
        picture
        for module in pkgutil.iter_modules(subjects.__path__, f"{subjects.__name__}.")
        for picture in importlib.import_module(module.name).PICTURES
    ]


def named(patterns: list[str]) -> list[Picture]:
    """The pictures that any pattern matches, or all of them if there is no pattern."""
    pictures = declared()
    for pattern in patterns:
        if not any(_matches(each, pattern) for each in pictures):
            names = ", ".join(sorted(PurePath(each.file).stem for each in pictures))
            raise SetupError(f"There is no picture '{pattern}'. Choose from {names}.")
    return [each for each in pictures if any(_matches(each, p) for p in patterns or ["*"])]


def _matches(picture: Picture, pattern: str) -> bool:
    return any(fnmatchcase(name, pattern) for name in (picture.file, PurePath(picture.file).stem))
