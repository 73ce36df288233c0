"""Which code a replay runs: the recorded texts, or in place of some the files as they are now."""

from codecs import BOM_UTF8
from pathlib import Path
from typing import Any

import msgpack

from daisy.playback.recording import Recording
from daisy.protocol.constants import LEAF_CATALOGUE
from daisy.protocol.frames import Frame
from daisy.protocol.messages import ToServer
from daisy.protocol.script_tables import Messages, read_json
from daisy.scripting.file_contents import Content, from_message, to_message
from daisy.scripting.library import Library


class Sources:
    def __init__(self, project: str = "", edits: dict[str, Content] | None = None) -> None:
        """`project` replaces the recorded folder, and `edits` every version of their files."""
        self.project, self.edits = project, edits or {}

    def amend_snapshot(self, snapshot: dict[str, Any]) -> dict[str, Any]:
        host = snapshot["host"]
        project = host["project"] and (self.project or host["project"])
        texts = self.amend_texts(host["texts"])
        return snapshot | {"host": host | {"project": project, "texts": texts}}

    def amend_frame(self, frame: Frame) -> None:
        if not (len(frame.messages.text) and (self.project or self.edits)):
            return
        messages = []
        for kind, fields in map(ToServer.read, frame.messages.decode()):
            if kind is ToServer.SETUP:
                fields["project"] = self.project or fields["project"]
            elif kind is ToServer.SOURCE:
                fields["content"] = to_message(self.edits.get(fields["path"], fields["content"]))
            elif kind is ToServer.RELOAD:
                edits = self.amend_texts(fields["edits"])
                fields["edits"] = {path: to_message(each) for path, each in edits.items()}
            messages.append([kind, *fields.values()])
        frame.messages = Messages.holding(messages)

    def amend_texts(self, texts: dict[str, Any]) -> dict[str, Any]:
        return {path: self.edits.get(path, text) for path, text in texts.items()}


def as_they_are(recording: Recording, project: Path | None) -> tuple[Sources, list[str]]:
    """The files that differ from their last recorded text, and the paths of those that are gone."""
    library = Library()
    library.project, texts = _last_texts(recording)
    library.project = str(project or library.project)
    edits, gone = {}, []
    texts.pop(LEAF_CATALOGUE, None)  # which is no file
    for path, text in texts.items():
        library.read(path)
        now = library.texts[path]
        if now is None:
            gone += [path] * (text is not None)
        elif text is None or _lines(now) != _lines(text):
            edits[path] = now
    return Sources(library.project, edits), gone


def _lines(content: Content) -> list[bytes]:
    data = content.encode() if isinstance(content, str) else content
    return data.removeprefix(BOM_UTF8).splitlines()


def _last_texts(recording: Recording) -> tuple[str, dict[str, Content | None]]:
    project = ""
    texts: dict[str, Content | None] = {}
    for part in recording.parts:
        host = part.start["snapshot"]["host"]
        project = host["project"] or project
        texts |= host["texts"]
        for _, body, reply in recording.read(part):
            messages = msgpack.unpackb(body).get("messages")
            for kind, fields in map(ToServer.read, read_json(messages["text"]) if messages else ()):
                if kind is ToServer.SETUP:
                    project = fields["project"]
                elif kind is ToServer.SOURCE:
                    texts[fields["path"]] = from_message(fields["content"])
                elif kind is ToServer.RELOAD:
                    texts |= {path: from_message(each) for path, each in fields["edits"].items()}
            texts |= reply.get("texts", {}) if reply else {}
    return project, texts
