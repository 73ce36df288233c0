import pytest

import daisy.roles


@pytest.mark.parametrize(("seed", "role"), list(enumerate(daisy.roles.__all__, 5)))
def test_no_role_raises_whatever_the_game_changes(play_case, role, seed):
    play_case(
        "upheaval",
        "play_through_random_changes",
        seed=seed,
        env={"TEST_ROLE": role.upper()},
        record_npcs=False,
        allow=["is no ally of", "has nobody to follow"],
    )
