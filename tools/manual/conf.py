"""Sphinx's settings. The pages are plain Markdown, so the sidebar comes from their READMEs."""

import json
import sys
from itertools import groupby
from pathlib import Path

from sphinx.application import Sphinx

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from daisy import __version__  # noqa: E402
from tools.manual import links, pages  # noqa: E402

project = "Daisy"
release = __version__
root_doc = "README"
extensions = ["myst_parser", "sphinxcontrib.mermaid"]
myst_heading_anchors = 6
myst_heading_slug_func = "tools.manual.pages.slug"
myst_fence_as_directive = ["mermaid"]
smartquotes = False  # it would turn --flag into a dash
# Pygments knows the GDScript of Godot 3. It colours the rest of a sample that it stumbles on.
suppress_warnings = ["misc.highlighting_failure"]

html_theme = "furo"
html_title = f"Daisy {release}"
html_favicon = str(ROOT / "addons/daisy/icons/npc_entity.svg")
html_copy_source = False
html_show_copyright = False
html_use_index = False


def _add_sidebar(app: Sphinx, name: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(name))
    if path.name != links.INDEX:
        return
    for section, listed in groupby(links.listed_by(pages.read(path)), key=lambda each: each[0]):
        names = "\n".join(page.relative_to(path.parent).as_posix() for _, page in listed)
        caption = json.dumps(section)
        source[0] += f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{names}\n```\n"


def setup(app: Sphinx) -> None:
    app.connect("source-read", _add_sidebar)
