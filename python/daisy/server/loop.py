"""The loop that the addon starts: connect to Godot, then answer one frame at a time."""

import faulthandler
import os
import socket
import sys
import time

from daisy import __version__
from daisy.debug.service import Attendant
from daisy.persistence import save_service
from daisy.persistence.checkpoints import Checkpoints
from daisy.protocol import wire
from daisy.protocol.constants import (
    BRIEF_SLOT,
    LOADING,
    PORT_VARIABLE,
    TOKEN_VARIABLE,
    TRAIL_VARIABLE,
)
from daisy.protocol.enums import Parcel
from daisy.server import breadcrumb, breakpoints, garbage_collection, parent_watch
from daisy.simulation import Simulation


def serve(connection: socket.socket, token: str, trail_path: str = "") -> None:
    """Answers frames until the connection ends. Raises WireError on a bad one."""
    simulation, checkpoints = Simulation(), Checkpoints()
    simulation.staff.trail = breadcrumb.lay(trail_path)
    connection.sendall(wire.pack({"token": token, "version": __version__, "pid": os.getpid()}))
    collector, attendant = garbage_collection.Collector(), Attendant(simulation)
    kept: list[save_service.Item] = []
    keeping_nsec = 0
    with connection.makefile("rb") as stream:
        while (body := wire.read_body(stream)) is not None:
            started = time.perf_counter_ns()
            frame = wire.decode_frame(body)
            attendant.receive(frame, body)
            try:
                reply = simulation.step(frame)
            except Exception:
                attendant.note_crash()
                raise
            if kept and Parcel.RESTORED not in reply.parcels.kind.tolist():
                save_service.add_items(reply, kept)
            message = wire.encode_reply(reply)
            attendant.see_off(frame, reply, message)
            message["usec"] = (time.perf_counter_ns() - started + keeping_nsec) // 1000
            connection.sendall(wire.pack(message))
            started = time.perf_counter_ns()
            is_blank = Parcel.WARM_UP in frame.parcels.kind.tolist()
            simulation.staff.trail[BRIEF_SLOT] = LOADING  # one large value may take long to pack
            kept = [] if is_blank else checkpoints.take(simulation.staff, frame.rows, frame.dt)
            collector.after_frame()
            simulation.staff.trail[BRIEF_SLOT] = 0
            keeping_nsec = time.perf_counter_ns() - started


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
            serve(connection, token, os.environ.pop(TRAIL_VARIABLE, ""))
    except ConnectionError:
        pass  # Godot has gone
    except wire.WireError as error:
        print(f"The server refused {error}.", file=sys.stderr)
        return 1
    return 0
