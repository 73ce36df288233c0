"""Random edits of random files. The game's own reader is the judge of what a file means."""

import os
import random
import re

import pytest

from daisy.decision.runner import Behaviour
from daisy.editor import transcription
from daisy.editor.document import Document
from daisy.editor.items import Context, File
from daisy.editor.schema import SUBTREES
from daisy.editor.values import constant_of
from daisy.scripting.files import builder
from daisy.scripting.scripts import Commander
from support import random_behaviours
from support.editing import Editor, Refused

SEEDS = range(int(os.environ.get("TEST_SEEDS", "20")))
EDITS = 10
LEAVES = ["shout", "wait", "move_to", "found_body", "look_around", "rest"]


def shown(item, scope=None):
    """What the editor shows at an item, as plain data. With a scope, subtrees are put in."""
    if scope and item.field in scope:
        return shown(*scope[item.field])
    if scope is not None and item.signature and item.signature.group == SUBTREES:
        subtree = item.file.subtrees[item.word].arguments
        inner = {each.name: (each, {}) for each in subtree["parameters"].elements}
        inner |= {name: (each, scope) for name, each in item.arguments.items() if each.node}
        return shown(subtree["do"], inner)
    if item.element_kind:
        return [(each.name, shown(each, scope)) for each in item.elements]
    if not item.signature:
        return f"${item.field}" if item.field else constant_of(item)
    given = {name: shown(each, scope) for name, each in item.arguments.items() if each.node}
    if scope is not None and item.word and item.first_parameter != "name":
        given.pop("name", None)  # the game names a subtree's body after the subtree
    if item.title == "state":
        given.setdefault("do", ("idle", {}))
    return item.title, {name: each for name, each in given.items() if each != []}


def file_of(editor):
    return Document(editor.text).file


def as_the_editor_shows(editor):
    return shown(file_of(editor).arguments["behaviour"], {})


def as_the_game_runs(editor):
    behaviour = Behaviour(builder.build(Commander, "test.yaml", editor.text.encode()).behaviour)
    file = File(transcription.transcribe(behaviour.root), Context())
    return shown(file.arguments["behaviour"], {})


def notes(text):
    return set(re.findall(r"# note \d+", text))


def words(editor):
    return sorted(each.word for each in file_of(editor).walk() if each.word and each.kind.is_node)


class Edits:
    """Each method makes an edit that should leave no error, and checks its own effect."""

    def __init__(self, editor, chance):
        self.editor, self.chance, self.file = editor, chance, file_of(editor)

    def some(self, fits):
        found = [each for each in self.file.arguments["behaviour"].walk() if fits(each)]
        if not found:
            raise Refused("This file has no such item.")
        return self.chance.choice(found)

    def branch(self):
        return self.some(lambda each: each.kind.is_behaviour and each.word)

    def spare(self):
        """An item without which the behaviour is still whole."""
        return self.some(
            lambda each: (
                each.is_element
                and len(each.parent.elements) > 1
                and each.title not in ("state", "transition")
                and (each.kind.is_behaviour or each.kind.part)
            )
        )

    def where(self):
        return self.chance.choice(["into", "before", "after"])

    def selected(self):
        return file_of(self.editor).at(self.editor.selected)

    def add(self):
        word, before = self.chance.choice(LEAVES), words(self.editor)
        word = word if word != "rest" else next(iter(self.file.subtrees))
        self.editor.edit("add_word", self.branch().id, word=word, where=self.where())
        assert self.selected().word == word or self.selected().kind.part
        assert words(self.editor).count(word) == before.count(word) + 1 or self.selected().kind.part

    def set_number(self):
        word = self.some(
            lambda each: any(a.kind.label == "number" for a in each.arguments.values())
        )
        slot = self.chance.choice([a for a in word.arguments.values() if a.kind.label == "number"])
        value = self.chance.uniform(1.5, 99) // 0.001 / 1000
        self.editor.edit("set_constant", slot.id, value=value)
        assert shown(self.selected()) == pytest.approx(value)

    def set_text(self):
        slot = self.some(lambda each: each.word in ("remember", "announce")).arguments["value"]
        odd = [
            "home",
            "yes",
            "12",
            "$x",
            "a: b",
            "#1",
            "[x",
            "'",
            '"',
            "é☃😀",
            " a ",
            "~",
            "a\nb",
            "-",
        ]
        value = self.chance.choice(odd)
        self.editor.edit("set_constant", slot.id, value=value)
        assert shown(self.selected()) == value

    def set_place(self):
        slot = self.some(lambda each: each.kind.label == "place")
        self.editor.pick(slot.id, self.chance.choice(["sound", "hostile", "A point", "home"]))

    def name(self):
        item = self.some(lambda each: "name" in each.arguments)
        name = f"New name {self.chance.randrange(10**6)}"
        self.editor.edit("rename", item.id, name=name)
        assert self.selected().arguments["name"].text == name

    def rename_definition(self):
        before = as_the_editor_shows(self.editor)
        subtree = self.chance.choice(list(self.file.subtrees.values()))
        item = self.chance.choice([subtree, *subtree.arguments["parameters"].elements])
        self.editor.edit("rename", item.id, name=f"other_{self.chance.randrange(10**6)}")
        assert as_the_editor_shows(self.editor) == before

    def remove(self):
        item = self.spare()
        rest = [shown(each) for each in item.parent.elements if each is not item]
        self.editor.edit("remove", item.id)
        assert [shown(each) for each in file_of(self.editor).at(item.parent.id).elements] == rest

    def move(self):
        item, before = self.spare(), words(self.editor)
        target = self.some(lambda each: each.kind == item.kind and each.node)
        self.editor.edit("move", item.id, to=target.id, where=self.where())
        if not item.kind.part and not self.selected().kind.part and self.selected().kind.is_node:
            assert shown(self.selected()) == shown(item)
        assert all(words(self.editor).count(each) >= before.count(each) for each in before)

    def shift(self):
        item = self.spare()
        self.editor.edit("shift", item.id, by=self.chance.choice([-1, 1]))
        assert shown(self.selected()) == shown(item)

    def copy_and_paste(self):
        item = self.branch()
        text = self.editor.ask("copy", at=item.id)["copy"]
        self.editor.edit("paste", self.branch().id, text=text, where="before")
        assert shown(self.selected()) == shown(item)

    def wrap(self):
        item, word = (
            self.branch(),
            self.chance.choice(["cooldown", "selector", "repeat", "machine"]),
        )
        self.editor.edit("wrap", item.id, word=word)
        assert self.selected().word == word
        assert shown(item) in [shown(each) for each in self.selected().walk()]

    def extract(self):
        before = as_the_editor_shows(self.editor)
        self.editor.edit("extract", self.branch().id, name=f"part_{self.chance.randrange(10**6)}")
        assert as_the_editor_shows(self.editor) == before

    def connect(self):
        state = self.some(lambda each: each.title == "state")
        self.editor.edit("connect", state.arguments["transitions"].id, to="failure")
        self.editor.pick(self.editor.selected, "found_body", "causes")
        assert shown(self.selected()) == (
            "transition",
            {"to": "failure", "when": ("found_body", {})},
        )


KINDS = [
    *("add", "set_number", "set_text", "set_place", "name", "rename_definition", "remove"),
    *("move", "shift", "copy_and_paste", "wrap", "extract", "connect"),
]


@pytest.mark.parametrize("seed", SEEDS)
def test_each_edit_gives_a_valid_file_that_means_what_the_editor_shows(seed):
    chance = random.Random(seed)
    editor = Editor(random_behaviours.file_text(chance), dedent=False)
    has_returns = "\r" in editor.text
    for kind in chance.choices(KINDS, k=EDITS):
        before = editor.text
        try:
            getattr(Edits(editor, chance), kind)()
        except Refused as refusal:
            assert re.search("no such item|into itself|has no name", str(refusal)), (kind, before)
            continue
        story = f"{kind} made\n{editor.text}\nof\n{before}"
        assert not [each for each in editor.view["problems"] if each["is_error"]], story
        assert as_the_game_runs(editor) == as_the_editor_shows(editor), story
        assert kind in ("remove", "set_place") or notes(before) <= notes(editor.text), story
        assert editor.text.count("\r\n") == editor.text.count("\n") * has_returns, story


@pytest.mark.parametrize("seed", SEEDS)
def test_changing_a_number_changes_its_own_characters_and_changing_it_back_restores_the_bytes(seed):
    chance = random.Random(seed)
    original = random_behaviours.file_text(chance)
    editor = Editor(original, dedent=False)
    numbers = [each for each in file_of(editor).walk() if each.text.isdigit()]
    for item in chance.sample(numbers, min(4, len(numbers))):
        editor.edit("set_constant", item.id, value=77777)
        assert editor.text.replace("77777", item.text) == original
        assert editor.edit("set_constant", item.id, value=int(item.text)) == original


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_the_editor_offers_anywhere_is_made_or_refused(seed):
    """Unlike above, the edits may leave mistakes, and later ones then work on those."""
    chance = random.Random(seed)
    editor = Editor(random_behaviours.file_text(chance), dedent=False)
    for _ in range(2 * EDITS):
        rows = [*editor.rows(), *editor.view["pages"], "subtrees/0", "exports/0"]
        at, other, before = chance.choice(rows), chance.choice(rows), editor.text
        where = chance.choice(["into", "before", "after"])
        try:
            slot = chance.choice([*editor.ask("form", at=at)["rows"], {"id": at}])
            of = chance.choice(["palette", "wrappers", "value", "value", *[""] * 4])
            if of:
                at = slot["id"] if of == "value" else at
                choice = chance.choice([*editor.choices(at, of).values(), None])
                more = {"name": "fresh"} if choice and "asks" in choice else {}
                if choice:
                    editor.edit(choice["edit"], at, **choice["arguments"], **more)
                continue
            edit, at, arguments = chance.choice(
                [
                    ("remove", slot["id"], {}),
                    ("add_element", slot["id"], {}),
                    ("remove", at, {}),
                    ("duplicate", at, {}),
                    ("shift", at, {"by": 1}),
                    ("move", at, {"to": other, "where": where}),
                    ("rename", at, {"name": chance.choice(["a b", "é", "on", "#"])}),
                    ("extract", at, {"name": "fresh"}),
                    ("paste", at, {"text": editor.ask("copy", at=other)["copy"]}),
                ]
            )
            editor.edit(edit, at, **arguments)
        except Refused as refusal:
            assert not re.search("text view|not made", str(refusal)), (at, before)
        assert "pages" in editor.view
