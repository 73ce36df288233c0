"""Scripts that build on a role."""

import json

import pytest

from daisy import Commander, heard, selector
from daisy.roles import Guard, Strategist
from daisy.scripting import editor_query
from daisy.testing import FlatWorld, SceneFailed


def test_a_role_s_behaviour_without_the_role_names_the_fix():
    class Sentry(Commander):
        behaviour = selector(heard(), Guard.behaviour)

    world = FlatWorld()
    world.add_npc((0, 0, 0), world.add_commander(Sentry))
    with pytest.raises(SceneFailed, match="derive your class from Guard"):
        world.advance(1)


def test_a_subclass_s_timer_does_not_put_off_the_strategist_s():
    class Eager(Strategist):
        def on_start(self):
            super().on_start()
            self.set_timer("mine", 0.2)

        def on_timer(self, name):
            super().on_timer(name)
            self.announce(name)
            if name == "mine":
                self.set_timer("mine", 0.2)

    world = FlatWorld()
    commander = world.add_commander(Eager)
    world.advance(2)
    assert len(commander.announcements("plan")) == 3


def test_the_inspector_gets_a_subclass_s_fields_before_the_role_s(tmp_path):
    head = "from daisy import export, roles\nclass A(roles.Guard):\n"
    (tmp_path / "a.py").write_text(head + "  b = export(1)\n  a = export(2)")
    request = tmp_path / "request.json"
    request.write_text(json.dumps([str(tmp_path), True, "", "res://a.py", ""]))
    editor_query.main(str(request))
    names = [each["name"] for each in json.loads(request.read_text())["fields"]]
    assert names[:3] == ["b", "a", "route"]
