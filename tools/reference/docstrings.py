"""Turns a docstring into Markdown with links."""

import re
from collections.abc import Callable, Sequence

from tools.reference.links import link_if_known

_TOKEN = re.compile(
    r"^```.*?^```$"
    r"|(?P<word>(?<=\bword\s)|(?<=ords such as\s))?`(?P<code>[^`]+)`"
    r"|(?P<special><|(?<!\*)\*(?!\*))",
    re.MULTILINE | re.DOTALL,
)
_NAME = re.compile(r"([A-Za-z_][\w.]*)(?:\(.*\))?")


def to_markdown(text: str, candidates: Callable[[str], Sequence[str]]) -> str:
    """Links each name in backticks to the first of `candidates(name)` that the reference has.

    After "the word", a name links to the word.
    """

    def convert(found: re.Match[str]) -> str:
        if found["special"]:
            return "\\" + found["special"]
        if not (found["code"] and (named := _NAME.fullmatch(found["code"]))):
            return found[0]
        names = [f"words.{named[1]}"] if found["word"] is not None else candidates(named[1])
        return link_if_known(found[0], *names) if names else found[0]

    return _TOKEN.sub(convert, text)


def classes_named(name: str, prefers_godot: bool = False) -> list[str]:
    """Returns what a name such as `Knowledge.age`, `DaisyDoor` or `orders.wait` may refer to."""
    if name.startswith("daisy."):
        name = name.rpartition(".")[2]
        return [f"python/{name}", f"python/daisy.{name}"]
    if not (name[0].isupper() or name.startswith("orders.")):
        return []
    found = [f"python/{name}", f"godot/{name}"]
    return [*(reversed(found) if prefers_godot else found), f"words.{name}"]
