"""What a release made public keeps working. Never edit a release's listing to get a pass."""

import pytest

from support import interface
from support.running import ROOT

LISTINGS = sorted((ROOT / "tests/released").glob("*/interface.txt"))


@pytest.mark.parametrize("listing", LISTINGS, ids=lambda path: path.parent.name)
def test_the_public_interface_only_grows(daisy_godot, listing):
    released = set(listing.read_text("utf-8").splitlines())
    assert len(released) > 3000
    assert sorted(released - set(interface.facts(daisy_godot))) == []


def test_the_guards_module_keeps_the_helpers_that_it_was_released_with():
    from daisy.roles.guard import HEAD_START, nearest_stop

    assert (HEAD_START, nearest_stop.__name__) == (4.0, "nearest_stop")
