"""Feeds damaged input to a reader, with memory and time capped. Usage: READER CASES SEED FOLDER.

FOLDER holds `frames`, recorded while a game loaded a save. A failing input is left there, and so
are some damaged saves that were accepted.
"""

import faulthandler
import json
import random
import signal
import struct
import sys
from contextlib import suppress
from pathlib import Path

import msgpack
import psutil

from daisy.persistence import envelope, save_service
from daisy.protocol import wire
from daisy.protocol.enums import ChunkKind
from daisy.protocol.script_tables import ChunkData, Chunks
from daisy.scripting.library import Library
from daisy.scripting.scripts import Commander
from daisy.simulation import Simulation

MEMORY, SECONDS = 1 << 30, 5
ROOT = Path(__file__).resolve().parents[2]
NUMBERS = [0, 1, 2, 3, -1, 7, 255, 1 << 31, 1 << 47, (1 << 63) - 1, -(1 << 63)]
FLOATS = [0.0, -1.0, 1e-300, 1e11, 1e300, float("inf"), float("-inf"), float("nan")]
ODDITIES = [
    None,
    True,
    "",
    "on_start",
    "__init__",
    "\0",
    [],
    {},
    [[]],
    [None] * 3,
    *NUMBERS,
    *FLOATS,
]
SCRAPS = [b"[" * 300, b"{a: " * 300, b"&a [*a]", b"*a", b"!!python/name:os.getpid ", b"\t", b"$"]
SCRAPS += [b"9" * 5000, b".nan", b"- ", b": ", b"\n", b"<<: ", b"? ", b"\xff", b"---\n", b"0"]


class Packed:
    """Bytes that hold a tree of their own."""

    def __init__(self, tree, is_json):
        self.tree, self.is_json = [tree], is_json


def unfold(value):
    if isinstance(value, bytes) and len(value) > 40:
        with suppress(ValueError, TypeError):
            if value.startswith(b'{"'):
                return Packed(json.loads(value), True)
            return Packed(unfold(msgpack.unpackb(value, strict_map_key=False)), False)
    if isinstance(value, dict):
        return {key: unfold(item) for key, item in value.items()}
    return [unfold(item) for item in value] if isinstance(value, list) else value


def fold(value):
    if isinstance(value, Packed):
        tree = fold(value.tree)[0] if value.tree else None
        return json.dumps(tree, default=str).encode() if value.is_json else msgpack.packb(tree)
    if isinstance(value, dict):
        return {key: fold(item) for key, item in value.items()}
    return [fold(item) for item in value] if isinstance(value, list) else value


def places_in(holder):
    for key, item in list(holder.items() if isinstance(holder, dict) else enumerate(holder)):
        yield holder, key
        if isinstance(item, dict | list | Packed) and not (
            isinstance(item, list) and len(item) > 150
        ):
            yield from places_in(item.tree if isinstance(item, Packed) else item)


def scramble(data, chance, scraps=()):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        at, roll = chance.randrange(len(data) + 1), chance.random()
        if roll < 0.45 and scraps:
            data[at : at + chance.randrange(6)] = chance.choice(scraps)
        elif roll < 0.6 and not scraps:
            number = struct.pack("<q", chance.choice(NUMBERS))
            word = chance.choice([number, struct.pack("<d", chance.choice(FLOATS))])
            at = min(at, len(data) - 8) & ~7
            data[at : at + 8] = word
        elif roll < 0.8:
            data[at : at + 1] = bytes([chance.randrange(256)])
        elif roll < 0.9:
            del data[at : at + chance.randrange(40)]
        else:
            data[at:at] = data[chance.randrange(len(data) + 1) :][: chance.randrange(200)]
    return bytes(data)


def damage(data, chance):
    """Changes one or two values anywhere within nested msgpack and JSON."""
    root = [unfold(data)]
    places = [(h, key) for h, key in places_in(root) if h[key] is not None or chance.random() < 0.1]
    for holder, key in chance.sample(places, chance.randint(1, 2)):
        with suppress(LookupError):
            old, roll = holder[key], chance.random()
            if isinstance(old, bytes) and roll < 0.9:
                holder[key] = scramble(old, chance)
            elif type(old) in (int, float, bool) and roll < 0.7:
                holder[key] = chance.choice(
                    {int: NUMBERS, float: FLOATS, bool: [not old]}[type(old)]
                )
            elif roll < 0.8 or holder is root:
                holder[key] = chance.choice(ODDITIES)
            elif roll < 0.9:
                other, other_key = chance.choice(places)
                holder[key] = fold(other[other_key])
            else:
                del holder[key]
    try:
        folded = fold(root)[0]
    except TypeError:  # a tag as a key in JSON
        return data
    return folded if isinstance(folded, bytes) else msgpack.packb(folded)


def frames_in(folder):
    with (folder / "frames").open("rb") as stream:
        return list(iter(lambda: wire.read_body(stream), None))


def wire_reader(folder):
    frames = [each for each in frames_in(folder) if len(each) > 200]

    def make(chance):
        return chance.choice([damage, scramble])(chance.choice(frames[:30]), chance)

    def read(data):
        with suppress(wire.WireError):
            return wire.decode_frame(data)

    return make, read


def yaml_reader(folder):
    texts = [path.read_bytes() for path in sorted(ROOT.glob("scenes/**/*.yaml"))]
    scraps = SCRAPS + b" ".join(texts).split()

    def read(data):
        library = Library()
        library.add("b.yaml", data)
        errors = library.define(Commander, ["", "", "b.yaml"]).errors
        for error in errors:  # those of the reader's own making begin with a Python exception
            assert "Error: " not in error.message[:30], error
        return not errors

    return lambda chance: scramble(chance.choice(texts), chance, scraps), read


def save_reader(folder):
    """What is accepted is restored too, and the game goes on from it."""
    bodies, simulation = frames_in(folder), Simulation()
    for at, body in enumerate(bodies):
        items = {kind: data for kind, _, data in save_service.items_in(wire.decode_frame(body))}
        if ChunkKind.OPEN in items:
            save = items[ChunkKind.OPEN]
        if ChunkKind.RESTORE in items:
            id_map, rest = items[ChunkKind.RESTORE], bodies[at : at + 25]
            break
        simulation.step(wire.decode_frame(body))
    snapshot, body = msgpack.packb(simulation.snapshot()), envelope.unwrap(save)

    def make(chance):
        roll = chance.random()
        if roll < 0.05:
            return scramble(save, chance)
        return envelope.wrap((scramble if roll < 0.2 else damage)(body, chance))

    def read(data):
        try:
            _, parts = envelope.open_save(data)
        except envelope.RefusedError:
            return False
        frames = [wire.decode_frame(each) for each in rest]
        frames[0].chunks, frames[0].chunk_data = Chunks.blank(), ChunkData.blank()
        save_service.add_items(
            frames[0], [(ChunkKind.RESTORE, 0, id_map), *((ChunkKind.PART, 0, p) for p in parts)]
        )
        copy = Simulation.restore(msgpack.unpackb(snapshot))
        for frame in frames:
            wire.pack(wire.encode_reply(copy.step(frame)))
        return True

    return make, read


def main(reader, cases, seed, folder):
    make, read = globals()[f"{reader}_reader"](folder)
    if sys.platform == "linux":
        process = psutil.Process()
        process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + MEMORY,) * 2)
    accepted = 0
    for case in range(cases):
        data = make(random.Random(f"{seed} {case}"))
        (folder / f"last-{reader}").write_bytes(data)
        if sys.platform == "win32":  # which has no timer for processor time
            faulthandler.dump_traceback_later(SECONDS, exit=True)
        else:
            signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)  # which ends the process
        if read(data):
            accepted += 1
            if reader == "save" and accepted <= 2000:
                (folder / f"{accepted}.accepted").write_bytes(data)
    print(accepted)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3], Path(sys.argv[4]))
