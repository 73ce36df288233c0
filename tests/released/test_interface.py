"""What a release made public keeps working. Never edit a release's listing to get a pass."""

import re

import pytest

from support import interface
from support.running import ROOT

LISTINGS = sorted((ROOT / "tests/released").glob("*/interface.txt"))

WIDENED = {
    r"Daisy(\.emit_sound|\.add_influence| signal sound_made)": {
        "Vector3": "Variant",
        "Node3D": "Node",
    },
    r"DaisyHealth\.take_damage": {"Node3D": "Variant"},
    "DaisyHealth signal damaged": {"Node3D": "Node"},
    "Daisy(Encounter|Phase|Wave) extends $": {"extends ": "extends Node3D"},
}
"""The released declarations that now take 2D as well, or whose base was an internal script. The
case `released_types` shows that code which was written against them still compiles and runs."""


def widen(fact):
    for pattern, types in WIDENED.items():
        if re.match(f"godot {pattern}", fact):
            for old, new in types.items():
                fact = fact.replace(old, new)
    return fact


@pytest.mark.parametrize("listing", LISTINGS, ids=lambda path: path.parent.name)
def test_the_public_interface_only_grows(daisy_godot, listing):
    released = set(map(widen, listing.read_text("utf-8").splitlines()))
    assert len(released) > 3000
    assert sorted(released - set(interface.facts(daisy_godot))) == []


def test_the_guards_module_keeps_the_helpers_that_it_was_released_with():
    from daisy.roles.guard import HEAD_START, nearest_stop

    assert (HEAD_START, nearest_stop.__name__) == (4.0, "nearest_stop")
