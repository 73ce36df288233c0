import math
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.running import notes


def play_both(play_case, tmp_path, file, allow=(), **options):
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        env = {"TEST_PORT": str(probe.getsockname()[1]), "TEST_SIGN": str(tmp_path / "hosting")}
    options |= {"env": env, "real_time": True, "seconds": 40}
    with ThreadPoolExecutor() as pool:
        hosting = pool.submit(play_case, file, "host", **options)
        while not ((tmp_path / "hosting").exists() or hosting.done()):
            time.sleep(0.05)
        client = play_case(file, "client", allow=allow, **options)
        return hosting.result(), client


def test_a_host_and_a_client_agree(play_case, tmp_path):
    host, client = play_both(play_case, tmp_path, "peers", ["only the multiplayer authority"])

    assert (notes(host, "server"), notes(client, "server")) == ([[True, True]], [[False, False]])
    order = [each.args[0] for each in client.of("noted")]
    assert order.index("started") > order.index("leaving"), "it runs a server only once it is alone"
    assert {name[:4] for name in notes(host, "caught")} == {"Host", "Gues"}
    assert notes(client, "standing") == notes(host, "standing")
    assert notes(host, "standing") == [[0, 0, True, "", 0], [1, 3, False, "", 1]]
    assert notes(client, "detection") == notes(host, "detection")
    assert 1 in notes(client, "detection")
    assert ["Mate", 3] in notes(client, "awareness")
    assert notes(client, "knocked_out") == ["Guard"]
    for ours, theirs in zip(notes(client, "pose"), notes(host, "pose"), strict=True):
        assert [*ours[0], *ours[1]] == pytest.approx([*theirs[0], *theirs[1]], abs=0.02)
    running = [place for _, place, speed in notes(client, "mate") if speed > 5]
    track = [place for _, place, _ in notes(host, "mate")]
    assert len({tuple(place) for place in running}) > 30, "it moves on every tick"
    assert all(min(math.dist(place, each) for each in track) < 1 for place in running)


def test_a_client_gets_attacks_hit_points_and_lines(play_case, tmp_path):
    host, client = play_both(play_case, tmp_path, "duelling_peers", ["owns Crate's hit points"])

    assert notes(client, "said") == notes(host, "said") == ["Draw!"]
    assert notes(client, "attack") == notes(host, "attack")
    kinds = {each[0] for each in notes(client, "attack")}
    assert kinds == {"attack_started", "attack_struck", "reload"}
    assert (notes(host, "hit"), notes(client, "hit")) == ([True, True], []), "damage is dealt once"
    assert notes(client, "Dummy") == [[10, 10, "Gunman"], [10, 0, "Gunman"], "died", "revived"]
    assert notes(client, "Crate") == [[5, 35, ""]]
    assert notes(client, "left") == [[40, 90]], "only the barrel, with Replicate off, is its own"
    assert len([each for each in client.warnings if "owns Crate's hit points" in each]) == 1


def test_a_game_can_keep_combat_to_the_authority(play_case, tmp_path):
    settings = {"daisy/replicate_combat": False}
    host, client = play_both(play_case, tmp_path, "duelling_peers", settings=settings)

    assert notes(host, "attack")
    assert (notes(client, "attack"), notes(client, "said")) == ([], ["Draw!"])
    assert notes(client, "left") == [[80, 90]]


def test_a_client_animates_the_npcs_and_moves_the_doors(play_case, tmp_path):
    _, client = play_both(play_case, tmp_path, "animated_peers")

    assert notes(client, "opened")
    assert max(notes(client, "speed")) > 1
    assert max(notes(client, "look")) > 0.4
    assert "Attack" in notes(client, "state")
    assert notes(client, "state")[-1] == "Die"


def test_a_client_follows_a_2d_npc(play_case, tmp_path):
    host, client = play_both(play_case, tmp_path, "peers_2d")

    (ours,), (theirs,) = notes(client, "pose"), notes(host, "pose")
    assert [*ours[0], *ours[1]] == pytest.approx([*theirs[0], *theirs[1]], abs=0.5)
    assert ours[1] == pytest.approx([0, -1], abs=0.1)
    assert notes(client, "struck") == notes(host, "struck")
    assert math.dist(notes(client, "struck")[0], (176, 48)) < 64
