"""Reads the manual's Markdown: its headings, links and code samples."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

_PARSER = MarkdownIt("commonmark").enable("table")
_DIRECTIVE = re.compile(r"<!-- (\w+): (.*?) -->")
_PATTERNS = ("README.md", "addons/*/README.md", "daisy_examples/**/*.md", "docs/**/*.md")


@dataclass(frozen=True)
class Link:
    line: int
    target: str
    is_picture: bool
    section: str
    """The last heading before the link."""


@dataclass(frozen=True)
class Sample:
    """A fenced block."""

    line: int
    language: str
    code: str
    directives: dict[str, str]
    """From comments such as `<!-- from: some/file.gd -->` just before the block."""


@dataclass
class Page:
    path: Path
    anchors: list[str] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)


def read_all(root: Path) -> list[Page]:
    """The pages under `docs`, and the READMEs."""
    return [read(path) for pattern in _PATTERNS for path in sorted(root.glob(pattern))]


def read(path: Path) -> Page:
    page = Page(path)
    tokens = _PARSER.parse(path.read_text("utf-8"))
    slugs: Counter[str] = Counter()
    directives: dict[str, str] = {}
    line, section = 1, ""
    for index, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else line
        if token.type == "html_block":
            directives |= dict(_DIRECTIVE.findall(token.content))
            continue
        if token.type == "fence":
            page.samples.append(Sample(line, token.info.strip(), token.content, directives))
        elif token.type == "heading_open":
            section = _text_of(tokens[index + 1])
            name = slug(section)
            page.anchors.append(f"{name}-{slugs[name]}" if slugs[name] else name)
            slugs[name] += 1
        elif token.type == "inline":
            page.links += _links_in(token, line, section)
        directives = {}
    return page


def slug(heading: str) -> str:
    """The anchor that GitHub gives a heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _text_of(inline: Token) -> str:
    children = inline.children or ()
    return "".join(each.content for each in children if each.type in ("text", "code_inline"))


def _links_in(inline: Token, line: int, section: str) -> Iterator[Link]:
    for child in inline.children or ():
        line += child.type in ("softbreak", "hardbreak")
        if child.type == "link_open":
            yield Link(line, str(child.attrs["href"]), False, section)
        elif child.type == "image":
            yield Link(line, str(child.attrs["src"]), True, section)
