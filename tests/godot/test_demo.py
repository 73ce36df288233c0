"""The stealth level, played by its autopilot."""

DEMO = "scenes/demo/demo.tscn"


def test_a_careful_intruder_wins_and_the_run_repeats_exactly(play):
    run, again = (play(DEMO, seconds=44, until_idle=False, track=True) for _ in range(2))
    assert [each.args for each in run.of("ended")] == [[True]]
    assert [each.entry["kind"] for each in run.of("noticed", "Sentry")] == ["stone", "stone"]
    assert [each.npc for each in run.of("knocked_out")] == ["Keeper"]
    heard = [each for each in run.of("noticed", "Keeper") if not each.entry["is_reported"]]
    assert heard == [], "the intruder runs up to him in the Quiet"
    assert "Flee" in [each.decision["choice"] for each in run.of("decided", "Fox")]
    assert (run.events, run.poses) == (again.events, again.poses)


def test_a_reckless_one_is_caught(play):
    run = play(DEMO, seconds=12, until_idle=False, properties={"Player/Autopilot:style": 2})
    assert [each.args for each in run.of("ended")] == [[False]]


def test_without_the_quiet_the_keeper_hears_him_coming(play):
    run = play(DEMO, seconds=38, until_idle=False, properties={"Quiet:sound": 1})
    assert "footsteps" in [each.entry["kind"] for each in run.of("noticed", "Keeper")]
