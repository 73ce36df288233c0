"""Registers a sense of smell as a module of `daisy.perception` would, plays a scene with it, and
prints what became of it as JSON. `test_registry.py` runs this in a process of its own."""

import json
import sys
from pathlib import Path

import numpy as np

from daisy.perception import memory
from daisy.perception.registry import SENSES, Sense, Stage
from daisy.protocol.enums import Awareness, Role
from daisy.protocol.perception_tables import Facts
from daisy.world.proximity_grid import pairs_within


def smell(world, frame, out):
    if 0 not in frame.rounds.page:
        return
    table = world.senses.perceivers
    npcs = table.is_sensing.nonzero()[0]
    targets = ((table.role == Role.TARGET) & table.is_placed).nonzero()[0]
    npc, target = pairs_within(table.position[npcs], table.position[targets], 5.0)
    rows = targets[target]
    known = {name: getattr(table, name)[rows] for name in ("subject", "faction", "position")}
    facts = Facts.of(len(rows), sense=SMELL.number, confidence=0.6, **known)
    memory.perceive(world.senses, npcs[npc], facts, np.full(len(rows), Awareness.ALERT), out)


SMELL = SENSES.register(
    Sense(len(SENSES.all), "smell", "smells {subject}", passes={Stage.SCAN: (smell,)})
)

BEHAVIOUR = """
behaviour:
  selector:
    - sequence: [{is_near: {place: {known: {sense: smell}}, distance: 9}}, {announce: sniffed}]
    - wait: 0.2
"""


def play(folder):
    # These modules read the registry as they are imported.
    import daisy
    from daisy.debug import views
    from daisy.debug.observer import Observer
    from daisy.debug.tracing import Tracer
    from daisy.persistence import knowledge_snapshots
    from daisy.persistence.id_remapping import IdMap
    from daisy.testing import FlatWorld

    class Hound(daisy.NPCEntity):
        def on_noticed(self, entry):
            self.announce("hook", entry.sense)

    class Noseless(daisy.NPCEntity):
        def notices(self, entry):
            return entry.sense != "smell"

    (folder / "sniff.yaml").write_text(BEHAVIOUR)
    world = FlatWorld(project=folder)
    world.add_wall((0, 1.5, -2), (20, 3, 0.4))
    hound = world.add_npc((0, 0, 0), world.add_commander("sniff.yaml"), script=Hound)
    noseless = world.add_npc((1, 0, 0), script=Noseless)
    world.add_target((0, 0, -4), name="Thief")
    world.advance(1)

    def known():
        return [[each.sense, each.subject.name] for each in hound.get_knowledge()]

    host = world._engine.simulation.host
    senses, rows = host.world.senses, np.array([hound._row])
    sections = dict(views.portrait(host, Observer(), Tracer(), hound._row)["sections"])
    found = {
        "known": known(),
        "awareness": hound.awareness.name,
        "hook": [each.value for each in hound.announcements("hook")],
        "sniffed": bool(hound.announcements("sniffed")),
        "filtered": len(noseless.get_knowledge()),
        "debugger": sections["Knowledge"],
    }
    saved = knowledge_snapshots.dump(host.world, slice(0, 64), set())
    memory.erase(senses, memory.slots_of(senses, rows))
    found["erased"] = known()
    ids = {"is_load": False, "rows": rows.tolist(), "standings": [], "subjects": {}, "names": {}}
    id_map = IdMap.read(ids, senses.perceivers)
    knowledge_snapshots.restore(host.world, knowledge_snapshots.read(saved), id_map, 0)
    host.knowledge_views.clear()
    return found | {"restored": known()}


if __name__ == "__main__":
    print(json.dumps(play(Path(sys.argv[1]))))
