"""Prepares what an export adds to a game. The addon's export plugin asks, and copies it."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from daisy.protocol.constants import SERVER_BUNDLE
from daisy.tools.godot import SetupError, addon
from daisy.tools.shipping import (
    binaries,
    interpreter,
    inventory,
    packages,
    progress,
    rehearsal,
    runtime,
    targets,
)
from daisy.tools.shipping.runtime import Runtime
from daisy.tools.shipping.signing import Signer
from daisy.tools.shipping.wheels import NoWheel

CACHE = Path(".godot/daisy/bundle")

_PACK_ONLY = "The pack is ready. It updates scripts, and not the modules and data that they load"
_IN_APP = f"Contents/Resources/{SERVER_BUNDLE}"

Copy = tuple[Path, str]
"""A file or folder, and the folder that it goes into, from the game's own or the app's."""


def main(request_file: str) -> int:
    """Replaces the request with the answer. Both are JSON objects."""
    path = Path(request_file)
    try:
        answer = prepare(json.loads(path.read_text("utf-8")))
    except (SetupError, OSError) as error:
        answer = {"problem": str(error)}
    path.write_text(json.dumps(answer), "utf-8")
    return 0


def prepare(request: dict[str, Any]) -> dict[str, Any]:
    """Returns the `files` for the pack, the `copies` that make up the server, and `warnings`."""
    project, preset = Path(request["project"]), request["server"]
    declared = packages.cleaned(request["packages"])
    wanted, signer = [], None
    if preset:
        wanted = targets.of_preset(preset["system"], preset["processor"], preset["oldest_macos"])
        if signer := preset["macos_signing"] and Signer(**preset["macos_signing"]):
            signer.check()
    needed = [*packages.OWN, *packages.FOR_EXPORT, *declared]
    if absent := packages.missing(needed) or packages.mismatched(declared):
        raise SetupError(f"{sys.executable} lacks {', '.join(absent)}. Use {packages.SET_UP}.")

    progress.say(0, "Loading the scripts as the exported game will")
    data = [each for each in request["data"] if each.strip()]
    found = inventory.take(project, request["excluded"], data, declared)
    stage = project / CACHE / "stage"
    shutil.rmtree(stage, ignore_errors=True)
    (game := stage / "game").mkdir(parents=True)
    for file in found.beside:
        addon.copy(file, game / file.relative_to(project))
    warnings, copies = rehearsal.check(project, game, found, declared), []

    if preset:
        runtimes = _build(wanted, declared, project / CACHE, warnings)
        for each in runtimes:
            _check_imports(found, each)
            warnings += each.warnings
        warnings += _warnings_about(preset)
        if signer:
            copies = _in_app(runtimes, game, signer)
        else:
            copies = _beside_game(runtimes[0], game, preset["signs_for_windows"])
    progress.say(100, "The server is ready" if preset else _PACK_ONLY)
    return {
        "files": [file.relative_to(project).as_posix() for file in found.attachable],
        "copies": [(source.as_posix(), folder) for source, folder in copies],
        "target": str(wanted[0]) if wanted else "",
        "warnings": list(dict.fromkeys(warnings)),
    }


def _build(
    wanted: list[targets.Target], declared: list[str], cache: Path, warnings: list[str]
) -> list[Runtime]:
    """A universal app does without the other processor's server if only this Mac has a package."""
    runtimes = []
    for target in wanted:
        try:
            runtimes.append(runtime.build(target, declared, cache))
        except NoWheel as error:
            if target.is_this_machine() or not any(each.is_this_machine() for each in wanted):
                raise
            warnings.append(f"The game has no server for {target}. {error}")
    return runtimes


def _check_imports(found: inventory.Inventory, built: Runtime) -> None:
    for module, where in found.required.items():
        if not built.has_module(module):
            raise SetupError(
                f"{where} imports {module}, which a game for {built.target} would lack. Import it "
                "within an `if` or a `try`, or exclude the file in the preset's Resources tab."
            )


def _warnings_about(preset: dict[str, Any]) -> Iterator[str]:
    if preset["system"] == "Windows" and preset["processor"] != "x86_64":
        yield "The server is an x86-64 program. It needs a 64-bit Windows, and on Arm, Windows 11."
    if interpreter.VERSION != interpreter.OWN_VERSION:
        yield (
            f"The project runs on Python {interpreter.OWN_VERSION}, and the game gets "
            f"{interpreter.VERSION}, whose server starts slowly since it cannot be compiled here. "
            "Delete .daisy/venv, and use Project > Tools > Set Up Daisy's Python."
        )


def _beside_game(built: Runtime, game: Path, is_signed: bool) -> list[Copy]:
    copies = [(built.folder, ""), (game, SERVER_BUNDLE)]
    if is_signed:  # Godot signs a file that is added by itself, and nothing within a folder
        for folder, into in list(copies):
            copies += _one_by_one(binaries.find(folder, "Windows"), folder.parent, into)
    return copies


def _in_app(runtimes: list[Runtime], game: Path, signer: Signer) -> list[Copy]:
    """Adds no folder without an extension, since Godot would sign what it holds once more."""
    folders = [each.folder for each in runtimes]
    if signer.is_external:
        for folder in folders:
            shutil.copytree(folder, game.parent, dirs_exist_ok=True)
        signer.sign(game.parent)
        folders = [game.parent]
    parts = [part for folder in folders for part in sorted(folder.iterdir()) if part != game]
    files = sorted(file for file in game.rglob("*") if file.is_file())
    return [(part, _IN_APP) for part in parts] + _one_by_one(files, game.parent, _IN_APP)


def _one_by_one(files: list[Path], root: Path, into: str) -> list[Copy]:
    return [(file, Path(into, file.parent.relative_to(root)).as_posix()) for file in files]
