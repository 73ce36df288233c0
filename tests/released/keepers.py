"""Part of hamlet.gd's game, which must never be edited."""

from tolling import toll

import daisy
from daisy import RUNNING, Action, NPCEntity, orders, state


class Circle(Action):
    def tick(self, npc: NPCEntity, memo):
        if not npc.order:
            memo["laps"] = memo.get("laps", 0) + 1
            corner = npc.home + daisy.Vector3(3).turned(90 * memo["laps"])
            npc.receive_order(orders.move_to(corner, facing=npc.blackboard["thief"]))
            npc.announce("corner", memo["laps"])
        return RUNNING


class Keepers(daisy.Commander):
    rings = state(0)
    reports = state([])
    circle = Circle()

    def on_start(self):
        self.set_timer("dusk", 9)

    def on_timer(self, name):
        self.announce(name, [entry.subject for entry in self.reports])

    def on_event(self, name):
        self.rings += 1
        self.announce("rung", toll(self.rings))

    def on_report(self, npc, entry):
        self.reports = [entry]
