"""What cases/ cannot show of scale, since it runs in lockstep."""


def test_the_frame_budget_slows_npcs_and_says_why(play_case):
    run = play_case(
        "budget",
        "strains_the_tiers_and_starves_nobody",
        settings={"daisy/lockstep": False},
        real_time=True,
        allow=["over the budget"],
    )
    assert len(run.warnings) == 1 and "The most goes to" in run.warnings[0]
