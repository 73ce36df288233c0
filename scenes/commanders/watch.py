"""A behaviour tree: a watch that patrols, chases, and comes running when one of them reports."""

import daisy
from daisy import (
    Knowledge,
    NPCEntity,
    Pace,
    chase,
    export,
    orders,
    patrol,
    sees_hostile,
    selector,
    sequence,
    state,
)


class Watch(daisy.Commander):
    pause: float = export(1.0, range=(0, 10), unit="s", doc="How long they stand at each stop.")
    alarms: int = state(0)

    behaviour = selector(
        sequence(sees_hostile, chase),
        patrol(pause=pause),
    )

    def on_report(self, npc: NPCEntity, entry: Knowledge) -> None:
        if entry.is_hostile and entry.is_certain:
            self.alarms += 1
            self.announce("alarm", self.alarms)
            for other in self.npcs:
                if other is not npc:
                    other.receive_order(orders.move_to(entry, pace=Pace.RUN, arrival_distance=3))
