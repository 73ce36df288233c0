from concurrent.futures import ThreadPoolExecutor

from support.running import ENGINES, notes


def tour(play_case, file, settings):
    """Plays 25 levels with each of the two settings, and checks how the trips ended."""

    def play(first, setting):
        env = {"FIRST_LEVEL": str(first), "LEVELS": "25", **setting}
        run = play_case(file, "tour", seconds=10_000, timeout=400, env=env, record_npcs=False)
        return notes(run, "trip")

    with ThreadPoolExecutor() as pool:
        trips = [trip for half in pool.map(play, (0, 25), settings) for trip in half]
    reachable = [trip for trip in trips if trip["reachable"]]
    unreachable = [trip for trip in trips if not trip["reachable"]]
    failed = [trip for trip in reachable if trip["ending"] != "arrived"]
    print(f"{len(failed)} of {len(reachable)} reachable trips failed; {len(unreachable)} were not")
    assert len(reachable) > 600
    assert len(unreachable) > 50
    assert [trip for trip in trips if trip["ending"] in ("hung", "fell", "astray")] == []
    assert [trip for trip in unreachable if trip["ending"] != "no_path"] == []
    assert len(failed) <= 0.01 * len(reachable), failed


def test_trips_through_fifty_random_levels(play_case):
    tour(play_case, "random_levels", ENGINES.values())


def test_trips_through_fifty_random_tile_maps(play_case):
    tour(play_case, "random_tiles", [{"TILE": "16"}, {"TILE": "64"}])
