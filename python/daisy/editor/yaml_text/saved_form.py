"""The line endings, tabs and byte order mark with which a text was saved."""

import difflib
import re

from daisy.scripting.files import reader

_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|\Z)")


class SavedForm:
    def __init__(self, saved: str, tab_width: int) -> None:
        self._mark = "\ufeff" * saved.startswith("\ufeff")
        lines = _LINE.findall(saved.removeprefix(self._mark))
        lines = lines[: next(at for at, (_, ending) in enumerate(lines) if not ending) + 1]
        self._lines: list[tuple[str, str]] = lines
        self._tab_width = tab_width if any(line.startswith("\t") for line, _ in lines) else 0
        self.plain = reader.with_spaces("\n".join(line for line, _ in lines), tab_width)
        """The text as Daisy reads it: with line feeds and spaces alone."""

    def restore(self, plain: str) -> str:
        """Returns an edit of `plain` in this form. Lines that it has kept get their bytes back."""
        old, new = self.plain.split("\n"), plain.split("\n")
        ending = self._lines[0][1] or "\n"
        endings = [end for _, end in self._lines] + [ending] * len(new)
        lines = list(zip(map(self._with_tabs, new), endings, strict=False))
        for was, now, count in _kept_runs(old, new):
            lines[now : now + count] = self._lines[was : was + count]
        body = "".join(line + (end or ending) for line, end in lines[:-1])
        return self._mark + body + lines[-1][0]

    def _with_tabs(self, line: str) -> str:
        tabs = (len(line) - len(line.lstrip(" "))) // self._tab_width if self._tab_width else 0
        return "\t" * tabs + line[tabs * self._tab_width :]


def _kept_runs(old: list[str], new: list[str]) -> list[tuple[int, int, int]]:
    """Lists the runs of lines that both have: where each begins in either, and its length."""
    most = min(len(old), len(new))
    start = next((at for at in range(most) if old[at] != new[at]), most)
    end = next((at for at in range(most - start) if old[-1 - at] != new[-1 - at]), most - start)
    middle = difflib.SequenceMatcher(None, old[start : len(old) - end], new[start : len(new) - end])
    runs = [(start + was, start + now, count) for was, now, count in middle.get_matching_blocks()]
    return [(0, 0, start), *runs, (len(old) - end, len(new) - end, end)]
