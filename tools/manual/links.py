"""Finds the manual's broken links, and pages that no index lists. Web links are not followed."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from tools.manual import pages
from tools.manual.pages import Link, Page

INDEX = "README.md"

_SOURCE_FOLDERS = ("addons", "daisy_examples", "python", "scenes", "tools")
_SOURCE_SUFFIXES = (".py", ".gd", ".yaml")
_PAGE_IN_SOURCE = re.compile(r"\bdocs/[\w/-]+\.md\b")
_PATH_IN_PAGE = re.compile(
    r"`(?:res://)?((?:addons/daisy|daisy_examples|python/daisy|scenes|tests|tools)/[\w./-]*)`"
)
# A game's copy of the addon has more in this folder than the repository has.
_MADE_ON_INSTALLING = "addons/daisy/server/"


def problems(root: Path) -> list[str]:
    manual = {page.path: page for page in pages.read_all(root)}
    found = [
        f"{page.path.relative_to(root).as_posix()}:{link.line}: {fault}"
        for page in manual.values()
        for link in page.links
        if (fault := _fault_in(link, page, manual))
    ]
    return [*found, *_unlisted(root, manual), *_missing_paths(root, manual)]


def target_of(link: Link, page: Page) -> Path | None:
    """The file that a link leads to, or None for a web link."""
    address = urlsplit(link.target)
    if address.scheme:
        return None
    path = page.path.parent / unquote(address.path) if address.path else page.path
    return Path(os.path.normpath(path))


def listed_by(index: Page) -> Iterator[tuple[str, Path]]:
    """The pages that an index is the parent of, each with the heading that it stands under.

    Those are the pages in and below its folder that it links to, unless a nearer index has them.
    """
    seen = {index.path}
    for link in index.links:
        path = target_of(link, index)
        if path and path.suffix == ".md" and path not in seen and _parent_of(path) == index.path:
            seen.add(path)
            yield link.section, path


def _parent_of(page: Path) -> Path | None:
    indexes = (folder / INDEX for folder in page.parents)
    return next((each for each in indexes if each != page and each.is_file()), None)


def _fault_in(link: Link, page: Page, manual: dict[Path, Page]) -> str:
    path = target_of(link, page)
    if path is None:
        return ""
    if not path.exists():
        return f"The link to {link.target} leads to no file."
    if path.is_dir():
        return f"The link to {link.target} leads to a folder, which the site cannot show."
    anchor = unquote(urlsplit(link.target).fragment)
    if anchor and (path not in manual or anchor not in manual[path].anchors):
        return f"The link to {link.target} leads to no heading of {path.name}."
    return ""


def _unlisted(root: Path, manual: dict[Path, Page]) -> Iterator[str]:
    docs = root / "docs"
    indexes = [page for page in manual.values() if page.path.name == INDEX]
    listed = {docs / INDEX} | {path for index in indexes for _, path in listed_by(index)}
    for path in manual:
        if path.is_relative_to(docs) and path not in listed:
            name = path.relative_to(root).as_posix()
            yield f"{name}: No index lists this page. Link to it from the nearest {INDEX} above it."


def _missing_paths(root: Path, manual: dict[Path, Page]) -> Iterator[str]:
    """Pages that comments name, and files that pages name in backticks."""
    sources = (each for folder in _SOURCE_FOLDERS for each in sorted((root / folder).rglob("*")))
    files = [(each, _PAGE_IN_SOURCE) for each in sources if each.suffix in _SOURCE_SUFFIXES]
    for path, pattern in [*files, *((each, _PATH_IN_PAGE) for each in manual)]:
        for name in pattern.findall(path.read_text("utf-8")):
            if not (root / name).exists() and not name.startswith(_MADE_ON_INSTALLING):
                yield f"{path.relative_to(root).as_posix()}: It names {name}, which does not exist."


if __name__ == "__main__":
    sys.exit("\n".join(problems(Path.cwd())) or 0)
