"""A game's files as one sweep sees them: to tell that they have changed, and to send them away."""

import hashlib
import io
import os
import shutil
import tempfile
import zipfile
from pathlib import Path

from daisy.debug.recording_format import SUFFIX
from daisy.tools.godot.game_files import BUNDLE

JOURNAL = "runs.jsonl"

_BESIDE_THE_GAME = (SUFFIX, ".html", ".md", ".pyc")
_MADE_BY_GODOT = (".uid", ".import")


def files_of(project: Path) -> list[Path]:
    """Less what is hidden, virtual environments, exports and the results of sweeps."""
    found = []
    for folder, inner, names in os.walk(project, followlinks=True):
        inner[:] = sorted(each for each in inner if _is_games(Path(folder, each)))
        names = [n for n in names if n == ".gdignore" or not n.startswith(".")]
        found += [Path(folder, n) for n in sorted(names) if not n.endswith(_BESIDE_THE_GAME)]
    return [file for file in found if file.is_file()]


def fingerprint(project: Path) -> str:
    digest = hashlib.sha256()
    for file in files_of(project):
        if not file.name.endswith(_MADE_BY_GODOT):
            with file.open("rb") as contents:
                digest.update(os.fsencode(file.relative_to(project).as_posix()))
                digest.update(hashlib.file_digest(contents, "sha256").digest())
    return digest.hexdigest()[:20]


def pack(project: Path) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in files_of(project):
            archive.write(file, file.relative_to(project))
    return packed.getvalue()


def unpack(packed: bytes, home: Path) -> Path:
    """Unless another worker on this machine already has."""
    if not home.exists():
        home.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=home.parent))
        zipfile.ZipFile(io.BytesIO(packed)).extractall(draft)
        try:
            draft.rename(home)
        except OSError:
            shutil.rmtree(draft)
    return home


def _is_games(folder: Path) -> bool:
    is_other = any((folder / name).exists() for name in ("pyvenv.cfg", JOURNAL))
    return not (is_other or folder.name.startswith(".") or folder.name in (BUNDLE, "__pycache__"))
