"""in_background against a mock web service on loopback, and with work that never ends."""

import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from support.running import daisy


class Service(HTTPServer):
    requests = delay = 0

    @property
    def env(self):
        return {"TEST_ADDRESS": f"http://127.0.0.1:{self.server_port}/"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        time.sleep(self.server.delay)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"answer %d" % self.server.requests)


@pytest.fixture
def service():
    with Service(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield server
        server.shutdown()


def test_a_call_of_two_seconds_is_no_hang_and_replays_without_calling(play_case, service, tmp_path):
    service.delay = 2
    play_case("background", "ask_a_server", real_time=True, env=service.env, record=tmp_path / "r")
    code, printed = daisy("replay", tmp_path / "r", "--as-recorded")
    assert (code, service.requests) == (0, 1), printed


def test_a_call_runs_again_after_a_load(play_case, service):
    play_case("background", "save_while_asking", env=service.env)
    assert service.requests == 2


def test_endless_work_holds_up_nobody_and_is_cancelled(play_case):
    play_case("background", "walk_beside_endless_work", real_time=True)
