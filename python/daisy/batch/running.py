"""`daisy run` and `daisy report`."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from tqdm import tqdm

from daisy.batch import findings, report, settings
from daisy.debug.recording_format import MAGIC
from daisy.playback import RecordingError, story
from daisy.playback.recording import Recording
from daisy.testing import SceneFailed, run_scene
from daisy.tools.godot import SetupError

PAGE = b"<!doctype html>"
BAR = "{l_bar}{bar}| {n:.0f}/{total:.0f} s of game time [{elapsed}<{remaining}]"


def run(
    project: Path, scene: str, out: Path, record: Path | None, chosen: dict[str, Any], **more: Any
) -> int:
    """`more` are `seconds` and `seed`. Returns 1 if Godot reported an error."""
    _check_file(out, PAGE)
    if record and record.resolve() == out.resolve():
        raise SetupError("The report would replace the recording. Give --out another name.")
    with (
        tempfile.TemporaryDirectory() as scratch,
        tqdm(total=more["seconds"], bar_format=BAR) as bar,
    ):
        record = record or Path(scratch, "run")
        _check_file(record, MAGIC)
        record.unlink(missing_ok=True)
        try:
            played = run_scene(
                scene,
                project=project,
                until_idle=False,
                record_npcs=False,
                record=record,
                allow=[""],
                timeout=600 + 20 * more["seconds"],
                progress=lambda time: bar.update(min(time, more["seconds"]) - bar.n),
                **settings.split(chosen),
                **more,
            )
            errors = played.errors + settings.mistakes_in(played.warnings)
        except SceneFailed as error:
            errors = [str(error)]
        bar.close()
        errors = [error for error in errors if "resources still in use at exit" not in error]
        for error_text in dict.fromkeys(errors):
            print(error_text, file=sys.stderr)
        try:
            recording = Recording(record)
        except RecordingError as error:
            raise SetupError(f"{scene} never got going. Run `daisy doctor` on it.") from error
        terms = [f"seed {more['seed']}", *(f"{k} = {settings.show(v)}" for k, v in chosen.items())]
        write(f"{scene.removeprefix('res://')}, {', '.join(terms)}", recording, out, errors)
    return int(bool(errors))


def write(title: str, recording: Recording, out: Path, errors: list[str] | None = None) -> int:
    told = story.read(recording)
    _check_file(out, PAGE)
    title += " (cut off)" * recording.is_cut
    out.write_text(report.page(title, told, errors or ()), "utf-8")
    count = len(findings.of(told)) + len(set(errors or ()))
    print(f"Wrote {out}, with {count or 'no'} warning{'s' * (count != 1)}.")
    return 0


def _check_file(file: Path, start: bytes) -> None:
    """One that is there is replaced only if it begins as the new one will."""
    if file.is_dir():
        raise SetupError(f"{file} is a folder. Name a file.")
    if file.is_file():
        with file.open("rb") as old:
            if not start.startswith(old.read(len(start))):
                raise SetupError(f"{file} holds something else. Choose another name, or delete it.")
    file.parent.mkdir(parents=True, exist_ok=True)
