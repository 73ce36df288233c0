"""The parts of a reference page, and their layout as Markdown.

All text here is Markdown. It may hold links by name, which `links.py` resolves.
"""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from daisy.tools.generator.gdscript import COMMAND
from tools.manual.pages import slug

FOLDER = "docs/reference"
LINE_LENGTH = 120

_MINOR_WORDS = "a an and as at by for in not of on or per the then to"
_ACRONYMS = ("2d", "id")
_FENCE = re.compile(r"(^```.*?^```$)", re.MULTILINE | re.DOTALL)
_UNBREAKABLE = re.compile(r"`[^`]*`| (?=[-+*>#=|]|\d+[.)](?: |$))")
"""Code, and a space before what would begin a list or a heading at the start of a line."""


@dataclass
class Row:
    """An argument or an enum's value. Its table shows the name, the cells and the text."""

    name: str
    cells: tuple[str, ...]
    text: str


@dataclass
class Entry:
    """A member, a function or a word, under a heading of its own."""

    name: str
    declaration: str
    text: str
    source: str
    """The file that has its description."""
    note: str = ""
    """Follows the declaration, as its range in the inspector does."""
    heading: str = ""
    """Takes the place of the name as its heading."""
    columns: tuple[str, ...] = ()
    rows: list[Row] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.heading or f"`{self.name}`"

    @property
    def anchor(self) -> str:
        return slug(self.title)


@dataclass
class Section:
    title: str
    entries: list[Entry] = field(default_factory=list)
    text: str = ""


@dataclass
class Page:
    path: str
    """Within FOLDER."""
    title: str
    text: str
    source: str
    note: str = ""
    """Follows the first paragraph, and says what the class extends and where it is from."""
    sections: list[Section] = field(default_factory=list)
    bases: tuple[str, ...] = ()
    """The pages that have the members which this one leaves out, nearest first."""

    def entries(self) -> Iterator[Entry]:
        return (entry for section in self.sections for entry in section.entries)

    def undescribed(self) -> Iterator[str]:
        """Yields a message for each name on the page that has no description."""
        if not self.text:
            yield f"{self.source}: {self.title} has no description."
        for entry in self.entries():
            names = [entry.name] * (not entry.text)
            names += [f"{entry.name}'s {row.name}" for row in entry.rows if not row.text]
            for name in names:
                yield f"{entry.source}: {name} in {self.title} has no description."


def inspector_label(name: str) -> str:
    """Returns a property's name as Godot's inspector writes it, in bold."""
    words = name.split("_")
    for at, word in enumerate(words):
        is_minor = word in _MINOR_WORDS.split() and 0 < at < len(words) - 1
        words[at] = word.upper() if word in _ACRONYMS else word if is_minor else word.capitalize()
    return f"**{' '.join(words)}**"


def summary(text: str) -> str:
    """Returns the first sentence."""
    return re.split(r"(?<=\.) (?=[A-Z`\[])|\n\n", text, maxsplit=1)[0]


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        escaped = (" ".join(each.split()).replace("|", r"\|") for each in cells)
        return f"| {' | '.join(escaped)} |"

    return "\n".join([line(columns), "|" + "---|" * len(columns), *map(line, rows)])


def render(page: Page, resolve: Callable[[str, str], str]) -> str:
    """`resolve(text, source)` gives the links in a text their targets."""
    notice = f"<!-- Generated from {page.source}. Do not edit it: run `{COMMAND}`. -->"
    first, _, rest = page.text.partition("\n\n")
    blocks = [first, page.note, rest, _contents(page)]
    parts = [resolve("\n\n".join(filter(None, blocks)), page.source)]
    for section in page.sections:
        if section.entries or section.text:
            parts += [f"## {section.title}", resolve(section.text, page.source)]
            parts += [resolve(_entry(entry), entry.source) for entry in section.entries]
    return f"# {page.title}\n\n{notice}\n\n" + _wrapped("\n\n".join(filter(None, parts))) + "\n"


def _contents(page: Page) -> str:
    if len(list(page.entries())) < 8:
        return ""
    rows = [
        (
            f"[{section.title}](#{slug(section.title)})",
            ", ".join(f"[{entry.title}](#{entry.anchor})" for entry in section.entries),
        )
        for section in page.sections
        if section.entries
    ]
    return table(("Section", "Names"), rows)


def _entry(entry: Entry) -> str:
    declaration = f"`{entry.declaration}`" if entry.declaration else ""
    rows = [(f"`{row.name}`", *row.cells, row.text) for row in entry.rows]
    blocks = [
        f"### {entry.title}",
        " \N{MIDDLE DOT} ".join(filter(None, [declaration, entry.note])),
        entry.text,
        table(entry.columns, rows) if rows else "",
    ]
    return "\n\n".join(filter(None, blocks))


def _wrapped(text: str) -> str:
    """Wraps the paragraphs, and leaves code, tables, lists and headings as they are."""
    parts = _FENCE.split(text)
    parts[::2] = ["\n\n".join(map(_paragraph, each.split("\n\n"))) for each in parts[::2]]
    return "".join(parts)


def _paragraph(text: str) -> str:
    if not text.strip() or text.lstrip().startswith(("|", "#", "- ", "<!--")):
        return text
    joined = _UNBREAKABLE.sub(lambda found: found[0].replace(" ", "\0"), " ".join(text.split()))
    lines = textwrap.wrap(joined, LINE_LENGTH, break_long_words=False, break_on_hyphens=False)
    return "\n".join(lines).replace("\0", " ")
