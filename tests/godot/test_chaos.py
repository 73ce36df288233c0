import pytest

from support.running import notes


@pytest.mark.parametrize("seed", range(4))
def test_each_order_ends_exactly_once_while_replies_are_late(play_case, stand_in, tmp_path, seed):
    run = play_case(
        "chaos",
        "storm",
        seed=seed,
        seconds=100_000,
        env=stand_in("late"),
        settings={"daisy/lockstep": False},
        record_npcs=False,
    )
    (endings,) = notes(run, "endings")
    assert {"completed", "no_path", "replaced", "cancelled", "died", "left_tree"} <= endings.keys()
    assert sum(endings.values()) > 500
    assert len((tmp_path / "delays").read_text()) > 50
