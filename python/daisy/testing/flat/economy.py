"""The stand-in's economy, which pays for items and spawns them as the addon's does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from daisy.decision.origins import suggest
from daisy.decision.vector import Vector3
from daisy.kits.build_orders import KINDS
from daisy.testing.flat.nodes import FlatCommander, FlatNode, Position, as_vector
from daisy.testing.flat.npc import FlatNPC
from daisy.testing.flat.outbox import Outbox

REPORT_PERIOD = 0.25
"""Seconds between two checks for news that the Commander has to be told."""


@dataclass(frozen=True)
class FlatBuildItem:
    """Stands in for a `DaisyBuildItem`. Pass a list of them to `FlatWorld.add_economy`.

    Make one with its attributes as arguments: `FlatBuildItem("worker", "economy", cost=25)`.
    """

    name: str
    kind: str = "army"
    """What the item is for: "economy", "army" or "defence"."""
    _: KW_ONLY
    cost: float = 50.0
    build_time: float = 4.0
    income: float = 0.0
    strength: float = 1.0
    requires: str = ""
    npc: Mapping[str, Any] = field(default_factory=dict)
    """The keywords for `FlatWorld.add_npc` with which the finished item is added, in place of a
    scene."""

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ValueError(f"An item has no kind '{self.kind}'. {suggest(self.kind, KINDS)}")


@dataclass(eq=False)
class _Work:
    item: FlatBuildItem
    place: Vector3
    seconds_left: float


class FlatEconomy(FlatNode):
    """Stands in for a `DaisyEconomy`. `FlatWorld.add_economy` makes one."""

    _SIGNALS = frozenset(("work_started", "built"))

    faction = "npc"
    funds = 100.0
    base_income = 4.0

    def __init__(
        self,
        outbox: Outbox,
        name: str,
        position: Vector3,
        commander: FlatCommander,
        add_npc: Callable[..., FlatNPC],
    ) -> None:
        super().__init__(outbox, name, position)
        self.items: Sequence[FlatBuildItem] = ()
        self._commander, self._add_npc = commander, add_npc
        self._wish: list[Any] = []  # the name and the place of what the Commander wants next
        self._works: list[_Work] = []
        self._built: list[tuple[FlatBuildItem, FlatNPC]] = []
        self._signals_read = 0  # of the Commander's
        self._report_at = 0.0
        self._told: dict[str, Any] = {}

    def build(self, item_name: str, place: Position) -> bool:
        """Pays for the item and begins work. Returns False if funds or a requirement is lacking."""
        item, site = self._find(item_name), as_vector(place)
        if item is None:
            hint = suggest(item_name, [each.name for each in self.items])
            raise ValueError(f"{self.name} has no item '{item_name}'. {hint}")
        if self.funds < item.cost or (item.requires and not self.get_count(item.requires)):
            return False
        self.funds -= item.cost
        self._works.append(_Work(item, site, item.build_time))
        self._emit("work_started", (item, site))
        return True

    def get_count(self, item_name: str) -> int:
        """Returns how many of the item of that name are alive."""
        return sum(item.name == item_name for item, _ in self._living())

    def get_income(self) -> float:
        """Returns the funds that the economy earns in a second."""
        return self.base_income + sum(item.income for item, _ in self._living())

    def _find(self, name: str) -> FlatBuildItem | None:
        return next((item for item in self.items if item.name == name), None)

    def _living(self) -> list[tuple[FlatBuildItem, FlatNPC]]:
        return [(item, npc) for item, npc in self._built if not (npc.is_dead or npc.is_freed)]

    def _ordered(self) -> int:
        return len(self._built) + len(self._works)

    def _advance(self, seconds: float) -> None:
        self._hear_wishes()
        vars(self)["funds"] = self.funds + self.get_income() * seconds  # no news for the server
        if self._wish and (self._find(self._wish[0]) is None or self.build(*self._wish)):
            self._wish = []
        for work in list(self._works):
            work.seconds_left -= seconds
            if work.seconds_left <= 0:
                self._works.remove(work)
                self._spawn(work.item, work.place)
        if self._outbox.time >= self._report_at:
            self._report_at = self._outbox.time + REPORT_PERIOD
            self._report()

    def _hear_wishes(self) -> None:
        for signal in self._commander._signals[self._signals_read :]:
            match signal.name, signal.value:
                case "announced", ("build", None):
                    self._wish = []
                case "announced", ("build", [name, place, ordered]) if ordered == self._ordered():
                    self._wish = [name, place]
        self._signals_read = len(self._commander._signals)

    def _spawn(self, item: FlatBuildItem, place: Vector3) -> None:
        name = f"{item.name}{len(self._built) + 1}"
        npc = self._add_npc(place, self._commander, **{"name": name, **item.npc})
        npc.faction, npc.profile.threat = self.faction, item.strength
        npc.blackboard["kind"] = item.kind
        self._built.append((item, npc))
        self._emit("built", (item, npc))

    def _report(self) -> None:
        owned = [(e, None if e.kind == "army" else npc.position) for e, npc in self._living()]
        owned += [(work.item, work.place) for work in self._works]
        news = {
            "base": self.position,
            "ordered": self._ordered(),
            "income": self.get_income(),
            "items": [
                [e.name, e.kind, e.cost, e.build_time, e.income, e.strength, e.requires]
                for e in self.items
            ],
            "owned": [[e.name, site and Vector3(*map(round, site))] for e, site in owned],
        }
        if news != self._told:
            self._told = news
            self._commander.blackboard["economy"] = news | {"funds": self.funds}
