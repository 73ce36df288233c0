from daisy.testing import FlatNPC, FlatWorld


def play(intruder_at: tuple[float, float, float]) -> FlatNPC:
    """A guard at the origin faces -Z. The bell is 5 m behind it."""
    world = FlatWorld()
    bell = world.add_node((0, 0, 5), name="Bell")
    commander = world.add_commander("bell_guard.py", fields={"bell": bell})
    guard = world.add_npc((0, 0, 0), commander)
    world.add_target(intruder_at)
    world.advance(15)
    assert not world.warnings
    return guard


def test_it_rings_before_it_chases_a_distant_intruder() -> None:
    guard = play(intruder_at=(0, 0, -10))
    lines = [each.value for each in guard.signals("said")]
    assert "Intruder, 15 metres north of the bell!" in lines
    assert guard.announcements("caught")


def test_it_chases_a_near_intruder_at_once() -> None:
    guard = play(intruder_at=(0, 0, -3))
    assert "interact" not in [order.kind for order in guard.orders]
    assert guard.announcements("caught")
