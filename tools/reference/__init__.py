"""Writes the manual's reference from the text that the editor's help shows.

Words and Python classes are described by their docstrings, and Godot classes by their `##`
comments. To change a page, change that text and run `python3 run.py generate`.
"""

from collections.abc import Iterable
from pathlib import Path

from daisy.tools.generator.gdscript import COMMAND
from tools.reference import godot_classes, godot_pages, python_pages, word_page
from tools.reference.links import Links
from tools.reference.pages import FOLDER, Page, render

OWN_FOLDERS = ("godot", "python")
"""Within FOLDER. They hold nothing but generated pages."""


def build(godot: Path, root: Path) -> list[Page]:
    """Returns every page of the reference, for the imported project at `root`."""
    classes = godot_classes.read(godot, root)
    return [word_page.page(), *godot_pages.pages(classes), *python_pages.pages(classes)]


def write(root: Path, pages: list[Page]) -> list[Path]:
    """Rewrites the stale pages and removes those left over. Returns the paths that it wrote."""
    wanted = _rendered(pages, Links(pages))
    for path in _left_over(root, wanted):
        (root / path).unlink()
    stale = _stale(root, wanted)
    for path in stale:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(wanted[path], "utf-8", newline="\n")
    return stale


def problems(root: Path, pages: list[Page]) -> list[str]:
    """Names what has no description, what refers to nothing, and the pages that are out of date."""
    links = Links(pages)
    wanted = _rendered(pages, links)
    missing = [each for page in pages for each in page.undescribed()]
    return [
        *dict.fromkeys([*missing, *links.problems]),
        *(f"{path.as_posix()} is stale. Run `{COMMAND}`." for path in _stale(root, wanted)),
        *(f"{path.as_posix()} is left over. Run `{COMMAND}`." for path in _left_over(root, wanted)),
    ]


def _rendered(pages: list[Page], links: Links) -> dict[Path, str]:
    return {Path(FOLDER, page.path): render(page, links.resolver(page)) for page in pages}


def _stale(root: Path, wanted: dict[Path, str]) -> list[Path]:
    return [
        path
        for path, text in wanted.items()
        if not (root / path).is_file() or (root / path).read_text("utf-8") != text
    ]


def _left_over(root: Path, wanted: Iterable[Path]) -> list[Path]:
    found = (path for each in OWN_FOLDERS for path in (root / FOLDER / each).glob("*.md"))
    return sorted({path.relative_to(root) for path in found}.difference(wanted))
