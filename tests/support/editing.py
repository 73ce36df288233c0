"""Drives the behaviour editor's service as the addon does, without Godot."""

import json
import textwrap

from daisy.editor.service import Service

KNOWN = {"faction": ["player"], "sound": ["gunshot"], "key": []}


class Refused(Exception):
    pass


class Editor:
    def __init__(self, text, role="", script="", project="", dedent=True):
        self.text = textwrap.dedent(text).lstrip("\n") if dedent else text
        self.service, self.sources = Service(project), [role, script, "ai/test.yaml"]
        self.view, self.selected = self.ask("view"), ""

    def ask(self, ask, **arguments):
        request = {"ask": ask, "text": self.text, "sources": self.sources, **arguments}
        answer = json.loads(json.dumps(self.service.answer(request), allow_nan=False))
        if "refusal" in answer:
            raise Refused(answer["refusal"])
        return answer

    def edit(self, edit, at, /, **arguments):
        self.view = self.ask("edit", at=at, edit=edit, arguments=arguments)
        self.text, self.selected = self.view["text"], self.view["selected"]
        return self.text

    def choices(self, at, of="value"):
        listed = self.ask("choices", at=at, of=of, known=KNOWN)["choices"]
        return {each["name"]: each for each in listed}

    def pick(self, at, name, of="value", /, **more):
        choice = self.choices(at, of)[name]
        return self.edit(choice["edit"], at, **choice["arguments"], **more)

    def form(self, at):
        return {row["id"].removeprefix(at + "/"): row for row in self.ask("form", at=at)["rows"]}

    @property
    def problems(self):
        return [each["text"] for each in self.view["problems"]]

    def rows(self, page=None):
        """Every row of a page, or of all pages, outermost first."""
        pages = [self.view["pages"][page]] if page else self.view["pages"].values()
        found = [row for each in pages for row in each["rows"]]
        for row in found:
            found += row["children"]
        return {row["id"]: row for row in found}
