"""Links by name, which are given their targets once all pages are known.

A name is a page without its suffix, and perhaps a member: `godot/NPCEntity.die`, `words.flee`.
"""

import posixpath
import re
from collections.abc import Callable

from tools.reference.pages import Page

_LINK = re.compile(r"\[((?:`[^`]*`|[^\[\]`])*)\]\((must|may):([^)]*)\)")


def link(text: str, name: str) -> str:
    """A link whose target has to exist."""
    return f"[{text}](must:{name})"


def link_if_known(text: str, *names: str) -> str:
    """A link to the first of the names that exists, or else the plain text."""
    return f"[{text}](may:{','.join(names)})"


def guide_link(text: str, path: str) -> str:
    """A link to a page that is not generated. `path` begins at the repository's `docs`."""
    return link(text, f"/{path}")


class Links:
    def __init__(self, pages: list[Page]) -> None:
        self.problems: list[str] = []
        self._targets: dict[str, tuple[str, str]] = {}
        by_name = {page.path.removesuffix(".md"): page for page in pages}
        for name, page in by_name.items():
            self._targets[name] = (page.path, "")
            for owner in (page, *(by_name[base] for base in page.bases)):
                for entry in owner.entries():
                    values = [row.name for row in entry.rows if row.name.isupper()]
                    for member in (entry.name, *values):
                        self._targets.setdefault(f"{name}.{member}", (owner.path, entry.anchor))

    def resolver(self, page: Page) -> Callable[[str, str], str]:
        """Returns a function of a text on that page, and of the file that the text is from."""
        return lambda text, source: _LINK.sub(lambda found: self._link(found, page, source), text)

    def _link(self, found: re.Match[str], page: Page, source: str) -> str:
        text, need, names = found.groups()
        folder = posixpath.join("/reference", posixpath.dirname(page.path))
        if names.startswith("/"):
            return f"[{text}]({posixpath.relpath(names, folder)})"
        for name in filter(self._targets.__contains__, names.split(",")):
            path, anchor = self._targets[name]
            file = "" if path == page.path else posixpath.relpath(f"/reference/{path}", folder)
            target = file + f"#{anchor}" * bool(anchor)
            return f"[{text}]({target})" if target else text
        if need == "must":
            self.problems.append(f"{source}: a description refers to {text}, which does not exist.")
        return text
