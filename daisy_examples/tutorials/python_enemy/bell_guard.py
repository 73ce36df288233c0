from daisy import (
    Knowledge,
    NPCEntity,
    Pace,
    SceneNode,
    Vector3,
    cooldown,
    export,
    interact,
    say,
    selector,
    squad_board,
    steps,
)
from daisy.roles import Guard


def sees_distant_intruder(npc: NPCEntity) -> bool:
    return any(
        entry.is_hostile
        and entry.is_certain
        and entry.is_in_sight
        and npc.position.distance_to(entry.position) > npc.commander.chase_range
        for entry in npc.knowledge
    )


def compass_point(offset: Vector3) -> str:
    if abs(offset.x) > abs(offset.z):
        return "east" if offset.x > 0 else "west"
    return "south" if offset.z > 0 else "north"


class BellGuard(Guard):
    """A guard who rings the bell before it chases a distant intruder."""

    bell: SceneNode | None = export(doc="The bell that a guard rings.")
    chase_range: float = export(
        4.0, range=(0, 30), unit="m", doc="A guard chases an intruder this near without ringing."
    )

    ring_the_bell = steps(
        sees_distant_intruder,
        interact(bell, "ring", duration=1, pace=Pace.RUN),
        say(squad_board("warning")),
    )
    behaviour = selector(cooldown(30, ring_the_bell).named("Ring"), Guard.behaviour)

    def on_report(self, npc: NPCEntity, entry: Knowledge) -> None:
        super().on_report(npc, entry)
        if self.bell and entry.is_hostile and entry.sense == "sight":
            offset = entry.position - self.bell.position
            where = f"{offset.length():.0f} metres {compass_point(offset)}"
            self.blackboard["warning"] = f"Intruder, {where} of the bell!"
