"""The loop that the addon starts: connect to Godot, then answer one frame at a time."""

import faulthandler
import os
import socket
import sys
import time

from daisy import __version__
from daisy.debug.service import DebugService
from daisy.persistence import save_service
from daisy.persistence.checkpoints import Checkpoints
from daisy.protocol import wire
from daisy.protocol.constants import (
    BINDING_SLOT,
    BREADCRUMB_VARIABLE,
    LOADING,
    PORT_VARIABLE,
    TOKEN_VARIABLE,
)
from daisy.protocol.enums import ChunkKind
from daisy.server import breadcrumb, breakpoints, garbage_collection, pacing, parent_watch
from daisy.simulation import Simulation


def serve(connection: socket.socket, token: str, breadcrumb_path: str = "") -> None:
    """Answers frames until the connection ends. Raises WireError on a bad one."""
    simulation, checkpoints = Simulation(), Checkpoints()
    simulation.host.execution.breadcrumb = breadcrumb.lay(breadcrumb_path)
    connection.sendall(wire.pack({"token": token, "version": __version__, "pid": os.getpid()}))
    collector, debug_service = garbage_collection.Collector(), DebugService(simulation)
    kept: list[save_service.Item] = []
    snapshot_nsec = 0
    with connection.makefile("rb") as stream:
        while (body := wire.read_body(stream)) is not None:
            started = time.perf_counter_ns()
            frame = wire.decode_frame(body)
            debug_service.receive(frame, body)
            try:
                reply = simulation.step(frame)
            except Exception:
                debug_service.note_crash()
                raise
            if kept and ChunkKind.RESTORED not in reply.chunks.kind.tolist():
                save_service.add_items(reply, kept)
            message = wire.encode_reply(reply)
            debug_service.see_off(frame, reply, message)
            if pause := pacing.pause_after(simulation.host, frame, reply):
                message["pause_usec"] = int(pause * 1e6)
            message["usec"] = (time.perf_counter_ns() - started + snapshot_nsec) // 1000
            connection.sendall(wire.pack(message))
            started = time.perf_counter_ns()
            is_blank = ChunkKind.WARM_UP in frame.chunks.kind.tolist()
            simulation.host.execution.breadcrumb[BINDING_SLOT] = (
                LOADING  # one large value may take long to pack
            )
            kept = [] if is_blank else checkpoints.take(simulation.host, frame.rows, frame.dt)
            collector.after_frame()
            simulation.host.execution.breadcrumb[BINDING_SLOT] = 0
            snapshot_nsec = time.perf_counter_ns() - started


def main() -> int:
    port, token = os.environ.pop(PORT_VARIABLE, ""), os.environ.pop(TOKEN_VARIABLE, "")
    if not port.isdigit() or not token:
        print("Godot starts this server by itself: run your game instead.", file=sys.stderr)
        return 2
    parent_watch.die_with_parent()
    faulthandler.enable()
    sys.breakpointhook = breakpoints.pause
    try:
        with socket.create_connection(("127.0.0.1", int(port))) as connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            serve(connection, token, os.environ.pop(BREADCRUMB_VARIABLE, ""))
    except ConnectionError:
        pass  # Godot has gone
    except wire.WireError as error:
        print(f"The server refused {error}.", file=sys.stderr)
        return 1
    return 0
