"""Keeps the released tests as they were written, where they look at a private name that moved."""

import pytest

from daisy.playback.player import Player
from daisy.scripting.scripts import Script


@pytest.fixture(autouse=True)
def former_private_names(monkeypatch):
    monkeypatch.setattr(Player, "staff", property(lambda player: player.host), raising=False)
    monkeypatch.setattr(Script, "_post", property(lambda each: each._script_state), raising=False)
