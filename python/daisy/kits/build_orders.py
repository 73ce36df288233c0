"""What to build next: by a script, or by a search for the quickest way to an army."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from daisy.decision.origins import suggest

KINDS = ("economy", "army", "defence")

BEAM, LONGEST = 12, 60
"""Orders that a search keeps at each length, and the most items in one."""


class Item(NamedTuple):
    """The addon's `DaisyBuildItem`."""

    name: str
    kind: str
    cost: float
    seconds: float
    income: float
    strength: float
    requires: str


class Plan(NamedTuple):
    """An order, and how things stand once its last item is paid for."""

    order: tuple[Item, ...]
    time: float
    funds: float
    income: float
    works: tuple[tuple[float, Item], ...] = ()
    """The items that are being built, each with the time at which it is finished."""

    @property
    def finished_at(self) -> float:
        return max([self.time, *(time for time, _ in self.works)])

    def then(self, item: Item) -> "Plan":
        """Adds an item, after saving up for it and waiting for a requirement in the works."""
        time, funds, income, works = self.time, self.funds, self.income, list(self.works)
        while works and (
            funds + income * (works[0][0] - time) < item.cost
            or any(each.name == item.requires for _, each in works)
        ):
            then, done = works.pop(0)
            time, funds, income = then, funds + income * (then - time), income + done.income
        wait = max(item.cost - funds, 0) / max(income, 1e-6)
        works = sorted([*works, (time + wait + item.seconds, item)])
        funds += income * wait - item.cost
        return Plan((*self.order, item), time + wait, funds, income, tuple(works))


def read(text: str, items: Sequence[Item]) -> list[str]:
    """Names or kinds, with commas between them. One may have a count before it: `3 worker`.
    A kind of which there is no item is passed over later."""
    known = {name.casefold(): name for name in (*KINDS, *(item.name for item in items))}
    order = []
    for part in filter(None, (" ".join(each.split()) for each in text.split(","))):
        first, _, rest = part.partition(" ")
        has_count = first.isdecimal() and len(first) < 4 and part.casefold() not in known
        count, name = (int(first), rest) if has_count else (1, part)
        if name.casefold() not in known:
            hint = suggest(name, sorted(set(known.values())))
            hint += " Put commas between items, and any count in front."
            raise ValueError(f"The build order has '{name}', which is no item or kind. {hint}")
        order += [known[name.casefold()]] * count
    return order


def scripted(order: Iterable[str], items: Sequence[Item], owned: Sequence[Item]) -> Item | None:
    """The first item of the order that the side lacks, which replaces losses, or else army."""
    left = Counter(owned)
    for entry in order:
        have = next((item for item in +left if entry in (item.name, item.kind)), None)
        if have:
            left[have] -= 1
        elif wanted := _best(entry, items):
            return _first_step(wanted, items, owned)
    wanted = _best("army", items)
    return wanted and _first_step(wanted, items, owned)


def search(
    items: Sequence[Item], owned: Sequence[Item], funds: float, income: float, strength: float
) -> Plan | None:
    """A beam search for the order that adds that much strength to the army soonest."""
    names, best = {item.name for item in owned}, None
    required = {item.requires for item in items}
    useful = [each for each in items if each.kind != "defence" or each.name in required]
    beam = [Plan((), 0, funds, income)]
    for _ in range(LONGEST):
        grown: dict[tuple[Item, ...], Plan] = {}
        for plan in beam:
            there = names.union(item.name for item in plan.order)
            for item in (each for each in useful if not each.requires or each.requires in there):
                new = plan.then(item)
                if best and new.finished_at >= best.finished_at:
                    continue
                if _strength(new) >= strength:
                    best = new
                    continue
                key = tuple(sorted(new.order))
                grown[key] = min(grown.get(key, new), new, key=lambda each: each.time)
        beam = sorted(grown.values(), key=lambda plan: _outlook(plan, items, strength))[:BEAM]
    return best


def _strength(plan: Plan) -> float:
    return sum(item.strength for item in plan.order if item.kind == "army")


def _outlook(plan: Plan, items: Sequence[Item], strength: float) -> float:
    """Roughly when it would be done, if it built only army from here on."""
    unit = _best("army", items)
    owed = (strength - _strength(plan)) * (unit.cost / max(unit.strength, 1e-6) if unit else 0)
    income = plan.income + sum(item.income for _, item in plan.works)
    return plan.time + (owed - plan.funds) / max(income, 1e-6)


def _best(entry: str, items: Sequence[Item]) -> Item | None:
    """The item of that name, or else the one of that kind that is the best value."""
    fitting = [item for item in items if entry in (item.name, item.kind)]
    return max(
        fitting,
        key=lambda each: (
            each.name == entry,
            (each.income if each.kind == "economy" else each.strength) / each.cost,
        ),
        default=None,
    )


def _first_step(item: Item, items: Sequence[Item], owned: Sequence[Item]) -> Item:
    for _ in items:  # which ends a circle of requirements
        if not item.requires or any(each.name == item.requires for each in owned):
            break
        item = _best(item.requires, items) or item
    return item
