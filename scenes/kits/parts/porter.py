"""Sends the porter to the column that the search has chosen, and has it drop the disc there."""

import daisy
from daisy import NPCEntity, Order, Pace, Vector3, orders


class Porter(daisy.Commander):
    def on_event(self, name: str) -> None:
        if name == "move":
            place = Vector3(self.blackboard["move"] - 3, 0, 1.2)
            self.npcs[0].receive_order(orders.move_to(place, pace=Pace.RUN, arrival_distance=0.1))

    def on_order_ended(self, npc: NPCEntity, order: Order) -> None:
        self.announce("drop", self.blackboard["move"])
