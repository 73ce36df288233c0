"""The loop that the addon starts: connect to Godot, then answer one frame at a time."""

import os
import socket
import sys
import time

from daisy import __version__
from daisy.bridge import lifeline, wire
from daisy.simulation import Simulation


def serve(connection: socket.socket, token: str) -> None:
    """Answers frames until the connection ends. Raises WireError on a bad one."""
    simulation = Simulation()
    connection.sendall(wire.pack({"token": token, "version": __version__, "pid": os.getpid()}))
    with connection.makefile("rb") as stream:
        while (body := wire.read_body(stream)) is not None:
            started = time.perf_counter_ns()
            message = wire.encode_reply(simulation.step(wire.decode_frame(body)))
            message["usec"] = (time.perf_counter_ns() - started) // 1000
            connection.sendall(wire.pack(message))


def main() -> int:
    port, token = os.environ.pop("DAISY_PORT", ""), os.environ.pop("DAISY_TOKEN", "")
    if not port.isdigit() or not token:
        print("Godot starts this server by itself: run your game instead.", file=sys.stderr)
        return 2
    lifeline.die_with_parent()
    try:
        with socket.create_connection(("127.0.0.1", int(port))) as connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            serve(connection, token)
    except ConnectionError:
        pass  # Godot has gone
    except wire.WireError as error:
        print(f"The server refused {error}.", file=sys.stderr)
        return 1
    return 0
