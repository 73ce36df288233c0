"""Holds together the rules and defaults of perception that the addon and Python both have."""

import json

import numpy as np
import pytest

from daisy.perception import memory
from daisy.testing import FlatTarget, FlatWorld
from daisy.testing.flat import npc, senses, world


def test_the_addon_and_python_agree_on_decay_and_on_the_defaults(play_case):
    run = play_case("copies", "note_rules", record_npcs=False)
    noted = {each.args[0]: json.loads(each.args[1]) for each in run.of("noted")}

    confidence, age, memory_time = np.array(noted["decay"]).T
    assert age.min() < 0.1 and age.max() > 1.5 and set(memory_time) == {2, 4, 8}
    assert confidence == pytest.approx(memory.decayed(np.ones(len(age)), age, memory_time))

    for share, hears in ((0.98, True), (1.02, False)):  # of the ring that the editor draws
        flat = FlatWorld()
        listener = flat.add_npc(profile={"hearing_threshold": 0.25})
        flat.emit_sound((noted["earshot"] * share, 0, 0), FlatTarget.run_noise)
        flat.advance(0.5)
        assert bool(listener.signals("noticed")) == hears

    flat, defaults = FlatWorld(), noted["defaults"]
    target = flat.add_target((0, 0, 0))
    assert defaults.pop("crouch") == pytest.approx([npc.CROUCH_HEIGHT, senses.CROUCH_VISIBILITY])
    assert len(defaults["target"]) > 10
    assert defaults == {
        "sound_radii": world.SOUND_RADII,
        "alarming_sounds": flat._outbox.alarming_sounds,
        "wall_factor": flat._scenery["wall_factor"],
        "rays_per_tick": senses.RAYS_PER_TICK,
        "target": {name: getattr(target, name) for name in defaults["target"]},
    }
