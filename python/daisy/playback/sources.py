"""Which code a replay runs: the recorded texts, or in place of some the files as they are now."""

from pathlib import Path
from typing import Any

import msgpack

from daisy.command.library import Library
from daisy.playback.recording import Recording
from daisy.world.dispatches import Mail, read_json
from daisy.world.messages import Frame


class Sources:
    def __init__(self, project: str = "", edits: dict[str, str] | None = None) -> None:
        """`project` replaces the recorded folder, and `edits` every version of their files."""
        self.project, self.edits = project, edits or {}

    def amend_snapshot(self, snapshot: dict[str, Any]) -> dict[str, Any]:
        staff = snapshot["staff"]
        project = staff["project"] and (self.project or staff["project"])
        texts = self.amend_texts(staff["texts"])
        return snapshot | {"staff": staff | {"project": project, "texts": texts}}

    def amend_frame(self, frame: Frame) -> None:
        if not (len(frame.mail.text) and (self.project or self.edits)):
            return
        letters = frame.mail.letters()
        for letter in letters:
            if letter[0] == "setup":
                letter[1] = self.project or letter[1]
            elif letter[0] == "source":
                letter[2] = self.edits.get(letter[1], letter[2])
            elif letter[0] == "reload":
                letter[1] = self.amend_texts(letter[1])
        frame.mail = Mail.holding(letters)

    def amend_texts(self, texts: dict[str, Any]) -> dict[str, Any]:
        return {path: self.edits.get(path, text) for path, text in texts.items()}


def as_they_are(recording: Recording, project: Path | None) -> tuple[Sources, list[str]]:
    """The files that differ from their last recorded text, and the paths of those that are gone."""
    library = Library()
    library.project, texts = _last_texts(recording)
    library.project = str(project or library.project)
    edits, gone = {}, []
    for path, text in texts.items():
        library.read(path)
        now = library.texts[path]
        if now is None:
            gone += [path] * (text is not None)
        elif text is None or now.splitlines() != text.splitlines():
            edits[path] = now
    return Sources(library.project, edits), gone


def _last_texts(recording: Recording) -> tuple[str, dict[str, str | None]]:
    project = ""
    texts: dict[str, str | None] = {}
    for part in recording.parts:
        staff = part.start["snapshot"]["staff"]
        project = staff["project"] or project
        texts |= staff["texts"]
        for _, body, reply in recording.read(part):
            mail = msgpack.unpackb(body).get("mail")
            for kind, *parts in read_json(mail["text"]) if mail else ():
                if kind == "setup":
                    project = parts[0]
                elif kind in ("source", "reload"):
                    texts |= parts[0] if kind == "reload" else {parts[0]: parts[1]}
            texts |= reply.get("texts", {}) if reply else {}
    return project, texts
