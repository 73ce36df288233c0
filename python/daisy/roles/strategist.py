"""The strategist.

`docs/guides/strategy.md` has its rules, and `roles/troops.py` those of its units.
"""

from typing import Any, Literal

import daisy
from daisy import SceneNode, Vector3, export, state
from daisy.kits import build_orders, opponent_model, terrain
from daisy.kits.build_orders import Item
from daisy.roles import troops
from daisy.scripting.warning import warn

SURE = 0.45
"""The share of the evidence from which it counters a style."""

OPENING = 45.0
"""Seconds after its first verdict. What an opponent builds from then on says little."""

PATIENCE = 12.0
"""Seconds for which it saves its funds for the answer, once it has a scout."""

_ORDER = (
    "The build order of the {} style: names or kinds of items, as in `2 worker, tower`. "
    "After it the side builds army."
)


class Strategist(daisy.Commander):
    """The role of an opponent in a strategy game, who builds through a `DaisyEconomy`, scouts,
    counters what it sees and leads an army.

    To use it without code, set a `DaisyCommander`'s **Role** to Strategist. To add to it, extend
    this class. The role plans in `on_start` and `on_timer`, so call `super()` if you override
    those.
    """

    enemy_base: SceneNode | None = export(doc="A marker at the place where the opponent starts.")
    style: Literal["adaptive", "rush", "turtle", "boom", "balanced"] = export(
        "adaptive", doc="The style of play. An adaptive side scouts, and counters what it sees."
    )
    planning: Literal["by difficulty", "scripted", "searched"] = export(
        "by difficulty",
        doc="Whether builds follow the style's order or a search. By difficulty, the side searches "
        "at an aggression above 0.6, as on hard.",
    )
    rush_order: str = export("", doc=_ORDER.format("rush"))
    turtle_order: str = export(
        "defence, 3 economy, defence, 3 economy, defence", doc=_ORDER.format("turtle")
    )
    boom_order: str = export("12 economy", doc=_ORDER.format("boom"))
    balanced_order: str = export(
        "3 economy, defence, 2 army, 3 economy", doc=_ORDER.format("balanced")
    )
    rush_strength: float = export(
        4.0, range=(1, 100), doc="The total strength at which the army of a rush sets off."
    )
    attack_strength: float = export(
        12.0, range=(1, 500), doc="The total strength at which the army sets off, except in a rush."
    )
    base_radius: float = export(
        9.0, range=(3, 100), unit="m", doc="The radius of open ground to build on around the base."
    )
    detour: float = export(
        15.0, range=(0, 200), unit="m", doc="How far to either side the army goes round a threat."
    )

    front: Vector3 | None = state(None)
    """Where `enemy_base` last was. It is kept because that node may be destroyed."""
    playing: str = state("")
    """The style that the side is playing, such as "rush". Empty until it has chosen one."""
    seen: dict[SceneNode, float] = state({})
    """The threat of each hostile unit or building that the side saw while it judged its
    opponent."""
    scouting_since: float | None = state(None)
    """The `time` at which the side first had a unit to scout with, or None."""
    judged_at: float | None = state(None)
    """The `time` at which the side was first sure of its opponent's style, or None."""
    is_attacking: bool = state(False)
    """Whether the army is on the attack."""
    setbacks: int = state(0)
    """The number of attacks that the side has given up. Each raises the strength that the next one
    waits for."""
    wish: list[Any] = state([])
    """The situation for which the role last asked for a build, so that it does not ask twice."""
    _warnings: list[str] = state([])

    behaviour = troops.behaviour
    """The behaviour of each unit, which carries out the plan that the role's hooks make."""

    def on_start(self) -> None:
        self.set_timer("plan", 0.5)

    def on_timer(self, name: str) -> None:
        if name != "plan":  # a timer of a subclass
            return
        self.set_timer("plan", 0.5)
        economy = self.blackboard.get("economy")
        if economy is None and self.time > 5:
            self._warn(f"{self.name} has no economy. Put a DaisyEconomy right under it.")
        if self.enemy_base and self.enemy_base.position is not None:
            self.front = self.enemy_base.position
        if self.front is None:
            self._warn(f"{self.name} has nowhere to attack. Set Enemy Base to a marker.")
        elif economy and economy["items"]:
            items = [Item(*each) for each in economy["items"]]
            by_name = {item.name: item for item in items}
            owned = [by_name[name] for name, _ in economy["owned"] if name in by_name]
            self._choose_style(items)
            ready = (name for name, site in economy["owned"] if site is None)
            army = [by_name[name] for name in ready if name in by_name]
            if not self._awaits_scout(army):
                self._build(economy, items, owned, self.front)
            self._lead(economy["base"], army, self.front)

    def _warn(self, message: str) -> None:
        """Gives each warning once. The role goes on when the game has put the mistake right."""
        if message not in self._warnings:
            self._warnings = [*self._warnings[-7:], message]
            warn(self, message)

    def _awaits_scout(self, army: list[Item]) -> bool:
        if army and self.scouting_since is None:
            self.scouting_since = self.time
        since = self.scouting_since
        is_waiting = since is not None and self.time - since < PATIENCE and self._is_undecided()
        if is_waiting and self.wish:
            self.wish = []
            self.announce("build", None)
        return is_waiting

    def _say(self, by: str, choice: str, reason: str) -> None:
        """Announces a decision. Its units show the latest style and plan in their explanations."""
        self.announce("decided", {"by": by, "choice": choice, "reason": reason})
        if by != "build":
            self.blackboard[by] = [choice, reason]

    def _choose_style(self, items: list[Item]) -> None:
        is_fixed = self.style != "adaptive"
        style, reason = (self.style, "that is its Style") if is_fixed else self._counter(items)
        self.blackboard["wants_scout"] = True if self._is_undecided() else None
        if style != self.playing:
            self.playing = style
            self._say("style", style, reason)

    def _is_undecided(self) -> bool:
        return self.style == "adaptive" and self.judged_at is None

    def _counter(self, items: list[Item]) -> tuple[str, str]:
        if self.judged_at is None or self.time - self.judged_at < OPENING:
            sightings = (e for e in self.knowledge if e.sense == "sight" and e.is_hostile)
            self.seen = self.seen | {e.subject: e.threat for e in sightings if e.subject}
        shares = opponent_model.judge(self.seen.values(), items)
        likeliest = max(shares, key=shares.__getitem__)
        if shares[likeliest] < SURE:
            return self.playing or "balanced", "it has seen too little of its opponent"
        self.judged_at = self.time if self.judged_at is None else self.judged_at
        evidence = ", ".join(f"{style} {share:.0%}" for style, share in shares.items())
        return opponent_model.COUNTERS[
            likeliest
        ], f"its opponent looks like a {likeliest}: {evidence}"

    def _strength_wanted(self) -> float:
        usual = self.rush_strength if self.playing == "rush" else self.attack_strength
        return usual * (1 + self.setbacks / 2)

    def _searches(self) -> bool:
        is_hard = any(npc.difficulty.aggression > 0.6 for npc in self.npcs[:1])
        return self.planning == "searched" or (self.planning == "by difficulty" and is_hard)

    def _next_item(
        self, economy: dict[str, Any], items: list[Item], owned: list[Item]
    ) -> tuple[Item | None, str]:
        try:
            order = build_orders.read(getattr(self, self.playing + "_order"), items)
        except ValueError as error:
            self._warn(f"{self.name} builds only its army: {error}")
            order = []
        scout = ["army"] * (self.style == "adaptive" and not self.seen)
        item = build_orders.scripted(scout + order, items, owned)
        lacking = self._strength_wanted() - sum(e.strength for e in owned if e.kind == "army")
        if self._searches() and lacking > 0 and item and item.kind != "defence" and not scout:
            plan = build_orders.search(items, owned, economy["funds"], economy["income"], lacking)
            if plan:
                names = ", ".join(each.name for each in plan.order)
                return plan.order[0], f"it has its army in {plan.finished_at:.0f} s by {names}"
        return item, f"it is next in the {self.playing} order"

    def _build(
        self, economy: dict[str, Any], items: list[Item], owned: list[Item], front: Vector3
    ) -> None:
        """Asks for the next item after each change, and every 10 s in case a wish was lost."""
        occasion = [economy["ordered"], len(owned), self.playing, self.time // 10]
        if occasion == self.wish:
            return
        self.wish = occasion
        item, reason = self._next_item(economy, items, owned)
        if item:
            taken = [place for _, place in economy["owned"] if place]
            place = terrain.site(self, item.kind, economy["base"], front, self.base_radius, taken)
            self.announce("build", [item.name, place, economy["ordered"]])
            self._say("build", item.name, reason)

    def _lead(self, base: Vector3, army: list[Item], front: Vector3) -> None:
        strength, wanted = sum(each.strength for each in army), self._strength_wanted()
        was_attacking = self.is_attacking
        self.is_attacking = strength >= wanted or (was_attacking and strength > wanted / 3)
        self.setbacks += was_attacking and not self.is_attacking
        wanted = self._strength_wanted()
        known = [e.position for e in self.knowledge if e.is_hostile and e.subject and e.health]
        raiders = [place for place in known if place.distance_to(base) < 2.5 * self.base_radius]
        if raiders and not self.is_attacking:
            plan, route = "defend", [min(raiders, key=base.distance_to)]
        elif self.is_attacking:
            at_home = [place for place in known if place.distance_to(front) < 2 * self.base_radius]
            goal = terrain.weakest(self, at_home or [front])
            plan, route = "attack", [terrain.approach(self, base, goal, self.detour), goal]
        else:
            plan, route = "gather", [base + (front - base).normalized() * self.base_radius / 2]
        old = self.blackboard.get("route", [])
        if len(old) != len(route) or any(
            a.distance_to(b) > 4 for a, b in zip(old, route, strict=True)
        ):
            self.blackboard["route"] = route
        if plan != self.blackboard.get("plan", [""])[0]:
            reason = f"its army has {strength:g} of the {wanted:g} that it wants"
            self._say("plan", plan, "enemies are near its base" if plan == "defend" else reason)
