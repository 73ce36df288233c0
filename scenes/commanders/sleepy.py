"""One NPC's small brain: slow at its work, and slow to notice."""

import daisy
from daisy import Knowledge, Order, export


class Sleepy(daisy.NPCEntity):
    drowsiness: float = export(0.5, range=(0, 1), doc="Fainter things than this go unnoticed.")
    slowness: float = export(2.0, range=(1, 5), unit="x", doc="How much longer its work takes.")

    def on_order(self, order: Order) -> None:
        if order.kind == "interact":
            order.duration *= self.slowness

    def notices(self, entry: Knowledge) -> bool:
        return entry.confidence > self.drowsiness
