"""Reads and edits `project.godot`, leaving every byte that it need not change."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from daisy.tools.godot import SetupError

STRING = r'"(?:[^"\\]|\\.)*"'

_FILLER = re.compile(r"(?:[\s\ufeff]|;[^\r\n]*)*")
_SECTION = re.compile(r"\[([^\]\r\n]*)\]")
_KEY = re.compile(rf'({STRING}|[^=\r\n"]+?)[ \t]*=\s*')
_TOKEN = re.compile(rf'{STRING}|;[^\r\n]*|[^"]', re.DOTALL)


@dataclass(frozen=True)
class _Entry:
    section: str
    key: str  # "" for the section's heading
    start: int  # of the value
    end: int


class ProjectFile:
    def __init__(self, project: Path) -> None:
        self.path = project / "project.godot"
        if not self.path.is_file():
            raise SetupError(
                f"{project} has no project.godot. Name the game's folder, "
                "or create the project in Godot first."
            )
        self._saved = self.path.read_bytes().decode("utf-8", "surrogateescape")
        self.text = self._saved
        if "\0" in self.text:
            raise SetupError(f"{self.path} is not UTF-8 text. Save it as UTF-8.")
        if re.search(r"\r(?!\n)", self.text):
            raise SetupError(f"Godot cannot read the line endings of {self.path}. Save it with LF.")
        version = self.get("", "config_version")
        if version and not re.match(r'"?5\b', version):
            raise SetupError(
                f"{self.path} has config_version={version}, so it is not a Godot 4 project. "
                "Open it in Godot 4.6 to convert it."
            )

    def get(self, section: str, key: str) -> str | None:
        """The value as it is written."""
        entry = self._find(section, key)
        return self.text[entry.start : entry.end] if entry else None

    def set(self, section: str, key: str, value: str) -> None:
        if entry := self._find(section, key):
            self.text = self.text[: entry.start] + value + self.text[entry.end :]
            return
        newline = "\r\n" if "\r\n" in self.text else "\n"
        inside = [entry for entry in self._entries() if entry.section == section]
        if inside:
            end = inside[-1].end + len(re.split(r"[\r\n]", self.text[inside[-1].end :])[0])
            self.text = f"{self.text[:end]}{newline}{key}={value}{self.text[end:]}"
        else:
            gap = newline if self.text.endswith("\n") else newline * 2
            self.text += f"{gap}[{section}]{newline * 2}{key}={value}{newline}"

    def save(self) -> None:
        if self.text != self._saved:
            target = self.path.resolve()
            draft = target.with_name(".project.godot.new")
            draft.write_bytes(self.text.encode("utf-8", "surrogateescape"))
            shutil.copymode(target, draft)
            draft.replace(target)
            self._saved = self.text

    def _find(self, section: str, key: str) -> _Entry | None:
        """The last one, which is the one that Godot keeps."""
        found = [each for each in self._entries() if (each.section, each.key) == (section, key)]
        return found[-1] if found else None

    def _entries(self) -> Iterator[_Entry]:
        section, at = "", 0
        while (at := _FILLER.match(self.text, at).end()) < len(self.text):  # type: ignore[union-attr]
            if heading := _SECTION.match(self.text, at):
                section, at = heading[1].strip(), heading.end()
                yield _Entry(section, "", at, at)
            elif key := _KEY.match(self.text, at):
                at = self._value_end(key.end())
                yield _Entry(section, key[1].strip('"'), key.end(), at)
            else:
                raise self._damaged(at, "expected a [section] or key=value")

    def _value_end(self, start: int) -> int:
        """A value runs to the end of the line on which its brackets and quotes are closed."""
        depth, at, end = 0, start, start
        while at < len(self.text):
            token = _TOKEN.match(self.text, at)
            if token is None:
                raise self._damaged(at, "a quote is never closed")
            if token[0] in "\r\n" and depth == 0:
                break
            depth += (token[0] in "([{") - (token[0] in ")]}")
            at = token.end()
            if not token[0].isspace() and not token[0].startswith(";"):
                end = at
        if depth or end == start:
            raise self._damaged(start, "the brackets do not match" if depth else "no value")
        return end

    def _damaged(self, at: int, what: str) -> SetupError:
        line = self.text.count("\n", 0, at) + 1
        return SetupError(f"{self.path}, line {line}: {what}. Correct it and try again.")
