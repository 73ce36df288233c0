"""The real server with one fault added. Usage: stand_in_server.py FAULT SCRATCH_FOLDER."""

import atexit
import os
import random
import re
import signal
import socket
import struct
import sys
import time
from pathlib import Path

from daisy.persistence.checkpoints import Checkpoints
from daisy.protocol import wire
from daisy.server import loop
from daisy.simulation import Simulation

fault, scratch = sys.argv[1], Path(sys.argv[2])
is_first = not (scratch / "started").exists()
(scratch / "started").touch()
real_step, real_pack = Simulation.step, wire.pack
delays = random.Random(1)
BAD_REPLIES = {
    "garbage": struct.pack("<I", 3) + b"\xc1\xc1\xc1",
    "oversized": struct.pack("<I", 1 << 30),
    "ragged": real_pack({"usec": 1, "rest_usec": 0, "events": bytes(16)}),
}
FAULTY_TICK = 8
ticks = 0


def step(simulation, frame):
    global ticks
    ticks += 1
    if fault == "late" and delays.random() < 0.4:
        time.sleep(delays.expovariate(1 / 0.006))
        with (scratch / "delays").open("a") as file:
            file.write(".")
    if fault == "crawl" and ticks > 3:
        time.sleep(0.4)
    if fault == "always_raise" or (is_first and ticks == FAULTY_TICK):
        misbehave()
    return real_step(simulation, frame)


def misbehave():
    if fault in ("raise", "always_raise"):
        raise RuntimeError("the stand-in broke")
    if fault == "kill":
        os.kill(os.getpid(), signal.SIGKILL)
    if fault == "stop":
        os.kill(os.getpid(), signal.SIGSTOP)
    if fault == "spin":
        print("spinning")
        re.match(r"(a+)+$", "a" * 200 + "b")  # never lets another thread run
    if fault == "chatter":
        print("hello from Python: é")
        for line in range(3000):
            print(f"line {line} " + "x" * 60, file=sys.stderr if line % 2 else sys.stdout)


def pack(message):
    if fault in BAD_REPLIES and is_first and ticks == FAULTY_TICK:
        return BAD_REPLIES[fault]
    return real_pack(message)


def take_slowly(*arguments, real_take=Checkpoints.take):
    if ticks == FAULTY_TICK:
        time.sleep(1.5)
        print("packed slowly")
    return real_take(*arguments)


def call_as_stranger(data):
    """Connects to the Godot that started this process, without the token."""
    connection = socket.create_connection(("127.0.0.1", int(os.environ["DAISY_PORT"])), 20)
    connection.sendall(data)
    return connection


def is_refused(connection):
    try:
        return connection.recv(1) == b""
    except ConnectionError:
        return True


def decode_and_record(body, real_decode=wire.decode_frame):
    with (scratch / "frames").open("ab") as file:
        file.write(struct.pack("<I", len(body)) + body)
    return real_decode(body)


Simulation.step, wire.pack = step, pack
if fault == "record":
    wire.decode_frame = decode_and_record
if fault == "slow_checkpoint":
    Checkpoints.take = take_slowly
if fault == "version":
    loop.__version__ = "0.0.1"
if fault == "token":
    os.environ["DAISY_TOKEN"] = "wrong"
if fault == "silent" or (fault == "silent_once" and is_first):
    time.sleep(60)
if fault == "slow_start":
    time.sleep(3)
if fault == "breakable" and (scratch / "broken").exists():
    sys.exit("daisy-problem: the stand-in is broken.")
if fault == "strangers":
    atexit.register(call_as_stranger(b"").close)  # this one never speaks
    hello = real_pack({"token": "wrong", "version": loop.__version__, "pid": 1})
    for data in (hello, BAD_REPLIES["garbage"], struct.pack("<I", 5000)):
        print("stranger refused:", is_refused(call_as_stranger(data)))
sys.exit(loop.main())
