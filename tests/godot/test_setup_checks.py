"""cases/setup.gd and test_editor.py test the set-up checks themselves."""

import json

from daisy.scripting.spelling import is_misspelling
from support.spellings import DIFFERENT, SLIPS


def test_the_addon_and_python_agree_on_what_is_misspelt(play_case):
    names = sorted({name for pair in SLIPS + DIFFERENT for name in pair})
    run = play_case("setup", "note_misspellings", env={"TEST_NAMES": json.dumps(names)})
    found = json.loads(run.of("noted")[0].args[1])
    assert found == [
        [name, other] for name in names for other in names if is_misspelling(name, other)
    ]
