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


def test_the_frame_budget_leaves_avoidance_to_those_who_are_near_and_in_view(play_case):
    options = {"settings": {"daisy/lockstep": False}, "allow": ["over the budget"]}
    play_case("budget", "spares_those_in_view_within_40_metres", real_time=True, **options)
